"""Builds the template data for printing records as illustrated cards, which the game calls Trumps."""

from collections.abc import Iterable, Mapping

from amber_sheet.presentation.pictures.card import CARD
from amber_sheet.presentation.pictures.looks import artwork_of, card_of, holders_card
from amber_sheet.presentation.sentences.place_text import holder_phrase, yield_causes_phrase
from amber_sheet.presentation.sentences.thing_text import listed_feature_phrases
from amber_sheet.printing.order import has_card
from amber_sheet.printing.pictures import Illustration
from amber_sheet.printing.sheets import Data
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Faction, Object, Place, Record, Thing, WithCard
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets import counts, places
from amber_sheet.rules.sheets.characters import traits_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, signed


def cards(c: Campaign, records: Iterable[Record]) -> Data:
    items = [_card(c, record) for record in records if has_card(record)]
    return {"kind": "cards", "name": "Trump cards", "items": items}


def _card(c: Campaign, record: Record) -> Data:
    whose = holder_phrase(c, record)
    numbers: Mapping[str, int]
    if record.stub:
        styled = (record.epithet, record.fate) if isinstance(record, Character) else ()
        whose, numbers, about, foot = "", {}, " · ".join(filter(None, styled)), ""
    elif isinstance(record, Character):
        whose, numbers = "", traits_of(record)
        about, foot = (
            " · ".join(filter(None, (record.epithet, record.fate))),
            f"Respect {balance(c, record.id)}",
        )
    elif isinstance(record, Place):
        result, numbers = places.respect_yield(c, record), counts.ratings(places.tributes_of(c, record))
        about, foot = "", f"Yields {result.respect}: {yield_causes_phrase(result)}"
    elif isinstance(record, Thing):
        numbers = counts.ratings(counts.counts_of(record))
        about = record.function if isinstance(record, Object) else ""
        foot = capital(" · ".join(listed_feature_phrases(c, record)))
    else:
        numbers, about, foot = {}, "", record.ambition if isinstance(record, Faction) else ""
    kind, art = record.noun, artwork_of(c, record)
    colours = card_of(c, record) if isinstance(record, WithCard) else holders_card(c, record)
    return {
        "name": record.title,
        "colour": colours.field_colour,
        "metal": colours.metal_colour,
        "picture": art and Illustration(art, CARD.width / CARD.height),
        "kind": " · ".join(filter(None, (kind, whose, "hidden" if record.is_hidden_itself else ""))),
        "about": isolated(about),
        "numbers": [[word, signed(value)] for word, value in numbers.items()],
        "foot": foot,
    }
