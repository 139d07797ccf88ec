"""The public names, and simpler signatures for a few functions of the rules and of storage."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from inspect import signature
from pathlib import Path
from random import Random
from typing import ParamSpec, cast

from amber_sheet.exchange.history.recording import recorded, with_saved_states
from amber_sheet.exchange.merge import merging
from amber_sheet.exchange.merge.merging import compare
from amber_sheet.exchange.merge.proposals import Change
from amber_sheet.exchange.secrecy.handout import hand_out
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.play import acting, choices, clock, dues, respect, rolling
from amber_sheet.rules.play.dice import throw
from amber_sheet.rules.play.story import chronicled
from amber_sheet.rules.plot import threats
from amber_sheet.rules.report import report
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.files import load, save_file, saved_states

__all__ = [
    "Campaign",
    "Change",
    "FileError",
    "RuleError",
    "advance_threat",
    "begin_conflict",
    "begin_session",
    "choose",
    "compare",
    "downtime",
    "end_conflict",
    "end_session",
    "gain_respect",
    "hand_out",
    "load",
    "merge",
    "new_scene",
    "object_move",
    "report",
    "roll",
    "save",
    "settle_dues",
    "spend_respect",
]

P = ParamSpec("P")


def _public(verb: Callable[P, Campaign]) -> Callable[P, Campaign]:
    """Make a verb log what it did to the story, as each step in the window does."""
    first = next(iter(signature(verb).parameters))

    @wraps(verb)
    def step(*args: P.args, **kwargs: P.kwargs) -> Campaign:
        after = verb(*args, **kwargs)
        return chronicled(cast(Campaign, args[0] if args else kwargs[first]), after)

    return step


advance_threat = _public(threats.advance_threat)
begin_conflict = _public(clock.begin_conflict)
begin_session = _public(clock.begin_session)
choose = _public(choices.choose)
downtime = _public(clock.downtime)
end_conflict = _public(clock.end_conflict)
end_session = _public(clock.end_session)
gain_respect = _public(respect.gain_respect)
merge = _public(merging.merge)
new_scene = _public(clock.new_scene)
settle_dues = _public(dues.settle_dues)
spend_respect = _public(respect.spend_respect)


@_public
def roll(
    c: Campaign,
    character: str,
    trait: str,
    *,
    move: str | None = None,
    target: str | None = None,
    dice: Sequence[int] | None = None,
    using: Iterable[str] = (),
    forwards: Iterable[str] = (),
    ignore: Iterable[str] = (),
    modifier: int = 0,
    rated_by: str | None = None,
) -> Campaign:
    """Roll two dice plus a character's trait, and return the campaign with the roll applied and logged.

    `move` is "rule" or "master" (with a place or object as `target`), one of the campaign's own moves, or
    None for a plain roll. `dice` gives the result of physical dice, such as (3, 5); by default they are
    random. `using` lists the ids of objects that help. `forwards` lists the one-off +1 bonuses to spend, by
    the id of what gave each. `ignore` lists the ids of objects whose pending penalty should not apply.
    With `rated_by`, the id of an object, shadow, location or place of theirs, `trait` is one of its uses or
    tributes, and its rating in that is added instead.
    """
    attempt = rolling.Attempt(
        character, trait, move, target, _ids(using), _ids(forwards), _ids(ignore), modifier, rated_by=rated_by
    )
    return rolling.roll(c, attempt, throw(Random()) if dice is None else dice, new_id())


@_public
def object_move(
    c: Campaign,
    object: str,
    use: str,
    *,
    against: str | None = None,
    options: Iterable[str] = (),
    detail: str = "",
) -> Campaign:
    """Have an object with a will of its own make the move for one of its uses, and return the new campaign.

    `against` is the id of the targeted character. Depending on the move, `detail` is the text of the object's
    demand, a name for the new object that the move creates, or which kind of hold (points saved from a roll)
    to cancel if the target has several.
    """
    return acting.object_move(c, object, use, against, _ids(options), detail)


def save(campaign: Campaign, path: str | os.PathLike[str]) -> None:
    """Write a campaign to an .amber file. On failure, raise FileError and leave any existing file intact."""
    save_file(recorded(with_saved_states(campaign, saved_states(Path(path)))), Path(path))


def _ids(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
