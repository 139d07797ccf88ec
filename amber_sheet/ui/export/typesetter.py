"""The child process that typesets PDFs and pictures of pages, one task at a time."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

from amber_sheet.printing import worker
from amber_sheet.printing.progress import ProgressReport
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.format.writing import Writer


class TypesetResult(NamedTuple):
    """`partial` is true if the files cover only some of the pages."""

    # These last until the next task starts.
    files: list[Path]
    warnings: list[str]
    partial: bool


class Typesetter(QObject):
    progressed = Signal(ProgressReport)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._writer_of_text = Writer()
        self._process: QProcess | None = None
        self._folder: TemporaryDirectory[str] | None = None
        self._then: Callable[[TypesetResult], object] = lambda done: None
        self._said: dict[str, Any] = {}

    @property
    def busy(self) -> bool:
        return self._process is not None

    def start(self, c: Campaign, task: worker.Task, then: Callable[[TypesetResult], object]) -> None:
        """Cancel any running task and start this one. Call `then` with the result, or emit `failed`."""
        self.cancel()
        try:
            self._folder = TemporaryDirectory(prefix="amber-sheet-", ignore_cleanup_errors=True)
            folder = Path(self._folder.name)
            (folder / worker.CAMPAIGN).write_bytes(b"".join(self._writer_of_text.pieces(c)))
            (folder / worker.TASK).write_text(task.as_json(), encoding="utf-8")
        except OSError as error:
            self.failed.emit(f"The pages could not be prepared in the temporary folder. {error.strerror}.")
            return
        environment = QProcessEnvironment.systemEnvironment()
        # Its own temporary files go with the folder, even if it is cancelled.
        environment.insert("TMPDIR", str(folder))
        if getattr(sys, "frozen", False):
            environment.insert(worker.FOLDER_VARIABLE, str(folder))
            arguments = []
        else:
            here = str(Path(worker.__file__).parents[2])
            environment.insert(
                "PYTHONPATH", os.pathsep.join(filter(None, (here, os.environ.get("PYTHONPATH"))))
            )
            arguments = ["-P", "-m", worker.__name__, str(folder)]
        self._process, self._then, self._said = QProcess(self), then, {}
        self._process.setProcessEnvironment(environment)
        self._process.finished.connect(self._finished)
        self._process.errorOccurred.connect(self._could_not_start)
        self._process.readyReadStandardOutput.connect(self._read_messages)
        self.progressed.emit(ProgressReport("Starting"))
        self._process.start(sys.executable, arguments)

    def cancel(self) -> None:
        """Kill the running process, if any, and delete the last task's files."""
        if process := self._process:
            self._process = None
            process.blockSignals(True)
            process.kill()
            process.waitForFinished(5000)
            process.deleteLater()
        if self._folder:
            self._folder.cleanup()
            self._folder = None

    def _read_messages(self) -> None:
        while self._process and self._process.canReadLine():
            # A library may print something of its own.
            with suppress(ValueError):
                self._said |= json.loads(bytes(self._process.readLine().data()))
        if step := self._said.pop("step", None):
            self.progressed.emit(ProgressReport(*step))

    def _could_not_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._finished()

    def _finished(self) -> None:
        if not self._process or not self._folder:
            return
        self._read_messages()
        process, self._process, said = self._process, None, self._said
        process.deleteLater()
        if "files" in said:
            files = [Path(self._folder.name, str(n)) for n in range(said["files"])]
            self._then(TypesetResult(files, said["warnings"], said["partial"]))
            return
        last_words = (
            bytes(process.readAllStandardError().data()).decode(errors="replace").strip().split("\n")[-1]
        )
        cause = last_words or "Memory may have run out: try fewer sheets."
        self.failed.emit(said.get("error", f"Typesetting stopped before it was done. {cause}"))
