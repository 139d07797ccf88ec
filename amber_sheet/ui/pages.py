"""The middle of the window. Each page, and each kind of sheet, is built when it is first wanted."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from amber_sheet.ui.document import Document, Page, View
from amber_sheet.ui.overview.history import LedgerPage, LogPage
from amber_sheet.ui.overview.house import HousePage
from amber_sheet.ui.overview.page import Overview
from amber_sheet.ui.prompts import Prompts
from amber_sheet.ui.sheets.base import Sheet
from amber_sheet.ui.sheets.character import CharacterSheet
from amber_sheet.ui.sheets.place import PlaceSheet
from amber_sheet.ui.sheets.thing import LocationSheet, ObjectSheet, ShadowSheet

SHEETS: dict[str, type[Sheet]] = {
    "character": CharacterSheet,
    "object": ObjectSheet,
    "location": LocationSheet,
    "shadow": ShadowSheet,
    "place": PlaceSheet,
}


class Pages(QWidget):
    shown = Signal(object)

    def __init__(self, document: Document, prompts: Prompts, welcome: Callable[[], QWidget]) -> None:
        super().__init__()
        self._document, self._prompts = document, prompts
        self._makers: dict[Page, Callable[[], QWidget]] = {
            Page.WELCOME: welcome,
            Page.OVERVIEW: lambda: Overview(document),
            Page.LEDGER: lambda: LedgerPage(document, prompts),
            Page.LOG: lambda: LogPage(document),
            Page.HOUSE_RULES: lambda: HousePage(document),
        }
        self._built: dict[Page | str, QWidget] = {}
        self._visited: list[View] = []
        self.view: View = Page.WELCOME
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
        key = view if isinstance(view, Page) else self._document.campaign.records[view].kind
        if key not in self._built:
            page = (
                self._makers[key]()
                if isinstance(key, Page)
                else SHEETS[key](self._document, self._prompts, str(view))
            )
            self._built[key] = page
            page.hide()
            self._layout.addWidget(page)
        page = self._built[key]
        if isinstance(page, Sheet):
            page.show_record(str(view))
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

    def _exists(self, view: View) -> bool:
        return isinstance(view, Page) or not getattr(self._document.campaign.records.get(view), "stub", True)

    def _leave_if_gone(self) -> None:
        if not self._exists(self.view):
            earlier = (
                view for view in reversed(self._visited) if view is not Page.WELCOME and self._exists(view)
            )
            self.show_view(next(earlier, Page.OVERVIEW))

    def _show_ledger(self, character: str) -> None:
        self.show_view(Page.LEDGER)
        if isinstance(self.page, LedgerPage):
            self.page.filters.set(character=character, session=None, kind="", words="")
