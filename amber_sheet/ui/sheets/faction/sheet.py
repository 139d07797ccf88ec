"""Shows a faction: its ambition, ties and notes."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.records import Faction
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, columns
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.ties import tie_lines


class FactionSheet(Sheet):
    kind = Faction

    def body(self) -> Iterator[QWidget]:
        yield self.holding_header()
        yield self.field("ambition", "What it wants")
        yield columns(column(*tie_lines(self), STRETCH), column(*self.notes(), STRETCH), least=17)


PLAY = EDIT = FactionSheet
