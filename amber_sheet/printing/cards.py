"""The data for printing records as Trump cards."""

from collections.abc import Iterable

from amber_sheet.presentation.description import describe
from amber_sheet.presentation.pictures.card import CARD
from amber_sheet.presentation.pictures.looks import artwork_of, card_of, holders_card
from amber_sheet.printing.order import has_card
from amber_sheet.printing.pictures import Illustration
from amber_sheet.printing.sheets import Data
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Record, WithCard
from amber_sheet.text.grammar import capital, signed


def cards(c: Campaign, records: Iterable[Record]) -> Data:
    items = [_card(c, record) for record in records if has_card(record)]
    return {"kind": "cards", "name": "Trump cards", "items": items}


def _card(c: Campaign, record: Record) -> Data:
    told, art = describe(c, record), artwork_of(c, record)
    colours = card_of(c, record) if isinstance(record, WithCard) else holders_card(c, record)
    foot = [" ".join(told.worth)] if told.worth else told.features
    return {
        "name": told.name,
        "colour": colours.field_colour,
        "metal": colours.metal_colour,
        "picture": art and Illustration(art, CARD.width / CARD.height),
        "kind": " · ".join(filter(None, (told.noun, told.held, "hidden" * told.hidden))),
        "about": " · ".join(filter(None, (told.styled, told.about, *(fact.text for fact in told.facts)))),
        "numbers": [[one.name, signed(one.value)] for one in told.ratings],
        "foot": capital(" · ".join(foot)),
    }
