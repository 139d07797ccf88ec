"""The session panel's cards: the next roll, a result, and the answer to an object's move."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from amber_sheet.ui.forms.binding.binding import Binding, shown_with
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
from amber_sheet.ui.forms.layout.boxes import card, column, flow, grows, row
from amber_sheet.ui.forms.layout.speech import announce
from amber_sheet.ui.pictures.dice import Dice
from amber_sheet.ui.pictures.views import ArtworkView, card_shape
from amber_sheet.ui.session.dice_boxes import DiceBoxes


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
        flow(*(Picker(model, key, name, "tight") for key, name in pickers.items()), spacing=4),
        Caption(model, "why", "muted"),
        Button(model, "vouch", "link"),
        optional(model, "attempt", partial(_attempt, model)),
        spacing=3,
    )


def _attempt(model: FormModel) -> QWidget:
    helps = repeated(column(spacing=0), model, "helps", lambda key: Tick(model, key))
    modifier = row(Label("modifier", "muted"), Stepper(model, "modifier", -20, 20, with_sign=True))
    typed = row(Label("or type", "muted"), DiceBoxes(model), spacing=5)
    return column(
        shown_with(
            model, "forced", flow(Caption(model, "forced", "muted"), Button(model, "concede", "small-link"))
        ),
        shown_with(model, "helps", Tray(helps, share=0.4)),
        flow(Picker(model, "trait", "Trait", "tight"), modifier, apart=True),
        OneLineCaption(model, "terms"),
        Readable("Odds", OneLineCaption(model, "odds")),
        row(grows(full_width(Button(model, "roll", "primary"))), typed, spacing=8),
        spacing=2,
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
            repeated(flow(spacing=3), model, f"{key}:harms", partial(_harm_offer, model)),
            shown_with(
                model, f"{key}:choose", row(grows(self._left), Button(model, f"{key}:first", "small-link"))
            ),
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


def _harm_offer(model: FormModel, key: str) -> QWidget:
    return (Picker if key.endswith(":whom") else Button)(model, key, look="hurt")


def moves_offer_card(model: FormModel) -> QWidget:
    about = Label(
        "There are five more basic moves, for fighting, outrunning, swaying and using a power. "
        "They are ours, and not the author's.",
        "muted",
    )
    return card(
        about, flow(Button(model, "take-moves", "primary"), Button(model, "decline-moves")), look="live"
    )
