"""Reads one note of a vault, or one picture."""

import base64
import io
import re
import warnings
from pathlib import Path
from typing import NamedTuple

import yaml
from PIL import Image, ImageOps

from amber_sheet.exchange.hashing import token
from amber_sheet.rules.model.field_types import MAX_TEXT
from amber_sheet.storage.disk import read_bytes
from amber_sheet.storage.errors import FileError
from amber_sheet.vault.finding import VaultFile

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:.*?\n)??(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL)
FOR_THE_MC = "## For the MC"
PICTURE_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP")
# In pixels. A vault may have hundreds of pictures, and all are kept in the campaign's one file.
LONGEST_SIDE = 960


class VaultNote(NamedTuple):
    file: VaultFile
    # The front matter, with its lines of dashes, and whatever an export of ours put under For the MC.
    for_the_mc: str
    body: str

    @property
    def place(self) -> str:
        return token(str(self.file.on_disk))

    @property
    def digest(self) -> str:
        return token(self.for_the_mc, self.body)


def read_vault_note(file: VaultFile) -> VaultNote:
    """Return a note's front matter and body. Raises FileError, with the cause, if it cannot be a page."""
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
    """Return the other names that a note's front matter gives it. Broken front matter gives none."""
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


def read_portrait(path: Path) -> str:
    """Return a picture as a small, upright JPEG in base64, without metadata. Raises FileError."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=PICTURE_FORMATS) as image:
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise FileError("It cannot be read as a picture.") from None
    flat, content = Image.new("RGB", upright.size, "white"), io.BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(content, "JPEG", quality=82)
    return base64.b64encode(content.getvalue()).decode()
