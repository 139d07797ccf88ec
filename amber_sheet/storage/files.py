"""Loading and saving a campaign."""

import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from amber_sheet.exchange.filled_sheet import filling_of, ticks_of, with_filling
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.filling import TEXT_BOXES
from amber_sheet.rules.model.records import Character
from amber_sheet.storage.attachment import contents_of, is_pdf
from amber_sheet.storage.backups import back_up, digest_of
from amber_sheet.storage.disk import content_of, read_bytes, write_atomically
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.folders import Folders
from amber_sheet.storage.layout import DIGEST_KEY
from amber_sheet.storage.reading import read_campaign
from amber_sheet.storage.versions import FORMAT
from amber_sheet.storage.writing import write_campaign


class Opened(NamedTuple):
    campaign: Campaign
    digest: str
    from_pdf: bool


def open_file(path: Path) -> Opened:
    try:
        content = read_bytes(path)
        data, boxes = contents_of(content) if is_pdf(content) else (content, {})
        campaign = read_campaign(data, partial(_keep_old_version, path, data))
        campaign = _filled(campaign, boxes, digest_of(content)) if is_pdf(content) else campaign
    except FileError as error:
        raise type(error)(f"Cannot read {path}. {error}") from None
    except MemoryError:
        raise FileError(f"Cannot read {path}. It needs more memory than there is.") from None
    return Opened(campaign, digest_of(content), is_pdf(content))


def _filled(c: Campaign, boxes: Mapping[str, str], id: str) -> Campaign:
    if not (c.copy and c.copy.form and (who := c.records.find(Character, c.copy.character))):
        return c
    if boxes.keys().isdisjoint([*ticks_of(who), *TEXT_BOXES]):
        raise FileError(
            "This sheet's form was flattened, as printing to PDF does, so what was filled in cannot be read. "
            "Ask the player to save the sheet itself and send that, or copy their changes in by hand."
        )
    return with_filling(c, filling_of(who, boxes, id, c.copy.form))


def _keep_old_version(path: Path, content: bytes) -> None:
    # Opening changes nothing, so it goes ahead anyway. The window tries again before it saves.
    with suppress(FileError):
        back_up(Folders.of_user().backups, path, content, time.time(), aside=True)


def saved_states(path: Path) -> list[str]:
    """Those of a campaign that we saved there, without reading the rest of it."""
    try:
        content = read_bytes(path) if path.is_file() else b""
    except (FileError, OSError):
        return []
    listed = content.rpartition(DIGEST_KEY)[0].rpartition(b'\n  "states": ')[2]
    return [state.decode() for state in re.findall(rb'"(\w+)"', listed)] if listed.startswith(b"[") else []


def check_is_no_campaign(path: Path) -> None:
    """Before a player's copy or a PDF is written there."""
    try:
        content = content_of(path) if path.is_file() else None
        ours = content and not is_pdf(content) and FORMAT.encode() in content.replace(b"\0", b"").lower()
        if content and ours and read_campaign(content).copy is None:
            raise FileError("It is a whole campaign, which would be lost.")
    except FileError as error:
        raise FileError(f"Cannot write over {path}. {error} Choose another name.") from None


def save_file(campaign: Campaign, path: Path) -> bytes:
    """Returns what was written."""
    try:
        with suppress(OSError, ValueError):
            if path.is_file():
                with path.open("rb") as file:
                    if is_pdf(file.read(64)):
                        raise FileError("It is a PDF, which is never saved over. Choose an .amber name.")
        content = write_campaign(campaign)
        write_atomically(path, [content])
    except FileError as error:
        raise FileError(f"Cannot save {path}. {error}") from None
    return content


def load(path: str | os.PathLike[str]) -> Campaign:
    """Read an .amber file, or a PDF that carries one. Raises FileError."""
    return open_file(Path(path)).campaign
