"""Backups of each saved or overwritten version of a file, thinned as they age."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from amber_sheet.storage.disk import write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.file_names import file_name

HOUR, DAY = 3600, 86400
NEWEST_KEPT = 10
# Up to this age, keep one backup in each span of this length.
SPANS = ((DAY, HOUR), (30 * DAY, DAY), (365 * DAY, 7 * DAY), (float("inf"), 30 * DAY))
NAME = re.compile(r"(\d{1,14})-([0-9a-f]+)(-aside)?\.amber")


class Backup(NamedTuple):
    path: Path
    time: float
    digest: str
    # Another line of work, which no later save contains, so it is never thinned.
    aside: bool

    @property
    def of(self) -> str:
        """The original file's name, without its suffix."""
        return self.path.parent.name.rpartition(" ")[0]


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def back_up(root: Path, path: Path, content: bytes, now: float, *, aside: bool = False) -> None:
    """Store `content` unless it is the newest backup already, and thin the older ones.

    A backup that is set `aside` is kept for good.
    """
    folder = _folder_for(root, path)
    earlier = _backups_in(folder)
    if earlier and earlier[0].digest == digest_of(content) and (earlier[0].aside or not aside):
        return
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise FileError(f"Cannot make the folder {folder}. {error.strerror}.") from None
    # Later than any other, even if the clock has been set back.
    stamp = max([int(now * 1000), *(round(backup.time * 1000) + 1 for backup in earlier[:1])])
    write_file(folder / f"{stamp}-{digest_of(content)}{'-aside' if aside else ''}.amber", content)
    _thin([backup for backup in _backups_in(folder) if not backup.aside], now)


def latest_backup(root: Path, path: Path) -> Backup | None:
    return next(iter(_backups_in(_folder_for(root, path))), None)


def _folder_for(root: Path, path: Path) -> Path:
    return root / file_name(path.stem, " " + digest_of(os.fsencode(os.path.realpath(path)))[:8])


def all_backups(root: Path) -> list[Backup]:
    """The backups of every file, newest first."""
    return sorted((b for folder in root.glob("*") for b in _backups_in(folder)), key=lambda b: -b.time)


def _backups_in(folder: Path) -> list[Backup]:
    named = ((path, NAME.fullmatch(path.name)) for path in folder.glob("*.amber"))
    backups = (Backup(path, int(m[1]) / 1000, m[2], bool(m[3])) for path, m in named if m)
    return sorted(backups, key=lambda backup: -backup.time)


def _thin(newest_first: list[Backup], now: float) -> None:
    filled = set()
    for backup in newest_first[NEWEST_KEPT:]:
        span = next(span for age, span in SPANS if now - backup.time < age)
        if (span, backup.time // span) in filled:
            with suppress(OSError):
                backup.path.unlink()
        filled.add((span, backup.time // span))
