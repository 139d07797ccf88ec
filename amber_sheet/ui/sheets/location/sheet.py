"""A location's features and tributes, and the shadow that it lies in."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.records import Location
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Label
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import flow, row
from amber_sheet.ui.sheets.common.spending import way_back_to_build
from amber_sheet.ui.sheets.things.land_sheet import LandSheet
from amber_sheet.ui.sheets.things.sheet import ThingEditSheet
from amber_sheet.ui.sheets.things.whereabouts_model import WhereaboutsModel


class LocationSheet(LandSheet):
    kind = Location

    def states_of(self, where: WhereaboutsModel) -> Iterator[QWidget]:
        yield shown_with(where, "has-event", row(self.field("happened")))


class LocationEditSheet(ThingEditSheet):
    kind = Location

    def body(self) -> Iterator[QWidget]:
        where = self.add_model(WhereaboutsModel(self.document, Location, self.id))
        yield self.heading()
        yield way_back_to_build(self)
        yield flow(
            Label("Lies in", "muted"),
            Picker(where, "shadow", "Lies in"),
            Button(where, "open-shadow", "link"),
            shown_with(where, "in-shadow", flow(self.field("new_shadow"), self.field("additive"), spacing=8)),
            Button(where, "realm", "link"),
            spacing=8,
        )
        yield self.features_and_counts()


PLAY, EDIT = LocationSheet, LocationEditSheet
