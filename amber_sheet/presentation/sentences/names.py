"""Tells apart the records that share a name."""

from collections import Counter
from collections.abc import Sequence

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import one_line


def distinct_titles(c: Campaign, records: Sequence[Record]) -> list[str]:
    """Return a title for each record, adding a distinguishing detail where records share a name.

    The detail is the record's epithet or its holder's name. If titles are still the same, they are numbered.
    """
    titles = Counter(record.title for record in records)
    named = [
        record.title if titles[record.title] == 1 else _title_with_epithet_or_holder(c, record)
        for record in records
    ]
    totals, so_far, found = Counter(named), Counter[str](), []
    for name in named:
        so_far[name] += 1
        found.append(name if totals[name] == 1 else f"{name} ({so_far[name]})")
    return found


def _title_with_epithet_or_holder(c: Campaign, record: Record) -> str:
    if isinstance(record, Character):
        epithet = isolated(one_line(record.epithet).strip())
        return f"{record.title}, {epithet}" if epithet else record.title
    holder = holder_of(c, record)
    return f"{record.title} ({holder.title}'s)" if holder else record.title
