"""A record's picture: chosen, dropped or pasted, turned upright and scaled down on the way in."""

import base64
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QRectF, QSize, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QImageReader,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QApplication, QSizePolicy

from amber_sheet.storage.errors import FileError
from amber_sheet.storage.pictures import picture_of
from amber_sheet.ui.files.prompts import PICTURES, Prompts
from amber_sheet.ui.forms.binding import Binding, RowState
from amber_sheet.ui.forms.buttons import PushButton
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.layout import em
from amber_sheet.ui.forms.palette import colour
from amber_sheet.ui.forms.pickers import offer
from amber_sheet.ui.forms.rows import MenuItem, TextRow

LONGEST_SIDE = 720
MOST_PIXELS = 120_000_000


def read_picture(path: Path) -> QImage:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise FileError(f"{path.name} is larger than the limit of {MOST_PIXELS // 10**6} million pixels.")
    if max(size.width(), size.height()) > 2 * LONGEST_SIDE:
        scaled = size.scaled(2 * LONGEST_SIDE, 2 * LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(scaled.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise FileError(
            f"{path.name} cannot be read as a picture ({reader.errorString().lower()}). Try a JPEG or a PNG."
        )
    return image


def portrait_of(image: QImage) -> str:
    """A small JPEG, drawn afresh so that nothing of the original's metadata comes along."""
    size = image.size()
    if max(size.width(), size.height()) > LONGEST_SIDE:
        size = size.scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(
            QSize(1, 1)
        )
    flat = QImage(size, QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
    buffer = QBuffer()
    flat.save(buffer, "JPEG", 85)  # type: ignore[call-overload]
    return base64.b64encode(buffer.data().data()).decode()


class Portrait(PushButton):
    def __init__(self, model: FormModel, prompts: Prompts) -> None:
        super().__init__(press=self._offer)
        self._prompts, self._image, self._unreadable = prompts, QImage(), False
        self.setAcceptDrops(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setToolTip("Choose, drop or paste a picture")
        self.binding = Binding(self, model, "portrait", TextRow, self._show)

    def _show(self, row: RowState) -> None:
        picture = picture_of(row.value)
        self._image = QImage.fromData(picture.content) if picture else QImage()
        self._unreadable = bool(row.value) and self._image.isNull()
        self.setAccessibleName("Change the portrait" if row.value else "Add a portrait")
        self.update()

    def _offer(self) -> None:
        options = [MenuItem(self._choose, "Choose a picture…"), MenuItem(self._paste, "Paste")]
        if self._unreadable or not self._image.isNull():
            options.append(MenuItem(lambda: self.binding.write(""), "Remove"))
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
            self.binding.write(portrait_of(image))
        else:
            self._prompts.tell("There is no picture there. Copy a picture, or a picture's file, first.")

    def take(self, path: Path) -> None:
        try:
            self.binding.write(portrait_of(read_picture(path)))
        except FileError as error:
            self._prompts.tell(str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasImage())

    def dropEvent(self, event: QDropEvent) -> None:
        self._take_mime(event.mimeData())

    def sizeHint(self) -> QSize:
        return QSize(int(4.2 * em(self)), int(5.2 * em(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        outline = QPainterPath()
        outline.addRoundedRect(frame, 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if self._image.isNull():
                painter.setPen(colour("muted"))
                painter.drawText(
                    frame,
                    Qt.AlignmentFlag.AlignCenter,
                    "cannot\nbe read" if self._unreadable else "add a\npicture",
                )
            else:
                part = QRectF(self._image.rect())
                part.setSize(frame.size().scaled(part.size(), Qt.AspectRatioMode.KeepAspectRatio))
                part.moveCenter(QRectF(self._image.rect()).center())
                painter.setClipPath(outline)
                painter.drawImage(frame, self._image, part)
                painter.setClipping(False)
            painter.strokePath(
                outline, QPen(colour("amber" if self.hasFocus() else "line"), 1 + self.hasFocus())
            )
