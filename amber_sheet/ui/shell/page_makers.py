"""Which widget shows what. Each is imported when first wanted, so that the window need not wait for all."""
# ruff: noqa: PLC0415

from collections.abc import Callable
from typing import TYPE_CHECKING, assert_never

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.records import (
    AnyThing,
    Character,
    Faction,
    Location,
    Object,
    Place,
    Scheme,
    Shadow,
)
from amber_sheet.ui.document.document import Document, Page
from amber_sheet.ui.files.prompts import Prompts

if TYPE_CHECKING:
    from amber_sheet.ui.sheets.sheet import Sheet


def sheet_for(record: Character | AnyThing | Place | Scheme | Faction, editing: bool) -> "type[Sheet]":
    from amber_sheet.ui.sheets import character_edit, character_play, faction, place, scheme, thing

    match record:
        case Character():
            return character_edit.EditSheet if editing else character_play.PlaySheet
        case Object():
            return thing.ObjectSheet
        case Location():
            return thing.LocationSheet
        case Shadow():
            return thing.ShadowSheet
        case Place():
            return place.PlaceSheet
        case Faction():
            return faction.FactionSheet
        case Scheme():
            return scheme.SchemeSheet
        case _:
            assert_never(record)


def new_page(
    page: Page,
    document: Document,
    prompts: Prompts,
    start_screen: Callable[[], QWidget],
    show_log: Callable[[int | None], None],
) -> QWidget:
    match page:
        case Page.START:
            return start_screen()
        case Page.TABLE:
            from amber_sheet.ui.table.table_page import TablePage

            return TablePage(document)
        case Page.REALMS:
            from amber_sheet.ui.table.realms_page import RealmsPage

            return RealmsPage(document)
        case Page.MAP:
            from amber_sheet.ui.table.map_page import MapPage

            return MapPage(document)
        case Page.LEDGER:
            from amber_sheet.ui.chronicle.pages import LedgerPage

            return LedgerPage(document, prompts)
        case Page.CHRONICLE:
            from amber_sheet.ui.chronicle.chronicle import ChroniclePage

            return ChroniclePage(document, show_log)
        case Page.LOG:
            from amber_sheet.ui.chronicle.pages import LogPage

            return LogPage(document)
        case Page.HOUSE_RULES:
            from amber_sheet.ui.house_rules.page import RulesPage

            return RulesPage(document, prompts)
        case _:
            assert_never(page)
