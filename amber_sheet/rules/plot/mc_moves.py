"""Suggesting the MC's moves, filled in from the sheets, and logging the one that is chosen."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

from amber_sheet.rules.building import editing
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import MAX_TEXT
from amber_sheet.rules.model.lines import Happening, Plot, Roll
from amber_sheet.rules.model.mc_lore import mc_lore
from amber_sheet.rules.model.mention_syntax import mention
from amber_sheet.rules.model.records import Character, Object, Place, Threat
from amber_sheet.rules.model.vocabulary import HARM_TRACKS
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.plot.threats import advance_threat, moves_of_threat, next_stage, threats_in_motion
from amber_sheet.rules.sheets.harm import deal_harm, next_harm_level
from amber_sheet.rules.sheets.holdings import places_of, ties_of
from amber_sheet.rules.sheets.ties import other_end
from amber_sheet.text.grammar import capital, one_line, uncapital

MOST_OF_A_KIND = 3


class Sequel(Enum):
    HARM = auto()
    CHALLENGE = auto()
    UNSETTLE = auto()


class Suggestion(NamedTuple):
    # A note, which may mention records.
    text: str
    why: str = ""
    # The record that it is about, and that its sequel changes.
    subject: str | None = None
    sequel: Sequel | None = None
    # The stage that it would make happen.
    stage: str | None = None


def all_mc_moves(c: Campaign) -> list[str]:
    return [*mc_lore().moves, *c.mc_moves]


def suggestions_for(c: Campaign, character: str | None, roll: Roll | None = None) -> list[Suggestion]:
    """First those from the sheets, each kind in turn, and then the plain moves.

    The order depends only on the campaign and the roll.
    """
    who = c.records.find(Character, character)
    seed = roll.id if roll else f"{c.id} {c.clock.session} {c.clock.scene}"

    def shuffled(some: Iterable[Suggestion]) -> list[Suggestion]:
        return sorted(some, key=lambda one: hashlib.sha256(ascii((seed, one.text)).encode()).digest())

    kinds = [
        list(_about_objects(c, roll)),
        shuffled(_about_stages(c)),
        list(_about_realms(c, who)),
        shuffled(_about_ties(c, who)),
        shuffled(_about_threats_moves(c)),
        [Suggestion(f"Deal harm to {mention(who.id)}", "as the story has set up", who.id, Sequel.HARM)]
        if who
        else [],
    ]
    filled = [one for rank in islice(zip_longest(*kinds), MOST_OF_A_KIND) for one in rank if one]
    own = (Suggestion(move, "your own move") for move in c.mc_moves)
    return [*filled, *shuffled([*own, *map(Suggestion, mc_lore().moves)])]


def _about_objects(c: Campaign, roll: Roll | None) -> Iterator[Suggestion]:
    for id in dict.fromkeys((*roll.using, roll.target, roll.rated_by) if roll else ()):
        if (thing := c.records.find(Object, id)) and thing.secure:
            text = f"Take {mention(thing.id)} from them, or spring its drawback"
            yield Suggestion(text, "it was in the roll", thing.id, Sequel.UNSETTLE)


def _about_stages(c: Campaign) -> Iterator[Suggestion]:
    for threat in c.records.every(Threat):
        if stage := next_stage(threat):
            yield Suggestion(
                f"{mention(threat.id)}: {stage.text}",
                "its next stage, which a click makes happen",
                threat.id,
                stage=stage.id,
            )


def _about_threats_moves(c: Campaign) -> Iterator[Suggestion]:
    for threat in threats_in_motion(c):
        yield from (threats_move(threat, move) for move in moves_of_threat(threat))


def threats_move(threat: Threat, move: str) -> Suggestion:
    return Suggestion(f"{mention(threat.id)}: {uncapital(move)}", "one of its moves", threat.id)


def _about_realms(c: Campaign, who: Character | None) -> Iterator[Suggestion]:

    def last_challenged(place: Place) -> int:
        lines = (line for line in c.log.latest_about(place.id) if isinstance(line, Happening))
        return next((line.session for line in lines if line.what == "challenged"), 0)

    for place in sorted(
        (one for one in places_of(c, who.id) if one.unchallenged) if who else (), key=last_challenged
    ):
        last = last_challenged(place)
        why = f"last challenged in session {last}" if last else "it has never been challenged"
        yield Suggestion(f"Challenge {mention(place.id)}", why, place.id, Sequel.CHALLENGE)


def _about_ties(c: Campaign, who: Character | None) -> Iterator[Suggestion]:
    for tie in ties_of(c, who.id) if who else ():
        end = other_end(tie, who.id) if who else None
        other = mention(end) if end else one_line(tie.name) or "Someone"
        if who and tie.bond == "debt" and tie.start == who.id:
            yield Suggestion(f"{other} calls in the debt", f"{who.title} owes them", end)
        elif who and tie.bond == "rival":
            yield Suggestion(f"{other} makes the most of it", f"{who.title}'s rival", end)


def aimed_at(move: Suggestion, character: str) -> Suggestion:
    is_harm = move.subject is None and move.text in mc_lore().moves and "harm" in move.text
    return move._replace(subject=character, sequel=Sequel.HARM) if is_harm and character else move


def sequels_of(c: Campaign, move: Suggestion) -> dict[str, Callable[[Campaign], Campaign]]:
    """The verbs that can still follow from a move, by their labels."""
    match move.sequel, c.records.get(move.subject):
        case Sequel.CHALLENGE, Place(unchallenged=True) as place:
            return {"Mark it challenged": partial(editing.edit, id=place.id, unchallenged=False)}
        case Sequel.UNSETTLE, Object(secure=True) as thing:
            return {"Mark it not secure": partial(editing.edit, id=thing.id, secure=False)}
        case Sequel.HARM, Character() as who:
            levels = filter(None, (next_harm_level(who, track) for track in HARM_TRACKS))
            return {capital(level): partial(deal_harm, id=who.id, level=level) for level in levels}
        case _:
            return {}


def make_mc_move(c: Campaign, move: Suggestion) -> Campaign:
    """Log a move, for the MC alone. A threat's next stage happens instead."""
    require(c, McOnly.KEEP_SECRETS)
    if (
        (threat := c.records.find(Threat, move.subject))
        and (stage := next_stage(threat))
        and stage.id == move.stage
    ):
        return advance_threat(c, threat.id)
    return c.logged(
        Plot.of(**c.clock.stamp(), kind="plot", what="move", subject=move.subject, text=move.text)
    )


def set_own_mc_moves(c: Campaign, moves: Iterable[str]) -> Campaign:
    require(c, McOnly.KEEP_SECRETS)
    kept = tuple(dict.fromkeys(filter(None, (one_line(move).strip() for move in moves))))
    if any(len(move) > MAX_TEXT for move in kept):
        raise RuleError(f"That is longer than the limit of {MAX_TEXT:,} letters.")
    return c.but(mc_moves=kept)
