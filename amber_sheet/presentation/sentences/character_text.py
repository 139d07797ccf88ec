"""A character's traits, harm and what is in force, in words."""

from typing import NamedTuple

from amber_sheet.presentation.sentences.place_text import security_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Holding
from amber_sheet.rules.play import in_force
from amber_sheet.rules.sheets.characters import (
    GROUP_OF,
    HIGHEST_DERIVED,
    creation_sum,
    source_of,
    trait_of,
    traits_before_advances,
)
from amber_sheet.rules.sheets.harm import Clearing, HarmBox, clearing_of
from amber_sheet.rules.sheets.holdings import objects_of, places_of
from amber_sheet.text.grammar import capital, listed, signed

CLEARINGS = {
    Clearing.RESPITE: "Clears after a short respite",
    Clearing.REST: "Clears at session start or downtime",
    Clearing.BY_HAND: "Cleared by hand",
}


UNTIL = {
    Clearing.RESPITE: "until a respite",
    Clearing.REST: "until next session",
    Clearing.BY_HAND: "until healed",
}
SHARED_BOXES = {
    Clearing.RESPITE: "Light harm",
    Clearing.REST: "Heavier harm",
    Clearing.BY_HAND: "Lasting harm",
}


def derivation(who: Character, trait: str) -> str:
    if trait in who.traits:
        return "set by hand"
    source = source_of(who, trait)
    capped = trait_of(who, source) > trait_of(who, trait)
    return f"from {source}" + (f", at most {signed(HIGHEST_DERIVED)}" if capped else "")


def creation_hint(who: Character) -> str:
    """How the traits compare with a new character's. Only a hint, since traits can rise in play."""
    wanted, total = creation_sum(who), sum(traits_before_advances(who))
    if wanted is None:
        return "too high: none may be above +2, and only two at +2"
    if total == wanted:
        return f"✓ they sum to {wanted}" + (
            ", before advances" if any(one.raises for one in who.advances) else ""
        )
    return (
        f"{'raise' if total < wanted else 'lower'} them by {abs(wanted - total)} in all, to sum to {wanted}"
    )


def box_label(box: HarmBox) -> str:
    return capital(box[0]) if len(box) == 1 else SHARED_BOXES[clearing_of(box[0])]


class InForce(NamedTuple):
    text: str
    # Its term in the glossary.
    term: str
    bad: bool = False


def holdings_in_force(c: Campaign, who: Character) -> dict[str, str]:
    """What is in force on each of a character's holdings, or troubles it, by the holding's id."""
    forwards, found = in_force.forwards(c, who.id), dict[str, str]()
    holdings: list[Holding] = [*places_of(c, who.id), *objects_of(c, who.id)]
    for thing in holdings:
        words = ["+1 forward"] * (thing.id in forwards)
        words += [
            "untroubled" if one in ("tribute", "function") else one for one in in_force.effects(c, thing.id)
        ]
        words += [] if thing.secure and thing.unchallenged else [security_phrase(thing)]
        found |= {thing.id: ", ".join(words)} if words else {}
    return found


def personally_in_force(c: Campaign, who: Character) -> list[InForce]:
    """Leaving out hold, and what `holdings_in_force` has."""
    held = holdings_in_force(c, who)
    sources = (source for source in in_force.forwards(c, who.id) if source not in held)
    found = [InForce(f"+1 forward · {in_force.forward_name(c, who.id, id)}", "forward") for id in sources]
    for act in in_force.waiting_acts(c, who):
        if act.penalty:
            what, word = f"{signed(act.penalty)} next roll", "penalty"
        elif in_force.is_struggle(act):
            what, word = "a struggle waits", "struggle"
        else:
            what, word = "one advantage fewer", "negated"
        found.append(InForce(f"{what} · {c.name_of(act.object)}", word, bad=True))
    return found


def group_label(group: str) -> str:
    return listed(trait for trait, its in GROUP_OF.items() if its == group)
