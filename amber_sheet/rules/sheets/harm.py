"""Filling and clearing a character's harm boxes."""

from enum import Enum, auto

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import HARM, HARM_TRACKS


class Clearing(Enum):
    RESPITE = auto()
    # At session start or downtime.
    REST = auto()
    BY_HAND = auto()


CLEARED_BY_RESPITE = ("flagging", "discomfited", "taxed", "pressed")
CLEARED_BY_REST = (*CLEARED_BY_RESPITE, "depleted", "bowed", "strained", "beleaguered", "battered")

# The levels that share one box. A player's character has a box for each.
HarmBox = tuple[str, ...]


def clearing_of(level: str) -> Clearing:
    if level in CLEARED_BY_RESPITE:
        return Clearing.RESPITE
    return Clearing.REST if level in CLEARED_BY_REST else Clearing.BY_HAND


def boxes_of(who: Character) -> list[HarmBox]:
    """An NPC's tracks, apart from health, share one box for each degree. A mortal NPC has no boxes."""
    if not who.npc:
        return [(level,) for level in HARM]
    columns = zip(*(levels for track, levels in HARM_TRACKS.items() if track != "health"), strict=True)
    return [] if who.mortal else [*columns, *((level,) for level in HARM_TRACKS["health"])]


def is_filled(who: Character, box: HarmBox) -> bool:
    return any(level in who.harm for level in box)


def next_harm_level(who: Character, track: str) -> str | None:
    free = (box for box in boxes_of(who) if not is_filled(who, box))
    return next((level for box in free for level in box if level in HARM_TRACKS[track]), None)


def set_harm(c: Campaign, id: str, level: str, taken: bool) -> Campaign:
    who = c.the(Character, id)
    return c.put(who.but(harm=with_item(who.harm, level, taken)))


def deal_harm(c: Campaign, id: str, level: str) -> Campaign:
    """Mark this level or, if its box is filled, the first free one of its track."""
    who = c.the(Character, id)
    track = next(track for track, levels in HARM_TRACKS.items() if level in levels)
    is_free = any(level in box and not is_filled(who, box) for box in boxes_of(who))
    if (taken := level if is_free else next_harm_level(who, track)) is None:
        raise RuleError(f"{who.title} has no free box for that harm, and so is out.")
    return set_harm(c, id, taken, True)


def fill_box(c: Campaign, id: str, box: HarmBox, taken: bool) -> Campaign:
    for level in box[:1] if taken else box:
        c = set_harm(c, id, level, taken)
    return c


def with_harm_cleared(c: Campaign, levels: tuple[str, ...]) -> Campaign:
    hurt = (who for who in c.records.every(Character) if who.harm or who.absorbed)
    return c.put(
        *(
            who.but(
                harm=tuple(level for level in who.harm if level not in levels),
                absorbed=who.absorbed if c.clock.conflict else 0,
            )
            for who in hurt
        )
    )
