"""Offers ready-made advances, each of which makes and pays for its holding in one step."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from amber_sheet.program.bundled import resource
from amber_sheet.rules.building import advances, editing
from amber_sheet.rules.building.grants import Gift, granted_by
from amber_sheet.rules.building.starters import start, starters
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Character, Record, Thing
from amber_sheet.rules.model.values import new_id, referring_fields
from amber_sheet.rules.sheets.creation import WORTH, advances_left, advances_wait, has_played, is_being_built
from amber_sheet.rules.sheets.holdings import holder_of, places_with, things_of


class Idea(NamedTuple):
    """Holds one of our ideas for an advance, as `ideas.toml` explains."""

    name: str
    about: str
    emblem: str
    sizes: Mapping[str, int]
    starter: str = ""
    raises: bool = False


@cache
def ideas() -> Mapping[str, Idea]:
    data = tomllib.loads(resource("rules/ideas.toml").read_text(encoding="utf-8"))
    return {id: Idea(**row) for id, row in data.items()}


def idea_behind(advance: Advance) -> Idea | None:
    """Return the idea whose name an advance still has, if any."""
    return next((idea for idea in ideas().values() if idea.name == advance.name), None)


def is_free(c: Campaign, who: Character, size: str) -> bool:
    """Say whether an advance of this size costs no experience: an NPC's, or a starting one that waits."""
    return who.npc or (advances_wait(c, who) and WORTH[size] <= advances_left(who))


def why_not_size(c: Campaign, who: Character, size: str) -> str:
    """Say why a character cannot take an advance of this size, or return nothing if they can."""
    if is_free(c, who, size):
        return ""
    return f"No {size} advance is left to take" if is_being_built(c, who) else advances.why_not_buy(who, size)


def size_for(c: Campaign, who: Character, sizes: Iterable[str], wanted: str) -> str:
    """Return the size to offer from `sizes`: one that can be taken, then the wanted one, then a free one."""
    return min(
        sizes, key=lambda size: (bool(why_not_size(c, who, size)), size != wanted, not is_free(c, who, size))
    )


def why_not_idea(c: Campaign, who: Character, idea: Idea, size: str) -> str:
    """Say why an idea is closed to a character. A power, unlike a holding or training, is had only once."""
    is_had = any(idea_behind(advance) is idea for advance in who.advances)
    return "Already taken" if is_had and not (idea.starter or idea.raises) else why_not_size(c, who, size)


def take_idea(c: Campaign, id: str, idea: Idea, advance: Advance) -> Campaign:
    """Give the character `id` an advance, and the idea's holding with the features that the advance pays for.

    A shadow and its castle share those features equally.
    """
    made: list[Thing] = []
    paying = not is_free(c, c.the(Character, id), advance.size)
    if idea.starter:
        had = {thing.id for thing in things_of(c, id)}
        c = start(c, starters()[idea.starter], new_id(), id)
        made = [thing for thing in things_of(c, id) if thing.id not in had]
    gifts = [Gift(thing.id, picks=idea.sizes[advance.size] // len(made)) for thing in made]
    return advances.take_advance(c, id, advance.but(name=idea.name), gifts, paying=paying)


def put_back(c: Campaign, id: str, advance: Advance) -> Campaign:
    """Remove an advance from the character `id`, and the holding that its idea made, if that is untouched."""
    idea, given = idea_behind(advance), [thing for thing, _ in granted_by(c, advance.id)]
    after = advances.remove_advance(c, id, advance.id)
    if not (idea and idea.starter and given) or has_played(c, c.the(Character, id)):
        return after
    fresh = list(
        start(Campaign(id="", house_rules=c.house_rules), starters()[idea.starter], new_id(), None).records
    )
    realms = {place.id: place for thing in given for place in places_with(c, thing.id)}
    held: list[Record] = [*(after.records[thing.id] for thing in given), *realms.values()]
    ids = {one.id for one in held}
    is_untouched = len(held) == len(fresh) and all(
        _typed_part(one) in map(_typed_part, fresh)
        and holder_of(after, one) is after.records[id]
        and {*one.links(), *(other.id for other in after.records.referrers(one.id))} <= {*ids, id}
        for one in held
    )
    return editing.removed(after, list(ids)) if is_untouched else after


def _typed_part(record: Record) -> dict[str, object]:
    """Return a record's fields, but for its ids. An allowance of 0, which taking an idea sets, is none."""
    automatic = ("id", *referring_fields(type(record)))
    return {name: value or None for name, value in record if name not in automatic}
