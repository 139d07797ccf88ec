"""Provides the button that shows a record's picture, and lets the user choose, drop, paste and crop it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QApplication, QSizePolicy

from amber_sheet.storage.errors import FileError
from amber_sheet.storage.format.pictures import picture_of
from amber_sheet.ui.files.prompts import PICTURES, Prompts
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.roles import Role
from amber_sheet.ui.forms.binding.rows import MenuItem, MenuRow, NumberRow, TextRow
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.icons import paint_card, paint_icon
from amber_sheet.ui.forms.controls.pickers import offer
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.sheets.common.picture_files import base64_portrait, read_picture
from amber_sheet.ui.sheets.common.sheet_model import Emblem, EmblemRow

ARROWS = {
    Qt.Key.Key_Left: QPointF(-10, 0),
    Qt.Key.Key_Right: QPointF(10, 0),
    Qt.Key.Key_Up: QPointF(0, -10),
    Qt.Key.Key_Down: QPointF(0, 10),
}


class Portrait(PushButton):
    def __init__(
        self, model: FormModel, head: FormModel, prompts: Prompts, size: tuple[float, float]
    ) -> None:
        """Create the button that shows a record's portrait.

        `model` supplies the picture and its crop. `head` supplies the emblem drawn when there is no picture,
        and the menu of its colours. `size` is the width and height, measured in lines of text.
        """
        super().__init__(press=self._open_menu)
        self._prompts, self._image, self._unreadable = prompts, QImage(), False
        self.setAcceptDrops(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setToolTip("Choose, drop or paste a picture. Drag it, or use the arrow keys, to move the crop.")
        self._size, self._emblem = size, Emblem("sheet", "", "")
        self._colours = Binding(self, head, "colour", MenuRow, lambda row: None)
        Binding(self, head, "emblem", EmblemRow, self._show_emblem)
        self._dragged_from: tuple[QPointF, QPointF] | None = None
        self._crop_rows = [
            Binding(self, model, key, NumberRow, lambda row: self.update())
            for key in ("portrait_left", "portrait_top")
        ]
        self.binding = Binding(self, model, "portrait", TextRow, self._show)

    def _show(self, row: RowState) -> None:
        picture = picture_of(row.value)
        self._image = QImage.fromData(picture.content) if picture else QImage()
        self._unreadable = bool(row.value) and self._image.isNull()
        self.setAccessibleName("Change the portrait" if row.value else "Add a portrait")
        self.update()

    def _show_emblem(self, row: RowState) -> None:
        self._emblem = row.value
        self.update()

    def _open_menu(self) -> None:
        options: list[MenuItem[Callable[[], object]]] = [
            MenuItem(self._choose, "Choose a picture…"),
            MenuItem(self._paste, "Paste"),
        ]
        if self._unreadable or not self._image.isNull():
            options.append(MenuItem(lambda: self.binding.write(""), "Remove"))
        if self._image.isNull():
            options += [
                MenuItem(partial(self._colours.write, name), label)
                for name, label in self._colours.data(Role.EditRole)()
            ]
        offer(self, "Portrait", options, lambda act: act())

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
            self.binding.write(base64_portrait(image))
        else:
            self._prompts.tell("There is no picture there. Copy a picture, or a picture's file, first.")

    def take(self, path: Path) -> None:
        """Use the picture at `path` as the portrait, or tell the user why it cannot be read."""
        try:
            self.binding.write(base64_portrait(read_picture(path)))
        except FileError as error:
            self._prompts.tell(str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif step := ARROWS.get(Qt.Key(event.key())):
            self._move_crop(self._crop() + step)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = event.position(), self._crop()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged_from and not self._image.isNull():
            start, crop = self._dragged_from
            if not self.isDown() or (event.position() - start).manhattanLength() > 4:
                # It is no longer a click.
                self.setDown(False)
                self._move_crop(crop - (event.position() - start) * (200 / self.height()))

    def _crop(self) -> QPointF:
        """Return the crop's position from the left and the top, as percentages."""
        return QPointF(*(max(0, min(100, row.data(Role.EditRole))) for row in self._crop_rows))

    def _move_crop(self, to: QPointF) -> None:
        """Move the crop towards `to`, but only along the axis on which the picture overflows its frame."""
        if not self._image.isNull():
            wide = self._image.width() * self.height() > self._image.height() * self.width()
            self._crop_rows[0 if wide else 1].write(max(0, min(100, round(to.x() if wide else to.y()))))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasImage())

    def dropEvent(self, event: QDropEvent) -> None:
        self._take_mime(event.mimeData())

    def sizeHint(self) -> QSize:
        return QSize(*(int(lines * em(self)) for lines in self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        outline = QPainterPath()
        outline.addRoundedRect(frame, 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if self._unreadable:
                painter.setPen(colour("muted"))
                painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, "cannot\nbe read")
            elif self._image.isNull() and self._emblem.letter:
                paint_card(painter, frame, self._emblem.letter, self._emblem.ground)
            elif self._image.isNull():
                painter.fillPath(outline, colour("card"))
                inset = self.width() // 4
                paint_icon(painter, self._emblem.icon, self.rect().adjusted(inset, inset, -inset, -inset))
            else:
                part = QRectF(self._image.rect())
                part.setSize(frame.size().scaled(part.size(), Qt.AspectRatioMode.KeepAspectRatio))
                room, crop = self._image.size().toSizeF() - part.size(), self._crop() / 100
                part.moveTo(room.width() * crop.x(), room.height() * crop.y())
                painter.setClipPath(outline)
                painter.drawImage(frame, self._image, part)
                painter.setClipping(False)
            painter.strokePath(
                outline, QPen(colour("amber" if self.hasFocus() else "line"), 1 + self.hasFocus())
            )
