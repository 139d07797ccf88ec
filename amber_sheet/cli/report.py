"""The `report` command, which prints a campaign's derived values as text or JSON."""

import argparse
import json
from collections.abc import Iterator

from amber_sheet.cli.check import problem_lines
from amber_sheet.cli.output import plain
from amber_sheet.presentation.sentences.grant_text import progress_phrase
from amber_sheet.presentation.sentences.place_text import yield_causes_phrase
from amber_sheet.presentation.sentences.session_text import clock_phrase
from amber_sheet.presentation.sentences.thing_text import counts_phrase, listed_feature_phrases, picks_summary
from amber_sheet.presentation.sentences.tie_text import tie_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import (
    Character,
    Faction,
    Location,
    NotePage,
    Object,
    Place,
    Record,
    Scheme,
    Shadow,
)
from amber_sheet.rules.play.dues import due_now, full_reason
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.report import report
from amber_sheet.rules.sheets import counts, realm_yield
from amber_sheet.rules.sheets.characters import traits_of
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.text.grammar import signed


def run(c: Campaign, args: argparse.Namespace) -> int:
    if args.json:
        print(json.dumps(report(c), indent=2))
    else:
        print(*map(plain, _report_lines(c)), sep="\n")
    return 0


def _report_lines(c: Campaign) -> Iterator[str]:
    yield f"{c.title}, {clock_phrase(c).lower()} (◆ real Respect, ◇ ephemeral)"
    for record in c.records.sheets():
        yield from ("", f"{record.title} ({record.kind})")
        yield from (f"  {line}" for line in _record_lines(c, record))
    if dues := due_now(c):
        yield from ("", "Due as the session ends")
        yield from (
            f"  {c.name_of(due.character)} {signed(due.amount)}: {full_reason(c, due)}" for due in dues
        )
    yield ""
    yield from list(problem_lines(c)) or ["No problems."]


def _record_lines(c: Campaign, record: Record) -> Iterator[str]:
    match record:
        case Character():
            yield ", ".join(f"{trait} {signed(value)}" for trait, value in traits_of(record).items())
            harm = ", ".join(record.harm) or "none"
            yield f"Respect {balance(c, record.id)}; experience {record.experience}; harm: {harm}"
        case Object() | Shadow() | Location():
            phrases = "; ".join(listed_feature_phrases(c, record))
            yield f"{picks_summary(c, record)}: {phrases or 'no features'}"
            room = f"{counts.capacity_used(record)} of {counts.capacity(c, record)} {record.counted}"
            yield f"{room}: {counts_phrase(counts.counts_of(record)) or 'none'}"
        case Place():
            result = realm_yield.respect_yield(c, record)
            yield f"yields {result.respect} ({yield_causes_phrase(result)})"
            yield f"tributes: {counts_phrase(realm_yield.tributes_of(c, record)) or 'none'}"
        case NotePage():
            yield from [] if record.session is None else [f"session {record.session}"]
        case Faction():
            yield from (tie_phrase(c, tie, record.id) for tie in ties_of(c, record.id))
        case Scheme():
            yield progress_phrase(record)
