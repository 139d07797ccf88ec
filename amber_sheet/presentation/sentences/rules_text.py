"""The table's own moves, features and house rules, in words."""

from typing import assert_never

from amber_sheet.rules.building.library import HouseRule, OwnRule, trigger_of
from amber_sheet.rules.model.basic_moves import is_ours
from amber_sheet.rules.model.campaign import Campaign, HouseRules, Move
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.model.vocabulary import BANDS
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, listed, one_line

AFTER_A_MISS = "The MC says what happens next."
TitleAndDescription = tuple[str, str]


def authorship_of(move: Move) -> str:
    return "the author's draft" if move.draft else "ours, not the author's" if is_ours(move) else ""


def trigger_sentence(move: Move) -> str:
    """Empty if the move has no trigger."""
    trigger = isolated(capital(one_line(trigger_of(move)).strip().rstrip(".,:")))
    return trigger and f"{trigger}."


def traits_phrase(move: Move) -> str:
    return listed((f"+{capital(trait)}" for trait in move.traits), "or") or "any trait"


def outcome_phrases(move: Move) -> dict[str, str]:
    phrases = {}
    for band, label in BANDS.items():
        outcome = getattr(move, band)
        gives = [f"{verb} {n}." for verb, n in (("Hold", outcome.hold), ("Choose", outcome.choices)) if n > 0]
        gives += [f"Choose {outcome.favored} if supernally favored."] if outcome.favored else []
        if text := " ".join(filter(None, [isolated(outcome.text), *gives])) or (
            AFTER_A_MISS if band == "miss" else ""
        ):
            phrases[label] = text
    return phrases


def move_phrases(move: Move) -> TitleAndDescription:
    parts = [
        trigger_sentence(move),
        f"Roll {traits_phrase(move)}.",
        *(f"{band}: {text}" for band, text in outcome_phrases(move).items() if text != AFTER_A_MISS),
        "Its hold ends with the scene." if move.hold_for_scene else "",
        "Only for those whose advance brings it." if move.limited else "",
        " · ".join(move.boons),
    ]
    return move.title + (f" ({origin})" if (origin := authorship_of(move)) else ""), " ".join(
        filter(None, parts)
    )


def own_feature_phrases(c: Campaign, feature: OwnFeature) -> TitleAndDescription:
    catalog = c.catalog.features(feature.kind)
    links = {"Needs": feature.needs, "Excludes": feature.excludes}
    parts = [f"{verb} {catalog[id].label if id in catalog else id}." for verb, id in links.items() if id]
    parts += [f"Sets the room to {feature.capacity}."] if feature.capacity else []
    return f"{capital(feature.title)}, for {feature.kind}s", " ".join(
        [isolated(feature.help), *parts]
    ).strip()


def entry_phrases(c: Campaign, entry: OwnRule) -> TitleAndDescription:
    match entry:
        case Move():
            title, about = move_phrases(entry)
            return f"Move: {title}", about
        case OwnFeature():
            title, about = own_feature_phrases(c, entry)
            return f"Feature: {title}", about
        case HouseRule():
            said = declarations(HouseRules)[entry.name]
            return f"{said.label}: {(said.words or {}).get(str(entry.value), entry.value)}", ""
        case _:
            assert_never(entry)
