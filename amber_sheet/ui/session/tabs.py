"""The tabs of the session panel: Now, Opening and Objects."""

from collections.abc import Set
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from amber_sheet.ui.chronicle.ledger_and_log import Filters, LogTailModel
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import Binding, shown_with
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import ValueRow
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, Label
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row, scrolling
from amber_sheet.ui.notes.entry import NoteEntry
from amber_sheet.ui.session.acting_model import ActingModel
from amber_sheet.ui.session.cards import ResultCard, question_card
from amber_sheet.ui.session.opening_model import OpeningModel
from amber_sheet.ui.session.roll_model import RollModel
from amber_sheet.ui.session.waiting_model import WaitingModel
from amber_sheet.ui.session.your_move import YourMoveModel, your_move_card


class NowTab(Panel):
    def __init__(self, document: Document, waiting: WaitingModel, your_move: YourMoveModel) -> None:
        super().__init__()
        feed = self.using(LogTailModel(document))
        Binding(self, waiting, "on-cards", ValueRow, lambda row: feed.leave_out(row.value))
        content = column(
            repeated(column(), waiting, "results", partial(ResultCard, waiting)),
            your_move_card(your_move),
            repeated(column(), waiting, "questions", partial(question_card, waiting)),
            grows(shown_with(your_move, "feed", column(Table(feed, "The latest lines of the log", ""))), 99),
            STRETCH,
        )
        self.fill(
            column(
                grows(scrolling(content, "Now")),
                shown_with(
                    your_move, "feed", row(NoteEntry(document, self.using(Filters(document)), "note"))
                ),
            )
        )


class OpeningTab(Panel):
    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__()
        empty = "Once a session has begun, the rolls to rule realms and to master objects are listed here."
        self._model = self.using(OpeningModel(document, roll))
        self._table = Table(self._model, "Opening rolls", empty)
        self.fill(self._table)
        roll.refreshed.connect(self._follow)
        QTimer.singleShot(0, self, self._select_prepared_roll)

    def _follow(self, keys: Set[str]) -> None:
        if {"character", "move"} & keys and self.isVisible():
            # Once the cards below have their new sizes.
            QTimer.singleShot(0, self, self._select_prepared_roll)

    def _select_prepared_roll(self) -> None:
        self._table.setCurrentIndex(self._model.index(self._model.prepared_roll_row(), 0))


class ActingTab(Panel):
    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__()
        self.model = model = self.using(ActingModel(document))
        model.aimed.connect(lambda who, trait: roll.prepare_roll(who, trait=trait))
        model.rowsInserted.connect(self._scroll_to_make_button_soon)
        content = column(
            Caption(model, "empty", "muted"),
            optional(model, "actor", self._actor),
            STRETCH,
        )
        self._scroll = scrolling(content, "Objects")
        self.fill(self._scroll)

    def _actor(self) -> QWidget:
        model = self.model
        who = flow(
            Picker(model, "object", "Object"),
            Picker(model, "against", "Target"),
            Caption(model, "harm", "muted"),
        )
        advice = Label("Its moves act against a player's character.", "muted")
        return card(who, advice, repeated(column(spacing=4), model, "moves", self._move))

    def _scroll_to_make_button_soon(self) -> None:
        # Once the form that has just opened has its size.
        QTimer.singleShot(30, self, self._scroll_to_make_button)

    def _scroll_to_make_button(self) -> None:
        for make in self.findChildren(Button):
            if make.objectName().endswith(":make") and make.isVisible():
                self._scroll.ensureWidgetVisible(make, 0, 12)

    def _move(self, key: str) -> QWidget:
        model = self.model
        counts = repeated(row(spacing=0), model, f"{key}:counts", lambda pip: Tick(model, pip, Shape.PIP))
        top = flow(
            Button(model, key), row(Caption(model, f"{key}:why", "muted"), counts, spacing=0), apart=True
        )
        return column(top, optional(model, f"{key}:plan", partial(self._plan, key)), spacing=4)

    def _plan(self, key: str) -> QWidget:
        model = self.model
        return card(
            Caption(model, f"{key}:help", "muted"),
            repeated(column(spacing=0), model, f"{key}:options", lambda option: Tick(model, option)),
            Picker(model, f"{key}:hold", "Hold to cancel"),
            LineField(model, f"{key}:detail", model.data(model.index_of(f"{key}:detail")), width=3),
            Button(model, f"{key}:make", "primary"),
            look="live",
        )
