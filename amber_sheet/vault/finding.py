"""Listing the notes and other files that are to be brought in."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from amber_sheet.storage.disk import as_file_error
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.limits import MAX_BYTES, MB

SUFFIXES = (".md", ".markdown")
MOST_NOTES, MOST_FILES = 5000, 200_000


class VaultFile(NamedTuple):
    on_disk: Path
    # From the top of the vault.
    path: PurePosixPath


@dataclass
class VaultContents:
    notes: list[VaultFile] = field(default_factory=list)
    attachments: list[VaultFile] = field(default_factory=list)
    # Files that were not asked for, but lie beside a note that was, and may be its pictures.
    neighbours: list[VaultFile] = field(default_factory=list)


def is_a_source(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or path.is_dir()


def contents_of(sources: Sequence[Path]) -> VaultContents:
    """List the sources without reading any file. Raises FileError if there is too much.

    One folder is the top of the vault. Several folders stand side by side in it, under their names.
    """
    found, size = VaultContents(), 0
    try:
        for file in _each_once(sources):
            is_note = file.path.suffix.lower() in SUFFIXES
            (found.notes if is_note else found.attachments).append(file)
            size += file.on_disk.stat().st_size if is_note else 0
            if len(found.notes) > MOST_NOTES:
                raise FileError(f"There are more than the limit of {MOST_NOTES:,} notes.")
            if len(found.attachments) > MOST_FILES:
                raise FileError(f"There are more than the limit of {MOST_FILES:,} files.")
            if size > MAX_BYTES:
                raise FileError(f"The notes are larger than a campaign's limit of {MAX_BYTES // MB} MB.")
        for folder in dict.fromkeys(source.parent for source in sources if source.is_file()):
            found.neighbours += _files_in(folder, PurePosixPath(), deep=False)
    except OSError as error:
        raise FileError(f"Cannot read {error.filename}. {as_file_error(error)}") from None
    found.notes.sort(key=lambda file: (len(file.path.parts), file.path))
    return found


def _each_once(sources: Sequence[Path]) -> Iterator[VaultFile]:
    folders = [source.resolve() for source in sources if source.is_dir()]
    folders = [one for one in dict.fromkeys(folders) if not set(one.parents) & set(folders)]
    for folder in folders:
        yield from _files_in(
            folder, PurePosixPath(name_as_text(folder.name) if len(folders) > 1 else ""), deep=True
        )
    for file in dict.fromkeys(source.resolve(strict=True) for source in sources if not source.is_dir()):
        if file.is_file() and not set(file.parents) & set(folders):
            yield VaultFile(file, PurePosixPath(name_as_text(file.name)))


def _files_in(folder: Path, top: PurePosixPath, *, deep: bool) -> Iterator[VaultFile]:
    """Ordinary files, leaving out symbolic links and whatever begins with a dot."""
    waiting = [(folder, top)]
    for on_disk, path in waiting:
        with os.scandir(on_disk) as entries:
            for entry in (entry for entry in entries if not entry.name.startswith(".")):
                if entry.is_file(follow_symlinks=False):
                    yield VaultFile(Path(entry), path / name_as_text(entry.name))
                elif deep and entry.is_dir(follow_symlinks=False):
                    waiting.append((Path(entry), path / name_as_text(entry.name)))


def name_as_text(name: str) -> str:
    """A file's name as text that can be saved, spelled the same on every system."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
