"""A faction's ambition, ties, schemes and notes."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.records import Faction
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.layout.boxes import STRETCH, column
from amber_sheet.ui.sheets.common.card_column import BesideCard
from amber_sheet.ui.sheets.common.schemes import scheme_section
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.threats import threat_section
from amber_sheet.ui.sheets.common.ties import tie_section


class FactionSheet(Sheet):
    kind = Faction

    def body(self) -> Iterator[QWidget]:
        hint = "What it wants"
        ambition = (
            self.field("ambition", hint)
            if self.editing
            else LineField(self.fields, "ambition", hint, "epithet")
        )
        main = column(
            self.heading(),
            ambition,
            sections(threat_section(self), tie_section(self), scheme_section(self), self.notes()),
            self.story(),
            STRETCH,
        )
        yield BesideCard(self.card_button(), [], main)


class FactionEditSheet(FactionSheet):
    editing = True


PLAY, EDIT = FactionSheet, FactionEditSheet
