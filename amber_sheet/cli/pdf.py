"""The `pdf` command, which typesets the book, sheets or cards."""

import argparse

from amber_sheet.cli.destination import back_up_first, destination
from amber_sheet.cli.output import warn
from amber_sheet.exchange.merge.adoption import player_of
from amber_sheet.exchange.secrecy.gate import title_for_players
from amber_sheet.exchange.secrecy.slip_text import slip_warnings
from amber_sheet.printing.order import (
    Order,
    PdfKind,
    attachment_notice,
    cut_sheets_warning,
    named_sheets,
    whole_deck,
)
from amber_sheet.printing.paper import local_paper
from amber_sheet.printing.typeset import typeset_pdf
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.disk import write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.file_names import for_whom


def run(c: Campaign, args: argparse.Namespace) -> int:
    out = destination(args, for_whom(c.title, mc=True) if args.mc else title_for_players(c), ".pdf")
    if out.suffix.lower() == ".amber":
        raise FileError(f"Cannot write {out}. A PDF under that name could replace a campaign.")
    records = named_sheets(c, args.sheet, args.mc)
    if args.cards and not records:
        records = whole_deck(c, args.mc)
    if args.fillable and not records:
        records = tuple(filter(None, [player_of(c)]))
    if args.fillable and not records:
        raise RuleError("A fillable sheet is for one character. Say which with --sheet.")
    kind: PdfKind = (
        "cards" if args.cards else "fillable" if args.fillable else "sheets" if records else "book"
    )
    order = Order(
        records=records,
        kind=kind,
        paper=args.paper or local_paper(),
        mc=args.mc,
        ink_saving=args.plain,
        attach=args.attach or (False if args.pages_only else None),
    )
    if args.attach and not attachment_notice(c, order):
        raise RuleError("--attach needs the sheet of one player's character. Say which with --sheet.")
    printed = typeset_pdf(c, order)
    back_up_first(out)
    write_file(out, printed.files[0])
    warn(*printed.warnings, cut_sheets_warning(c, order), *([] if args.mc else slip_warnings(c)))
    return 0
