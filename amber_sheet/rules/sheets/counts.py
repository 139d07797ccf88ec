"""Counts an object's uses and a location's or shadow's tributes, with their limits and ratings."""

from collections.abc import Mapping

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature
from amber_sheet.rules.model.field_types import with_count
from amber_sheet.rules.model.records import Object, Shadow, Thing
from amber_sheet.rules.model.vocabulary import TRIBUTES, USES
from amber_sheet.rules.sheets.features import picked

BASE_TRIBUTES = 3
TWICE = 2
RATINGS = (-1, 1, 2)


def use_or_tribute_names(thing: Thing) -> tuple[str, ...]:
    """Return the names of all the uses, for an object, or else of all the tributes."""
    return USES if isinstance(thing, Object) else TRIBUTES


def times_held(thing: Thing, word: str) -> int:
    """Return how many times a thing has a use or tribute, clamped to 0, 1 or 2."""
    return max(0, min(TWICE, thing.counts.get(word, 0)))


def counts_of(thing: Thing) -> dict[str, int]:
    return {word: times_held(thing, word) for word in use_or_tribute_names(thing)}


def ratings(counts: Mapping[str, int]) -> dict[str, int]:
    """Turn each count of 0, 1 or 2 into its rating of −1, +1 or +2."""
    return {word: RATINGS[count] for word, count in counts.items()}


def capacity(c: Campaign, thing: Thing) -> int:
    """Return how many uses or tributes a thing has room for."""
    base = c.house_rules.base_uses if isinstance(thing, Object) else BASE_TRIBUTES
    return max([base, *(feature.capacity for feature in picked(c, thing) if feature.capacity)]) + extra_of(
        thing
    )


def extra_of(thing: Thing) -> int:
    """Return a thing's extra capacity: its own, plus that from its grants."""
    return thing.extra + sum(grant.extra for grant in thing.grants)


def capacity_used(thing: Thing) -> int:
    """Return how much of a thing's capacity its uses or tributes take up."""
    return sum(max(0, thing.counts.get(word, 0)) for word in use_or_tribute_names(thing))


def why_not_set_count(c: Campaign, thing: Thing, word: str, count: int) -> str:
    """Say why a thing cannot have a use or tribute `count` times, or return "" if it can.

    Lowering a count is always allowed.
    """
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


def roomier_rung(c: Campaign, thing: Thing) -> Feature | None:
    """Return the first feature in the catalog that would raise the thing's capacity, if any."""
    base = max(0, capacity(c, thing) - extra_of(thing))
    return next((f for f in c.catalog.features(thing.kind).values() if f.capacity > base), None)


def player_chooses_tributes(shadow: Shadow) -> bool:
    return "nature" in shadow.features
