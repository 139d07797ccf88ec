"""Shows an object's sheet: its purpose and features, the rolls it helps with, and any actions it can take."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Object
from amber_sheet.rules.model.vocabulary import USES
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.controls.buttons import Button, full_width
from amber_sheet.ui.forms.controls.labels import section, word
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.layout.boxes import column, flow, row
from amber_sheet.ui.sheets.common.ties import tie_lines
from amber_sheet.ui.sheets.things.sheet import ThingSheet


class ObjectSheet(ThingSheet):
    kind = Object
    counted = USES
    rare_fields = (*ThingSheet.rare_fields, "yours")

    def body(self) -> Iterator[QWidget]:
        harm = row(word("Harm", term("object-harm")), Stepper(self.fields, "harm", 0, 99), spacing=4)
        yield self.holding_header(self.field("secure"), self.field("unchallenged"), harm)
        hints = {"purpose": "What it is for", "function": "What it does", "form": "What it looks like"}
        yield flow(*(self.field(name, hint) for name, hint in hints.items()), cell=10, most=3, spacing=8)
        yield self.features_and_counts(self.field("independent"))

    def under_counts(self) -> Iterator[QWidget]:
        moves = flow(
            *(full_width(Button(self.counts, f"move:{use}", "small")) for use in USES),
            cell=10,
            most=2,
            spacing=4,
        )
        yield from tie_lines(self, "Factions")
        yield shown_with(self.counts, "acts", column(section("Its own moves", help=term("acting")), moves))


PLAY = EDIT = ObjectSheet
