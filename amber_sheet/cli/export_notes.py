"""The `export-notes` command, which writes a campaign as a folder of Markdown."""

import argparse

from amber_sheet.cli.output import warn
from amber_sheet.exchange.secrecy.slip_text import slip_warnings
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.vault.exporting import export_notes


def run(c: Campaign, args: argparse.Namespace) -> int:
    warn(export_notes(c, args.folder, mc=args.mc).warning, *([] if args.mc else slip_warnings(c)))
    return 0
