"""The main window. It imports no rules, so that it can appear while they load."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from amber_sheet.storage.settings import Settings

if TYPE_CHECKING:
    from amber_sheet.ui.shell.workspace import Workspace


DEEPEST_LAYOUT = 12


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
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Windows keeps Explorer locked until a drop returns, so no dialog may open within it.
        QTimer.singleShot(0, self, lambda: self.work.commands.receive(paths))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            # A change of size climbs the layouts one event at a time, and Qt would paint between them.
            for _ in range(DEEPEST_LAYOUT):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not hasattr(self, "work"):
            return
        event.setAccepted(self.work.prepare_to_close())
        if event.isAccepted():
            if not self.work.preview_bar:
                self._settings.set(geometry=bytes(self.saveGeometry().data()).hex())
            self.closed.emit()
