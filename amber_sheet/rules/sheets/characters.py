"""A character's traits, highlights, experience, hold and colour."""

from collections import Counter

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_count, with_item
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, COLOURS, DERIVED_COLOURS, DERIVED_FROM, TRAITS

LOWEST_TRAIT, HIGHEST_BASIC, HIGHEST_DERIVED = -2, 4, 3
BOXES = 20
HIGHLIGHTS = 2
# Power is in no group.
GROUP_OF = {**{trait: trait for trait in BASIC_TRAITS}, "stamina": "endurance", "presence": "fortune"}


def trait_of(who: Character, trait: str) -> int:
    """A derived trait with no value of its own takes the highest of its basic traits, up to +3."""
    if trait in who.traits or trait not in DERIVED_FROM:
        return who.traits.get(trait, 0)
    return min(HIGHEST_DERIVED, max(who.traits.get(basic, 0) for basic in DERIVED_FROM[trait]))


def traits_of(who: Character) -> dict[str, int]:
    return {trait: trait_of(who, trait) for trait in TRAITS}


def trait_range(trait: str) -> tuple[int, int]:
    return LOWEST_TRAIT, HIGHEST_DERIVED if trait in DERIVED_FROM else HIGHEST_BASIC


def source_of(who: Character, trait: str) -> str:
    return max(DERIVED_FROM[trait], key=lambda basic: trait_of(who, basic))


def set_trait(c: Campaign, id: str, trait: str, value: int | None) -> Campaign:
    """None removes the stored value, so that a derived trait follows its basic traits again."""
    who = c.the(Character, id)
    traits = {**who.traits, trait: value}
    if value is None or (value == 0 and trait in BASIC_TRAITS):
        del traits[trait]
    return c.put(who.but(traits=traits))


def with_advance_raises(who: Character, by: int = 1) -> Character:
    """Add `by` to a trait for each advance that raises it, so −1 undoes the raises."""
    traits = dict(who.traits)
    for advance in who.advances:
        if advance.raises in BASIC_TRAITS:
            traits = with_count(traits, advance.raises, traits.get(advance.raises, 0) + by)
    return who.but(traits=traits)


def traits_before_advances(who: Character) -> list[int]:
    before = with_advance_raises(who, -1)
    return [trait_of(before, trait) for trait in BASIC_TRAITS]


def creation_sum(who: Character) -> int | None:
    """What the basic traits, before advances, must add up to. None if too high for a new character."""
    values = traits_before_advances(who)
    if max(values) > 2 or values.count(2) > 2:
        return None
    return 2 if values.count(2) == 2 else 3


def why_not_highlight(who: Character, group: str) -> str:
    full = group not in who.highlighted and len(who.highlighted) >= HIGHLIGHTS
    return "The player and the MC have each highlighted one" if full else ""


def with_highlights_from(c: Campaign, draft: Campaign) -> Campaign:
    for tried in draft.records.every(Character):
        if (who := c.records.find(Character, tried.id)) and who.highlighted != tried.highlighted:
            c = c.put(who.but(highlighted=tried.highlighted))
    return c


def set_highlight(c: Campaign, id: str, group: str, on: bool) -> Campaign:
    who = c.the(Character, id)
    if on and (reason := why_not_highlight(who, group)):
        raise RuleError(f"{reason}.")
    return c.put(who.but(highlighted=with_item(who.highlighted, group, on)))


def is_highlighted(who: Character, trait: str) -> bool:
    return GROUP_OF.get(trait) in who.highlighted


def checks_experience(who: Character, trait: str) -> bool:
    return is_highlighted(who, trait) and who.experience < BOXES


def with_experience(who: Character, boxes: int) -> Character:
    """Add `boxes`, within 0 to 20. Experience that is already outside that goes no further out."""
    low, high = min(0, who.experience), max(BOXES, who.experience)
    return who.but(experience=max(low, min(high, who.experience + boxes)))


def set_hold(c: Campaign, id: str, kind: str, count: int | None) -> Campaign:
    """None takes the counter off the sheet, whereas 0 leaves it showing."""
    who = c.the(Character, id)
    return c.put(who.but(hold={name: n for name, n in {**who.hold, kind: count}.items() if n is not None}))


def with_hold(who: Character, name: str, more: int) -> Character:
    """Add `more`. A counter that falls to 0 is removed."""
    return who.but(hold=with_count(who.hold, name, max(0, who.hold.get(name, 0) + more)))


def tick_experience(c: Campaign, id: str, box: int) -> Campaign:
    who = c.the(Character, id)
    return c.put(who.but(experience=box - 1 if box == who.experience else box))


def add_hold(c: Campaign, id: str, kind: str) -> Campaign:
    return c.put(with_hold(c.the(Character, id), kind, 1))


def player_characters(c: Campaign) -> list[Character]:
    return [who for who in c.records.every(Character) if not who.npc]


def players_with_copies(c: Campaign) -> list[Character]:
    return [who for who in player_characters(c) if not who.hidden]


def colour_of(who: Character) -> str:
    if who.colour and who.colour in COLOURS:
        return who.colour
    return DERIVED_COLOURS[sum(who.id.encode()) % len(DERIVED_COLOURS)]


def rarest_colour(c: Campaign) -> str:
    used = Counter(map(colour_of, c.records.every(Character)))
    return min(DERIVED_COLOURS, key=used.__getitem__)
