"""The base classes of the sheets of things."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import of_use, term
from amber_sheet.rules.model.records import Object, Thing
from amber_sheet.rules.model.vocabulary import TRIBUTES
from amber_sheet.text.grammar import capital
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.controls.buttons import Button, PushButton, full_width
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLine, OneLineCaption, labelled, section
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, columns, grows, row, ruled
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.things.counts_model import NO_LIMIT, CountsModel
from amber_sheet.ui.sheets.things.features import feature_controls, pips
from amber_sheet.ui.sheets.things.features_model import FeaturesModel


class ThingSheet(Sheet):
    kind: ClassVar[type[Thing]]
    rare_fields: ClassVar[tuple[str, ...]] = ("allowance_note", "extra", "extra_note")

    @cached_property
    def counts(self) -> CountsModel:
        return self.add_model(CountsModel(self.document, self.kind, self.id))

    def rare_controls(self) -> Iterator[QWidget]:
        counts = self.counts
        yield section("From advances and schemes")
        yield repeated(
            column(spacing=0),
            counts,
            "grants",
            lambda key: row(grows(Caption(counts, key)), Button(counts, f"{key}:remove", "quiet")),
        )
        yield Label("Taking an advance, or bringing off a scheme, adds features here.", "muted")
        yield section("By hand", Label("these add to the above", "muted"))
        yield labelled(counts, Stepper(counts, "allowance", NO_LIMIT, lowest_means="no limit"))
        yield from super().rare_controls()


class ThingEditSheet(ThingSheet):
    editing = True
    counted: ClassVar[Sequence[str]] = TRIBUTES

    def features_and_counts(self, *with_features: QWidget, below: Sequence[QWidget] = ()) -> QWidget:
        """The sheet's two columns: features on the left, and uses or tributes on the right.

        `with_features` go among the features, and `below` between the features and the notes.
        """
        features = self.add_model(FeaturesModel(self.document, self.kind, self.id))
        counts = self.counts
        limit = explained(PushButton("Change the limit…", self.show_details, "small-link"), term("allowance"))
        limit = shown_with(self.head, "in-play", limit)
        left = column(
            section(
                "Features",
                OneLineCaption(features, "picks", right=True),
                row(limit, Button(features, "surprise", "small-link"), spacing=8),
                help=term("picks"),
            ),
            feature_controls(features, *with_features),
            *below,
            sections(self.notes()),
            STRETCH,
            spacing=4,
        )
        right = column(
            section(
                capital(self.kind.counted),
                OneLineCaption(counts, "capacity", right=True),
                help=term(self.kind.counted),
            ),
            self._column_heads(),
            *(self._use_or_tribute_line(name) for name in self.counted),
            Caption(counts, "chooser", "muted"),
            STRETCH,
            spacing=1,
        )
        return columns(grows(left, 2), right, least=19)

    def _use_or_tribute_line(self, name: str) -> QWidget:
        help = of_use(name) if self.kind is Object else term(name)
        line = row(
            grows(OneLine(capital(name), "strong"), 12),
            pips(self.counts, name),
            grows(OneLineCaption(self.counts, f"{name}:note", right=True), 7),
            grows(full_width(Button(self.counts, f"{name}:rating", "rating")), 4),
            spacing=2,
        )
        return explained(ruled(line, 1), help)

    def _column_heads(self) -> QWidget:
        gets = OneLine("you get" if self.kind is Object else "", right=True)
        return explained(row(grows(gets, 5), grows(OneLine("its rating", right=True), 2)), term("rating"))
