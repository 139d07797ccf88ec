"""Works out which steps of character creation are done. The results guide the player and forbid nothing."""

from enum import Enum, auto
from itertools import islice

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Roll
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Character, Record, Thing
from amber_sheet.rules.sheets.characters import creation_sum, traits_before_advances
from amber_sheet.rules.sheets.holdings import holder_of, things_of

WORTH = {"major": 2, "minor": 1}
AT_CREATION = 3 * WORTH["major"] + WORTH["minor"]
# Two more majors, for a major or two minors.
FORFEIT_BRINGS = 2 * WORTH["major"] - WORTH["major"]


class BuildStep(Enum):
    NAME = auto()
    TRAITS = auto()
    ADVANCES = auto()
    SENDING = auto()


def advances_due(who: Character) -> int:
    """Return the points that a new character may spend on advances (improvements).

    A minor advance costs 1 point and a major advance costs 2.
    """
    return AT_CREATION + (FORFEIT_BRINGS if who.forfeit.strip() else 0)


def advances_left(who: Character) -> int:
    """Return the points that a new character still has to spend on advances, negative if overspent.

    A minor advance costs 1 point and a major advance costs 2.
    """
    return advances_due(who) - sum(
        WORTH.get(advance.size, 0) for advance in who.advances if not advance.bought
    )


def traded_too_many(who: Character) -> bool:
    """Say whether a new character took so many minor advances that the required major one no longer fits.

    Each starting major advance may be swapped for two minor ones, but one major must be kept. A character who
    has given something up for good (`forfeit`) is exempt.
    """
    no_major = all(advance.size != "major" for advance in who.advances)
    return no_major and not who.forfeit.strip() and advances_left(who) < WORTH["major"]


def trades_a_major(who: Character, advance: Advance) -> bool:
    """Say whether choosing `advance`, which `who` already has, swaps a major advance for two minor ones.

    A new character gets one minor advance anyway, so the second, fourth and so on each begin a swap.
    """
    return advance.size == "minor" and sum(one.size == "minor" for one in who.advances) % 2 == 0


def next_size(who: Character) -> str | None:
    """Return "major" or "minor", the largest advance that a new character can still afford, or None."""
    left = advances_left(who)
    return "major" if left >= WORTH["major"] else "minor" if left > 0 else None


def traits_fit(who: Character) -> bool:
    """Say whether the character's basic traits add up to the total required at character creation.

    Increases from advances are not counted.
    """
    return creation_sum(who) == sum(traits_before_advances(who))


def trait_points_left(who: Character) -> int:
    """Return how much a new character's basic traits may still be raised in all, which is never negative."""
    return max(0, (creation_sum(who) or 0) - sum(traits_before_advances(who))) if creation_sum(who) else 0


def steps_done(who: Character) -> dict[BuildStep, bool]:
    """Say which steps of making a character are done. The app cannot know whether the last one is."""
    return {
        BuildStep.NAME: bool(who.name.strip()),
        BuildStep.TRAITS: traits_fit(who),
        BuildStep.ADVANCES: advances_left(who) <= 0,
        BuildStep.SENDING: False,
    }


def unpaid_things(c: Campaign, who: Character) -> list[Thing]:
    """Return a character's things that no advance, scheme or allowance accounts for."""
    return [
        thing
        for thing in things_of(c, who.id)
        if not (thing.grants or thing.allowance or thing.allowance_note)
    ]


def is_being_built(c: Campaign, who: Character | None) -> bool:
    """Say whether this is a player's character who has not yet been played, with no session running."""
    return who is not None and not (who.npc or who.stub or c.clock.running or has_played(c, who))


def has_played(c: Campaign, who: Character) -> bool:
    """Say whether the character has been used in play.

    They have if they have any experience, or if their latest log line was written after session 1 began.
    """
    return bool(who.experience) or any(
        line.phase > (1, False) for line in islice(c.log.latest_about(who.id), 1)
    )


def opens_in_edit(c: Campaign, record: Record) -> bool:
    """Say whether a sheet is first shown in Edit, since it is unfinished or is part of a build under way."""
    if isinstance(record, Character):
        undone = [step for step, done in steps_done(record).items() if not done]
        return is_being_built(c, record) and undone != [BuildStep.SENDING]
    holder = holder_of(c, record)
    return not record.name.strip() or (holder is not None and opens_in_edit(c, holder))


def advances_wait(c: Campaign, who: Character) -> bool:
    """Say whether a player's character has starting advances that can still be taken at no cost."""
    untaken = not (who.npc or who.dismissed_advances) and advances_left(who) > 0
    return untaken and are_advances_tracked(c, who.id)


def are_advances_tracked(c: Campaign, character: str) -> bool:
    """Say whether a character's bought advances can be told from their starting ones.

    They cannot for one who rolled in an older version, which did not record which were bought.
    """
    rolls = (line for line in c.log.latest_about(character) if isinstance(line, Roll))
    return all(roll.advances_tracked for roll in islice(rolls, 1))
