"""Uses and tributes: how many a thing may have, and what they rate."""

from collections.abc import Mapping

from amber_sheet.rules.building.features import picked
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import features_of
from amber_sheet.rules.model.records import Object, Shadow, Thing
from amber_sheet.rules.model.values import with_count
from amber_sheet.rules.model.vocabulary import TRIBUTES, USES

BASE_TRIBUTES = 3
TWICE = 2
RATINGS = (-1, 1, 2)
BENEFITS = ("", "advantage", "advantage, superiority")


def words_of(thing: Thing) -> tuple[str, ...]:
    return USES if isinstance(thing, Object) else TRIBUTES


def times(thing: Thing, word: str) -> int:
    """0, 1 or 2, whatever a broken sheet says."""
    return max(0, min(TWICE, thing.counts.get(word, 0)))


def counts_of(thing: Thing) -> dict[str, int]:
    return {word: times(thing, word) for word in words_of(thing)}


def ratings(counts: Mapping[str, int]) -> dict[str, int]:
    return {word: RATINGS[count] for word, count in counts.items()}


def capacity(c: Campaign, thing: Thing) -> int:
    base = c.house_rules.base_uses if isinstance(thing, Object) else BASE_TRIBUTES
    return max([base, *(feature.capacity for feature in picked(thing) if feature.capacity)]) + thing.extra


def filled(thing: Thing) -> int:
    return sum(max(0, thing.counts.get(word, 0)) for word in words_of(thing))


def why_not(c: Campaign, thing: Thing, word: str, count: int) -> str:
    """Why `word` cannot be held `count` times. Giving some up is always allowed."""
    more = count - max(0, thing.counts.get(word, 0))
    room = capacity(c, thing) - filled(thing)
    if more <= max(0, room):
        return ""
    return "No room left" if room < 1 else "Twice over takes 2, and 1 is left"


def set_count(c: Campaign, id: str, word: str, count: int) -> Campaign:
    thing = c.the(Thing, id)
    if reason := why_not(c, thing, word, count):
        raise RuleError(f"{thing.title} cannot take more {word}. {reason}.")
    return c.put(thing.but(**{thing.counted: with_count(thing.counts, word, count)}))


def capacity_summary(c: Campaign, thing: Thing) -> str:
    room, used = capacity(c, thing), filled(thing)
    text = f"{used} of {room}" + (f", with {thing.extra} extra" if thing.extra else "")
    if used < room:
        return text + (" · room for one more, once over" if used == room - 1 else "")
    rungs = (f for f in features_of(thing.kind).values() if f.capacity + thing.extra > max(room, thing.extra))
    advice = "free one" if used == room else f"{used - room} too many: free some"
    rung = next(rungs, None)
    return f"{text} · {advice}" + (f", or take {rung.label}" if rung else "")


def who_chooses(thing: Thing) -> str:
    if not isinstance(thing, Shadow):
        return ""
    if "nature" in thing.features:
        return "Its nature is as desired, so the player chooses its tributes."
    return "The MC chooses its tributes, unless its nature is as desired."


def counts_phrase(counts: Mapping[str, int]) -> str:
    """Such as "might ×2, defense", the highest first."""
    ranked = sorted((item for item in counts.items() if item[1]), key=lambda item: -item[1])
    return ", ".join(word if count == 1 else f"{word} ×{count}" for word, count in ranked)
