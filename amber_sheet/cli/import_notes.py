"""The `import-notes` command, which adds Markdown files as pages."""

import argparse
from pathlib import Path

from amber_sheet.api import save
from amber_sheet.cli.destination import back_up_first, destination
from amber_sheet.cli.output import plain
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.disk import same_file
from amber_sheet.vault.bringing_in import arrival_of
from amber_sheet.vault.summary import summary_of


def run(c: Campaign, args: argparse.Namespace) -> int:
    arrival = arrival_of(c, args.sources)
    out = args.file if same_file(args.file, Path(args.out)) else destination(args, c.title, ".amber")
    back_up_first(out)
    save(arrival.applied(c), out)
    print(*map(plain, summary_of(arrival)), sep="\n")
    return 0
