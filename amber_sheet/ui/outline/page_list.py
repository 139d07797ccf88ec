"""The list of pages above the outline, where they never scroll away."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Faction, NotePage, Place, Shadow, Tie
from amber_sheet.rules.permissions import is_the_mcs, plays_alone
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import PAGE_PAIRS, Page, View
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row
from amber_sheet.ui.forms.controls.icons import Icon
from amber_sheet.ui.forms.controls.labels import Caption
from amber_sheet.ui.forms.controls.tiles import RowTile, titled
from amber_sheet.ui.forms.layout.boxes import column, ruled

# Each page's name in the list, and its icon.
PAGES = {
    Page.TABLE: ("The table", "table"),
    Page.FAMILY: ("The family", "character"),
    Page.MAP: ("Realms and map", "map"),
    Page.LEDGER: ("Respect", "ledger"),
    Page.CHRONICLE: ("Chronicle", "log"),
}


def has_content(c: Campaign, page: Page) -> bool:
    """Whether a page has anything to show a player, beyond what their own sheet does."""
    match page:
        case Page.TABLE:
            return bool(c.notes.strip() or c.records.every(Faction)) or len(player_characters(c)) > 1
        case Page.FAMILY:
            return bool(c.records.of_kind(Tie))
        case Page.MAP:
            return bool(c.records.every(Place) or c.records.every(Shadow))
        case Page.LEDGER:
            return len(c.ledger) > 0
        case _:
            return True


class PageListModel(CampaignForm):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._current: View = Page.START

    def show(self, view: View) -> None:
        is_note = isinstance(view, str) and self.document.campaign.records.find(NotePage, view)
        self._current = (
            Page.CHRONICLE
            if is_note
            else next((next(iter(pair)) for pair in PAGE_PAIRS if view in pair), view)
        )
        self.refresh()

    def build(self, c: Campaign) -> Iterator[Row]:
        for page, (name, _) in PAGES.items():
            is_current = page is self._current
            text = "Journal" if page is Page.CHRONICLE and plays_alone(c) else name
            yield ButtonRow(
                f"page:{page.name}",
                text,
                partial(self.document.navigator.wants_view.emit, page),
                spoken=f"{text}, page" + (", shown" if is_current else ""),
                look="open-entry" if is_current else "entry",
                shown=is_the_mcs(c) or is_current or has_content(c, page),
            )
            yield Row(f"page:{page.name}:name", text, look="strong" if is_current else "")


def page_list(model: PageListModel) -> QWidget:
    def entry(page: Page, icon: str) -> QWidget:
        key = f"page:{page.name}"
        return RowTile(model, key, titled(Icon(icon), Caption(model, f"{key}:name")), margin=3)

    model.set_awake(True)
    return ruled(column(*(entry(page, icon) for page, (_, icon) in PAGES.items()), spacing=0), 0)
