"""What the commands do: verbs called, text out."""

import argparse
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import assert_never

from amber_sheet.cli.output import plain
from amber_sheet.direction import unisolated
from amber_sheet.exchange.adoption import player_of
from amber_sheet.exchange.handout import hand_out
from amber_sheet.garbage_collector import lasting
from amber_sheet.grammar import signed, suggestion
from amber_sheet.presentation.grant_text import progress_phrase
from amber_sheet.presentation.place_text import because
from amber_sheet.presentation.session_text import clock_phrase
from amber_sheet.presentation.thing_text import counts_phrase, described, picks_summary
from amber_sheet.presentation.tie_text import tie_phrase
from amber_sheet.printing.order import Order, named_sheets, whole_deck
from amber_sheet.printing.paper import local_paper
from amber_sheet.rules.building import counts, places
from amber_sheet.rules.building.characters import traits_of
from amber_sheet.rules.building.holdings import ties_of
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import (
    Character,
    Faction,
    Location,
    NotePage,
    Object,
    Place,
    Scheme,
    Shadow,
    WithSheet,
)
from amber_sheet.rules.play.dues import due_now, full_reason
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.problems import all_problems, unwaived
from amber_sheet.rules.report import report
from amber_sheet.storage.attachment import has_form, is_pdf
from amber_sheet.storage.backups import back_up
from amber_sheet.storage.disk import content_of, same_file, write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.file_names import unused_path
from amber_sheet.storage.files import check_is_no_campaign, load, save_file
from amber_sheet.storage.folders import Folders


def run(command: str, args: argparse.Namespace) -> int:
    with lasting():
        c = load(args.file)
    if command == "check":
        problems = list(_problem_lines(c))
        print(*map(plain, problems or ["No problems."]), sep="\n")
        return 1 if problems else 0
    if command == "report" and args.json:
        print(json.dumps(report(c), indent=2))
    elif command == "report":
        print(*map(plain, _report_lines(c)), sep="\n")
    elif command == "hand-out":
        _hand_out(c, args)
    else:
        _pdf(c, args)
    return 0


def _destination(args: argparse.Namespace, title: str, suffix: str) -> Path:
    out = Path(args.out)
    if args.out.endswith(("/", os.sep)) or out.is_dir():
        # If this fails, so will the writing, which says why.
        with suppress(OSError):
            out.mkdir(exist_ok=True)
        return unused_path(out, title, suffix, out.glob("*"))
    if same_file(args.file, out):
        raise FileError(f"Cannot write {out}. It is the file that is being read.")
    check_is_no_campaign(out)
    return out


def _back_up_first(out: Path) -> None:
    """It may hold a player's edits that have not been taken in. A PDF with no form can be made again."""
    if out.is_file() and (content := content_of(out)) and (not is_pdf(content) or has_form(content)):
        back_up(Folders.of_user().backups, out, content, time.time(), aside=True)


def _hand_out(c: Campaign, args: argparse.Namespace) -> None:
    who = _character_named(c, args.character)
    copy = hand_out(c, who)
    out = _destination(args, f"{c.name_of(who)} - {c.title}", ".amber")
    _back_up_first(out)
    save_file(copy, out)


def _pdf(c: Campaign, args: argparse.Namespace) -> None:
    from amber_sheet.printing.typeset import typeset_pdf  # noqa: PLC0415

    out = _destination(args, c.title, ".pdf")
    if out.suffix.lower() == ".amber":
        raise FileError(f"Cannot write {out}. A PDF under that name could replace a campaign.")
    records = named_sheets(c, args.sheet, args.mc)
    if args.cards and not records:
        records = whole_deck(c, args.mc)
    if args.fillable and not records:
        records = tuple(filter(None, [player_of(c)]))
    if args.fillable and not records:
        raise RuleError("A fillable sheet is for one character. Say which with --sheet.")
    order = Order(
        records=records,
        kind="cards" if args.cards else "fillable" if args.fillable else "sheets" if records else "book",
        paper=args.paper or local_paper(),
        mc=args.mc,
        attach=not args.pages_only,
    )
    printed = typeset_pdf(c, order)
    _back_up_first(out)
    write_file(out, printed.files[0])
    for warning in printed.warnings:
        print(f"amber-sheet: {plain(warning)}", file=sys.stderr)


def _character_named(c: Campaign, name: str) -> str:
    everyone = c.records.every(Character)
    ids = [who.id for who in everyone if who.id == name]
    ids = ids or [who.id for who in everyone if unisolated(who.title).casefold() == name.strip().casefold()]
    if len(ids) > 1:
        raise RuleError(f"Several characters are called “{name}”. Give one of their ids: {', '.join(ids)}.")
    if not ids:
        raise RuleError(
            f"No character has the id or name “{name}”.{suggestion(name, (w.title for w in everyone))}"
        )
    return ids[0]


def _problem_lines(c: Campaign) -> Iterator[str]:
    for problem in unwaived(all_problems(c)):
        where = c.title if problem.record is None else f"{c.name_of(problem.record)} ({problem.record})"
        yield f"{where}: {problem.message}"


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
    yield from list(_problem_lines(c)) or ["No problems."]


def _record_lines(c: Campaign, record: WithSheet) -> Iterator[str]:
    match record:
        case Character():
            yield ", ".join(f"{trait} {signed(value)}" for trait, value in traits_of(record).items())
            harm = ", ".join(record.harm) or "none"
            yield f"Respect {balance(c, record.id)}; experience {record.experience}; harm: {harm}"
        case Object() | Shadow() | Location():
            yield f"{picks_summary(c, record)}: {'; '.join(described(c, record)) or 'no features'}"
            room = f"{counts.filled(record)} of {counts.capacity(c, record)} {record.counted}"
            yield f"{room}: {counts_phrase(counts.counts_of(record)) or 'none'}"
        case Place():
            result = places.respect_yield(c, record)
            yield f"yields {result.respect} ({because(result)})"
            yield f"tributes: {counts_phrase(places.tributes_of(c, record)) or 'none'}"
        case NotePage():
            yield from [] if record.session is None else [f"session {record.session}"]
        case Faction():
            yield from (tie_phrase(c, tie, record.id) for tie in ties_of(c, record.id))
        case Scheme():
            yield progress_phrase(record)
        case _:
            assert_never(record)
