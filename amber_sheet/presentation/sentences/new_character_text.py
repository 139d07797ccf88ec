"""What is unspent or amiss in a character's build."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from amber_sheet.presentation.sentences.character_text import creation_hint
from amber_sheet.presentation.sentences.grant_text import (
    advances_left_phrase,
    starting_advances_phrase,
    unspent_phrase,
)
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Thing
from amber_sheet.rules.sheets.counts import capacity, capacity_used
from amber_sheet.rules.sheets.creation import (
    BuildStep,
    advances_left,
    advances_wait,
    is_being_built,
    traded_too_many,
    trait_points_left,
    traits_fit,
)
from amber_sheet.rules.sheets.holdings import things_of
from amber_sheet.text.grammar import counted


class Chore(NamedTuple):
    brief: str
    sentence: str
    where: BuildStep | Thing


def chores(c: Campaign, who: Character) -> Iterator[Chore]:
    building = is_being_built(c, who)
    if building and not traits_fit(who):
        points = trait_points_left(who)
        brief = counted(points, "trait point") if points else "the traits need a change"
        yield Chore(brief, f"Traits: {creation_hint(who)}.", BuildStep.TRAITS)
    if advances_wait(c, who):
        yield Chore(
            advances_left_phrase(who), f"Still to take: {advances_left_phrase(who)}.", BuildStep.ADVANCES
        )
    elif building and (advances_left(who) < 0 or traded_too_many(who)):
        yield Chore(
            f"advances: {starting_advances_phrase(who)}",
            f"Advances: {starting_advances_phrase(who)}.",
            BuildStep.ADVANCES,
        )
    things = things_of(c, who.id)
    for thing, title in zip(things, distinct_titles(c, things), strict=True):
        room = capacity(c, thing) - capacity_used(thing) if building else 0
        if unspent := unspent_phrase(c, thing) or (counted(room, thing.counted[:-1]) if room > 0 else ""):
            yield Chore(f"{unspent} for {title}", f"{title} has {unspent} to choose.", thing)


def chores_in_brief(left: Sequence[Chore]) -> str:
    of_things = [chore.brief for chore in left if isinstance(chore.where, Thing)]
    said = [chore.brief for chore in left if isinstance(chore.where, BuildStep)]
    said += of_things if len(left) <= 2 or len(of_things) == 1 else [f"choices for {len(of_things)} holdings"]
    return " · ".join(said) or "Nothing. It is all spent."


def sending_advice(c: Campaign, who: Character) -> str:
    if c.copy and c.copy.from_mc:
        return "Save this file, and send it to your MC by mail or chat. They take in your changes."
    if c.copy:
        return (
            "Save this file, and send it to your MC (the game master) by mail or chat. "
            "They add it to their campaign, and send you back a file to play from."
        )
    return (
        f"Give {who.title}'s player a file of their own, or a PDF to fill in. "
        "It has their sheets and none of your secrets. When they send it back, drop it on this window."
    )
