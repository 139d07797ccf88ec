"""The middle of the window. Each page, and each kind of sheet, is built when it is first wanted."""

from collections.abc import Callable
from typing import assert_never, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from amber_sheet.rules.model.records import AnyRecord, Character, Location, Object, Place, Shadow
from amber_sheet.ui.chronicle.pages import LedgerPage, LogPage
from amber_sheet.ui.document.document import Document, Page, View
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.house_rules.page import HousePage
from amber_sheet.ui.sheets.character import CharacterSheet
from amber_sheet.ui.sheets.place import PlaceSheet
from amber_sheet.ui.sheets.sheet import Sheet
from amber_sheet.ui.sheets.thing import LocationSheet, ObjectSheet, ShadowSheet
from amber_sheet.ui.table.overview import Overview


def _sheet_for(record: AnyRecord) -> type[Sheet]:
    match record:
        case Character():
            return CharacterSheet
        case Object():
            return ObjectSheet
        case Location():
            return LocationSheet
        case Shadow():
            return ShadowSheet
        case Place():
            return PlaceSheet
        case _:
            assert_never(record)


class Pages(QWidget):
    shown = Signal(object)

    def __init__(self, document: Document, prompts: Prompts, start_screen: Callable[[], QWidget]) -> None:
        super().__init__()
        self._document, self._prompts = document, prompts
        self._start_screen = start_screen
        self._built: dict[Page | str, QWidget] = {}
        self._visited: list[View] = []
        self.view: View = Page.START
        self.page: QWidget | None = None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        document.wants_view.connect(self.show_view)
        document.wants_ledger.connect(self._show_ledger)
        document.changed.connect(self._leave_if_gone)
        document.replaced.connect(self.show_home)

    def show_home(self) -> None:
        copy = self._document.campaign.copy
        self._visited = []
        self.show_view(copy.character if copy and self._exists(copy.character) else Page.OVERVIEW)

    def show_view(self, view: View) -> None:
        if not self._exists(view):
            return
        records = self._document.campaign.records
        key = view if isinstance(view, Page) else records[view].kind
        if key not in self._built:
            page = (
                self._new_page(view)
                if isinstance(view, Page)
                else _sheet_for(records[view])(self._document, self._prompts, view)
            )
            self._built[key] = page
            page.hide()
            self._layout.addWidget(page)
        page = self._built[key]
        if isinstance(view, str):
            cast(Sheet, page).show_record(view)
        if page is not self.page:
            if self.page:
                # Hiding a page that has the focus would pass it on to whatever comes next.
                if (focused := self.window().focusWidget()) and self.page.isAncestorOf(focused):
                    focused.clearFocus()
                self.page.hide()
            page.show()
        self.page, self.view = page, view
        self._visited = [*(other for other in self._visited[-50:] if other != view), view]
        self.shown.emit(view)

    def _new_page(self, page: Page) -> QWidget:
        match page:
            case Page.START:
                return self._start_screen()
            case Page.OVERVIEW:
                return Overview(self._document)
            case Page.LEDGER:
                return LedgerPage(self._document, self._prompts)
            case Page.LOG:
                return LogPage(self._document)
            case Page.HOUSE_RULES:
                return HousePage(self._document)
            case _:
                assert_never(page)

    def _exists(self, view: View) -> bool:
        return isinstance(view, Page) or not getattr(self._document.campaign.records.get(view), "stub", True)

    def _leave_if_gone(self) -> None:
        if not self._exists(self.view):
            earlier = (
                view for view in reversed(self._visited) if view is not Page.START and self._exists(view)
            )
            self.show_view(next(earlier, Page.OVERVIEW))

    @property
    def sheet(self) -> Sheet | None:
        return cast(Sheet, self.page) if isinstance(self.view, str) else None

    def show_filtered(self, page: Page, **filters: object) -> None:
        """The ledger or the log, narrowed."""
        self.show_view(page)
        cast(LedgerPage | LogPage, self.page).filters.clear(**filters)

    def _show_ledger(self, character: str) -> None:
        self.show_filtered(Page.LEDGER, character=character)
