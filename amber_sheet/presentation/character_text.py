"""A character's traits, harm and experience, in words."""

from amber_sheet.grammar import listed, number, signed
from amber_sheet.rules.building.advances import COSTS
from amber_sheet.rules.building.characters import (
    BOXES,
    GROUP_OF,
    HIGHEST_DERIVED,
    Clearing,
    creation_sum,
    source_of,
    trait_of,
)
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS

CLEARINGS = {
    Clearing.RESPITE: "Clears after a short respite",
    Clearing.REST: "Clears at session start or downtime",
    Clearing.BY_HAND: "Cleared by hand",
}


def derivation(who: Character, trait: str) -> str:
    if trait in who.traits:
        return "set by hand"
    source = source_of(who, trait)
    capped = trait_of(who, source) > trait_of(who, trait)
    return f"from {source}" + (f", at most {signed(HIGHEST_DERIVED)}" if capped else "")


def creation_hint(who: Character) -> str:
    """Advice, never a problem: advances raise traits."""
    wanted, total = creation_sum(who), sum(trait_of(who, trait) for trait in BASIC_TRAITS)
    if wanted is None:
        return "A new character has no trait above +2, and at most two at +2. Advances can raise them."
    if total != wanted:
        return f"A new character's five traits sum to {wanted}; these sum to {number(total)}."
    return "These traits suit a new character, who then takes 3 major advances and 1 minor."


def experience_summary(who: Character) -> str:
    return f"{who.experience} of {BOXES} · {COSTS['minor']} buy a minor advance, {COSTS['major']} a major"


def group_label(group: str) -> str:
    return listed(trait for trait, its in GROUP_OF.items() if its == group)
