"""Safe names for the files that the program writes."""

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


def for_whom(title: str, *, mc: bool) -> str:
    """Mark the title of a file that has the MC's secrets, so that the mark outlasts any shortening."""
    return f"{title.encode()[:60].decode(errors='ignore')} (MC)" if mc else title


def unused_path(folder: Path, title: str, suffix: str, taken: Iterable[Path] = ()) -> Path:
    """A path whose name is not in `taken`, numbered if need be. The disk is not checked.

    Names that differ only in case or in how accents are encoded count as the same.
    """
    used = {comparable_name(path.name) for path in taken}
    name, n = file_name(title, suffix), 1
    while comparable_name(name) in used:
        n += 1
        name = file_name(title, f" ({n}){suffix}")
    return folder / name


def comparable_name(name: str) -> str:
    return unicodedata.normalize("NFD", name.casefold())
