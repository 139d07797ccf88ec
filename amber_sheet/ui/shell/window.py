"""The main window. It imports no rules, so that it can appear while they load."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from amber_sheet.storage.settings import Settings

if TYPE_CHECKING:
    from amber_sheet.ui.shell.workspace import Workspace


class Window(QMainWindow):
    closed = Signal()
    # All that is in it, from when the app has put that there.
    work: "Workspace"

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.setWindowTitle("Amber Sheet")
        if not self.restoreGeometry(QByteArray.fromHex(settings.get("geometry", "").encode(errors="ignore"))):
            room = self.screen().availableSize()
            self.resize(min(1800, room.width()), min(1000, room.height() - 40))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.work.commands.receive(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        if not hasattr(self, "work"):
            return
        event.setAccepted(self.work.prepare_to_close())
        if event.isAccepted():
            if not self.work.preview_bar:
                self._settings.set(geometry=bytes(self.saveGeometry().data()).hex())
            self.closed.emit()
