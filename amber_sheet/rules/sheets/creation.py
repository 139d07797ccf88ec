"""Which steps of making a character are done. The answers guide the player, and forbid nothing."""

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
    """A new character's advances, counted in minors. A major is worth two."""
    return AT_CREATION + (FORFEIT_BRINGS if who.forfeit.strip() else 0)


def advances_left(who: Character) -> int:
    """Counted in minors, and negative if too many are taken."""
    return advances_due(who) - sum(
        WORTH.get(advance.size, 0) for advance in who.advances if not advance.bought
    )


def traded_too_many(who: Character) -> bool:
    """Whether minors have left no room for the one major that must be kept. A forfeit waives that."""
    no_major = all(advance.size != "major" for advance in who.advances)
    return no_major and not who.forfeit.strip() and advances_left(who) < WORTH["major"]


def trades_a_major(who: Character, advance: Advance) -> bool:
    """Whether `advance`, which `who` already has, begins to swap a major for two minors.

    A new character gets one minor anyway, so the second, the fourth and so on each begin a swap.
    """
    return advance.size == "minor" and sum(one.size == "minor" for one in who.advances) % 2 == 0


def next_size(who: Character) -> str | None:
    left = advances_left(who)
    return "major" if left >= WORTH["major"] else "minor" if left > 0 else None


def traits_fit(who: Character) -> bool:
    return creation_sum(who) == sum(traits_before_advances(who))


def trait_points_left(who: Character) -> int:
    return max(0, (creation_sum(who) or 0) - sum(traits_before_advances(who))) if creation_sum(who) else 0


def steps_done(who: Character) -> dict[BuildStep, bool]:
    """`SENDING` is never done, since the app cannot know."""
    return {
        BuildStep.NAME: bool(who.name.strip()),
        BuildStep.TRAITS: traits_fit(who),
        BuildStep.ADVANCES: advances_left(who) <= 0,
        BuildStep.SENDING: False,
    }


def things_without_allowance(c: Campaign, who: Character) -> list[Thing]:
    return [
        thing
        for thing in things_of(c, who.id)
        if not (thing.grants or thing.allowance or thing.allowance_note)
    ]


def is_being_built(c: Campaign, who: Character | None) -> bool:
    return who is not None and not (who.npc or who.stub or c.clock.running or has_played(c, who))


def has_played(c: Campaign, who: Character) -> bool:
    return bool(who.experience) or any(
        line.phase > (1, False) for line in islice(c.log.latest_about(who.id), 1)
    )


def opens_in_edit(c: Campaign, record: Record) -> bool:
    if isinstance(record, Character):
        undone = [step for step, done in steps_done(record).items() if not done]
        return is_being_built(c, record) and undone != [BuildStep.SENDING]
    holder = holder_of(c, record)
    is_own_build = c.copy is not None and is_being_built(c, holder)
    return not record.name.strip() or is_own_build or (holder is not None and opens_in_edit(c, holder))


def advances_wait(c: Campaign, who: Character) -> bool:
    untaken = not (who.npc or who.dismissed_advances) and advances_left(who) > 0
    return untaken and are_advances_tracked(c, who.id)


def are_advances_tracked(c: Campaign, character: str) -> bool:
    """Whether a character's bought advances can be told from their starting ones.

    They cannot for one who rolled in an older version, which did not record which were bought.
    """
    rolls = (line for line in c.log.latest_about(character) if isinstance(line, Roll))
    return all(roll.advances_tracked for roll in islice(rolls, 1))
