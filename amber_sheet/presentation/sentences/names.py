"""Tells apart the records that share a name."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import one_line


def distinct_titles(c: Campaign, records: Sequence[Record]) -> list[str]:
    """Each title, with what tells it from its namesakes, as in "Brine (Ysolde's realm)".

    That is its epithet, its holder or its kind, and failing those a number.
    """
    namesakes = defaultdict[str, list[Record]](list)
    for record in records:
        namesakes[record.title].append(record)
    titles = {}
    for title, alike in namesakes.items():
        details = _differences(c, alike) if len(alike) > 1 else [""]
        totals, so_far = Counter(details), Counter[str]()
        for record, detail in zip(alike, details, strict=True):
            so_far[detail] += 1
            numbered = ", ".join(
                filter(None, (detail, f"no. {so_far[detail]}" if totals[detail] > 1 else ""))
            )
            titles[record.id] = f"{title} ({numbered})" if numbered else title
    return [titles[record.id] for record in records]


def _differences(c: Campaign, alike: Sequence[Record]) -> list[str]:
    owners, nouns = [_epithet_or_holder(c, record) for record in alike], [record.noun for record in alike]
    telling = [words for words in (owners, nouns) if len(set(words)) > 1]
    return [" ".join(words[n] for words in telling).strip() for n in range(len(alike))]


def _epithet_or_holder(c: Campaign, record: Record) -> str:
    if isinstance(record, Character):
        return isolated(one_line(record.epithet).strip())
    holder = holder_of(c, record)
    return f"{holder.title}'s" if holder else ""
