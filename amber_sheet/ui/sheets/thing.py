"""The sheets of objects, locations and shadows."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from amber_sheet.rules.model.catalog import Feature, features_of, ladders_of
from amber_sheet.rules.model.records import Thing
from amber_sheet.rules.model.vocabulary import CHAOS, TRIBUTES, USES
from amber_sheet.ui.forms.binding import repeated
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import LineField, Stepper
from amber_sheet.ui.forms.labels import Caption, Label, labelled, section
from amber_sheet.ui.forms.layout import STRETCH, column, em, flow, grows, row
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.rows import RowsModel
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.sheets.sheet import Sheet, count_cards
from amber_sheet.ui.sheets.thing_model import NO_LIMIT, CountsModel, FeaturesModel, ThingFieldsModel


class ThingSheet(Sheet):
    kind: str
    counted: tuple[str, Sequence[str]] = ("Tributes", TRIBUTES)

    def intro(self, fields: RowsModel) -> Iterator[QWidget]:
        places = repeated(flow(), fields, "places", lambda key: Button(fields, key, "link"))
        yield flow(Caption(fields, "part-of", "muted"), places, spacing=2)

    def closing(self, fields: RowsModel) -> Iterator[QWidget]:
        yield from ()

    def body(self) -> Iterator[QWidget]:
        fields = self.part(ThingFieldsModel(self.document, Thing))
        features = self.part(FeaturesModel(self.document, Thing))
        counts = self.part(CountsModel(self.document, Thing))
        yield from self.intro(fields)
        yield section("Features", Caption(features, "picks", "muted"))
        yield column(*_features(features, self.kind), spacing=2)
        title, words = self.counted
        yield section(title, Caption(counts, "capacity"))
        yield Caption(counts, "chooser", "muted")
        yield count_cards(counts, words)
        yield section("Grants")
        yield flow(
            labelled(
                fields, "Allowance of picks", Stepper(fields, "allowance", NO_LIMIT, lowest_means="no limit")
            ),
            labelled(fields, "Granted by", LineField(fields, "allowance_note", "a move or advance")),
            labelled(fields, f"Extra {title.lower()}", Stepper(fields, "extra")),
            labelled(fields, "Extra from", LineField(fields, "extra_note", "an advance or scheme")),
            cell=8,
            most=4,
        )
        yield from self.closing(fields)


class ObjectSheet(ThingSheet):
    kind = "object"
    counted = ("Uses", USES)

    def intro(self, fields: RowsModel) -> Iterator[QWidget]:
        asked = {"purpose": "Purpose", "function": "Function", "form": "Form and materials"}
        yield flow(
            *(labelled(fields, text, LineField(fields, key)) for key, text in asked.items()),
            cell=10,
            most=3,
            spacing=8,
        )

    def closing(self, fields: RowsModel) -> Iterator[QWidget]:
        harm = row(Label("Harm taken", "muted"), Stepper(fields, "harm"), spacing=0)
        yield flow(Tick(fields, "independent"), Tick(fields, "yours"), harm, spacing=12)
        yield Caption(fields, "mastered", "muted")


class LocationSheet(ThingSheet):
    kind = "location"

    def intro(self, fields: RowsModel) -> Iterator[QWidget]:
        yield from super().intro(fields)
        shadow = Picker(fields, "shadow", "Lies in")
        ticks = Tick(fields, "new_shadow"), Tick(fields, "additive")
        yield flow(
            Label("Lies in", "muted"), shadow, Button(fields, "open-shadow", "link"), *ticks, spacing=8
        )


class ShadowSheet(ThingSheet):
    kind = "shadow"

    def intro(self, fields: RowsModel) -> Iterator[QWidget]:
        yield from super().intro(fields)
        inside = repeated(flow(), fields, "locations", lambda key: Button(fields, key, "link"))
        yield flow(Caption(fields, "contains", "muted"), inside, spacing=2)
        yield flow(
            Label("Lies", "muted"), *(Tick(fields, f"chaos:{word}", Shape.PILL) for word in CHAOS), spacing=2
        )
        ways = repeated(flow(), fields, "ways", lambda key: Tick(fields, key))
        yield flow(Label("Its ways lead to", "muted"), ways, Picker(fields, "add-way", look="link"))


class LadderName(Label):
    def __init__(self, name: str) -> None:
        super().__init__(name, "muted")
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setContentsMargins(3, 6, 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(int(4.2 * em(self)), em(self))


def _features(model: RowsModel, kind: str) -> Iterator[QWidget]:
    (_, single), *ladders = ladders_of(kind).items()
    yield flow(*(_single(model, feature) for feature in single), cell=10.5, most=3, spacing=4)
    yield from (
        Caption(model, f"{id}:note", "muted") for id, feature in features_of(kind).items() if feature.note
    )
    yield from (row(LadderName(name), grows(_ladder(model, name, rungs))) for name, rungs in ladders)
    yield repeated(flow(), model, "unknown", lambda key: Button(model, key, "link"))


def _detail(model: RowsModel, feature: Feature) -> list[QWidget]:
    key = f"{feature.id}:detail"
    if feature.answers:
        return [Picker(model, key, feature.asks)]
    return [LineField(model, key, feature.asks, width=9)] if feature.asks else []


def _single(model: RowsModel, feature: Feature) -> QWidget:
    why = Caption(model, f"{feature.id}:why", "muted")
    why.setContentsMargins(4, 0, 16, 0)
    return column(Tick(model, feature.id), why, *_detail(model, feature), STRETCH, spacing=0)


def _ladder(model: RowsModel, name: str, rungs: Sequence[Feature]) -> QWidget:
    # A branch hangs from the first rung, so no line joins it to the one before.
    shapes = [
        Shape.RUNG if n and rung.needs == rungs[n - 1].id else Shape.PILL for n, rung in enumerate(rungs)
    ]
    return flow(
        flow(*(Tick(model, rung.id, shape) for rung, shape in zip(rungs, shapes, strict=True)), spacing=0),
        *(widget for rung in rungs for widget in _detail(model, rung)),
        Caption(model, f"{name}:why", "muted"),
        Button(model, f"{name}:climb", "link"),
        Picker(model, f"{name}:climbs", look="link"),
        spacing=4,
    )
