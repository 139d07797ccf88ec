"""The command line: arguments in, verbs called, text out."""

import argparse
import gc
import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from amber_sheet.exchange.handout import hand_out
from amber_sheet.printing.order import PAPERS, Order, local_paper, named_sheets
from amber_sheet.rules import counts, features, places
from amber_sheet.rules.campaign import Campaign
from amber_sheet.rules.characters import traits_of
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.problems import all_problems, unwaived
from amber_sheet.rules.records import Character, Place, Thing
from amber_sheet.rules.report import report
from amber_sheet.rules.respect import balance
from amber_sheet.rules.session import clock_phrase
from amber_sheet.rules.words import signed, suggestion
from amber_sheet.storage.disk import same_file, write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.files import load, save
from amber_sheet.version import VERSION

COMMANDS = {
    "check": "list the problems; exit 0 with none, 1 with some",
    "report": "print what is derived from the file",
    "pdf": "typeset every sheet, or those named",
    "hand-out": "write one player's copy",
}


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
        # What is imported lasts: looking through it for garbage would only slow the start and the exit.
        gc.freeze()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        if arguments and arguments[0] in COMMANDS:
            status = _run(arguments[0], _command_parser(arguments[0]).parse_args(arguments[1:]))
            print(end="", flush=True)
            return status
        return _open_window(_window_parser().parse_args(arguments))
    except (FileError, RuleError) as error:
        print(f"amber-sheet: {_plain(str(error))}", file=sys.stderr)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"amber-sheet: Cannot write the output. {error.strerror}.", file=sys.stderr)
        # Or Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 2


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="amber-sheet",
        usage="%(prog)s [FILE | --example]\n       %(prog)s COMMAND FILE [options]",
        description="Character and realm sheets for Amber. With no command, opens the window.",
        epilog="commands (each has its own --help):\n"
        + "\n".join(f"  {n:12}{text}" for n, text in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="an .amber file, or a PDF that carries one"
    )
    start.add_argument("--example", action="store_true", help="open an unsaved copy of the example campaign")
    parser.add_argument("--version", action="version", version=f"amber-sheet {VERSION}")
    return parser


def _command_parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        f"amber-sheet {command}", description=COMMANDS[command], allow_abbrev=False
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="an .amber file, or a PDF that carries one")
    if command == "report":
        parser.add_argument("--json", action="store_true", help="for programs: JSON, keyed by id")
    if command == "hand-out":
        parser.add_argument("character", metavar="CHARACTER", help="an id or a name")
    if command in ("pdf", "hand-out"):
        parser.add_argument(
            "-o", dest="out", type=Path, required=True, metavar="OUT", help="the file to write"
        )
    if command == "pdf":
        parser.add_argument(
            "--sheet", action="append", default=[], metavar="ID_OR_NAME", help="may be repeated"
        )
        parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), help="by default, the locale's")
        parser.add_argument("--mc", action="store_true", help="include the MC's notes and hidden records")
        parser.add_argument("--pages-only", action="store_true", help="attach nothing")
    return parser


def _open_window(args: argparse.Namespace) -> int:
    from amber_sheet.ui.libraries import why_no_window

    if reason := why_no_window():
        print(f"amber-sheet: {reason}", file=sys.stderr)
        return 2
    from amber_sheet.ui.app import run

    return run(args.file, example=args.example)


def _run(command: str, args: argparse.Namespace) -> int:
    c = load(args.file)
    if "out" in args and same_file(args.file, args.out):
        raise FileError(f"Cannot write {args.out}. It is the file that is being read.")
    if command == "check":
        problems = list(_problem_lines(c))
        print(*map(_plain, problems or ["No problems."]), sep="\n")
        return 1 if problems else 0
    if command == "report" and args.json:
        print(json.dumps(report(c), indent=2))
    elif command == "report":
        print(*map(_plain, _report_lines(c)), sep="\n")
    elif command == "hand-out":
        save(hand_out(c, _character_named(c, args.character)), args.out)
    else:
        _pdf(c, args)
    return 0


def _pdf(c: Campaign, args: argparse.Namespace) -> None:
    from amber_sheet.printing.typeset import typeset_pdf

    if args.out.suffix.lower() == ".amber":
        raise FileError(f"Cannot write {args.out}. A PDF under that name could replace a campaign.")
    order = Order(
        records=named_sheets(c, args.sheet, args.mc),
        book=not args.sheet,
        paper=args.paper or local_paper(),
        mc=args.mc,
        attach=not args.pages_only,
    )
    printed = typeset_pdf(c, order)
    write_file(args.out, printed.files[0])
    for warning in printed.warnings:
        print(f"amber-sheet: {_plain(warning)}", file=sys.stderr)


def _character_named(c: Campaign, name: str) -> str:
    everyone = c.records.every(Character)
    ids = [who.id for who in everyone if who.id == name]
    ids = ids or [who.id for who in everyone if who.title.casefold() == name.strip().casefold()]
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
    for record in c.records:
        if record.stub:
            continue
        yield from ("", f"{record.title} ({record.kind})")
        if isinstance(record, Character):
            yield "  " + ", ".join(f"{trait} {signed(value)}" for trait, value in traits_of(record).items())
            yield (
                f"  Respect {balance(c, record.id)}; experience {record.experience}; "
                f"harm: {', '.join(record.harm) or 'none'}"
            )
        elif isinstance(record, Thing):
            yield (
                f"  {features.picks_summary(record)}: "
                f"{'; '.join(features.described(c, record)) or 'no features'}"
            )
            room = f"{counts.filled(record)} of {counts.capacity(c, record)} {record.counted}"
            yield f"  {room}: {counts.counts_phrase(counts.counts_of(record)) or 'none'}"
        elif isinstance(record, Place):
            result = places.respect_yield(c, record)
            yield f"  yields {result.respect} ({result.because})"
            yield f"  tributes: {counts.counts_phrase(places.tributes_of(c, record)) or 'none'}"
    yield ""
    yield from list(_problem_lines(c)) or ["No problems."]


def _plain(text: str) -> str:
    """A user's text must not steer the terminal."""
    return "".join(x if x.isprintable() or x in "\u00a0\u200c\u200d" else ascii(x)[1:-1] for x in text)
