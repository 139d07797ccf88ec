"""The session panel: the clock, what waits, the next roll, and the tabs."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QTabWidget, QWidget

from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.groups import repeated
from amber_sheet.ui.forms.labels import Caption, announce
from amber_sheet.ui.forms.layout import column, em, flow, grows, scrolling
from amber_sheet.ui.forms.panel import Panel
from amber_sheet.ui.forms.roles import Role
from amber_sheet.ui.session.begin_and_end import BeginDialog, EndDialog
from amber_sheet.ui.session.cards import DiceField, ResultCard, question_card, roll_card
from amber_sheet.ui.session.clock_model import ClockModel
from amber_sheet.ui.session.roll_model import RollModel
from amber_sheet.ui.session.tabs import ActingTab, LogTab, OpeningTab, RespectTab
from amber_sheet.ui.session.waiting_model import WaitingModel


class Tabs(QTabWidget):
    """Asks for little room, and uses all that it is given."""

    def sizeHint(self) -> QSize:
        return QSize(8 * em(self), 6 * em(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hasHeightForWidth(self) -> bool:
        return False


class SessionPanel(Panel):
    def __init__(self, document: Document, random: Random) -> None:
        super().__init__()
        self._document = document
        self.clock, self.roll = ClockModel(document), RollModel(document, random)
        self.waiting = WaitingModel(document, self.roll)
        clock, waiting = self.clock, self.waiting
        for model in (clock, self.roll, waiting):
            model.set_awake(True)
        self.roll.start_opening()
        self._tab_makers: dict[str, Callable[[], QWidget]] = {
            "Opening": partial(OpeningTab, document, self.roll),
            "Objects": partial(ActingTab, document, self.roll),
            "Respect": partial(RespectTab, document),
            "Log": partial(LogTab, document),
        }
        self.tabs = Tabs()
        self.tabs.tabBar().setAccessibleName("Parts of the session panel")
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tabs.currentChanged.connect(self._fill_tab)
        for name in self._tab_makers:
            page = column()
            page.setContentsMargins(0, 6, 0, 0)
            self.tabs.addTab(page, name)
        steps = (Button(clock, key) for key in ("new-scene", "conflict", "respite", "downtime"))
        turn = flow(Button(clock, "begin", "primary"), Button(clock, "end"))
        content = column(
            flow(Caption(clock, "title", "heading"), Caption(clock, "scene", "muted"), turn, apart=True),
            flow(*steps, spacing=4),
            # The tabs take up the slack, so that they and the Roll button stay where they are.
            grows(self.tabs),
            repeated(column(), waiting, "results", partial(ResultCard, waiting)),
            repeated(column(), waiting, "questions", partial(question_card, waiting)),
            roll_card(self.roll),
            spacing=6,
            margin=8,
        )
        self._scroll = scrolling(content, "Session")
        self.fill(self._scroll)
        clock.wants_begin.connect(self.begin)
        clock.wants_end.connect(self.end)
        clock.window_opened.connect(self._start_opening)
        self.roll.readied.connect(self.focus_dice)
        self.roll.rolled.connect(self._rolled)
        waiting.chosen.connect(self.focus_dice)

    def _fill_tab(self, index: int) -> None:
        """Each tab is built when it is first looked at."""
        layout = self.tabs.currentWidget().layout()
        if layout is not None and not layout.count():
            layout.addWidget(list(self._tab_makers.values())[index]())

    def begin(self) -> None:
        dialog = BeginDialog(self.window(), self._document)
        dialog.accepted.connect(self._start_opening)
        dialog.open()

    def end(self) -> None:
        dialog = EndDialog(self.window(), self._document)
        dialog.accepted.connect(self.roll.start_opening)
        dialog.open()

    def _start_opening(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.roll.start_opening()
        self.focus_dice()

    def focus_dice(self) -> None:
        """Or the choices that stand in the way of the dice."""
        if not self._focus_choices(self.roll.attempt.character) and (dice := self.findChild(DiceField)):
            self._focus(dice)

    def _rolled(self, character: str) -> None:
        if card := self._card_of(character):
            announce(self, card.heading.accessibleName())
        if not self._focus_choices(character):
            self.focus_dice()

    def _card_of(self, character: str) -> ResultCard | None:
        cards = self.findChildren(ResultCard)
        return next((card for card in cards if card.heading.binding.data(Role.EditRole) == character), None)

    def _focus_choices(self, character: str) -> bool:
        card = self._card_of(character)
        ticks = [tick for tick in card.options() if tick.isEnabled()] if card else []
        if ticks:
            self._focus(ticks[0])
        return bool(ticks)

    def _focus(self, widget: QWidget) -> None:
        widget.setFocus()
        # Once the cards have their new sizes.
        QTimer.singleShot(0, widget, lambda: self._scroll.ensureWidgetVisible(widget, 0, 110))
