"""A shadow's features and tributes, where it lies, and the locations in it."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Shadow
from amber_sheet.rules.model.vocabulary import CHAOS
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import OneLineCaption, section, word
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import column, flow
from amber_sheet.ui.sheets.common.spending import way_back_to_build
from amber_sheet.ui.sheets.things.land_sheet import LandSheet
from amber_sheet.ui.sheets.things.sheet import ThingEditSheet
from amber_sheet.ui.sheets.things.whereabouts_model import WhereaboutsModel


class ShadowSheet(LandSheet):
    kind = Shadow


class ShadowEditSheet(ThingEditSheet):
    kind = Shadow

    def body(self) -> Iterator[QWidget]:
        where = self.add_model(WhereaboutsModel(self.document, Shadow, self.id))
        yield self.heading()
        yield way_back_to_build(self)
        chaos = flow(
            word("Lies", term("chaos")),
            *(Tick(where, f"chaos:{name}", Shape.PILL) for name in CHAOS),
            spacing=2,
        )
        ways = repeated(flow(spacing=4), where, "ways", lambda key: Button(where, key, "chip"))
        inside = repeated(flow(), where, "locations", lambda key: Button(where, key, "link"))
        whereabouts = column(
            chaos,
            flow(word("Leads to", term("ways_to")), ways, Picker(where, "add-way", look="link")),
            OneLineCaption(where, "ways-hint"),
            flow(Button(where, "add-location"), inside, Button(where, "realm", "link"), spacing=10),
            spacing=3,
        )
        yield self.features_and_counts(below=[section("Where it lies"), whereabouts])


PLAY, EDIT = ShadowSheet, ShadowEditSheet
