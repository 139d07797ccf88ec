"""The pips of a thing's uses or tributes, and its room for them."""

from collections.abc import Mapping

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_count
from amber_sheet.rules.model.records import Object, Shadow, Thing
from amber_sheet.rules.model.vocabulary import TRIBUTES, USES
from amber_sheet.rules.sheets.features import picked

BASE_TRIBUTES = 3
TWICE = 2
RATINGS = (-1, 1, 2)


def use_or_tribute_names(thing: Thing) -> tuple[str, ...]:
    return USES if isinstance(thing, Object) else TRIBUTES


def times_held(thing: Thing, word: str) -> int:
    return max(0, min(TWICE, thing.counts.get(word, 0)))


def counts_of(thing: Thing) -> dict[str, int]:
    return {word: times_held(thing, word) for word in use_or_tribute_names(thing)}


def ratings(counts: Mapping[str, int]) -> dict[str, int]:
    return {word: RATINGS[count] for word, count in counts.items()}


def capacity(c: Campaign, thing: Thing) -> int:
    base = c.house_rules.base_uses if isinstance(thing, Object) else BASE_TRIBUTES
    return max([base, *(feature.capacity for feature in picked(c, thing) if feature.capacity)]) + extra_of(
        thing
    )


def extra_of(thing: Thing) -> int:
    return thing.extra + sum(grant.extra for grant in thing.grants)


def capacity_used(thing: Thing) -> int:
    return sum(max(0, thing.counts.get(word, 0)) for word in use_or_tribute_names(thing))


def why_not_set_count(c: Campaign, thing: Thing, word: str, count: int) -> str:
    """Lowering a count is always allowed."""
    more = count - max(0, thing.counts.get(word, 0))
    room = capacity(c, thing) - capacity_used(thing)
    if more <= max(0, room):
        return ""
    return "No room left" if room < 1 else "Twice over takes 2, and 1 is left"


def set_count(c: Campaign, id: str, word: str, count: int) -> Campaign:
    thing = c.thing(id)
    if reason := why_not_set_count(c, thing, word, count):
        raise RuleError(f"{thing.title} cannot take more {word}. {reason}.")
    return c.put(thing.but(**{thing.counted: with_count(thing.counts, word, count)}))


def player_chooses_tributes(shadow: Shadow) -> bool:
    return "nature" in shadow.features
