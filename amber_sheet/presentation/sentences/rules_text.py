"""Describes the custom moves, custom features and house rules that the group has added to the game."""

from typing import assert_never

from amber_sheet.rules.building.library import Entry, HouseRule
from amber_sheet.rules.model.campaign import Campaign, HouseRules, Move
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.model.vocabulary import BANDS
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, listed


def move_phrases(move: Move) -> tuple[str, str]:
    """Return a move's title and a description of all that it does."""
    parts = [f"Roll {listed((f'+{capital(trait)}' for trait in move.traits), 'or') or 'any trait'}."]
    for band, label in BANDS.items():
        outcome = getattr(move, band)
        gives = [f"{verb} {n}." for verb, n in (("Hold", outcome.hold), ("Choose", outcome.choices)) if n > 0]
        gives += [f"Choose {outcome.favored} if supernally favored."] if outcome.favored else []
        if outcome.text or gives:
            parts.append(" ".join(filter(None, [f"{label}:", outcome.text, *gives])))
    parts += ["Its hold ends with the scene."] if move.hold_for_scene else []
    parts += ["Only for those whose advance brings it."] if move.limited else []
    return move.title + (" (the author's draft)" if move.draft else ""), " ".join(
        [*parts, " · ".join(move.boons)]
    )


def feature_phrases(c: Campaign, feature: OwnFeature) -> tuple[str, str]:
    """Return the title and the description of a custom feature that the group has added to the game."""
    catalog = c.catalog.features(feature.kind)
    links = {"Needs": feature.needs, "Excludes": feature.excludes}
    parts = [f"{verb} {catalog[id].label if id in catalog else id}." for verb, id in links.items() if id]
    parts += [f"Sets the room to {feature.capacity}."] if feature.capacity else []
    return f"{capital(feature.title)}, for {feature.kind}s", " ".join(
        [isolated(feature.help), *parts]
    ).strip()


def entry_phrases(c: Campaign, entry: Entry) -> tuple[str, str]:
    """Return the title and the description of one custom rule: a move, a feature or a house rule."""
    match entry:
        case Move():
            title, about = move_phrases(entry)
            return f"Move: {title}", about
        case OwnFeature():
            title, about = feature_phrases(c, entry)
            return f"Feature: {title}", about
        case HouseRule():
            said = declarations(HouseRules)[entry.name]
            return f"{said.label}: {(said.words or {}).get(str(entry.value), entry.value)}", ""
        case _:
            assert_never(entry)
