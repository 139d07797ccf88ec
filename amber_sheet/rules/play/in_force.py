"""What is in force, read from this session's log and never stored."""

from itertools import islice
from typing import TypeVar, cast

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import (
    ANY_PC,
    Act,
    Answer,
    Boon,
    Carried,
    Choice,
    HoldSpent,
    Line,
    Plot,
    Roll,
)
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.built_in_moves import acting_moves
from amber_sheet.text.direction import isolated

EFFECTS = ("tribute", "function", "yours", "innocuous")

L = TypeVar("L", bound=Line)


def lines_this_session(c: Campaign, id: str, kind: type[L]) -> list[L]:
    """This session's lines of one class about the record or line `id`.

    The downtime before the session is included. Only lines for which `affects_later_play` is true are found.
    """
    session, now = c.clock.session, c.clock.phase
    lines = [line for chunk in c.log.since(session) for line in chunk.lingering.get((id, kind), ())]
    return cast(list[L], [line for line in lines if line.session == session and line.phase <= now])


def options_won_from(c: Campaign, source: str) -> set[str]:
    lines: list[Choice | Carried] = [
        *lines_this_session(c, source, Choice),
        *lines_this_session(c, source, Carried),
    ]
    return {option for line in lines if line.target == source for option in line.options}


def effects(c: Campaign, source: str) -> list[str]:
    won = options_won_from(c, source)
    return [effect for effect in EFFECTS if effect in won]


def forward_boons(c: Campaign, character: str) -> dict[str, Boon]:
    """This session's forwards from moves, spent or not, by line id."""
    return {boon.id: boon for boon in lines_this_session(c, character, Boon) if boon.what == "forward"}


def forward_name(c: Campaign, character: str, source: str) -> str:
    boon = forward_boons(c, character).get(source)
    return isolated(boon.move_name) if boon else c.name_of(source)


def forwards(c: Campaign, character: str) -> list[str]:
    """The unspent forwards, each as the id of its realm, its object or its boon's line."""
    choices = lines_this_session(c, character, Choice)
    won = [line.target for line in choices if "forward" in line.options and line.target is not None]
    won += forward_boons(c, character)
    if not won:
        return []
    rolls = lines_this_session(c, character, Roll)
    spent = {term.source for roll in rolls for term in roll.terms if term.kind == "forward"}
    return [source for source in dict.fromkeys(won) if source not in spent]


def acts_this_bout(c: Campaign, id: str) -> list[Act]:
    return [
        act
        for act in lines_this_session(c, id, Act)
        if (act.phase, act.bout) == (c.clock.phase, c.clock.bout)
    ]


def is_struggle(act: Act) -> bool:
    move = acting_moves().get(act.use)
    return move is not None and move.struggle


def awaits_roll(c: Campaign, act: Act) -> bool:
    """Whether an act has yet to bear on a roll. It waits until its target rolls or concedes."""
    bears = bool(act.penalty) or "negate" in act.options or is_struggle(act)
    return bears and not c.log.about(act.id, since=act.session)


def waiting_acts(c: Campaign, who: Character) -> list[Act]:
    acts = [act for act in acts_this_bout(c, who.id) if act.character == who.id]
    return [act for act in (*acts, *([] if who.npc else acts_this_bout(c, ANY_PC))) if awaits_roll(c, act)]


def unanswered_acts(c: Campaign, who: Character) -> list[Act]:
    demands = [
        act for act in lines_this_session(c, who.id, Act) if act.use == "presence" and act.character == who.id
    ]
    unanswered = [act for act in demands if not lines_this_session(c, act.id, Answer)]
    return unanswered + [act for act in waiting_acts(c, who) if is_struggle(act)]


def last_roll(c: Campaign, character: str) -> Roll | None:
    lines = c.log.latest_about(character)
    return next((line for line in lines if isinstance(line, Roll) and line.character == character), None)


def roll_just_made(c: Campaign, within: int) -> Roll | None:
    """The roll just made, if it is among the last `within` lines.

    None if it has been followed by anything but choices, boons, spent hold and turns of the plot.
    """
    for line in islice(reversed(c.log), within):
        if not isinstance(line, Choice | Boon | HoldSpent | Plot):
            return line if isinstance(line, Roll) else None
    return None


def unanswered_rolls(c: Campaign, character: str) -> list[Roll]:
    answered = {choice.follows for choice in lines_this_session(c, character, Choice)}
    return [
        roll
        for roll in lines_this_session(c, character, Roll)
        if roll.choices > 0 and roll.id not in answered
    ]


def at_the_table(c: Campaign) -> list[Character]:
    """The characters in this session's log, for whom something may be in force."""
    ids = [id for chunk in c.log.since(c.clock.session) for id in chunk.by_subject]
    found = (c.records.find(Character, id) for id in dict.fromkeys(ids))
    return [who for who in found if who]
