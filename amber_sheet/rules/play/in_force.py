"""Works out which temporary bonuses, penalties and demands apply now, by reading this session's log.

None of them is stored separately. So nothing needs updating when a log line is removed or merged in, and they
all expire when the session ends.
"""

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
    """Return this session's log lines of the class `kind` that concern the record or log line `id`.

    The downtime before the session is included. Only lines that can affect later play are returned (see
    `Line.affects_later_play`).
    """
    session, now = c.clock.session, c.clock.phase
    lines = [line for chunk in c.log.since(session) for line in chunk.lingering.get((id, kind), ())]
    return cast(list[L], [line for line in lines if line.session == session and line.phase <= now])


def options_won_from(c: Campaign, source: str) -> set[str]:
    """Return the options chosen this session after rolls to rule or master the place or object `source`."""
    lines: list[Choice | Carried] = [
        *lines_this_session(c, source, Choice),
        *lines_this_session(c, source, Carried),
    ]
    return {option for line in lines if line.target == source for option in line.options}


def effects(c: Campaign, source: str) -> list[str]:
    """Return the session-long benefits that were won by ruling or mastering the place or object `source`."""
    won = options_won_from(c, source)
    return [effect for effect in EFFECTS if effect in won]


def forward_boons(c: Campaign, character: str) -> dict[str, Boon]:
    """Return the log lines, by id, in which a move gave the character a forward (+1 to a later roll).

    Only this session's lines are returned, whether or not the forward has been spent.
    """
    return {boon.id: boon for boon in lines_this_session(c, character, Boon) if boon.what == "forward"}


def forward_name(c: Campaign, character: str, source: str) -> str:
    """Return the name of the move, place or object that gave a forward (a +1 to a later roll)."""
    boon = forward_boons(c, character).get(source)
    return isolated(boon.move_name) if boon else c.name_of(source)


def forwards(c: Campaign, character: str) -> list[str]:
    """Return an id for each of a character's unspent forwards (one-off bonuses of +1 to a roll).

    The id is that of the place or object that gave the bonus or, if a move gave it, that of the log line.
    """
    choices = lines_this_session(c, character, Choice)
    won = [line.target for line in choices if "forward" in line.options and line.target is not None]
    won += forward_boons(c, character)
    if not won:
        return []
    rolls = lines_this_session(c, character, Roll)
    spent = {term.source for roll in rolls for term in roll.terms if term.kind == "forward"}
    return [source for source in dict.fromkeys(won) if source not in spent]


def acts_this_bout(c: Campaign, id: str) -> list[Act]:
    """Return the objects' moves made by or against `id` in this conflict or, if there is none, this scene."""
    return [
        act
        for act in lines_this_session(c, id, Act)
        if (act.phase, act.bout) == (c.clock.phase, c.clock.bout)
    ]


def is_struggle(act: Act) -> bool:
    move = acting_moves().get(act.use)
    return move is not None and move.struggle


def awaits_roll(c: Campaign, act: Act) -> bool:
    """Say whether an object's logged move is still waiting to affect its target's next roll.

    Such a move imposes a penalty, cancels an advantage or starts a struggle. It stops waiting once the target
    has rolled or conceded.
    """
    bears = bool(act.penalty) or "negate" in act.options or is_struggle(act)
    return bears and not c.log.about(act.id, since=act.session)


def waiting_acts(c: Campaign, who: Character) -> list[Act]:
    """Return the logged moves of objects that will affect the character's next roll, and then expire."""
    acts = [act for act in acts_this_bout(c, who.id) if act.character == who.id]
    return [act for act in (*acts, *([] if who.npc else acts_this_bout(c, ANY_PC))) if awaits_roll(c, act)]


def unanswered_acts(c: Campaign, who: Character) -> list[Act]:
    """Return the logged moves in which an object made a demand of `who` or began a struggle with them.

    Moves that the character has already responded to are left out.
    """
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
    """Return the roll that has just been made, looking only at the last `within` lines of the log.

    Return None if anything has been logged since the roll, other than choosing options, receiving their
    rewards or spending points won by a roll, and turns of the plot.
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
    """Return the characters who appear in this session's log, and so may have pending modifiers."""
    ids = [id for chunk in c.log.since(c.clock.session) for id in chunk.by_subject]
    found = (c.records.find(Character, id) for id in dict.fromkeys(ids))
    return [who for who in found if who]
