"""Works out how far along a new character is. The answers guide the player, and block nothing."""

from enum import Enum, auto
from itertools import islice

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.sheets.characters import creation_sum, traits_before_advances
from amber_sheet.rules.sheets.holdings import objects_of, places_of

WORTH = {"major": 2, "minor": 1}
AT_CREATION = 3 * WORTH["major"] + WORTH["minor"]
# Two more majors, for a major or two minors.
FORFEIT_BRINGS = 2 * WORTH["major"] - WORTH["major"]


class Step(Enum):
    NAME = auto()
    TRAITS = auto()
    ADVANCES = auto()
    HOLDINGS = auto()


def advances_due(who: Character) -> int:
    """Return the worth of the advances that a new character gets, counting a minor as 1 and a major as 2."""
    return AT_CREATION + (FORFEIT_BRINGS if who.forfeit.strip() else 0)


def advances_left(who: Character) -> int:
    """Return the worth, in minors, of the advances still to choose. It is negative if there are too many."""
    return advances_due(who) - sum(WORTH.get(advance.size, 0) for advance in who.advances)


def traded_too_many(who: Character) -> bool:
    """Say whether the character has traded every major advance for minors.

    One of the first three majors must be kept, unless it is the one given up as a forfeit.
    """
    no_major = all(advance.size != "major" for advance in who.advances)
    return no_major and not who.forfeit.strip() and advances_left(who) < WORTH["major"]


def trades_a_major(who: Character, advance: Advance) -> bool:
    """Say whether one of their advances is a minor that begins a pair for which a major is traded."""
    return advance.size == "minor" and sum(one.size == "minor" for one in who.advances) % 2 == 0


def next_size(who: Character) -> str | None:
    """Return the largest size of advance that the character can still choose, or None."""
    left = advances_left(who)
    return "major" if left >= WORTH["major"] else "minor" if left > 0 else None


def traits_fit(who: Character) -> bool:
    """Say whether the basic traits, before advances, have the sum that a new character's should."""
    return creation_sum(who) == sum(traits_before_advances(who))


def steps_done(c: Campaign, who: Character) -> dict[Step, bool]:
    return {
        Step.NAME: bool(who.name.strip()),
        Step.TRAITS: traits_fit(who),
        Step.ADVANCES: advances_left(who) <= 0,
        Step.HOLDINGS: bool(objects_of(c, who.id) or places_of(c, who.id)),
    }


def has_played(c: Campaign, who: Character) -> bool:
    """Say whether the character has experience, or their latest log line is from session 1's start on."""
    return bool(who.experience) or any(
        line.phase > (1, False) for line in islice(c.log.latest_about(who.id), 1)
    )


def is_finished(c: Campaign, who: Character) -> bool:
    """Say whether creation is over: an NPC has a name and traits; a PC has played or done every step."""
    if who.npc:
        return bool(who.name.strip() and who.traits)
    return has_played(c, who) or all(steps_done(c, who).values())
