"""Reads picture files and turns them into portraits: upright, scaled down and without metadata."""

import base64
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QPainter

from amber_sheet.storage.errors import FileError
from amber_sheet.storage.limits import MB

# In pixels. A landscape fills a TV.
LONGEST_SIDE, LONGEST_LANDSCAPE_SIDE = 720, 1600
MOST_PIXELS, MOST_BYTES_A_PIXEL = 120_000_000, 8


def read_picture(path: Path, longest: int = LONGEST_SIDE) -> QImage:
    """Read a picture upright, shrinking a large one. Raise FileError if it is too large or unreadable."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    # Qt's own limit would refuse a picture of half our size.
    reader.setAllocationLimit(MOST_PIXELS * MOST_BYTES_A_PIXEL // MB + 1)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise FileError(f"{path.name} is larger than the limit of {MOST_PIXELS // 10**6} million pixels.")
    if max(size.width(), size.height()) > 2 * longest:
        scaled = size.scaled(2 * longest, 2 * longest, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(scaled.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise FileError(
            f"{path.name} cannot be read as a picture ({reader.errorString().lower()}). Try a JPEG or a PNG."
        )
    return image


def base64_portrait(image: QImage, longest: int = LONGEST_SIDE) -> str:
    """Return the image as a small JPEG in base64, drawn afresh so that no metadata comes along."""
    size = image.size()
    if max(size.width(), size.height()) > longest:
        size = size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    small = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    if small.colorSpace().isValid():
        # The profile is metadata too, and a picture without one is taken to be sRGB.
        small = small.convertedToColorSpace(
            QColorSpace(QColorSpace.NamedColorSpace.SRgb), QImage.Format.Format_ARGB32
        )
    flat = QImage(size, QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), small)
    buffer = QBuffer()
    flat.save(buffer, "JPEG", 85)  # type: ignore[call-overload]
    return base64.b64encode(buffer.data().data()).decode()
