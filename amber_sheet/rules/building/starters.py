"""Ready-made objects and realms, from the shipped starters or at random."""

import tomllib
from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Any, NamedTuple

from amber_sheet.program.bundled import resource
from amber_sheet.rules.building.editing import own_place, starts_hidden
from amber_sheet.rules.building.realms import add_location
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Object, Shadow, Thing
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets import counts, features

# Where a thing has no allowance to go by.
SURPRISE_PICKS = 3


class Starter(NamedTuple):
    label: str
    object: Mapping[str, Any] | None = None
    shadow: Mapping[str, Any] | None = None
    location: Mapping[str, Any] | None = None


@cache
def starters() -> Mapping[str, Starter]:
    data = tomllib.loads(resource("rules/starters.toml").read_text(encoding="utf-8"))
    return {id: Starter(**row) for id, row in data.items()}


def start(c: Campaign, starter: Starter, id: str, holder: str | None) -> Campaign:
    """`id` goes to the new object, or to the new realm's first member."""
    hidden = starts_hidden(c, holder)
    if starter.object:
        return _within_capacity(c.put(Object.of(id=id, holder=holder, hidden=hidden, **starter.object)), id)
    first = (
        Shadow.of(id=id, **starter.shadow) if starter.shadow else Location.of(id=id, **starter.location or {})
    )
    first = first.but(hidden=hidden)
    c = c.put(first, own_place(first, holder))
    if starter.shadow and starter.location:
        c = add_location(c, id, castle := new_id())
        c = c.put(c.records[castle].but(**starter.location))
    return c


def start_at_random(c: Campaign, kind: str, id: str, holder: str | None, random: Random) -> Campaign:
    blank = Starter("", **{kind: {"name": ""}})
    return fill_at_random(start(c, blank, id, holder), id, random)


def _within_capacity(c: Campaign, id: str) -> Campaign:
    """Drop the uses that do not fit, since a house rule may allow fewer than the starter has."""
    wanted = c.the(Object, id).uses
    c = c.put(c.the(Object, id).but(uses={}))
    for use, times in wanted.items():
        c = counts.set_count(
            c,
            id,
            use,
            max(n for n in range(times + 1) if not counts.why_not_set_count(c, c.thing(id), use, n)),
        )
    return c


def fill_at_random(c: Campaign, id: str, random: Random) -> Campaign:
    """Fill a thing's picks and pips. One with no allowance is filled to `SURPRISE_PICKS` picks."""
    thing = c.thing(id)
    left = features.picks_left(c, thing)
    for _ in range(SURPRISE_PICKS - len(features.picked(c, thing)) if left is None else left):
        if not (
            offers := [
                offer.feature
                for offer in features.offers(c, c.thing(id)).values()
                if offer.open and not offer.feature.hidden
            ]
        ):
            break
        c = features.take(c, id, (feature := random.choice(offers)).id)
        if feature.answers:
            c = features.set_detail(c, id, feature.id, random.choice(feature.answers))
    while room := _counts_with_room(c, c.thing(id)):
        word = random.choice(room)
        c = counts.set_count(c, id, word, counts.times_held(c.thing(id), word) + 1)
    return c


def _counts_with_room(c: Campaign, thing: Thing) -> list[str]:
    below = (word for word, times in counts.counts_of(thing).items() if times < counts.TWICE)
    return [
        word
        for word in below
        if not counts.why_not_set_count(c, thing, word, counts.times_held(thing, word) + 1)
    ]
