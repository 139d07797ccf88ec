"""Ready-made advances, each of which makes and pays for its holding in one step."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from amber_sheet.program.bundled import resource
from amber_sheet.rules.building import advances
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.building.starters import start, starters
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Character, Thing
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.creation import WORTH, advances_left, advances_wait, is_being_built
from amber_sheet.rules.sheets.holdings import things_of
from amber_sheet.text.grammar import folded


class Idea(NamedTuple):
    name: str
    about: str
    emblem: str
    sizes: Mapping[str, int]
    text: str = ""
    starter: str = ""
    raises: bool = False
    once: bool = False


@cache
def ideas() -> Mapping[str, Idea]:
    data = tomllib.loads(resource("rules/ideas.toml").read_text(encoding="utf-8"))
    return {id: Idea(**row) for id, row in data.items()}


def idea_behind(advance: Advance) -> Idea | None:
    name = folded(advance.name).strip()
    return next((idea for idea in ideas().values() if folded(idea.name) == name), None)


def text_of(advance: Advance) -> str:
    """What an advance lets its character do: in the player's words, or else in its idea's."""
    return advance.text or (idea.text if (idea := idea_behind(advance)) else "")


def is_free(c: Campaign, who: Character, size: str) -> bool:
    return who.npc or (advances_wait(c, who) and WORTH[size] <= advances_left(who))


def why_not_size(c: Campaign, who: Character, size: str) -> str:
    if is_free(c, who, size):
        return ""
    return f"No {size} advance is left to take" if is_being_built(c, who) else advances.why_not_buy(who, size)


def size_for(c: Campaign, who: Character, sizes: Iterable[str], wanted: str) -> str:
    return min(
        sizes, key=lambda size: (bool(why_not_size(c, who, size)), size != wanted, not is_free(c, who, size))
    )


def why_not_idea(c: Campaign, who: Character, idea: Idea, size: str) -> str:
    is_had = idea.once and any(idea_behind(advance) is idea for advance in who.advances)
    return "Already taken" if is_had else why_not_size(c, who, size)


def once_only_twin(who: Character, advance: Advance) -> Advance | None:
    idea = idea_behind(advance)
    others = (other for other in who.advances if other.id != advance.id and idea and idea.once)
    return next((other for other in others if idea_behind(other) is idea), None)


def take_idea(c: Campaign, id: str, idea: Idea, advance: Advance) -> Campaign:
    """Take the advance, and make the idea's holding. A shadow and its castle share the picks equally."""
    made: list[Thing] = []
    paying = not is_free(c, c.the(Character, id), advance.size)
    if idea.starter:
        had = {thing.id for thing in things_of(c, id)}
        c = start(c, starters()[idea.starter], new_id(), id)
        made = [thing for thing in things_of(c, id) if thing.id not in had]
    gifts = [Gift(thing.id, picks=idea.sizes[advance.size] // len(made), made=True) for thing in made]
    return advances.take_advance(c, id, advance.but(name=idea.name), gifts, paying=paying)
