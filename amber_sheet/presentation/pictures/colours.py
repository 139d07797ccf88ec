"""Chooses the colour of each character's card. Every colour is dark enough for pale text, in either theme."""

from amber_sheet.rules.model.records import Character
from amber_sheet.rules.sheets.characters import colour_of

CARD_COLOURS = {
    "crimson": "#7a2c3a",
    "green": "#2c5745",
    "blue": "#27506e",
    "violet": "#55397f",
    "bronze": "#84561e",
    "teal": "#1f5f63",
    "rose": "#8a3f68",
    "slate": "#454b57",
}


def card_of(who: Character) -> tuple[str, str]:
    """Return the initial letter and the hex colour of a character's card."""
    return who.name.strip()[:1].upper() or "?", CARD_COLOURS[colour_of(who)]
