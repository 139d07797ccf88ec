"""The moves of objects that act on their own, and how characters answer them."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Act, Answer
from amber_sheet.rules.model.records import Character, Object
from amber_sheet.rules.model.vocabulary import USES
from amber_sheet.rules.play import in_force
from amber_sheet.rules.play.boons import likely_object
from amber_sheet.rules.play.built_in_moves import acting_moves
from amber_sheet.rules.play.rolling import Attempt, moves_open_to
from amber_sheet.rules.sheets.characters import BOXES, player_characters, with_experience, with_hold
from amber_sheet.rules.sheets.counts import TWICE, times_held
from amber_sheet.rules.sheets.harm import next_harm_level
from amber_sheet.text.grammar import listed, suggestion

HARDSHIP_PENALTY = -1


def acts_alone(thing: Object) -> bool:
    return thing.independent or "personality" in thing.features


def moves_of(thing: Object) -> list[str]:
    return [use for use in USES if times_held(thing, use)] if acts_alone(thing) else []


def times_made(c: Campaign, thing: Object, use: str) -> int:
    return sum(act.object == thing.id and act.use == use for act in in_force.acts_this_bout(c, thing.id))


def options_of(thing: Object, use: str) -> dict[str, str]:
    move = acting_moves()[use]
    return {**move.options, **(move.twice_options if times_held(thing, use) == TWICE else {})}


def why_not_move(c: Campaign, thing: Object, use: str) -> str:
    if use not in USES:
        return f"“{use}” is not a use.{suggestion(str(use), USES)}"
    if not acts_alone(thing):
        return f"{thing.title} does not act on its own."
    if not times_held(thing, use):
        return f"{thing.title} has no use of {use}."
    if 0 < acting_moves()[use].limit <= times_made(c, thing, use):
        return f"Used twice in this {'conflict' if c.clock.conflict else 'scene'}."
    return ""


def why_not_target_and_options(thing: Object, use: str, against: str | None, options: Sequence[str]) -> str:
    move, offered = acting_moves()[use], options_of(thing, use)
    for option in options:
        if option not in offered:
            return f"This move does not offer “{option}”.{suggestion(str(option), offered)}"
    most = move.most[times_held(thing, use) - 1]
    chosen = sum(option in move.options for option in options)
    if len(set(options)) < len(options) or not min(1, most) <= chosen <= most:
        return f"Choose {'one' if most == 1 else 'one or two'} of: {listed(move.options.values(), 'or')}."
    if against is None and _is_aimed(use, options):
        return "Say whom it acts against."
    return ""


class Manner(NamedTuple):
    """One way of making an object's move: what `object_move` takes."""

    options: tuple[str, ...] = ()
    detail: str = ""


def ways_of(thing: Object, use: str, who: Character | None) -> list[Manner]:
    """Every way in which the move can be made against `who`, the simplest first."""
    offered, hold = options_of(thing, use), kinds_of_hold(who) if who else []
    chosen = (options for n in range(len(offered) + 1) for options in combinations(offered, n))
    return [
        Manner(options, kind)
        for options in chosen
        if not why_not_target_and_options(thing, use, who.id if who else None, options)
        for kind in (hold if "cancel-hold" in options else [""])
    ]


def roll_that_answers(c: Campaign, character: str, use: str) -> Attempt | None:
    """The move with which a character meets an object's, or a plain roll if the table has deleted it."""
    if not (answered_by := acting_moves()[use].answered_by):
        return None
    moves = moves_open_to(c, c.the(Character, character))
    return Attempt(character, use, next((move.id for move in moves if move.id == answered_by), None))


def objects_in_play(c: Campaign) -> dict[str, str]:
    """The id of each object that has made a move in this bout, with that of its last target or ""."""
    targets: dict[str, str] = {}
    for run in c.log.since(c.clock.session):
        for act in run.lines:
            if isinstance(act, Act) and (act.phase, act.bout) == (c.clock.phase, c.clock.bout):
                targets[act.object] = act.character or targets.get(act.object, "")
    return targets


def harm_object(c: Campaign, id: str) -> Campaign:
    thing = c.the(Object, id)
    return c.put(thing.but(harm=thing.harm + 1))


def _is_aimed(use: str, options: Sequence[str]) -> bool:
    move = acting_moves()[use]
    return move.aimed or any(option in move.aimed_options for option in options)


def object_move(
    c: Campaign,
    object: str,
    use: str,
    against: str | None = None,
    options: Sequence[str] = (),
    detail: str = "",
) -> Campaign:
    """Make and log an object's move against the character `against`.

    `detail` is the demand, the kind of hold to cancel, or a name for the new object.
    """
    thing = c.the(Object, object)
    if reason := why_not_move(c, thing, use) or why_not_target_and_options(thing, use, against, options):
        raise RuleError(reason)
    who = None if against is None else c.the(Character, against)
    act = Act.of(
        **c.clock.stamp(),
        kind="act",
        object=object,
        use=use,
        character=against if _is_aimed(use, options) else None,
        options=[option for option in options_of(thing, use) if option in options],
        bout=c.clock.bout,
        penalty=HARDSHIP_PENALTY
        if "penalty" in options
        else acting_moves()[use].penalty[times_held(thing, use) - 1],
        detail=detail if use == "presence" else "",
    )
    if "through" in options:
        c = c.put(thing.but(harm=thing.harm + 1))
    if "object" in options:
        likely = likely_object(thing.holder, detail, hidden=thing.hidden)
        c, act = c.put(likely), act.but(made=likely.id)
    if who and "cancel-hold" in options and (kind := _hold_to_cancel(who, detail)) is not None:
        c, act = c.put(with_hold(who, kind, -who.hold[kind])), act.but(detail=kind, cancelled=who.hold[kind])
    return c.logged(act)


def kinds_of_hold(who: Character) -> list[str]:
    return [kind for kind, count in who.hold.items() if count > 0]


def _hold_to_cancel(who: Character, named: str) -> str | None:
    kinds = kinds_of_hold(who)
    if named in kinds:
        return named
    if named:
        raise RuleError(f"{who.title} has no hold called “{named}”.{suggestion(named, kinds)}")
    if len(kinds) > 1:
        raise RuleError(f"Say which of {who.title}'s hold is cancelled: {listed(kinds, 'or')}.")
    return next(iter(kinds), None)


def answer(c: Campaign, character: str, act: str, *, gives_way: bool) -> Campaign:
    """Answer a demand or concede a struggle. `act` is the id of its line.

    Not giving way in a struggle raises RuleError, since resisting is a roll.
    """
    who = c.the(Character, character)
    asked = next((other for other in in_force.unanswered_acts(c, who) if other.id == act), None)
    if asked is None or (in_force.is_struggle(asked) and not gives_way):
        raise RuleError(f"{who.title} has no such demand to answer.")
    hurt = not gives_way and "discomfited" in asked.options
    box = next_harm_level(who, "psyche") if hurt else None
    line = Answer.of(
        **c.clock.stamp(),
        kind="answer",
        follows=act,
        character=character,
        object=asked.object,
        reply="concedes" if in_force.is_struggle(asked) else "complies" if gives_way else "refuses",
        experience=gives_way and "experience" in asked.options and who.experience < BOXES,
        harm=box,
        out=hurt and box is None,
    )
    who = with_experience(who, line.experience)
    return c.put(who.but(harm=(*who.harm, box)) if box else who).logged(line)


def usual_target(c: Campaign, thing: Object) -> Character | None:
    return next((who for who in player_characters(c) if who.id != thing.holder), None)
