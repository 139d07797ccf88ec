"""The session panel: the clock, the feed and the dice. It folds to a narrow strip."""

from collections.abc import Callable, Set
from functools import partial

from PySide6.QtCore import QRect, QRegularExpression, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QTabBar, QVBoxLayout, QWidget

from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.ui.chronicle.ledger_and_log import Filters
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.rows import FormRole, ItemRole
from amber_sheet.ui.forms.controls.buttons import Button, PushButton, full_width
from amber_sheet.ui.forms.controls.icons import paint_icon
from amber_sheet.ui.forms.controls.labels import Caption, OneLineCaption
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import beside_or_under, column, em, flow, grows, row, scrolling
from amber_sheet.ui.forms.layout.focus import focus_first_control, move_focus_out_of, reveal
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.forms.layout.speech import announce
from amber_sheet.ui.notes.entry import NoteEntry
from amber_sheet.ui.session.acting import ActingModel
from amber_sheet.ui.session.all_moves import AllMovesDialog
from amber_sheet.ui.session.begin_and_end import BeginDialog, EndDialog
from amber_sheet.ui.session.cards import ResultCard, roll_card
from amber_sheet.ui.session.clock_model import ClockModel
from amber_sheet.ui.session.dice_boxes import DiceBoxes
from amber_sheet.ui.session.roll_model import RollModel
from amber_sheet.ui.session.tabs import NowTab, OpeningTab
from amber_sheet.ui.session.waiting_model import WaitingModel
from amber_sheet.ui.session.your_move import YourMoveModel

NOW, OPENING = range(2)


class Tabs(QWidget):
    """Tabs that ask for little room, and fill what they are given.

    Qt's own tab widget has a part that screen readers call "layered pane" each time that they enter it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.bar, self._pages = QTabBar(), list[QWidget]()
        self.bar.setExpanding(False)
        self.bar.currentChanged.connect(self._show)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        self._layout.addWidget(self.bar)

    def add(self, page: QWidget, name: str) -> None:
        self._pages.append(page)
        self._layout.addWidget(page, 1)
        page.hide()
        self.bar.addTab(name)

    def page(self, index: int) -> QWidget:
        return self._pages[index]

    def _show(self, index: int) -> None:
        for page in self._pages:
            if page is not self._pages[index]:
                page.hide()
        self._pages[index].show()

    def sizeHint(self) -> QSize:
        return QSize(8 * em(self), 6 * em(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hasHeightForWidth(self) -> bool:
        return False


class FoldedStrip(PushButton):
    def __init__(self, unfold: Callable[[], object]) -> None:
        super().__init__(press=unfold, look="quiet")
        self.setAccessibleName("Session and dice")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(em(self), em(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        line = em(self)
        with QPainter(self) as painter:
            paint_icon(painter, "dice", QRect((self.width() - line) // 2, line // 2, line, line))
            painter.translate(self.width(), 2 * line)
            painter.rotate(90)
            painter.setPen(colour("amber"))
            painter.drawText(
                QRect(0, 0, self.height(), self.width()), Qt.AlignmentFlag.AlignVCenter, self.accessibleName()
            )


class SessionPanel(QFrame):
    folding_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setObjectName("session-side")
        self._document = document
        self.clock, self.roll = ClockModel(document), RollModel(document)
        self.waiting = WaitingModel(document, self.roll)
        self.your_move, self.acting = YourMoveModel(document, self.roll), ActingModel(document, self.roll)
        for model in (self.clock, self.roll, self.waiting, self.your_move):
            model.set_awake(True)
        self.roll.start_opening()
        self.tabs = Tabs()
        self._strip = FoldedStrip(self.unfold)
        self._unfolded: QWidget | None = None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addWidget(self._strip)
        self.clock.wants_begin.connect(self.begin)
        self.clock.wants_end.connect(self.end)
        self.clock.downtime_passed.connect(self._start_opening)
        self.roll.readied.connect(self.focus_dice)
        self.roll.rolled.connect(self._rolled)
        self.waiting.chosen.connect(self._rest_on_dice)
        self.waiting.chosen.connect(lambda: QTimer.singleShot(30, self, self._show_harm_to_mark))
        self.waiting.refreshed.connect(self._show_open_questions)
        self.your_move.opened.connect(self._show_now)
        self.clock.conflict_began.connect(self._show_now)
        document.navigator.wants_roll.connect(self._ready)
        document.navigator.wants_act.connect(self._show_now)
        document.navigator.wants_session.connect(self.begin)
        self.clock.refreshed.connect(self._show_tabs)
        document.replaced.connect(self._fold_unless_playing)

    def _build(self) -> QWidget:
        document, clock = self._document, self.clock
        self._tab_makers: dict[str, Callable[[], QWidget]] = {
            "Now": partial(NowTab, document, self.waiting, self.your_move, self.acting),
            "Opening": partial(OpeningTab, document, self.roll),
        }
        self.tabs.bar.setAccessibleName("Parts of the session panel")
        self.tabs.bar.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tabs.bar.currentChanged.connect(self._fill_tab)
        for name in self._tab_makers:
            page = column()
            page.setContentsMargins(0, 6, 0, 0)
            self.tabs.add(page, name)
        self.tabs.bar.setTabToolTip(
            OPENING, "The rolls that open a session, to rule realms and master objects"
        )
        self._show_tabs()
        fold = PushButton("»", self.fold, "quiet")
        fold.setAccessibleName("Fold the session panel")
        fold.setToolTip("Fold the session panel")
        above = column(
            row(
                grows(
                    beside_or_under(
                        Caption(clock, "title", "heading"), OneLineCaption(clock, "scene"), 8, (0, 1)
                    )
                ),
                Button(clock, "end"),
                fold,
            ),
            full_width(Button(clock, "begin", "primary")),
            flow(
                Button(clock, "conflict", "tight"),
                Button(clock, "respite", "tight"),
                Button(self.your_move, "your-move", "tight"),
                Picker(clock, "more", look="tight"),
                spacing=3,
            ),
            grows(self.tabs),
        )
        # It is last, so that it never moves from under the pointer.
        (notes := Filters(document)).set_awake(True)
        note = NoteEntry(document, notes, "note")
        return column(grows(scrolling(above, "Session")), roll_card(self.roll), note, margin=8, spacing=4)

    def _fill_tab(self, index: int) -> None:
        layout = self.tabs.page(self.tabs.bar.currentIndex()).layout()
        if layout is not None and not layout.count():
            layout.addWidget(list(self._tab_makers.values())[index]())

    @property
    def folded(self) -> bool:
        return not self._strip.isHidden()

    def unfold(self) -> None:
        if self._unfolded is None:
            self._layout.addWidget(unfolded := self._build())
            self._unfolded = unfolded
        self._show_unfolded(True)

    def fold(self) -> None:
        self._show_unfolded(False)

    def _show_unfolded(self, unfolded: bool) -> None:
        if self._unfolded and unfolded == self.folded:
            had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
            self._strip.setVisible(not unfolded)
            self._unfolded.setVisible(unfolded)
            if had_focus:
                focus_first_control(self._unfolded if unfolded else self._strip)
            self.folding_changed.emit()

    def _fold_unless_playing(self) -> None:
        now = self._document.campaign.clock
        if now.running or now.conflict:
            self.unfold()
        else:
            self.fold()

    def _ready(self, attempt: Attempt) -> None:
        self.roll.prepare(attempt)

    def _show_now(self) -> None:
        self.unfold()
        self.tabs.bar.setCurrentIndex(NOW)

    def _show_tabs(self) -> None:
        has_opening = self.clock.data(self.clock.index_of("opening"), FormRole.SHOWN)
        if not has_opening:
            self.tabs.bar.setCurrentIndex(NOW)
            move_focus_out_of(self.tabs.bar)
        self.tabs.bar.setVisible(has_opening)

    def _show_open_questions(self, keys: Set[str]) -> None:
        if "questions" in keys and self.waiting.data(self.waiting.index_of("questions"), FormRole.SHOWN):
            self.tabs.bar.setCurrentIndex(NOW)

    def show_all_moves(self) -> None:
        self._show_now()
        AllMovesDialog(self.window(), self._document, self.your_move.make).open()

    def begin(self) -> None:
        dialog = BeginDialog(self.window(), self._document)
        dialog.accepted.connect(self._start_opening)
        dialog.open()

    def end(self) -> None:
        dialog = EndDialog(self.window(), self._document)
        dialog.accepted.connect(self.roll.start_opening)
        dialog.open()

    def _start_opening(self) -> None:
        self.unfold()
        self.tabs.bar.setCurrentIndex(NOW if self.tabs.bar.isHidden() else OPENING)
        self.roll.start_opening()
        self.focus_dice()

    def focus_dice(self) -> None:
        """Unfold, and focus the first die, or the options that the character has still to choose from."""
        self.roll.offer_dice()
        if self.folded:
            # As the panel opens, Orca names its tab in place of the control that has the focus.
            announce(self, "The dice. Enter rolls them, or type your own two")
        self.unfold()
        if not self._focus_choices(self.roll.attempt.character) and (dice := self.findChild(DiceBoxes)):
            dice.first.setFocus()

    def _rest_on_dice(self) -> None:
        """Put the focus where the next dice can be typed, though a stray Enter will not roll them."""
        self.focus_dice()
        self.roll.offer_dice(is_offered=False)

    def _rolled(self, character: str) -> None:
        self.tabs.bar.setCurrentIndex(NOW)
        if not self._focus_choices(character):
            self._rest_on_dice()
            if card := self._card_of(character):
                # With large text, the panel has room for only a part of the card.
                QTimer.singleShot(30, card, partial(reveal, card.total))

    def _show_harm_to_mark(self) -> None:
        for offers in self.findChildren(QWidget, QRegularExpression(":harms$")):
            if offers.isVisible():
                reveal(offers)

    def _card_of(self, character: str) -> ResultCard | None:
        cards = self.findChildren(ResultCard)
        return next(
            (card for card in cards if card.heading.binding.data(ItemRole.EditRole) == character), None
        )

    def _focus_choices(self, character: str) -> bool:
        """Focus the first enabled option on the character's result card. False if there is none."""
        card = self._card_of(character)
        ticks = [tick for tick in card.options() if tick.isEnabled()] if card else []
        if ticks:
            self.tabs.bar.setCurrentIndex(NOW)
            ticks[0].setFocus()
            # Once the card has its size.
            QTimer.singleShot(20, ticks[-1], partial(reveal, ticks[-1]))
        return bool(ticks)
