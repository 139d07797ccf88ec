"""Shows the family tree or the web of ties. Only the cards that are in view are painted."""

from collections.abc import Collection, Sequence
from itertools import chain

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from amber_sheet.exchange.secrecy.handout import hand_out
from amber_sheet.presentation.pictures.diagrams.diagram import (
    CARD_TALL,
    MARGIN,
    Connection,
    Diagram,
    Figure,
    FigureDetails,
    Stroke,
    details_of,
)
from amber_sheet.presentation.pictures.diagrams.tree import family_tree
from amber_sheet.presentation.pictures.diagrams.web import (
    LABELS,
    figure_in_words,
    ties_over_tree,
    web_of_ties,
)
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.sheets.characters import players_with_copies
from amber_sheet.text.explanation import Explanation
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.forms.layout.palette import SERIFS, colour
from amber_sheet.ui.overview.map_items import CENTERED, font_of_size, sharpness_for
from amber_sheet.ui.overview.pan_zoom import PanZoomView
from amber_sheet.ui.pictures.painting import artwork_pixmap

# The zooms from which names are shown, and from which cards are.
READABLE, PICTURED = 0.28, 0.15
SHADES = {Stroke.DESCENT: "muted", Stroke.MARRIAGE: "ink", Stroke.TIE: "amber"}
WEIGHTS = {Stroke.DESCENT: 1.7, Stroke.MARRIAGE: 5, Stroke.TIE: 2.4}


class DiagramView(PanZoomView):
    def __init__(
        self, document: Document, name: str, *, is_tree: bool, zooms: tuple[float, float] = (0.4, 1.15)
    ) -> None:
        super().__init__(document, name, zooms[1], zooms[0])
        self.is_tree = is_tree
        # The kinds of tie that the web shows, and the player whose copy is drawn in place of the campaign.
        self.bonds: Collection[str] = tuple(LABELS)
        self.reader = document.navigator.reader
        self.campaign, self.diagram = document.campaign, Diagram()
        self._details: dict[str, FigureDetails] = {}
        self._arcs: list[Connection] = []
        self.selected.connect(self._draw_arcs)
        document.navigator.wants_reader.connect(self._see_as)

    def _see_as(self, reader: str | None) -> None:
        self.reader = reader
        self.lay_out_now()

    def show_only(self, bonds: Collection[str]) -> None:
        self.bonds = bonds
        self.lay_out_now()

    @property
    def key(self) -> str | None:
        """Return the key of the selected figure."""
        return None if self.current is None else self.diagram.figures[self.current].key

    def is_outdated_by(self, changes: Changes) -> bool:
        return (bool(changes.records) and not changes.only_notes_changed) or changes.ledger

    def lay_out(self) -> None:
        c, key = self._document.campaign, self.key
        if self.reader not in [who.id for who in players_with_copies(c)]:
            self.reader = None
        self.campaign = c = c if self.reader is None else hand_out(c, self.reader)
        self.diagram, self._details = family_tree(c) if self.is_tree else web_of_ties(c, self.bonds), {}
        self.scene().setSceneRect(0, 0, self.diagram.width, self.diagram.height)
        self.current = self.index_of(key)
        self.selected.emit()

    def index_of(self, key: str | None) -> int | None:
        return next((n for n, figure in enumerate(self.diagram.figures) if figure.key == key), None)

    def _draw_arcs(self) -> None:
        self._arcs = (
            ties_over_tree(self.campaign, self.diagram, self.key) if self.is_tree and self.key else []
        )

    def positions(self) -> Sequence[QPointF]:
        return [QPointF(figure.x, figure.y + CARD_TALL / 2) for figure in self.diagram.figures]

    def index_at(self, point: QPointF) -> int | None:
        """Return the figure at a point, or the one of whom the label there speaks."""
        figures = (one.key for one in self.diagram.figures if _area(one).contains(point))
        labels = (
            line.ends[0]
            for line in self._labelled()
            if QRectF(*line.label_box(self.diagram.lettering)).contains(point)
        )
        return self.index_of(next(chain(figures, labels), None))

    def _is_readable(self) -> bool:
        return self.transform().m11() * self.diagram.lettering >= READABLE

    def _labelled(self) -> list[Connection]:
        """Return the lines whose labels are shown at this zoom."""
        lines = (*self.diagram.connections, *self._arcs) if self._is_readable() else ()
        return [line for line in lines if line.label]

    def describe(self, index: int) -> Explanation:
        key = self.diagram.figures[index].key
        about = self._details_of(key)
        fate = f"{capital(about.caption)}. " if about.caption and about.caption[0] not in "◆◇" else ""
        return Explanation(about.name, fate + figure_in_words(self.campaign, key))

    def open(self, index: int) -> None:
        self._document.navigator.wants_view.emit(self.diagram.figures[index].key)

    def _details_of(self, key: str) -> FigureDetails:
        if key not in self._details:
            self._details[key] = details_of(self.campaign, key)
        return self._details[key]

    def drawBackground(self, painter: QPainter, area: QRectF | QRect) -> None:
        painter.fillRect(area, colour("card"))
        for line in (one for one in self.diagram.connections if _may_cross(one, QRectF(area))):
            painter.setOpacity(0.45 if self._is_anothers(line) else 1)
            _paint_line(painter, line)
        painter.setOpacity(1)

    def _is_anothers(self, line: Connection) -> bool:
        """Say whether someone is selected, and this is a tie between two others."""
        return line.stroke is Stroke.TIE and self.key not in (None, *line.ends)

    def drawForeground(self, painter: QPainter, area: QRectF | QRect) -> None:
        zoom, area, lettering = self.transform().m11(), QRectF(area), self.diagram.lettering
        for figure in (one for one in self.diagram.figures if _area(one).intersects(area)):
            if zoom >= PICTURED:
                _paint_figure(
                    painter, figure, self._details_of(figure.key), lettering, named=self._is_readable()
                )
            else:
                painter.fillRect(QRectF(*figure.card), colour("muted"))
        if self.current is not None:
            painter.setPen(QPen(colour("amber"), max(3, 2 / zoom)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(
                QRectF(*self.diagram.figures[self.current].card).adjusted(-4, -4, 4, 2), 9, 9
            )
        for arc in self._arcs:
            _paint_line(painter, arc)
        # The selected person's labels come last, so that no other covers them.
        for line in sorted(self._labelled(), key=self._is_anothers, reverse=True):
            if area.contains(QPointF(*line.label_at)):
                _paint_label(painter, line, lettering, quiet=self._is_anothers(line))


def _area(figure: Figure) -> QRectF:
    return QRectF(*figure.card).united(QRectF(*figure.words))


def _may_cross(line: Connection, area: QRectF) -> bool:
    across, down = zip(*line.points, strict=True)
    bounds = QRectF(QPointF(min(across), min(down)), QPointF(max(across), max(down)))
    return bounds.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN).intersects(area)


def _paint_line(painter: QPainter, line: Connection) -> None:
    shade = colour("danger" if line.secret else SHADES[line.stroke])
    points = [QPointF(*point) for point in line.points]
    style = Qt.PenStyle.DashLine if line.secret else Qt.PenStyle.SolidLine
    painter.setPen(QPen(shade, WEIGHTS[line.stroke], style, Qt.PenCapStyle.FlatCap))
    painter.drawPolyline(points)
    if line.stroke is Stroke.MARRIAGE:
        # A marriage is a double line.
        painter.setPen(QPen(colour("card"), 2.4))
        painter.drawPolyline(points)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shade)
    painter.drawPolygon([QPointF(*point) for point in line.arrowhead])


def _paint_label(painter: QPainter, line: Connection, lettering: float, *, quiet: bool) -> None:
    painter.setFont(font := font_of_size(round(15 * lettering)))
    box = QRectF(QPointF(), QFontMetricsF(font).size(0, line.label)).adjusted(-5, 0, 5, 0)
    box.moveCenter(QPointF(*line.label_at))
    painter.fillRect(box, colour("card"))
    painter.setPen(colour("danger" if line.secret else "muted" if quiet else "amber"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, line.label)


def _paint_figure(
    painter: QPainter, figure: Figure, about: FigureDetails, lettering: float, *, named: bool
) -> None:
    frame, words = QRectF(*figure.card), QRectF(*figure.words)
    painter.setOpacity(0.6 if about.secret else 1)
    if about.card:
        # Just too small to have its name on it, since the name stands below.
        pixmap = artwork_pixmap(about.card, QSize(85, 119), sharpness_for(painter), 6)
        painter.drawPixmap(frame, pixmap, QRectF(pixmap.rect()))
    painter.setOpacity(1)
    name = font_of_size(round(17 * lettering))
    name.setFamilies(SERIFS)
    name.setBold(True)
    lines = (
        (about.name, name, "ink", 0),
        (about.caption, font_of_size(round(14 * lettering)), "danger" if about.secret else "muted", 21),
    )
    for text, font, shade, top in lines if named else ():
        if (wide := QFontMetricsF(font).horizontalAdvance(text := shortened(text, 80))) > words.width():
            font.setPixelSize(int(max(13 * lettering, (font.pixelSize() - 1) * words.width() / wide)))
        painter.setFont(font)
        painter.setPen(colour(shade))
        fitted = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, words.width())
        room = QRectF(words.left(), words.top() + top * lettering, words.width(), (22 - top / 5) * lettering)
        painter.drawText(room, CENTERED, fitted)
