"""Choosing, dropping, pasting, moving and removing a picture of the user's own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QObject, QPointF, QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.picture_files import portrait_from
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.prompts import PICTURES, Prompts
from amber_sheet.ui.forms.binding.rows import ItemRole, MenuItem
from amber_sheet.ui.forms.controls.pickers import pop_up_choices
from amber_sheet.ui.pictures.painting import copy_to_clipboard, decoded
from amber_sheet.ui.sheets.common.pictures.model import PictureModel

ARROWS = {
    Qt.Key.Key_Left: QPointF(-10, 0),
    Qt.Key.Key_Right: QPointF(10, 0),
    Qt.Key.Key_Up: QPointF(0, -10),
    Qt.Key.Key_Down: QPointF(0, 10),
}
Action = Callable[[], object]


class OwnPictureEditor(QObject):
    def __init__(self, frame: QWidget, model: PictureModel, prompts: Prompts, longest_side: int) -> None:
        super().__init__(frame)
        self._frame, self._model, self._prompts, self._longest = frame, model, prompts, longest_side
        self._dragged_from: tuple[QPointF, QPointF] | None = None
        self._measured: tuple[str, QSize] = "", QSize()
        frame.setAcceptDrops(True)
        frame.installEventFilter(self)

    def _read(self, key: str) -> Any:
        return self._model.data(self._model.index_of(key), ItemRole.EditRole)

    def _write(self, field: str, value: str | int) -> None:
        self._model.setData(self._model.index_of(f"own:{field}"), value)

    def actions(self) -> list[MenuItem[Action]]:
        art = self._read("portrait")
        offered: list[MenuItem[Action]] = [
            MenuItem(self._choose, "Choose a picture of my own…"),
            MenuItem(self._paste, "Paste a picture"),
        ]
        if art and art.own:
            unreadable = ", which cannot be read" if decoded(art.own).isNull() else ""
            offered.append(MenuItem(partial(self._write, "portrait", ""), f"Remove my picture{unreadable}"))
        return (
            [
                *offered,
                MenuItem(partial(copy_picture, self._model.document, self._model.id), "Copy as Picture"),
            ]
            if art
            else offered
        )

    def offer_actions(self, below: QWidget) -> None:
        pop_up_choices(below, "Picture", self.actions(), lambda act: act())

    def _choose(self) -> None:
        if path := self._prompts.file_to_open("Choose a picture", PICTURES):
            self.take(path)

    def _paste(self) -> None:
        self._take_mime(QApplication.clipboard().mimeData())

    def _take_mime(self, data: QMimeData | None) -> None:
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
        if files:
            self.take(Path(files[0]))
        elif data and data.hasImage() and not (image := QImage(data.imageData())).isNull():
            self.take(_as_png(image))
        else:
            self._prompts.tell("There is no picture there. Copy a picture, or a picture's file, first.")

    def take(self, picture: Path | bytes) -> None:
        if isinstance(picture, Path) and picture.suffix.lower() == ".svg":
            # A drawing has no pixels until Qt paints it.
            picture = _as_png(QImage(str(picture)))
        try:
            self._write("portrait", portrait_from(picture, self._longest))
        except FileError as error:
            self._prompts.tell(str(error))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event:
            case QDropEvent() if event.type() == QEvent.Type.Drop:
                self._take_mime(event.mimeData())
            case QDragEnterEvent():
                event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasImage())
            case QKeyEvent() if event.type() == QEvent.Type.KeyPress:
                return self._handles_key(event)
            case QMouseEvent() if watched is self._frame:
                return self._handles_mouse(event)
            case _:
                return False
        return True

    def _handles_key(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif event.matches(QKeySequence.StandardKey.Copy):
            copy_picture(self._model.document, self._model.id)
        elif (step := ARROWS.get(Qt.Key(event.key()))) and self._read("own:portrait"):
            self._move_crop(self._crop() + step)
        else:
            return False
        return True

    def _handles_mouse(self, event: QMouseEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and self._read("own:portrait"):
            self._dragged_from = event.position(), self._crop()
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self._dragged_from = None
        elif event.type() == QEvent.Type.MouseMove and self._dragged_from:
            start, crop = self._dragged_from
            if (event.position() - start).manhattanLength() > 4:
                if isinstance(self._frame, QAbstractButton):
                    # It is no longer a click.
                    self._frame.setDown(False)
                self._move_crop(crop - (event.position() - start) * (200 / self._frame.height()))
                return True
        return False

    def _crop(self) -> QPointF:
        """The crop's position from the left and the top, as percentages."""
        own = self._read("portrait").own
        return QPointF(own.left, own.top)

    def _move_crop(self, to: QPointF) -> None:
        """Move the crop towards `to`, but only along the axis on which the picture overflows its frame."""
        own = self._read("portrait").own
        if self._measured[0] != own.encoded:
            self._measured = own.encoded, decoded(own).size()
        size = self._measured[1]
        wide = size.width() * self._frame.height() > size.height() * self._frame.width()
        self._write(
            "portrait_left" if wide else "portrait_top", max(0, min(100, round(to.x() if wide else to.y())))
        )


def copy_picture(document: Document, id: str) -> None:
    c, record = document.campaign, document.campaign.records[id]
    if art := artwork_of(c, record):
        copy_to_clipboard(art)
        secret = " The players do not know of it." if hider_of(c, record) else ""
        document.said.emit(f"Copied the picture of {record.title}. Paste it into your chat.{secret}")


def _as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", 100)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
