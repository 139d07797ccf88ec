"""The widget for each page and sheet, imported on first use to keep the start quick."""
# ruff: noqa: PLC0415

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, assert_never

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.records import (
    Record,
)
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.files.prompts import Prompts

if TYPE_CHECKING:
    from amber_sheet.ui.sheets.common.sheet import Sheet


def sheet_for(record: Record, editing: bool) -> "type[Sheet]":
    module = import_module(f"amber_sheet.ui.sheets.{record.kind}.sheet")
    sheet: type[Sheet] = module.EDIT if editing else module.PLAY
    return sheet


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
            from amber_sheet.ui.overview.table_page import TablePage

            return TablePage(document)
        case Page.FAMILY | Page.WEB:
            from amber_sheet.ui.overview.family_page import FamilyPage

            return FamilyPage(document, page)
        case Page.REALMS:
            from amber_sheet.ui.overview.realms_page import RealmsPage

            return RealmsPage(document)
        case Page.MAP:
            from amber_sheet.ui.overview.map_page import MapPage

            return MapPage(document)
        case Page.LEDGER:
            from amber_sheet.ui.chronicle.ledger_and_log import LedgerPage

            return LedgerPage(document, prompts)
        case Page.CHRONICLE:
            from amber_sheet.ui.chronicle.chronicle import ChroniclePage

            return ChroniclePage(document, prompts, show_log)
        case Page.LOG:
            from amber_sheet.ui.chronicle.ledger_and_log import LogPage

            return LogPage(document)
        case Page.HOUSE_RULES:
            from amber_sheet.ui.house_rules.page import RulesPage

            return RulesPage(document, prompts)
        case _:
            assert_never(page)
