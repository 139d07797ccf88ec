"""The sheets of objects, locations and shadows: ladders, with uses or tributes beside them."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from amber_sheet.grammar import capital
from amber_sheet.presentation.glossary import of_use, term
from amber_sheet.rules.model.records import AnyThing, Location, Object, Shadow
from amber_sheet.rules.model.vocabulary import CHAOS, TRIBUTES, USES
from amber_sheet.ui.forms.binding import shown_with
from amber_sheet.ui.forms.buttons import Button, PushButton, full_width
from amber_sheet.ui.forms.groups import repeated
from amber_sheet.ui.forms.help import explained
from amber_sheet.ui.forms.labels import Brief, Caption, Label, OneLine, labelled, section, word
from amber_sheet.ui.forms.layout import STRETCH, column, columns, flow, grows, row, ruled
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.stepper import Stepper
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.sheets.features import feature_controls, pips
from amber_sheet.ui.sheets.features_model import FeaturesModel
from amber_sheet.ui.sheets.sheet import Sheet
from amber_sheet.ui.sheets.thing_model import NO_LIMIT, CountsModel, WhereaboutsModel
from amber_sheet.ui.sheets.ties import tie_lines


class ThingSheet(Sheet):
    kind: ClassVar[type[AnyThing]]
    counted: ClassVar[Sequence[str]] = TRIBUTES
    rare_fields: ClassVar[tuple[str, ...]] = ("allowance_note", "extra", "extra_note")

    def building(self, *with_features: QWidget) -> QWidget:
        features = self.part(FeaturesModel(self.document, self.kind, self.id))
        self.counts = counts = self.part(CountsModel(self.document, self.kind, self.id))
        limit = explained(PushButton("Grants…", self.show_details, "small-link"), term("allowance"))
        left = column(
            section(
                "Features",
                Brief(features, "picks", right=True),
                row(limit, Button(features, "surprise", "small-link"), spacing=8),
                help=term("picks"),
            ),
            feature_controls(features, *with_features),
            *self.notes(),
            STRETCH,
            spacing=4,
        )
        right = column(
            section(
                capital(self.kind.counted),
                Brief(counts, "capacity", right=True),
                help=term(self.kind.counted),
            ),
            *(self._count(name) for name in self.counted),
            *self.under_counts(),
            STRETCH,
            spacing=1,
        )
        return columns(grows(left, 2), right, least=19)

    def _count(self, name: str) -> QWidget:
        help = of_use(name) if self.kind is Object else term(name)
        line = row(
            grows(OneLine(capital(name), "strong"), 10),
            pips(self.counts, name),
            grows(Brief(self.counts, f"{name}:note", right=True), 7),
            grows(Brief(self.counts, f"{name}:rating", right=True), 3),
            spacing=2,
        )
        return explained(ruled(line, 1), help)

    def under_counts(self) -> Iterator[QWidget]:
        yield Caption(self.counts, "chooser", "muted")

    def rare_controls(self) -> Iterator[QWidget]:
        counts = self.counts
        yield section("From advances and schemes")
        yield repeated(
            column(spacing=0),
            counts,
            "grants",
            lambda key: row(grows(Caption(counts, key)), Button(counts, f"{key}:remove", "quiet")),
        )
        yield Label("Taking an advance, or bringing off a scheme, grants picks here.", "muted")
        yield section("By hand", Label("these add to the grants", "muted"))
        yield labelled(self.counts, Stepper(self.counts, "allowance", NO_LIMIT, lowest_means="no limit"))
        yield from super().rare_controls()


class ObjectSheet(ThingSheet):
    kind = Object
    counted = USES
    rare_fields = (*ThingSheet.rare_fields, "yours", "harm")

    def body(self) -> Iterator[QWidget]:
        yield self.held_top("secure", "unchallenged")
        hints = {"purpose": "What it is for", "function": "What it does", "form": "What it looks like"}
        yield flow(*(self.field(name, hint) for name, hint in hints.items()), cell=10, most=3, spacing=8)
        yield self.building(self.field("independent"))

    def under_counts(self) -> Iterator[QWidget]:
        moves = flow(
            *(full_width(Button(self.counts, f"move:{use}", "small")) for use in USES),
            cell=10,
            most=2,
            spacing=4,
        )
        yield from tie_lines(self, "Factions")
        yield shown_with(self.counts, "acts", column(section("Its own moves", help=term("acting")), moves))


class LocationSheet(ThingSheet):
    kind = Location

    def body(self) -> Iterator[QWidget]:
        where = self.part(WhereaboutsModel(self.document, Location, self.id))
        yield self.held_top()
        yield flow(
            Label("Lies in", "muted"),
            Picker(where, "shadow", "Lies in"),
            Button(where, "open-shadow", "link"),
            shown_with(where, "in-shadow", flow(self.field("new_shadow"), self.field("additive"), spacing=8)),
            Button(where, "realm", "link"),
            spacing=8,
        )
        yield self.building()


class ShadowSheet(ThingSheet):
    kind = Shadow

    def body(self) -> Iterator[QWidget]:
        where = self.part(WhereaboutsModel(self.document, Shadow, self.id))
        yield self.held_top()
        chaos = flow(
            word("Lies", term("chaos")),
            *(Tick(where, f"chaos:{name}", Shape.PILL) for name in CHAOS),
            spacing=2,
        )
        ways = repeated(flow(spacing=4), where, "ways", lambda key: Button(where, key, "chip"))
        yield flow(
            chaos,
            flow(word("Ways to", term("ways_to")), ways, Picker(where, "add-way", look="link")),
            spacing=18,
        )
        inside = repeated(flow(), where, "locations", lambda key: Button(where, key, "link"))
        yield flow(Button(where, "add-location"), inside, Button(where, "realm", "link"), spacing=10)
        yield self.building()
