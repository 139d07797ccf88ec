"""Loading and saving a campaign."""

import os
import re
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from amber_sheet.exchange.filled_pdf.filled_sheet import (
    Form,
    filling_of,
    quoted_marks,
    ticks_of,
    with_filling,
)
from amber_sheet.exchange.history.recording import recorded
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.filling import HARM, STAMP, TEXT_BOXES, Filling
from amber_sheet.rules.model.records import Character
from amber_sheet.storage.attachment import contents_of, is_pdf
from amber_sheet.storage.backups import back_up, digest_of
from amber_sheet.storage.disk import read_bytes, read_bytes_if_exists, write_atomically
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.folders import Folders
from amber_sheet.storage.format.layout import DIGEST_KEY
from amber_sheet.storage.format.reading import read_campaign
from amber_sheet.storage.format.versions import FORMAT
from amber_sheet.storage.format.writing import write_campaign
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import listed, one_line

FLATTENED = (
    "This sheet's form was flattened, as printing to PDF does, so what was filled in cannot be read. "
    "Ask the player to save the sheet itself and send that, or copy their changes in by hand."
)
MOST_QUOTED = 2000


class Opened(NamedTuple):
    campaign: Campaign
    digest: str
    from_pdf: bool


class AttachmentLost(FileError):
    """A filled PDF still has its form, but has lost its attached campaign."""

    def __init__(self, message: str, form: Form, digest: str) -> None:
        super().__init__(message)
        self.form, self.digest = form, digest


def open_file(path: Path) -> Opened:
    try:
        content = read_bytes(path)
        if path.suffix.lower() in (".md", ".markdown") and not content.lstrip().startswith(b"{"):
            raise FileError(
                "It is a note, and no campaign. To bring it in as a note, open a campaign and choose "
                "File > Bring In Notes, or use the command import-notes."
            )
        digest = digest_of(content)
        campaign = _from_pdf(path, content, digest) if is_pdf(content) else _from_json(path, content)
    except FileError as error:
        error.args = (f"Cannot read {path}. {error}",)
        raise
    except MemoryError:
        raise FileError(f"Cannot read {path}. It needs more memory than there is.") from None
    return Opened(campaign, digest, is_pdf(content))


def _from_json(path: Path, content: bytes) -> Campaign:
    c = read_campaign(content, partial(_keep_old_version, path, content))
    # A copy of version 1 lists no edits. From here on it does, so that later work is told from that file's.
    return recorded(c) if c.copy and c.copy.base and not c.copy.facts else c


def _from_pdf(path: Path, content: bytes, digest: str) -> Campaign:
    attachment, form, was_fillable = contents_of(content)
    if attachment is None:
        if not form.texts.keys().isdisjoint(TEXT_BOXES):
            raise AttachmentLost(_lost_message(form), form, digest)
        only_pages = "This PDF has no Amber Sheet attachment, only pages. Ask for the .amber file."
        raise FileError(FLATTENED if was_fillable else only_pages)
    c = _from_json(path, attachment)
    if not (c.copy and (who := c.records.find(Character, c.copy.character))):
        return c
    if not c.copy.form:
        marked = Filling.of(id=digest, sheet=digest, marks=quoted_marks(form))
        return with_filling(c, marked) if form.marks else c
    if form.is_flat:
        raise FileError(FLATTENED)
    return with_filling(c, filling_of(who, ticks_of(who), form, digest, c.copy.form))


def _lost_message(form: Form) -> str:
    ticked = [name for name, states in form.ticks.items() if any(states)]
    harm = [name.removeprefix(HARM.format("")) for name in ticked if name.startswith(HARM.format(""))]
    held = [f"Harm: {listed(harm) or 'none'}", f"Experience: {len(ticked) - len(harm)} ticked"]
    typed = ((label, one_line(form.texts.get(box, "")).strip()) for box, label in TEXT_BOXES.items())
    held += [f"{label}: “{isolated(text[:MOST_QUOTED])}”" for label, text in typed if text]
    advice = (
        "Take it in from the MC's campaign that made it, with File > Take In."
        if STAMP in form.texts
        else "Copy its changes in by hand."
    )
    return f"The program that saved this sheet dropped the data that it carried. {advice} {'. '.join(held)}."


def _keep_old_version(path: Path, content: bytes) -> None:
    # Opening changes nothing, so it goes ahead anyway. The window tries again before it saves.
    with suppress(FileError):
        back_up(Folders.of_user().backups, path, content, time.time(), aside=True)


def saved_states(path: Path) -> list[str]:
    """The states that a saved file lists, found without parsing it.

    Empty if the file cannot be read, or is not laid out as we write it.
    """
    try:
        content = read_bytes(path) if path.is_file() else b""
    except (FileError, OSError):
        return []
    listed = content.rpartition(DIGEST_KEY)[0].rpartition(b'\n  "states": ')[2]
    return [state.decode() for state in re.findall(rb'"(\w+)"', listed)] if listed.startswith(b"[") else []


def check_is_no_campaign(path: Path) -> None:
    """Raise FileError if the file is, or may be, an MC's campaign.

    Call this before writing a copy or a PDF there.
    """
    try:
        content = read_bytes_if_exists(path) if path.is_file() else None
        ours = content and not is_pdf(content) and FORMAT.encode() in content.replace(b"\0", b"").lower()
        if content and ours and read_campaign(content).copy is None:
            raise FileError("It is a whole campaign, which would be lost.")
    except FileError as error:
        raise FileError(f"Cannot write over {path}. {error} Choose another name.") from None


def save_file(campaign: Campaign, path: Path) -> bytes:
    """Return the bytes written. Raises FileError on failure, or rather than replace a PDF."""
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
