"""The tabs of the session panel: Now, and Opening."""

from collections.abc import Set
from functools import partial

from PySide6.QtCore import Qt, QTimer

from amber_sheet.rules.permissions import is_the_mcs
from amber_sheet.ui.chronicle.ledger_and_log import LogTailModel
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import ValueRow
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.layout.boxes import column, grows, scrolling
from amber_sheet.ui.session.acting import ActingModel, acting_cards
from amber_sheet.ui.session.cards import ResultCard, moves_offer_card, question_card
from amber_sheet.ui.session.opening_model import OpeningModel
from amber_sheet.ui.session.roll_model import RollModel
from amber_sheet.ui.session.waiting_model import WaitingModel
from amber_sheet.ui.session.your_move import YourMoveModel, your_move_card


class NowTab(Panel):
    def __init__(
        self, document: Document, waiting: WaitingModel, your_move: YourMoveModel, acting: ActingModel
    ) -> None:
        super().__init__()
        feed = self.using(LogTailModel(document))
        Binding(self, waiting, "on-cards", ValueRow, lambda row: feed.leave_out(row.value))
        self._ideas = your_move_card(your_move)
        content = column(
            optional(waiting, "offer", partial(moves_offer_card, waiting)),
            acting_cards(self.using(acting)),
            repeated(column(), waiting, "results", partial(ResultCard, waiting)),
            self._ideas,
            repeated(column(), waiting, "questions", partial(question_card, waiting)),
            grows(Table(feed, "The latest lines of the log", "")),
            spacing=4,
        )
        self.fill(area := scrolling(content, "Now"))
        self._bar, self._leads_with_ideas = area.verticalScrollBar(), False
        self._bar.rangeChanged.connect(self._follow_ideas, Qt.ConnectionType.QueuedConnection)
        Binding(self, your_move, "asked-for", ValueRow, self._lead_with_ideas)

    def _lead_with_ideas(self, row: RowState) -> None:
        # In a low window the foes give way, so that the ideas and the log are both in view.
        self._leads_with_ideas = row.value
        self._bar.setValue(self._ideas.y() if row.value else 0)

    def _follow_ideas(self) -> None:
        if self._leads_with_ideas:
            self._bar.setValue(self._ideas.y())


class OpeningTab(Panel):
    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__()
        empty = "Once a session has begun, the rolls to rule realms and to master objects are listed here."
        self._model = self.using(OpeningModel(document, roll))
        self._table = Table(self._model, "Opening rolls", empty)
        self._npcs = npcs = PushButton("List the MC's rolls too", self._list_npcs, "small-link")
        npcs.setVisible(is_the_mcs(document.campaign))
        self.fill(column(grows(self._table), npcs))
        roll.refreshed.connect(self._follow)
        QTimer.singleShot(0, self, self._select_prepared_roll)

    def _list_npcs(self) -> None:
        self._table.setFocus()
        self._npcs.hide()
        self._model.list_npcs()

    def _follow(self, keys: Set[str]) -> None:
        if {"character", "move"} & keys and self.isVisible():
            # Once the cards below have their new sizes.
            QTimer.singleShot(0, self, self._select_prepared_roll)

    def _select_prepared_roll(self) -> None:
        self._table.setCurrentIndex(self._model.index(self._model.prepared_roll_row(), 0))
