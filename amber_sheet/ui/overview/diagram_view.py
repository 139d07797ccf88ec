"""The family tree or the web of ties. Only the cards that are in view are painted."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from PySide6.QtCore import QPointF, QRectF

from amber_sheet.exchange.secrecy.handout import hand_out
from amber_sheet.presentation.pictures.diagrams.diagram import (
    CARD_TALL,
    Connection,
    Diagram,
    Figure,
    FigureDetails,
    details_of,
    draw_diagram,
)
from amber_sheet.presentation.pictures.diagrams.tree import family_tree
from amber_sheet.presentation.pictures.diagrams.web import (
    LABELS,
    figure_in_words,
    ties_over_tree,
    web_of_ties,
)
from amber_sheet.presentation.pictures.drawing import Detail, Mark, Polyline, bounds_of
from amber_sheet.presentation.pictures.svg import Box
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.sheets.characters import players_with_copies
from amber_sheet.text.explanation import Explanation
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.overview.pan_zoom import PanZoomView

# The zoom from which names and cards are shown.
READABLE = 0.22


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
        """The figure at a point, or the one of whom the label there speaks."""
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

    def marks(self, area: Box, zoom: float) -> Iterator[Mark]:
        whole = self.diagram._replace(connections=(*self.diagram.connections, *self._arcs))
        detail = Detail.PICTURES if self._is_readable() else Detail.SHAPES
        yield from draw_diagram(whole, self._details_of, area, detail, self.key)
        if self.current is not None:
            ring = bounds_of(self.diagram.figures[self.current].card.corners(), 3).corners()
            yield Polyline([*ring, *ring[:2]], "amber", max(3, 2 / zoom), is_round=True)


def _area(figure: Figure) -> QRectF:
    return QRectF(*figure.card).united(QRectF(*figure.words))
