"""The cards of the session panel: a roll being made ready, its result, and a question from an object."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from amber_sheet.rules.play.dice import PAIRS
from amber_sheet.ui.forms.binding import Binding, RowState
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.digits import digits_meant
from amber_sheet.ui.forms.fields import LineEdit
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.groups import optional, repeated
from amber_sheet.ui.forms.labels import Caption, Label, tooltip
from amber_sheet.ui.forms.layout import card, column, em, flow, grows, row
from amber_sheet.ui.forms.palette import colour, smaller
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.rows import EntryRow
from amber_sheet.ui.forms.stepper import Stepper
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.session.roll_model import OddsRow


class OddsBar(QLabel):
    """A bar in proportion, over three equal columns of words, which fit however lopsided the odds."""

    def __init__(self, model: FormModel) -> None:
        super().__init__()
        self._bands: tuple[tuple[int, str], ...] = ()
        self.binding = Binding(self, model, "odds", OddsRow, self._show)

    def _show(self, row: RowState) -> None:
        self._bands = row.value
        self.setAccessibleName(row.text)
        self.setToolTip(tooltip(row.text))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(7 * em(self), int(2.3 * em(self)))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, third = em(self), self.width() / 3
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(0, 0, self.width(), 0.4 * line), 3, 3)
        sides = (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(smaller(self.font()))
            left = 0.0
            for n, (count, gives) in enumerate(self._bands):
                width = self.width() * count / PAIRS
                painter.setClipPath(outline)
                painter.fillRect(QRectF(left, 0, width, line), colour(("line", "muted", "amber")[n]))
                painter.setClipping(False)
                painter.setPen(colour("ink"))
                words = QRectF(n * third, 0.45 * line, third, 2 * line)
                percent = f"{count / PAIRS:.0%} · " if third > 4.4 * line else ""
                painter.drawText(words, sides[n], f"{gives}\n{percent}{count}/{PAIRS}")
                left += width


class DiceField(LineEdit):
    """Two digits and Enter for real dice; Enter alone for ours."""

    def __init__(self, model: FormModel) -> None:
        super().__init__("", 2.6)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setPlaceholderText("_ _")
        self.binding = Binding(self, model, "dice", EntryRow, lambda row: self.setAccessibleName(row.text))
        self.returnPressed.connect(self._enter)

    def _enter(self) -> None:
        typed = self.text()
        self.clear()
        self.binding.write(digits_meant(typed))


def roll_card(model: FormModel) -> QWidget:
    return card(Caption(model, "nobody", "muted"), optional(model, "roller", partial(_roller, model)))


def _roller(model: FormModel) -> QWidget:
    pickers = {"character": "Who rolls", "move": "Move", "trait": "Trait"}
    return column(
        flow(*(Picker(model, key, name) for key, name in pickers.items()), spacing=4),
        Caption(model, "why", "muted"),
        optional(model, "attempt", partial(_attempt, model)),
        spacing=3,
    )


def _attempt(model: FormModel) -> QWidget:
    modifier = row(Label("modifier", "muted"), Stepper(model, "modifier", -20, 20, with_sign=True), spacing=0)
    traits = repeated(flow(spacing=0), model, "traits", lambda key: Tick(model, key, Shape.PILL))
    return column(
        repeated(column(spacing=0), model, "helps", lambda key: Tick(model, key)),
        flow(traits, modifier, apart=True, spacing=2),
        Caption(model, "terms", "muted"),
        OddsBar(model),
        Caption(model, "mistyped", "danger"),
        flow(Button(model, "roll", "primary"), row(Label("or type both dice", "muted"), DiceField(model))),
        spacing=3,
    )


class ResultCard(QWidget):
    """The digits tick its options."""

    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__()
        self._key = key
        self.heading = Caption(model, key, "strong")
        dice = (Caption(model, f"{key}:die{n}", "die") for n in (0, 1))
        content = card(
            row(grows(self.heading), Button(model, f"{key}:strike", "link")),
            flow(*dice, Caption(model, f"{key}:terms"), Caption(model, f"{key}:total", "figure")),
            Caption(model, f"{key}:outcome", "muted"),
            Caption(model, f"{key}:taken"),
            Caption(model, f"{key}:choose", "amber"),
            repeated(column(spacing=0), model, f"{key}:options", lambda option: Tick(model, option)),
            look="live",
            spacing=2,
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(content)

    def options(self) -> list[Tick]:
        return [tick for tick in self.findChildren(Tick) if tick.isVisibleTo(self)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        digit = digits_meant(event.text())
        wanted = f"{self._key}:option{int(digit) - 1}" if digit.isdecimal() else None
        if tick := next((tick for tick in self.options() if tick.binding.key == wanted), None):
            tick.click()
        else:
            event.ignore()


def question_card(model: FormModel, key: str) -> QWidget:
    return card(
        Caption(model, key), flow(Button(model, f"{key}:no"), Button(model, f"{key}:yes")), look="live"
    )
