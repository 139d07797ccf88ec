"""Runs the `pdf` command, which typesets sheets or cards."""

import argparse
import sys

from amber_sheet.cli.destination import back_up_first, destination
from amber_sheet.cli.output import plain
from amber_sheet.exchange.merge.adoption import player_of
from amber_sheet.printing.order import Order, named_sheets, whole_deck
from amber_sheet.printing.paper import local_paper
from amber_sheet.printing.typeset import typeset_pdf
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.disk import write_file
from amber_sheet.storage.errors import FileError


def run(c: Campaign, args: argparse.Namespace) -> int:
    out = destination(args, c.title, ".pdf")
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
        ink_saving=args.plain,
        attach=not args.pages_only,
    )
    printed = typeset_pdf(c, order)
    back_up_first(out)
    write_file(out, printed.files[0])
    for warning in printed.warnings:
        print(f"amber-sheet: {plain(warning)}", file=sys.stderr)
    return 0
