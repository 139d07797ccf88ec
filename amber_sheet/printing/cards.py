"""Builds the template data for printing records as illustrated cards, which the game calls Trumps."""

from collections.abc import Iterable

from amber_sheet.presentation.pictures.colours import CARD_COLOURS, card_of
from amber_sheet.presentation.sentences.place_text import holder_phrase, yield_causes_phrase
from amber_sheet.presentation.sentences.thing_text import listed_feature_phrases
from amber_sheet.printing.sheets import Data, picture_data
from amber_sheet.rules.building.editing import lead_member
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Object, Place, Record, Thing
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets import counts, places
from amber_sheet.rules.sheets.characters import traits_of
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, signed


def cards(c: Campaign, records: Iterable[Record]) -> Data:
    items = [_card(c, record) for record in records if isinstance(record, Character | Thing | Place)]
    return {"kind": "cards", "name": "Trump cards", "items": items}


def _card(c: Campaign, record: Character | Thing | Place) -> Data:
    holder, pictured = holder_of(c, record), record
    whose = holder_phrase(c, record)
    if isinstance(record, Character):
        holder, whose, numbers = record, "", traits_of(record)
        about, foot = record.epithet, f"Respect {balance(c, record.id)}"
    elif isinstance(record, Place):
        result, numbers = places.respect_yield(c, record), counts.ratings(places.tributes_of(c, record))
        about, foot = "", f"Yields {result.respect}: {yield_causes_phrase(result)}"
        pictured = record if record.portrait else lead_member(c, record) or record
    else:
        numbers = counts.ratings(counts.counts_of(record))
        about = record.function if isinstance(record, Object) else ""
        foot = capital(" · ".join(listed_feature_phrases(c, record)))
    kind = record.noun
    return {
        "name": record.title,
        "letter": record.name.strip().removeprefix("The ")[:1].upper() or "?",
        "emblem": kind,
        "colour": card_of(holder)[1] if holder else CARD_COLOURS["slate"],
        "portrait": picture_data(pictured),
        "kind": " · ".join(filter(None, (kind, whose, "hidden" if record.hidden else ""))),
        "about": isolated(about),
        "numbers": [[word, signed(value)] for word, value in numbers.items()],
        "foot": foot,
    }
