"""Parsing the command line, and running the command or opening the window.

Each command imports only what it needs, which keeps its start quick.
"""
# ruff: noqa: PLC0415

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from amber_sheet.cli.output import plain
from amber_sheet.printing.paper import PAPERS
from amber_sheet.program.garbage_collector import exempt_from_collection
from amber_sheet.program.version import VERSION
from amber_sheet.rules.errors import RuleError
from amber_sheet.storage.errors import FileError
from amber_sheet.ui.start.system_libraries import why_no_window

COMMANDS = {
    "check": "list the problems; exit 0 with none, 1 with some",
    "report": "print what is derived from the file",
    "pdf": "typeset every sheet, or those named",
    "hand-out": "write one player's copy",
    "import-notes": "add Markdown files or folders as pages",
    "export-notes": "write the sheets and pages as a folder of Markdown",
}


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
        # Our records have no use for other programs' plugins, and the search for them takes time.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if arguments and arguments[0] in COMMANDS:
            status = _run(arguments[0], _command_parser(arguments[0]).parse_args(arguments[1:]))
            print(end="", flush=True)
            return status
        return _open_window(_window_parser().parse_args(arguments))
    except (FileError, RuleError) as error:
        print(f"amber-sheet: {plain(str(error))}", file=sys.stderr)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"amber-sheet: Cannot write the output. {error.strerror}.", file=sys.stderr)
        # Or Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 2


def _run(command: str, args: argparse.Namespace) -> int:
    with exempt_from_collection():
        from amber_sheet.storage.files import load

        match command:
            case "check":
                from amber_sheet.cli.check import run
            case "report":
                from amber_sheet.cli.report import run
            case "pdf":
                from amber_sheet.cli.pdf import run
            case "import-notes":
                from amber_sheet.cli.import_notes import run
            case "export-notes":
                from amber_sheet.cli.export_notes import run
            case _:
                from amber_sheet.cli.hand_out import run
        c = load(args.file)
    return run(c, args)


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="amber-sheet",
        usage="%(prog)s [FILE | --example]\n       %(prog)s COMMAND FILE [options]",
        description="Character and realm sheets for Amber. With no command, opens the window.",
        epilog="commands (each has its own --help):\n"
        + "\n".join(f"  {n:14}{text}" for n, text in COMMANDS.items()),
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
    if command == "import-notes":
        parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE", help="a .md file, or a folder")
    if command == "export-notes":
        parser.add_argument("-o", dest="folder", required=True, type=Path, metavar="FOLDER")
    if command in ("pdf", "export-notes"):
        parser.add_argument("--mc", action="store_true", help="include the MC's notes and hidden records")
    if command in ("pdf", "hand-out", "import-notes"):
        parser.add_argument(
            "-o",
            dest="out",
            required=True,
            metavar="OUT",
            help="the file to write, or a folder to write it in",
        )
    if command == "pdf":
        parser.add_argument(
            "--sheet", action="append", default=[], metavar="ID_OR_NAME", help="may be repeated"
        )
        parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), help="by default, the locale's")
        kind = parser.add_mutually_exclusive_group()
        kind.add_argument(
            "--fillable", action="store_true", help="one character's sheet, to fill in and send back"
        )
        kind.add_argument("--cards", action="store_true", help="trump cards, to cut out")
        data = parser.add_mutually_exclusive_group()
        data.add_argument("--attach", action="store_true", help="attach the player's copy to their sheet")
        data.add_argument("--pages-only", action="store_true", help="attach nothing to the book")
        parser.add_argument(
            "--plain", action="store_true", help="no cover and no painted pictures, to save ink"
        )
    return parser


def _open_window(args: argparse.Namespace) -> int:
    if reason := why_no_window():
        print(f"amber-sheet: {reason}", file=sys.stderr)
        return 2
    try:
        with exempt_from_collection():
            from amber_sheet.ui.start.starting import run
    except ImportError as error:
        print(f"amber-sheet: The window cannot start. {plain(str(error))}", file=sys.stderr)
        return 2

    return run(args.file, example=args.example)
