"""Names for the files that we write."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

from amber_sheet.text.direction import unisolated

RESERVED = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(1, 10))}


def file_name(title: str, suffix: str) -> str:
    """A name that every system accepts, and that cannot reach outside its folder."""
    plain = "".join(
        " " if letter in '<>:"/\\|?*' or not letter.isprintable() else letter for letter in unisolated(title)
    )
    stem = " ".join(plain.split()).encode()[:120].decode(errors="ignore").strip(". -") or "Untitled"
    return (f"_{stem}" if stem.split(".")[0].lower() in RESERVED else stem) + suffix


def unused_path(folder: Path, title: str, suffix: str, taken: Iterable[Path] = ()) -> Path:
    """A path in `folder` that is none of `taken`, on systems that ignore case or decompose accents too."""
    used = {_likeness(path.name) for path in taken}
    name, n = file_name(title, suffix), 1
    while _likeness(name) in used:
        n += 1
        name = file_name(title, f" ({n}){suffix}")
    return folder / name


def _likeness(name: str) -> str:
    return unicodedata.normalize("NFD", name.casefold())
