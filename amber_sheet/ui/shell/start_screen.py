"""The first screen, which opens a recent file or begins a new one."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QDate, QDateTime, QLocale, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.storage.recent import Recent
from amber_sheet.ui.forms.controls.icons import Icon
from amber_sheet.ui.forms.controls.labels import Label, OneLine, section, shortened, tooltip
from amber_sheet.ui.forms.controls.tiles import Tile, titled
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, em, flow, grows, paper, row
from amber_sheet.ui.forms.layout.palette import serif
from amber_sheet.ui.pictures.painting import CARD_ASPECT, paint_artwork

MOST_LISTED = 4
NIGHT, GOLD, PALE = QColor("#231c15"), QColor("#e8a93f"), QColor("#f6e4bf")
RINGS = 8


class StartActions(NamedTuple):
    new_character: Callable[[], object]
    new_campaign: Callable[[], object]
    choose_file: Callable[[], object]
    example: Callable[[], object]
    open: Callable[[Path], object]


class StartPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(
            "Amber Sheet. Characters, realms and Respect for the Amber setting of Supernals."
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = min(self.width() * 0.37, self.height() * 0.26)
        center = QPointF(self.width() / 2, self.height() * 0.39)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), NIGHT)
            for n in range(RINGS):
                shade, r = QColor(GOLD), radius * (n + 1.7) / (RINGS + 0.7)
                shade.setAlphaF(0.9 - 0.085 * n)
                painter.setPen(QPen(shade, 2))
                gap, arcs = 1000 / r, 3 if n < 4 else 2
                for arc in range(arcs):
                    start = 137.5 * n + 360 / arcs * arc
                    painter.drawArc(
                        QRectF(center.x() - r, center.y() - r, 2 * r, 2 * r),
                        int(start * 16),
                        int((360 / arcs - gap) * 16),
                    )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(GOLD)
            painter.drawPolygon(
                [center + QPointF(x, y) * radius for x, y in ((0, -0.09), (0.075, 0), (0, 0.09), (-0.075, 0))]
            )
            painter.setPen(PALE)
            font = serif(QFont())
            font.setPixelSize(max(12, int(radius * 0.235)))
            painter.setFont(font)
            room = QRectF(12, center.y() + radius * 1.08, self.width() - 24, self.height())
            painter.drawText(room, Qt.AlignmentFlag.AlignHCenter, "Amber Sheet")
            painter.setFont(self.font())
            words = "Characters, realms and Respect\nfor the Amber setting of Supernals, by Charles Perez"
            painter.drawText(
                room.translated(0, radius * 0.35),
                Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap,
                words,
            )


class Cards(QWidget):
    def __init__(self, cards: Sequence[Artwork]) -> None:
        super().__init__()
        self._cards = cards

    def sizeHint(self) -> QSize:
        return QSize(int(3.5 * em(self)) * len(self._cards), int(4.5 * em(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            step, tall = self.width() // max(1, len(self._cards)), self.sizeHint().height()
            for n, card in enumerate(self._cards):
                paint_artwork(painter, QRect(n * step, 0, round(tall * CARD_ASPECT), tall), card)


def start_screen(begin: StartActions, recent: Sequence[Recent]) -> QWidget:
    offers = (
        (
            "character",
            "New character",
            "For a player. Four short steps, then send it to your MC.",
            begin.new_character,
        ),
        ("place", "New campaign", "For the MC, who runs the game.", begin.new_campaign),
        ("folder", "Open a file", "An .amber file or one of our PDFs. Or drop it here.", begin.choose_file),
        (
            "map",
            "Look round the example",
            "Four heirs in mid-game. Nothing you do to it matters.",
            begin.example,
        ),
    )
    tiles = [
        Tile(name, titled(Icon(icon), Label(name, "heading")), Label(about, "muted"), press=press, margin=9)
        for icon, name, about, press in offers
    ]
    titles = Counter(file.title for file in recent)
    earlier = (
        [
            _latest_file_tile(recent[0], begin),
            *(_older_file_tile(file, begin, titles[file.title] > 1) for file in recent[1:MOST_LISTED]),
        ]
        if recent
        else []
    )
    choices = column(
        *([section("Continue"), *earlier, QLabel()] if earlier else []),
        section("Begin"),
        flow(*tiles, cell=14, most=2, spacing=8),
        spacing=8,
    )
    choices.setMaximumWidth(900)
    page = paper(STRETCH, row(STRETCH, grows(choices, 9), STRETCH), STRETCH, name="Start")
    screen = row(grows(StartPicture(), 34), grows(page, 66), spacing=0)
    screen.setFocusProxy([*earlier, *tiles][0])
    return screen


def _latest_file_tile(file: Recent, begin: StartActions) -> QWidget:
    about = " · ".join(filter(None, (file.about, f"saved {_day_in_words(file.saved)}")))
    words = column(
        STRETCH, Label(shortened(file.title, 60), "heading"), Label(about, "muted"), STRETCH, spacing=2
    )
    line = row(Cards(file.cards), grows(words), Label("Open ›", "amber"), spacing=12)
    tile = Tile(
        f"Continue {file.title}", line, press=partial(begin.open, file.path), look="current", margin=10
    )
    tile.setToolTip(tooltip(str(file.path)))
    return tile


def _older_file_tile(file: Recent, begin: StartActions, namesake: bool) -> QWidget:
    line = row(
        grows(OneLine(file.title, "strong"), 3),
        grows(OneLine(file.path.name if namesake else file.about), 5),
        grows(OneLine(_day_in_words(file.saved), right=True), 2),
    )
    tile = Tile(f"Open {file.title}", line, press=partial(begin.open, file.path), look="quiet", margin=3)
    tile.setToolTip(tooltip(str(file.path)))
    return tile


def _day_in_words(time: float) -> str:
    day = QDateTime.fromSecsSinceEpoch(int(time)).date()
    return {0: "today", 1: "yesterday"}.get(
        day.daysTo(QDate.currentDate())
    ) or f"on {QLocale().toString(day, 'd MMMM yyyy')}"
