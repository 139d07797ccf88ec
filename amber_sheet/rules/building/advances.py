"""Advances: what they cost, and taking, naming and removing them."""

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character

COSTS = {"major": 20, "minor": 10}
AT_CREATION = {"major": 3, "minor": 1}


def advances_of(who: Character, size: str) -> tuple[str, ...]:
    return who.items_of(f"{size}_advances")


def why_not_buy(who: Character, size: str) -> str:
    return f"Needs {COSTS[size]} experience" if who.experience < COSTS[size] else ""


def buy_advance(c: Campaign, id: str, size: str) -> Campaign:
    who = c.the(Character, id)
    if reason := why_not_buy(who, size):
        raise RuleError(f"{reason}.")
    return add_advance(c.put(who.but(experience=who.experience - COSTS[size])), id, size)


def add_advance(c: Campaign, id: str, size: str) -> Campaign:
    """At no cost, as a new character takes them."""
    who = c.the(Character, id)
    return _with_advances(c, who, size, (*advances_of(who, size), ""))


def name_advance(c: Campaign, id: str, size: str, n: int, name: str) -> Campaign:
    who = c.the(Character, id)
    names = advances_of(who, size)
    return _with_advances(c, who, size, (*names[:n], name, *names[n + 1 :]))


def remove_advance(c: Campaign, id: str, size: str, n: int) -> Campaign:
    who = c.the(Character, id)
    names = advances_of(who, size)
    return _with_advances(c, who, size, (*names[:n], *names[n + 1 :]))


def _with_advances(c: Campaign, who: Character, size: str, names: tuple[str, ...]) -> Campaign:
    return c.put(who.but(**{f"{size}_advances": names}))
