"""Writing unsaved work to the recovery file, without interrupting the user's typing."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QLockFile, QObject, Signal

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.values import new_id
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.format.writing import Writer
from amber_sheet.storage.recovery_file import RecoveryFile, slots
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.layout.timers import timer

DELAY_MS = 600
SLICE_SECONDS = 0.003


def lock_of(slot: RecoveryFile) -> QLockFile:
    """A slot's lock, not yet taken. Its window holds it until it closes.

    It never expires with age, and goes stale only when the process that holds it has ended.
    """
    lock = QLockFile(str(slot.lock))
    lock.setStaleLockTime(0)
    return lock


def abandoned_recovery_files(folder: Path) -> Iterator[RecoveryFile]:
    """Those that no open window is using. Each stays locked until the caller asks for the next."""
    for slot in slots(folder):
        lock = lock_of(slot)
        if not lock.tryLock(0) and not lock.getLockInfo()[0]:
            # Garbage in a lock names no process, so it guards nothing.
            lock.removeStaleLockFile()
        if lock.isLocked() or lock.tryLock(0):
            try:
                yield slot
            finally:
                lock.unlock()


class Autosave(QObject):
    """Serialises in slices on the window's thread, since another would compete with it for the GIL."""

    failed = Signal(str)

    def __init__(self, document: Document, folder: Path) -> None:
        super().__init__(document)
        self._document = document
        self.slot = RecoveryFile(folder / f"{new_id()}.amber")
        self._lock = lock_of(self.slot)
        self._writer_of_text = Writer()
        self._unwritten: Iterator[bytes] | None = None
        self._pieces: list[bytes] = []
        self._kept: Campaign | None = None
        self._writer: Thread | None = None
        self._delay, self._slicer = (
            timer(self, DELAY_MS, self._begin, once=True),
            timer(self, 0, self._make_next_slice),
        )
        document.changed.connect(self._changed)
        document.file_state_changed.connect(self._changed)
        document.drafted.connect(self._changed)

    def _changed(self) -> None:
        if not (self._document.dirty or self._document.drafts):
            self._clear()
        elif not self._delay.isActive():
            self._delay.start()

    def _begin(self) -> None:
        if self._unwritten or (self._writer and self._writer.is_alive()):
            self._delay.start(DELAY_MS // 4)
            return
        self._delay.setInterval(DELAY_MS)
        self._kept = self._document.campaign
        self._unwritten, self._pieces = self._writer_of_text.pieces(self._document.for_recovery()), []
        self._slicer.start()

    def _make_next_slice(self) -> None:
        until = time.perf_counter() + SLICE_SECONDS
        for piece in self._unwritten or ():
            self._pieces.append(piece)
            if time.perf_counter() > until:
                return
        self._stop()
        self._take_lock()
        self._writer = Thread(
            target=self._write, args=(self._pieces, self._document.path, self._document.digest)
        )
        self._writer.start()

    def _write(self, pieces: list[bytes], origin: Path | None, digest: str) -> bool:
        try:
            self.slot.write([b"".join(pieces)], origin, digest)
        except FileError as error:
            self.failed.emit(f"Unsaved work cannot be kept safe, so save often. {error}")
            return False
        return True

    def write_now(self) -> Path | None:
        """Return the recovery file's path, or None if it could not be written."""
        self._stop()
        self._take_lock()
        document = self._document
        self._kept = document.campaign
        written = self._write(list(Writer().pieces(document.for_recovery())), document.path, document.digest)
        return self.slot.path if written else None

    def close(self) -> None:
        self._clear()
        self._lock.unlock()

    def _take_lock(self) -> None:
        if not self._lock.isLocked():
            with suppress(OSError):
                self.slot.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                self._lock.tryLock(0)

    def _stop(self) -> None:
        self._slicer.stop()
        self._unwritten = None
        if self._writer:
            self._writer.join()
            self._writer = None

    def _clear(self) -> None:
        self._delay.stop()
        if self._kept is not None:
            self._stop()
            self._kept = None
            self.slot.clear()
