"""Gathers the words by which a search can find a record."""

from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.thing_text import counts_phrase, listed_feature_phrases
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Place, Record, Thing
from amber_sheet.rules.model.values import Value, declarations
from amber_sheet.rules.sheets.counts import counts_of
from amber_sheet.rules.sheets.places import tributes_of


def searched_text(value: Value) -> str:
    """Return the joined text of all searchable fields, in `value` and in the values nested in it."""
    texts: list[str] = []
    for part in value.parts():
        for field, said in declarations(type(part)).items():
            for item in part.items_of(field) if said.searched else ():
                texts += item.values() if isinstance(item, dict) else [item]
    return " · ".join(filter(None, texts))


def findable_text(c: Campaign, record: Record) -> str:
    """Return the text that a search is matched against for this record.

    The text covers the record's searchable fields, and the names of any features, uses or tributes that it
    has.
    """
    has: list[str] = []
    if isinstance(record, Thing):
        has = [*listed_feature_phrases(c, record), counts_phrase(counts_of(record))]
    elif isinstance(record, Place):
        has = [counts_phrase(tributes_of(c, record))]
    return " · ".join(filter(None, [*has, with_names(c, searched_text(record))]))
