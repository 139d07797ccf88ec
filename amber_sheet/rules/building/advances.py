"""Pricing, adding, changing and removing advances."""

from collections.abc import Sequence

from amber_sheet.rules.building.grants import Gift, with_gifts
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Advancement
from amber_sheet.rules.model.parts import Advance, with_part, without_part
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.sheets.characters import (
    HIGHEST_BASIC,
    players_with_copies,
    trait_of,
    with_advance_raises,
)
from amber_sheet.rules.sheets.creation import has_played
from amber_sheet.text.grammar import capital, folded, signed

COSTS = {"major": 20, "minor": 10}


def why_not_buy(who: Character, size: str) -> str:
    return f"Needs {COSTS[size]} experience" if who.experience < COSTS[size] else ""


def why_not_raise(who: Character, advance: Advance, trait: str) -> str:
    already = any((other.id, other.raises) == (advance.id, trait) for other in who.advances)
    too_high = not already and trait_of(who, trait) >= HIGHEST_BASIC
    return f"{capital(trait)} is already {signed(HIGHEST_BASIC)}" if too_high else ""


def suggestions(c: Campaign, who: Character) -> list[Advance]:
    theirs = (advance for other in players_with_copies(c) if other is not who for advance in other.advances)
    had = {"", *(folded(one.name).strip() for one in who.advances)}
    by_name = {name: one for one in theirs if (name := folded(one.name).strip()) not in had}
    return [by_name[name] for name in sorted(by_name)]


def _with_advances(who: Character, advances: tuple[Advance, ...]) -> Character:
    return with_advance_raises(with_advance_raises(who, -1).but(advances=advances))


def set_advance(c: Campaign, id: str, advance: Advance, gifts: Sequence[Gift] = ()) -> Campaign:
    """Add or update an advance, at no cost. `gifts` replaces whatever it granted before."""
    who = c.the(Character, id)
    if advance.raises and (reason := why_not_raise(who, advance, advance.raises)):
        raise RuleError(f"{reason}.")
    return with_gifts(c.put(_with_advances(who, with_part(who.advances, advance))), advance.id, id, gifts)


def take_advance(
    c: Campaign, id: str, advance: Advance, gifts: Sequence[Gift] = (), *, paying: bool
) -> Campaign:
    """Add an advance, and log it if the character has played. Making a character is not in the story."""
    who, cost = c.the(Character, id), COSTS[advance.size] if paying else 0
    if paying and (reason := why_not_buy(who, advance.size)):
        raise RuleError(f"{reason}.")
    paid = c.put(who.but(experience=who.experience - cost))
    after = set_advance(paid, id, advance.but(bought=paying), gifts)
    if not has_played(c, who):
        return after
    said = {"character": id, "advance": advance.id, "name": advance.name, "size": advance.size, "cost": cost}
    return after.logged(Advancement.of(**c.clock.stamp(), kind="advance", **said))


def remove_advance(c: Campaign, id: str, advance: str) -> Campaign:
    """Undo its raise and its grants too. The experience is not refunded."""
    who = c.the(Character, id)
    return with_gifts(c.put(_with_advances(who, without_part(who.advances, advance))), advance, id, ())
