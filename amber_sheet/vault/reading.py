"""Reading one note of a vault."""

import io
import re
from typing import NamedTuple

import yaml

from amber_sheet.exchange.hashing import token
from amber_sheet.rules.model.field_types import MAX_TEXT
from amber_sheet.storage.disk import read_bytes
from amber_sheet.storage.errors import FileError
from amber_sheet.vault.finding import VaultFile

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:.*?\n)??(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL)
FOR_THE_MC = "## For the MC"


class VaultNote(NamedTuple):
    file: VaultFile
    # The front matter, with its lines of dashes, and whatever an export of ours put under For the MC.
    for_the_mc: str
    body: str

    @property
    def place(self) -> str:
        return self.file.on_disk.as_uri()

    @property
    def digest(self) -> str:
        return token(self.for_the_mc, self.body)


def read_vault_note(file: VaultFile) -> VaultNote:
    """Raises FileError, with the cause, if the note cannot be a page."""
    try:
        text = io.TextIOWrapper(io.BytesIO(read_bytes(file.on_disk)), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise FileError("It is not text, or was not saved as UTF-8.") from None
    if "\0" in text:
        raise FileError("It is not text.")
    if len(text) > MAX_TEXT:
        raise FileError(f"It is longer than the limit of {MAX_TEXT:,} letters.")
    front = found[0] if (found := FRONT_MATTER.match(text)) else ""
    body, _, secret = f"\n{text[len(front) :]}".partition(f"\n{FOR_THE_MC}\n")
    return VaultNote(file, "\n\n".join(filter(None, (front, secret.strip("\n")))), body.strip("\n"))


def aliases_in(mc_notes: str) -> list[str]:
    """The aliases in a note's front matter. Broken front matter gives none."""
    if not (front := FRONT_MATTER.match(mc_notes)) or "alias" not in front[0].lower():
        return []
    try:
        # This loader makes only text, lists and mappings, so an alias such as "No" or "1066" stays as typed.
        properties = next(yaml.load_all(front[0], yaml.BaseLoader))
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError):
        return []
    names: list[str] = []
    for key, value in properties.items() if isinstance(properties, dict) else ():
        if key.lower() in ("alias", "aliases"):
            names += value.split(",") if isinstance(value, str) else value
    return [name for name in names if isinstance(name, str)]
