"""The widgets that show a record's picture: by itself, or behind words."""

from collections.abc import Iterable

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ValueRow
from amber_sheet.ui.forms.controls.labels import Caption
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, em, flow, grows, row
from amber_sheet.ui.pictures.painting import CARD_ASPECT, SMOOTH, artwork_pixmap, paint_artwork

# How much of the picture is blacked out behind words. Pale words then have a contrast of 4.5 even on white.
SHADE = 0.62


class ArtworkRow(ValueRow[Artwork | None]):
    pass


def artwork_row(key: str, art: Artwork | None) -> ArtworkRow:
    return ArtworkRow(key, art.description if art else "", art, shown=art is not None)


def card_shape(lines: float) -> tuple[float, float]:
    return lines * CARD_ASPECT, lines


class ArtworkView(QLabel):
    """`shape` is its width and height in ems."""

    def __init__(self, model: FormModel, key: str, shape: tuple[float, float]) -> None:
        super().__init__()
        self.art: Artwork | None = None
        self._shape = shape
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        Binding(self, model, key, ArtworkRow, self._show)

    def _show(self, row: RowState) -> None:
        self.art = row.value
        self.setAccessibleName(row.text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(*(round(lines * em(self)) for lines in self._shape))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.art:
            with QPainter(self) as painter:
                paint_artwork(painter, self.rect(), self.art)


class Backdrop(QFrame):
    def __init__(self, model: FormModel, key: str, radius: float) -> None:
        super().__init__()
        self.art: Artwork | None = None
        self._radius = radius
        # Qt's shared cache has no room for a picture that fills a TV.
        self._shaded: tuple[object, QPixmap] = None, QPixmap()
        self.setProperty("look", "backdrop")
        Binding(self, model, key, ArtworkRow, self._show)

    def words(self) -> Iterable[QRect]:
        """The areas where text stands on the picture, which are darkened."""
        raise NotImplementedError

    def fading(self) -> int:
        """How far beyond the words, in pixels, the shade takes to fade."""
        return min(5 * em(self), self.width() // 12)

    def _show(self, row: RowState) -> None:
        self.art = row.value
        self.setAccessibleName(row.text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.art is None:
            return
        words, sharpness = list(self.words()), self.devicePixelRatioF()
        if (key := (self.art, self.size(), sharpness, words)) != self._shaded[0]:
            pixmap = artwork_pixmap(self.art, self.size(), sharpness, self._radius)
            with QPainter(pixmap) as painter:
                painter.setRenderHints(SMOOTH)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
                for area in words:
                    _paint_shade(painter, area, self.fading())
            self._shaded = key, pixmap
            if event.rect() != self.rect():
                # The shade has moved outside the part that is being painted too.
                self.update()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._shaded[1])


def _paint_shade(painter: QPainter, area: QRect, reach: int) -> None:
    """Darken the area fully, and what is round it less and less: for `reach` above, and twice that across."""
    whole, grain = area.adjusted(-2 * reach, -reach, 2 * reach, reach), 4
    shade = QImage(whole.size() / grain, QImage.Format.Format_ARGB32_Premultiplied)
    shade.fill(QColor.fromRgbF(0.02, 0.02, 0.05, SHADE))
    with QPainter(shade) as fading:
        fading.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        for end, edge in (
            ((shade.width(), 0), 2 * reach / whole.width()),
            ((0, shade.height()), reach / whole.height()),
        ):
            fade = QLinearGradient(0, 0, *end)
            for share, strength in ((0, 0), (0.25, 0.12), (0.5, 0.46), (0.75, 0.84), (0.97, 1)):
                for at in (share * edge, 1 - share * edge):
                    fade.setColorAt(at, QColor.fromRgbF(0, 0, 0, strength))
            fading.fillRect(shade.rect(), fade)
    painter.drawImage(whole, shade)


def picture_tile(model: FormModel, key: str) -> QWidget:
    """A tile made from four rows: `key`, and `key:aside`, `key:about` and `key:picture`."""
    title = flow(Caption(model, key, "heading"), Caption(model, f"{key}:aside", "muted"), apart=True)
    words = column(STRETCH, title, Caption(model, f"{key}:about", "muted"), STRETCH, spacing=0)
    line = row(ArtworkView(model, f"{key}:picture", (3.5, 2.7)), grows(words), spacing=9)
    return RowTile(model, key, line, margin=4)
