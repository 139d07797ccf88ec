"""A chart of each player's Respect, real and ephemeral together, over the sessions."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy

from amber_sheet.presentation.pictures.looks import card_of
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.play.respect import balances_by_session
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.text.grammar import number
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import Row, ValueRow
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.focus import FOR_LISTENERS
from amber_sheet.ui.forms.layout.palette import colour, readable_on_paper, smaller

# How many pixels apart the lines of equal balances are drawn.
LANE = 3
# So that colour is not all that tells the lines apart.
DASHES = ((9, 0), (4, 2), (1, 2), (6, 2, 1, 2), (9, 3), (2, 3), (6, 2, 1, 2, 1, 2), (4, 2, 9, 2))
MOST_PLAYERS, SESSIONS = 8, 12
MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Course(NamedTuple):
    name: str
    colour: str
    respect: tuple[Respect, ...]


class Chart(NamedTuple):
    sessions: tuple[str, ...]
    courses: tuple[Course, ...]


class ChartRow(ValueRow[Chart]):
    pass


class ChartModel(CampaignForm):
    def follow(self, changes: Changes) -> bool:
        return changes.ledger or bool(changes.records)

    def build(self, c: Campaign) -> Iterator[Row]:
        players = player_characters(c)[:MOST_PLAYERS]
        courses = tuple(
            Course(who.title, card_of(c, who).field_colour, tuple(balances_by_session(c, who.id, SESSIONS)))
            for who in players
        )
        count = len(courses[0].respect) if courses else 0
        closed = range(c.clock.session - count + 1, c.clock.session)
        sessions = (*(f"after {n}" if n > 0 else "start" for n in closed), "now")
        spoken = "; ".join(f"{one.name}: {', '.join(map(spoken_respect, one.respect))}" for one in courses)
        yield ChartRow(
            "chart", f"Respect by session. {spoken}", Chart(sessions, courses), shown=bool(courses)
        )


class RespectChart(QLabel):
    def __init__(self, model: FormModel) -> None:
        super().__init__()
        self._chart = Chart((), ())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setProperty(FOR_LISTENERS, True)
        Binding(self, model, "chart", ChartRow, self._show)

    def _show(self, row: RowState) -> None:
        self._chart = row.value
        self.setAccessibleName(row.text)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, max(9, len(self._chart.courses) + 2) * em(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        line, (sessions, courses) = em(self), self._chart
        values = [sum(respect) for one in courses for respect in one.respect]
        low, high = min([0, *values]), max([4, *values])
        plot = QRectF(self.rect()).adjusted(
            2.2 * line, line / 2, -min(9 * line, self.width() / 3), -1.4 * line
        )

        def point(n: int, value: float) -> QPointF:
            x = plot.left() + plot.width() * n / max(1, len(sessions) - 1)
            return QPointF(x, plot.bottom() - plot.height() * (value - low) / (high - low))

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(smaller(self.font()))
            for value in range(low, high + 1, -((low - high) // 5)):
                y = point(0, value).y()
                painter.setPen(colour("line"))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                painter.setPen(colour("muted"))
                painter.drawText(
                    QRectF(0, y - line, plot.left() - 6, 2 * line),
                    MIDDLE | Qt.AlignmentFlag.AlignRight,
                    number(value),
                )
            every = 1 + int(3 * line * len(sessions) / max(1, plot.width()))
            for n in range(len(sessions) - 1, -1, -every):
                at = point(n, low)
                painter.drawText(
                    QRectF(at.x() - 2 * line, at.y() + 4, 4 * line, line),
                    Qt.AlignmentFlag.AlignHCenter,
                    sessions[n],
                )
            self._paint_courses(painter, plot, point)

    def _paint_courses(self, painter: QPainter, plot: QRectF, point: Callable[[int, float], QPointF]) -> None:
        line, below = em(self), 0.0
        ranked = sorted(self._chart.courses, key=lambda one: -sum(one.respect[-1]))
        for rank, one in enumerate(ranked):
            # Each line has a lane of its own, or equal balances would hide one another.
            lane = QPointF(0, LANE * (rank - (len(ranked) - 1) / 2))
            points = [point(n, sum(respect)) + lane for n, respect in enumerate(one.respect)]
            pen = QPen(readable_on_paper(one.colour), 2)
            pen.setDashPattern(DASHES[self._chart.courses.index(one)])
            painter.setPen(pen)
            painter.drawPolyline(points)
            painter.setPen(QPen(pen.color(), 2))
            for at in points:
                painter.drawEllipse(at, 2, 2)
            top = min(max(below, points[-1].y() - line / 2), self.height() - (len(ranked) - rank) * line)
            painter.setPen(QPen(readable_on_paper(one.colour), 1))
            painter.drawLine(points[-1], QPointF(plot.right() + line * 0.8, top + line / 2))
            room = QRectF(plot.right() + line, top, self.width() - plot.right() - line, line)
            text = painter.fontMetrics().elidedText(
                f"{one.name} {one.respect[-1]}", Qt.TextElideMode.ElideMiddle, int(room.width())
            )
            painter.drawText(room, MIDDLE, text)
            below = top + line
