"""Unsaved work on disk, which the next start offers to recover."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from amber_sheet.storage.disk import read_bytes, write_atomically
from amber_sheet.storage.errors import FileError


@dataclass(frozen=True)
class RecoveryFile:
    """One window's recovery file: an ordinary .amber file, with a note of its origin beside it."""

    path: Path

    @property
    def lock(self) -> Path:
        return self.path.with_suffix(".lock")

    @property
    def _note(self) -> Path:
        return self.path.with_suffix(".origin")

    def write(self, pieces: Iterable[bytes], origin: Path | None, digest: str) -> None:
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(self.path, pieces)
        write_atomically(self._note, [digest.encode(), b"\n", os.fsencode(origin or "")])

    def origin(self) -> tuple[Path | None, str]:
        """The file that was being edited, if any, and its digest at the time."""
        try:
            digest, _, path = read_bytes(self._note).partition(b"\n")
            return Path(os.fsdecode(path)) if path and b"\0" not in path else None, digest.decode()
        except (FileError, ValueError):
            return None, ""

    def time(self) -> float:
        """When the file was last written, or 0 if that cannot be read."""
        try:
            return self.path.stat().st_mtime
        except OSError:
            return 0

    def set_aside(self) -> Path:
        """Move the file to where it is not offered at start-up. Return its path, moved or not."""
        with suppress(OSError):
            (folder := self.path.parent / "set aside").mkdir(exist_ok=True)
            return self.path.rename(folder / self.path.name)
        return self.path

    def clear(self) -> None:
        for path in (self.path, self._note):
            with suppress(OSError):
                path.unlink()


def slots(folder: Path) -> list[RecoveryFile]:
    """Newest first."""
    return sorted((RecoveryFile(path) for path in folder.glob("*.amber")), key=lambda slot: -slot.time())
