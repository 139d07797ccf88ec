"""Reading and writing whole files. A failure is a FileError that names the cause."""

import errno
import os
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from amber_sheet.storage.errors import FileError, Missing, OutOfReach
from amber_sheet.storage.limits import MAX_PDF_BYTES

CAUSES = {
    errno.ENOENT: "There is no such file or folder.",
    errno.ENOSPC: "The disk is full.",
    errno.EDQUOT: "The disk is full: your share of it is used up.",
    errno.EFBIG: "The disk will not take a file this large.",
    errno.EACCES: (
        "Permission is denied: it or its folder is protected or read-only, or another program has it open."
    ),
    errno.EPERM: "Permission is denied: it or its folder is protected or read-only.",
    errno.EROFS: "The disk is read-only.",
    errno.EISDIR: "It is a folder, not a file.",
    errno.ENOTDIR: "Part of its path is not a folder.",
    errno.ENAMETOOLONG: "Its name is too long.",
    errno.EBUSY: "Another program has it open.",
}
# A virus scanner or a sync client holds a file for a moment, and Windows will not replace it meanwhile.
RETRY_SECONDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
DRAFTS, STALE_DRAFT_SECONDS = ".amber-????????.tmp", 60


def as_file_error(error: OSError | ValueError) -> FileError:
    if not isinstance(error, OSError):
        return FileError("That is not a possible file name.")
    kind = Missing if isinstance(error, FileNotFoundError) else OutOfReach
    return kind(CAUSES.get(error.errno or 0) or f"{error.strerror or error}.")


def read_bytes(path: Path) -> bytes:
    """Read at most `MAX_PDF_BYTES` + 1 bytes, so the caller can refuse a huge or endless file."""
    try:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "")
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            return file.read(min(size or MAX_PDF_BYTES, MAX_PDF_BYTES) + 1)
    except (OSError, ValueError) as error:
        raise as_file_error(error) from None


def read_bytes_if_exists(path: Path) -> bytes | None:
    try:
        return read_bytes(path)
    except Missing:
        return None


def write_atomically(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a file so that, however the writing stops, either the old file or the new one is whole.

    Permissions are kept, and a symlink is followed.
    """
    try:
        target = Path(os.path.realpath(path))
        old = _stat_if_replaceable(target)
        draft = target.with_name(f".amber-{os.urandom(4).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if old:
                    _copy_owner_and_permissions(draft, old)
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            _replace_with_retries(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except (OSError, ValueError) as error:
        raise as_file_error(error) from None
    _clear_stale_drafts(target.parent)
    # Makes the rename itself durable, where the system lets a folder be opened.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _replace_with_retries(draft: Path, target: Path) -> None:
    for pause in RETRY_SECONDS:
        try:
            draft.replace(target)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                raise
            time.sleep(pause)
        else:
            return
    draft.replace(target)


def _clear_stale_drafts(folder: Path) -> None:
    """Delete what interrupted saves left. A recent draft stays: another window may be writing it."""
    with suppress(OSError):
        for draft in folder.glob(DRAFTS):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > STALE_DRAFT_SECONDS:
                    draft.unlink()


def _stat_if_replaceable(target: Path) -> os.stat_result | None:
    try:
        old = target.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(old.st_mode):
        raise IsADirectoryError(errno.EISDIR, "")
    if not stat.S_ISREG(old.st_mode):
        raise FileError("It is not an ordinary file.")
    # A rename would replace a read-only file without complaint.
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "")
    return old


def _copy_owner_and_permissions(draft: Path, old: os.stat_result) -> None:
    # Some disks, such as a memory stick's, have no owners or permissions to keep.
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def write_file(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, [content])
    except FileError as error:
        raise FileError(f"Cannot write {path}. {error}") from None


def same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except (OSError, ValueError):
        return False
