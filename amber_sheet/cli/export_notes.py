"""Runs the `export-notes` command, which writes a campaign as a folder of Markdown files."""

import argparse
import sys

from amber_sheet.cli.output import plain
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.vault.exporting import export_notes


def run(c: Campaign, args: argparse.Namespace) -> int:
    if warning := export_notes(c, args.folder, mc=args.mc).warning:
        print(f"amber-sheet: {plain(warning)}", file=sys.stderr)
    return 0
