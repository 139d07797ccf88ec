"""The middle of the window: the page or sheet in view, each built on first use."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsView, QLineEdit, QVBoxLayout, QWidget

from amber_sheet.rules.building.editing import lead_member
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Move
from amber_sheet.rules.model.records import (
    Character,
    NotePage,
    Record,
    Tie,
)
from amber_sheet.rules.permissions import own_character
from amber_sheet.rules.sheets.creation import opens_in_edit
from amber_sheet.rules.sheets.holdings import is_one_thing, is_readable_stub, realm_of
from amber_sheet.ui.document.document import Document, UndoStep
from amber_sheet.ui.document.navigator import PAGE_PAIRS, Page, View
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.form_model import Keystroke
from amber_sheet.ui.forms.binding.typing_steps import TakesCaret
from amber_sheet.ui.forms.layout.focus import focus_first_control, in_reading_order
from amber_sheet.ui.forms.layout.speech import announce, is_listening
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.sheets.common.reading import ReadingSheet
from amber_sheet.ui.shell.navigation import Modes, TopBar, VisitHistory
from amber_sheet.ui.shell.page_makers import new_page, sheet_for

if TYPE_CHECKING:
    from amber_sheet.ui.chronicle.chronicle import ChroniclePage
    from amber_sheet.ui.chronicle.ledger_and_log import LedgerPage, LogPage
    from amber_sheet.ui.house_rules.page import RulesPage
    from amber_sheet.ui.sheets.common.sheet import Sheet


class Pages(QFrame):
    shown = Signal(object)

    def __init__(self, document: Document, prompts: Prompts, start_screen: Callable[[], QWidget]) -> None:
        super().__init__()
        self.setObjectName("paper")
        self._document, self._prompts, self._start_screen = document, prompts, start_screen
        self._built: dict[Page | type[QWidget], QWidget] = {}
        # For each sheet that has been shown, whether in Edit.
        self._editing: dict[str, bool] = {}
        self.trail = VisitHistory(self._exists)
        self.bar = TopBar(document, self.go, self.switch_mode)
        self.view: View = Page.START
        self.page: QWidget | None = None
        # The page again, if it is a sheet that can be edited.
        self.sheet: Sheet | None = None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        self._layout.addWidget(self.bar)
        document.navigator.wants_view.connect(self.show_view)
        document.navigator.wants_caret.connect(self.put_caret)
        document.navigator.wants_edit.connect(self.edit)
        document.navigator.wants_play.connect(self.play)
        document.undone_or_redone.connect(self._show_step)
        document.navigator.wants_ledger.connect(self._show_ledger)
        document.changed.connect(self._leave_if_gone)
        document.changed.connect(self._play_as_session_begins)
        document.replaced.connect(self.show_home)

    def show_home(self) -> None:
        c = self._document.campaign
        self.trail.clear()
        self._editing = {}
        home = own if (own := own_character(c)) and self._exists(own) else Page.TABLE
        self.show_view(home)
        if isinstance(home, str) and not c.records[home].name:
            self.put_caret(home, "name")
            announce(self, "Type your character's name")
        elif home is Page.TABLE and not c.records and self._document.path is None:
            self.put_caret(home, "name")

    def go(self, step: int) -> None:
        if (view := self.trail.go(step)) is not None:
            self.show_view(view)

    def switch_mode(self, second: bool) -> None:
        """Show the sheet in Play or Edit, or else the first or second page of the pair that is in view."""
        if self.sheet:
            self._set_editing(self.sheet.id, second)
            self.show_view(self.view)
        elif pair := self._pair():
            self.show_view(list(pair)[second])

    def _set_editing(self, id: str, editing: bool) -> None:
        realm = realm_of(self._document.campaign, id)
        self._editing[realm.id if realm else id] = editing

    @property
    def is_editing(self) -> bool:
        return self.sheet is not None and self.bar.modes[1].isChecked()

    def toggle_mode(self) -> None:
        self.switch_mode(not self.bar.modes[1].isChecked())
        if self.sheet:
            announce(self, "Edit" if self.is_editing else "Play")

    def edit(self, id: str) -> None:
        self._set_editing(id, True)
        self.show_view(id)

    def play(self) -> None:
        """Show every sheet in Play from now on, until Edit is asked for."""
        self._editing = dict.fromkeys(self._document.campaign.records.ids(), False)
        self.show_view(self.view)

    def _play_as_session_begins(self, changes: Changes) -> None:
        before, after = changes.before, changes.after
        if before.id == after.id and after.clock.running and not before.clock.running:
            self.play()

    def put_caret(self, view: View, key: str) -> None:
        """Show `view` in Edit, and focus its control named `key`.

        An NPC is named and described in Play, since its short sheet is all that it needs.
        """
        if isinstance(view, str):
            who = self._document.campaign.records.find(Character, view)
            self._set_editing(view, not (who and who.npc and key in ("name", "mc_notes")))
        self.show_view(view)
        self.focus(key)

    def focus(self, key: str) -> None:
        if self.sheet:
            self.sheet.reveal(key)
        found = self.page.findChildren(QWidget, key) if self.page else []
        if control := next((widget for widget in found if widget.isVisibleTo(self)), None):
            focus_first_control(control)

    def enter(self, view: View) -> None:
        """Show a view that was asked for by keys, say its name, and move the focus into it."""
        self.show_view(view)
        self._focus_page()

    def _focus_page(self) -> None:
        stops = [one for one in in_reading_order(self.page) if one.isEnabled()] if self.page else []
        # The arrow keys then walk a map or a tree at once. A stray key must not change any text.
        stops.sort(
            key=lambda one: (not isinstance(one, QGraphicsView), isinstance(one, NoteField | QLineEdit))
        )
        for first in stops[:1]:
            first.setFocus(Qt.FocusReason.OtherFocusReason)
        view = self.view
        name = view.value if isinstance(view, Page) else self._document.campaign.name_of(view)
        if not (stops and name in stops[0].accessibleName()):
            announce(self, name)

    def show_match(self, words: Sequence[str]) -> None:
        fields = [one for one in self.findChildren(NoteField) if one.isVisibleTo(self)]
        any(field.select_words(sought) for sought in (" ".join(words), *words) for field in fields)

    def _show_step(self, step: UndoStep, undone: bool) -> None:
        if step.view is not None:
            self.show_view(step.view)
        if typed := step.keystroke:
            self._follow_typing(step.view, typed, typed.caret_before if undone else typed.caret_after)

    def _follow_typing(self, view: View | None, keystroke: Keystroke, at: int) -> None:
        dialog = QApplication.activeModalWidget()
        here = self.page if keystroke.window is self.window() and view in (None, self.view) else None
        if here and self.sheet:
            self.sheet.reveal(keystroke.key)
        around = dialog if dialog is keystroke.window else here
        for field in around.findChildren(QWidget, keystroke.key) if around else ():
            if isinstance(field, TakesCaret) and field.isVisible():
                field.place_caret(at)

    def show_view(self, view: View) -> None:
        if not self._exists(view):
            return
        c = self._document.campaign
        record = c.records[view] if isinstance(view, str) else None
        if isinstance(record, Tie):
            # It shows on the sheets at its ends.
            ends = [id for id in record.links() if self._exists(id)]
            self.show_view(self.view if self.view in ends else next(iter(ends), Page.TABLE))
            return
        realm = realm_of(c, record.id) if record and not record.stub else None
        whole = realm or record
        editing = whole is not None and self._editing.setdefault(whole.id, opens_in_edit(c, whole))
        # A member is built on its realm's sheet, and one that bears the realm's name is read there too.
        if realm and (is_one_thing(c, realm) or (not editing and record is lead_member(c, realm))):
            view, record = realm.id, realm
        shown = realm if realm and editing else record
        page = self._page_for(shown, editing) if shown else self._fixed_page(cast(Page, view))
        if page is self._built.get(Page.CHRONICLE):
            cast("ChroniclePage", page).model.show(record.id if record else None)
        focused = self.window().focusWidget()
        had_focus = self.page and focused and self.page.isAncestorOf(focused)
        is_another = view != self.view or page is not self.page
        if page is not self.page:
            if self.page:
                # Hiding a page that has the focus would pass it on to whatever comes next.
                if had_focus and focused:
                    focused.clearFocus()
                self.page.hide()
            page.show()
        for field in page.findChildren(NoteField) if view != self.view else ():
            field.verticalScrollBar().setValue(0)
        self.page, self.view = page, view
        self.sheet = (
            cast("Sheet", page) if record and not (record.stub or isinstance(record, NotePage)) else None
        )
        if self.sheet and record:
            self.sheet.choose(record.id)
        self.trail.visit(view)
        self.bar.setVisible(view is not Page.START)
        self.bar.show_view(view, self.trail, self._modes(editing))
        self.shown.emit(view)
        if is_another and had_focus and is_listening():
            self._focus_page()

    def _pair(self) -> Mapping[Page, str] | None:
        return next((pair for pair in PAGE_PAIRS if self.page in map(self._built.get, pair)), None)

    def _modes(self, editing: bool) -> Modes | None:
        if self.sheet:
            return Modes(("Play", "Edit"), editing)
        pair = self._pair()
        return Modes(list(pair.values()), self.view is list(pair)[1]) if pair else None

    def _page_for(self, record: Record, editing: bool) -> QWidget:
        if isinstance(record, NotePage):
            return self._fixed_page(Page.CHRONICLE)
        if record.stub:
            if ReadingSheet not in self._built:
                self._add(ReadingSheet, ReadingSheet(self._document))
            cast(ReadingSheet, self._built[ReadingSheet]).show_record(record.id)
            return self._built[ReadingSheet]
        kind = sheet_for(record, editing)
        if kind not in self._built:
            self._add(kind, kind(self._document, self._prompts, record.id))
        sheet = cast("Sheet", self._built[kind])
        sheet.show_record(record.id)
        return sheet

    def _fixed_page(self, page: Page) -> QWidget:
        if page not in self._built:
            self._add(page, new_page(page, self._document, self._prompts, self._start_screen, self._show_log))
        return self._built[page]

    def _add(self, key: Page | type[QWidget], page: QWidget) -> None:
        self._built[key] = page
        page.hide()
        self._layout.addWidget(page, 1)

    def _exists(self, view: View) -> bool:
        return isinstance(view, Page) or (
            (record := self._document.campaign.records.get(view)) is not None
            and (not record.stub or is_readable_stub(record))
        )

    def _leave_if_gone(self, changes: Changes) -> None:
        if not self._exists(self.view):
            realm = self.sheet.id if self.sheet and self._exists(self.sheet.id) else None
            self.show_view(realm or self.trail.go(-1) or Page.TABLE)
        elif (
            isinstance(self.view, str)
            and self.page is not self._built.get(Page.CHRONICLE)
            and self._document.campaign.records[self.view].stub == bool(self.sheet)
        ):
            # It has been lent, or has come back.
            self.show_view(self.view)
        elif self.sheet and isinstance(self.view, str) and changes.grouping:
            # It may have joined a realm, or left one.
            self.show_view(self.view)

    def show_filtered(self, page: Page, **filters: object) -> None:
        self.show_view(page)
        cast("LedgerPage | LogPage", self.page).filters.clear(**filters)

    def enter_move(self, move: Move) -> None:
        self.enter(Page.HOUSE_RULES)
        cast("RulesPage", self.page).show_move(move.id)
        announce(self, f"{Page.HOUSE_RULES.value}, at {move.title}")

    def _show_log(self, session: int | None) -> None:
        self.show_filtered(Page.LOG, session=session)

    def _show_ledger(self, character: str) -> None:
        self.show_filtered(Page.LEDGER, character=character)
