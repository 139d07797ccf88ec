"""The four tabs at the foot of the session panel."""

from collections.abc import Set
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from amber_sheet.ui.chronicle.models import Filters, LogTailModel
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import EntryField, LineField
from amber_sheet.ui.forms.groups import optional, repeated
from amber_sheet.ui.forms.labels import Caption, Label
from amber_sheet.ui.forms.layout import STRETCH, card, column, flow, grows, row, scrolling
from amber_sheet.ui.forms.panel import Panel
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.table import Table
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.session.acting_model import ActingModel
from amber_sheet.ui.session.opening_model import OpeningModel
from amber_sheet.ui.session.roll_model import RollModel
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

    def _follow(self, keys: Set[str]) -> None:
        if {"character", "move"} & keys and self.isVisible():
            # Once the cards below have their new sizes.
            QTimer.singleShot(0, self, self._show_roll_in_hand)

    def _show_roll_in_hand(self) -> None:
        self._table.setCurrentIndex(self._model.index(self._model.row_in_hand(), 0))


class ActingTab(Panel):
    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__()
        self._model = model = self.using(ActingModel(document))
        model.aimed.connect(lambda who, trait: roll.ready(who, trait=trait))
        model.rowsInserted.connect(self._reveal_soon)
        content = column(
            Caption(model, "empty", "muted"),
            optional(model, "actor", self._actor),
            grows(_log_tail(self, document)),
        )
        self._scroll = scrolling(content, "Objects")
        self.fill(self._scroll)

    def _actor(self) -> QWidget:
        model = self._model
        who = flow(
            Picker(model, "object", "Object"),
            Picker(model, "against", "Target"),
            Caption(model, "harm", "muted"),
        )
        return column(who, repeated(column(spacing=2), model, "moves", self._move))

    def _reveal_soon(self) -> None:
        # Once the form that has just opened has its size.
        QTimer.singleShot(30, self, self._reveal)

    def _reveal(self) -> None:
        for make in self.findChildren(Button):
            if make.objectName().endswith(":make") and make.isVisible():
                self._scroll.ensureWidgetVisible(make, 0, 12)

    def _move(self, key: str) -> QWidget:
        model = self._model
        counts = repeated(row(spacing=0), model, f"{key}:counts", lambda pip: Tick(model, pip, Shape.PIP))
        top = flow(
            Button(model, key), row(Caption(model, f"{key}:why", "muted"), counts, spacing=0), apart=True
        )
        return column(top, optional(model, f"{key}:plan", partial(self._plan, key)), spacing=4)

    def _plan(self, key: str) -> QWidget:
        model = self._model
        return card(
            Caption(model, f"{key}:help", "muted"),
            repeated(column(spacing=0), model, f"{key}:options", lambda option: Tick(model, option)),
            Picker(model, f"{key}:hold", "Hold to cancel"),
            LineField(model, f"{key}:detail", model.data(model.index_of(f"{key}:detail"))),
            Button(model, f"{key}:make", "primary"),
            look="live",
        )


class RespectTab(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        model = self.using(RespectModel(document))
        form = optional(
            model, "respect", lambda: respect_form(model, Picker(model, "character", "Whose Respect"))
        )
        about = "◆ Real Respect lasts until spent. ◇ Ephemeral is spent first, and fades as the session ends."
        self.fill(scrolling(column(form, Label(about, "muted"), STRETCH), "Respect"))


class LogTab(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()

        self.fill(column(EntryField(self.using(Filters(document)), "note"), grows(_log_tail(self, document))))
