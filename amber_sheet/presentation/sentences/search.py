"""The words by which a search finds a record."""

from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.thing_text import counts_phrase, listed_feature_phrases
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Place, Record, Thing
from amber_sheet.rules.model.values import Value, declarations
from amber_sheet.rules.sheets.counts import counts_of
from amber_sheet.rules.sheets.realm_yield import tributes_of


def searched_text(value: Value) -> str:
    texts: list[str] = []
    for part in value.parts():
        for field, said in declarations(type(part)).items():
            for item in part.items_of(field) if said.searched else ():
                texts += item.values() if isinstance(item, dict) else [item]
    return " · ".join(filter(None, texts))


def findable_text(c: Campaign, record: Record) -> str:
    has: list[str] = []
    if isinstance(record, Thing):
        has = [*listed_feature_phrases(c, record), counts_phrase(counts_of(record))]
    elif isinstance(record, Place):
        has = [counts_phrase(tributes_of(c, record))]
    return " · ".join(filter(None, [*has, with_names(c, searched_text(record))]))
