"""The session panel's cards: the next roll, a result, and the answer to an object's move."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from amber_sheet.rules.play.dice import THROWS, percent
from amber_sheet.ui.forms.binding.binding import Binding, RowState, shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.rows import Row
from amber_sheet.ui.forms.controls.buttons import Button, full_width
from amber_sheet.ui.forms.controls.digits import digits_from_any_keyboard
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, set_look
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.controls.tray import Tray
from amber_sheet.ui.forms.layout.boxes import card, column, em, flow, grows, row
from amber_sheet.ui.forms.layout.focus import FOR_LISTENERS
from amber_sheet.ui.forms.layout.palette import colour, smaller
from amber_sheet.ui.forms.layout.speech import announce
from amber_sheet.ui.pictures.dice import Dice
from amber_sheet.ui.pictures.views import ArtworkView, card_shape
from amber_sheet.ui.session.dice_boxes import DiceBoxes
from amber_sheet.ui.session.roll_model import OddsRow

ODDS_SHADES = (("line", "ink"), ("tint", "ink"), ("amber", "card"))


class OddsBar(QLabel):
    """Each band gets room for its label, and only the width left over is in proportion to the odds."""

    def __init__(self, model: FormModel) -> None:
        super().__init__()
        self._bands: tuple[tuple[int, str], ...] = ()
        self.setProperty(FOR_LISTENERS, True)
        self.binding = Binding(self, model, "odds", OddsRow, self._show)

    def _show(self, row: RowState) -> None:
        self._bands = row.value
        self.setAccessibleName(row.text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(7 * em(self), em(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 4, 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.setFont(smaller(self.font()))
            texts = [f"{name} {percent(count)}%" if count else "" for count, name in self._bands]
            needs = [painter.fontMetrics().horizontalAdvance(text) + 4 if text else 0 for text in texts]
            spare, left = self.width() - sum(needs), 0.0
            for (count, _), text, need, (ground, ink) in zip(
                self._bands, texts, needs, ODDS_SHADES, strict=True
            ):
                box = QRectF(left, 0, need + spare * count / THROWS, self.height())
                painter.fillRect(box, colour(ground))
                painter.setPen(colour(ink))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
                left = box.right()


def roll_card(model: FormModel) -> QWidget:
    return card(
        Caption(model, "nobody", "muted"),
        optional(model, "roller", partial(_roller, model)),
        look="live",
        margin=8,
    )


def _roller(model: FormModel) -> QWidget:
    pickers = {"character": "Who rolls", "move": "Move"}
    return column(
        flow(*(Picker(model, key, name) for key, name in pickers.items()), spacing=4),
        Caption(model, "why", "muted"),
        Button(model, "vouch", "link"),
        optional(model, "attempt", partial(_attempt, model)),
        spacing=3,
    )


def _attempt(model: FormModel) -> QWidget:
    helps = repeated(column(spacing=0), model, "helps", lambda key: Tick(model, key))
    modifier = row(Label("modifier", "muted"), Stepper(model, "modifier", -20, 20, with_sign=True))
    typed = row(Label("or type\nyour dice", "muted"), DiceBoxes(model), spacing=5)
    return column(
        shown_with(model, "helps", Tray(helps, share=0.24)),
        flow(Picker(model, "trait", "Trait"), modifier, apart=True),
        OneLineCaption(model, "terms"),
        OddsBar(model),
        row(grows(full_width(Button(model, "roll", "primary"))), typed, spacing=8),
        spacing=3,
    )


class ResultCard(QWidget):
    """A roll's result and the options left to choose. A digit key ticks the option of that number."""

    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__()
        self._key = key
        self.heading, self.total = Caption(model, key, "strong"), Caption(model, f"{key}:total", "title")
        self._left = OneLineCaption(model, f"{key}:choose", "amber")
        content = card(
            row(
                ArtworkView(model, f"{key}:card", card_shape(1.2)),
                grows(Readable("The last roll", self.heading)),
                Button(model, f"{key}:strike", "small-link"),
            ),
            flow(
                Dice(model, f"{key}:dice", 2),
                row(self.total, Caption(model, f"{key}:verdict")),
                apart=True,
            ),
            Caption(model, f"{key}:terms", "muted"),
            Caption(model, f"{key}:outcome", "muted"),
            Caption(model, f"{key}:taken"),
            Picker(model, f"{key}:hold"),
            Picker(model, f"{key}:harm", look="primary"),
            self._left,
            repeated(column(spacing=0), model, f"{key}:options", partial(self._option, model)),
            spacing=2,
        )
        Binding(content, model, f"{key}:band", Row, lambda row: set_look(content, row.look))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(content)

    def _option(self, model: FormModel, key: str) -> Tick:
        tick = Tick(model, key)
        # The last choice closes the card, and then the window says what came of it.
        tick.clicked.connect(lambda: announce(self, self._left.said * tick.isVisible()))
        return tick

    def options(self) -> list[Tick]:
        return [tick for tick in self.findChildren(Tick) if tick.isVisibleTo(self)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        digit = digits_from_any_keyboard(event.text())
        wanted = f"{self._key}:option{int(digit) - 1}" if digit.isdecimal() else None
        if tick := next((tick for tick in self.options() if tick.binding.key == wanted), None):
            tick.click()
        else:
            event.ignore()


def question_card(model: FormModel, key: str) -> QWidget:
    return card(
        Caption(model, key), flow(Button(model, f"{key}:no"), Button(model, f"{key}:yes")), look="live"
    )
