"""The four tabs at the foot of the session panel."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.catalog import acting_moves
from amber_sheet.ui.chronicle.models import Filters, LogTailModel
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding import repeated, shown_with
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import EntryField, LineField
from amber_sheet.ui.forms.labels import Caption, Label
from amber_sheet.ui.forms.layout import STRETCH, card, column, flow, grows, row, scrolling
from amber_sheet.ui.forms.panel import Panel
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.table import Table
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.session.acting_model import ActingModel
from amber_sheet.ui.session.roll_model import OpeningModel, RollModel
from amber_sheet.ui.sheets.respect import respect_form
from amber_sheet.ui.sheets.respect_model import RespectModel


def _log_tail(panel: Panel, document: Document) -> Table:
    model = panel.using(LogTailModel(document))
    return Table(model, "The latest lines of the log", "Rolls and moves will be listed here.")


class OpeningTab(Panel):
    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__()
        empty = "Give a character a place or an object, and its roll will be here."
        self._model = self.using(OpeningModel(document, roll))
        self._table = Table(self._model, "Opening rolls", empty)
        self.fill(self._table)
        roll.refreshed.connect(self._follow)

    def _follow(self, keys: list[str]) -> None:
        if {"character", "move"} & set(keys) and self.isVisible():
            # Once the cards below have their new sizes.
            QTimer.singleShot(0, self, self._show_roll_in_hand)

    def _show_roll_in_hand(self) -> None:
        self._table.setCurrentIndex(self._model.index(self._model.row_in_hand(), 0))


class ActingTab(Panel):
    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__()
        self._model = model = self.using(ActingModel(document))
        model.aimed.connect(lambda who, trait: roll.ready(who, trait=trait))
        model.regrouped.connect(self._reveal_soon)
        who = flow(
            Picker(model, "object", "Object"),
            Picker(model, "against", "Target"),
            Caption(model, "harm", "muted"),
        )
        moves = repeated(column(spacing=2), model, "moves", self._move)
        self._scroll = scrolling(
            column(who, Caption(model, "empty", "muted"), moves, grows(_log_tail(self, document))), "Objects"
        )
        self.fill(self._scroll)

    def _reveal_soon(self) -> None:
        # Once the form that has just opened has its size.
        QTimer.singleShot(30, self, self._reveal)

    def _reveal(self) -> None:
        for make in self.findChildren(Button):
            if make.objectName().endswith(":make") and make.isVisible():
                self._scroll.ensureWidgetVisible(make, 0, 12)

    def _move(self, key: str) -> QWidget:
        model, move = self._model, acting_moves()[key.removeprefix("move:")]
        count = row(
            Caption(model, f"{key}:why", "muted"),
            *(Tick(model, f"{key}:{n}", Shape.PIP) for n in range(move.limit)),
            spacing=0,
        )
        draft = card(
            Caption(model, f"{key}:help", "muted"),
            repeated(column(spacing=0), model, f"{key}:options", lambda option: Tick(model, option)),
            Picker(model, f"{key}:hold", "Hold to cancel"),
            LineField(model, f"{key}:detail", move.asks),
            Button(model, f"{key}:make", "primary"),
            look="live",
        )
        return column(
            flow(Button(model, key), count, apart=True), shown_with(model, f"{key}:help", draft), spacing=4
        )


class RespectTab(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        model = self.using(RespectModel(document))
        form = shown_with(
            model, "character", respect_form(model, Picker(model, "character", "Whose Respect"))
        )
        about = "◆ Real Respect lasts until spent. ◇ Ephemeral is spent first, and fades as the session ends."
        self.fill(scrolling(column(form, Label(about, "muted"), STRETCH), "Respect"))


class LogTab(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()

        self.fill(column(EntryField(self.using(Filters(document)), "note"), grows(_log_tail(self, document))))
