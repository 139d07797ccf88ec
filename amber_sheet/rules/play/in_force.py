"""Works out what is in force from this session's lines of the log.

None of it is stored. So striking or merging a line needs no other mending, and nothing outlives its session.
"""

from itertools import islice
from typing import TypeVar, cast

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import ANY_PC, Act, Answer, Boon, Carried, Choice, HoldSpent, Line, Roll
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.moves import acting_moves
from amber_sheet.text.direction import isolated

EFFECTS = ("tribute", "function", "yours", "innocuous")

L = TypeVar("L", bound=Line)


def lines_this_session(c: Campaign, id: str, kind: type[L]) -> list[L]:
    """Return this session's lines of a kind about `id`, including those of the downtime before it.

    Only lines that can bear on later play are returned (see `Line.affects_later_play`).
    """
    session, now = c.clock.session, c.clock.phase
    lines = [line for chunk in c.log.since(session) for line in chunk.lingering.get((id, kind), ())]
    return cast(list[L], [line for line in lines if line.session == session and line.phase <= now])


def options_won_from(c: Campaign, source: str) -> set[str]:
    """Return the options that anyone has taken from a place or object this session."""
    lines: list[Choice | Carried] = [
        *lines_this_session(c, source, Choice),
        *lines_this_session(c, source, Carried),
    ]
    return {option for line in lines if line.target == source for option in line.options}


def effects(c: Campaign, source: str) -> list[str]:
    """Return the effects that were won from a place or object, and last for this session."""
    won = options_won_from(c, source)
    return [effect for effect in EFFECTS if effect in won]


def forward_boons(c: Campaign, character: str) -> dict[str, Boon]:
    """Return, by id, the forwards that moves gave a character this session, spent or not."""
    return {boon.id: boon for boon in lines_this_session(c, character, Boon) if boon.what == "forward"}


def forward_name(c: Campaign, character: str, source: str) -> str:
    """Return the name of the move, place or object that gave a forward."""
    boon = forward_boons(c, character).get(source)
    return isolated(boon.move_name) if boon else c.name_of(source)


def forwards(c: Campaign, character: str) -> list[str]:
    """Return the ids of the sources of a character's unspent forwards: places, objects, or boons of moves."""
    choices = lines_this_session(c, character, Choice)
    won = [line.target for line in choices if "forward" in line.options and line.target is not None]
    won += forward_boons(c, character)
    if not won:
        return []
    rolls = lines_this_session(c, character, Roll)
    spent = {term.source for roll in rolls for term in roll.terms if term.kind == "forward"}
    return [source for source in dict.fromkeys(won) if source not in spent]


def acts_this_bout(c: Campaign, id: str) -> list[Act]:
    """Return the acts by or against `id` in the current bout: the conflict, or outside one the scene."""
    return [
        act
        for act in lines_this_session(c, id, Act)
        if (act.phase, act.bout) == (c.clock.phase, c.clock.bout)
    ]


def is_struggle(act: Act) -> bool:
    move = acting_moves().get(act.use)
    return move is not None and move.struggle


def awaits_roll(c: Campaign, act: Act) -> bool:
    """Say whether an act has a penalty, negation or struggle that no roll or answer has ended yet."""
    bears = bool(act.penalty) or "negate" in act.options or is_struggle(act)
    return bears and not c.log.about(act.id, since=act.session)


def waiting_acts(c: Campaign, who: Character) -> list[Act]:
    """Return the acts whose penalties, negations and struggles a character's next roll will end."""
    acts = [act for act in acts_this_bout(c, who.id) if act.character == who.id]
    return [act for act in (*acts, *([] if who.npc else acts_this_bout(c, ANY_PC))) if awaits_roll(c, act)]


def unanswered_acts(c: Campaign, who: Character) -> list[Act]:
    """Return the demands and struggles that a character has yet to answer."""
    demands = [
        act for act in lines_this_session(c, who.id, Act) if act.use == "presence" and act.character == who.id
    ]
    unanswered = [act for act in demands if not lines_this_session(c, act.id, Answer)]
    return unanswered + [act for act in waiting_acts(c, who) if is_struggle(act)]


def last_roll(c: Campaign, character: str) -> Roll | None:
    """Return a character's most recent roll, or None."""
    lines = c.log.latest_about(character)
    return next((line for line in lines if isinstance(line, Roll) and line.character == character), None)


def latest_roll(c: Campaign, within: int) -> Roll | None:
    """Return the newest roll in the last `within` lines, if only choices, boons and spent hold follow it."""
    for line in islice(reversed(c.log), within):
        if not isinstance(line, Choice | Boon | HoldSpent):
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
    """Return the characters who appear in this session's log, and so may have something in force."""
    ids = [id for chunk in c.log.since(c.clock.session) for id in chunk.by_subject]
    found = (c.records.find(Character, id) for id in dict.fromkeys(ids))
    return [who for who in found if who]
