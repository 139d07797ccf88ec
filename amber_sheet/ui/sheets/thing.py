"""The sheets of objects, locations and shadows."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from amber_sheet.grammar import capital
from amber_sheet.rules.model.records import AnyThing, Location, Object, Shadow
from amber_sheet.rules.model.vocabulary import CHAOS, TRIBUTES, USES
from amber_sheet.ui.forms.binding import shown_with
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.groups import repeated
from amber_sheet.ui.forms.labels import Caption, Label, labelled, section
from amber_sheet.ui.forms.layout import flow
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.stepper import Stepper
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.sheets.features import feature_controls
from amber_sheet.ui.sheets.features_model import FeaturesModel
from amber_sheet.ui.sheets.sheet import Sheet, count_cards
from amber_sheet.ui.sheets.thing_model import NO_LIMIT, CountsModel, WhereaboutsModel


class ThingSheet(Sheet):
    kind: ClassVar[type[AnyThing]]
    counted: ClassVar[Sequence[str]] = TRIBUTES

    def building(self) -> Iterator[QWidget]:
        features = self.part(FeaturesModel(self.document, self.kind, self.id))
        counts = self.part(CountsModel(self.document, self.kind, self.id))
        yield section("Features", Caption(features, "picks", "muted"))
        yield feature_controls(features)
        yield section(capital(self.kind.counted), Caption(counts, "capacity"))
        yield Caption(counts, "chooser", "muted")
        yield count_cards(counts, self.counted)
        yield section("Grants")
        yield flow(
            labelled(counts, Stepper(counts, "allowance", NO_LIMIT, lowest_means="no limit")),
            self.field("allowance_note", "a move or advance"),
            self.field("extra"),
            self.field("extra_note", "an advance or scheme"),
            cell=8,
            most=4,
        )
        yield Caption(counts, "mastered", "muted")


class ObjectSheet(ThingSheet):
    kind = Object
    counted = USES
    flags = ("secure", "unchallenged", "hidden")

    def body(self) -> Iterator[QWidget]:
        yield flow(*map(self.field, ("purpose", "function", "form")), cell=10, most=3, spacing=8)
        yield from self.building()
        yield flow(*map(self.field, ("independent", "yours", "harm")), spacing=12)


class LocationSheet(ThingSheet):
    kind = Location

    def body(self) -> Iterator[QWidget]:
        where = self.part(WhereaboutsModel(self.document, Location, self.id))
        yield _links(where, "part-of", "places")
        yield flow(
            Label("Lies in", "muted"),
            Picker(where, "shadow", "Lies in"),
            Button(where, "open-shadow", "link"),
            shown_with(where, "in-shadow", flow(self.field("new_shadow"), self.field("additive"), spacing=8)),
            spacing=8,
        )
        yield from self.building()


class ShadowSheet(ThingSheet):
    kind = Shadow

    def body(self) -> Iterator[QWidget]:
        where = self.part(WhereaboutsModel(self.document, Shadow, self.id))
        yield _links(where, "part-of", "places")
        yield _links(where, "contains", "locations")
        yield flow(
            Label("Lies", "muted"), *(Tick(where, f"chaos:{word}", Shape.PILL) for word in CHAOS), spacing=2
        )
        ways = repeated(flow(), where, "ways", lambda key: Tick(where, key))
        yield flow(Label("Its ways lead to", "muted"), ways, Picker(where, "add-way", look="link"))
        yield from self.building()


def _links(model: FormModel, caption: str, group: str) -> QWidget:
    links = repeated(flow(), model, group, lambda key: Button(model, key, "link"))
    return flow(Caption(model, caption, "muted"), links, spacing=2)
