"""Choosing the file that a command writes, and protecting any file already there."""

import argparse
import os
import time
from contextlib import suppress
from pathlib import Path

from amber_sheet.storage.attachment import has_form, is_pdf
from amber_sheet.storage.backups import back_up
from amber_sheet.storage.disk import read_bytes_if_exists, same_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.file_names import unused_path
from amber_sheet.storage.files import check_is_no_campaign
from amber_sheet.storage.folders import Folders


def destination(args: argparse.Namespace, title: str, suffix: str) -> Path:
    """The `-o` file, or an unused name made from `title` in the `-o` folder.

    Raises FileError rather than overwrite the input file or an MC's campaign.
    """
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


def back_up_first(out: Path) -> None:
    """Back up a file before it is overwritten, since it may hold a player's unsent edits.

    A PDF with no form is skipped: it holds no edits, and can be made again.
    """
    if (
        out.is_file()
        and (content := read_bytes_if_exists(out))
        and (not is_pdf(content) or has_form(content))
    ):
        back_up(Folders.of_user().backups, out, content, time.time(), aside=True)
