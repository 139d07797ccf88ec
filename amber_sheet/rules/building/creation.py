"""How far along a new character is. It guides, and never blocks."""

from enum import Enum, auto
from itertools import islice

from amber_sheet.rules.building.advances import AT_CREATION, advances_of
from amber_sheet.rules.building.characters import creation_sum, trait_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS


class Step(Enum):
    NAME = auto()
    TRAITS = auto()
    ADVANCES = auto()
    HOLDINGS = auto()


def advances_left(who: Character) -> dict[str, int]:
    """Two spare minors stand for a major."""
    major, minor = (AT_CREATION[size] - len(advances_of(who, size)) for size in ("major", "minor"))
    return {"major": max(0, major - max(0, -minor) // 2), "minor": max(0, minor)}


def traits_fit(who: Character) -> bool:
    return creation_sum(who) == sum(trait_of(who, trait) for trait in BASIC_TRAITS)


def steps_done(c: Campaign, who: Character) -> dict[Step, bool]:
    return {
        Step.NAME: bool(who.name.strip()),
        Step.TRAITS: traits_fit(who),
        Step.ADVANCES: not any(advances_left(who).values()),
        Step.HOLDINGS: bool(c.records.referrers(who.id)),
    }


def has_played(c: Campaign, who: Character) -> bool:
    return bool(who.experience) or any(
        line.phase > (1, False) for line in islice(c.log.latest_about(who.id), 1)
    )


def is_finished(c: Campaign, who: Character) -> bool:
    if who.npc:
        return bool(who.name.strip() and who.traits)
    return has_played(c, who) or all(steps_done(c, who).values())
