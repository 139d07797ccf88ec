"""An object's sheet: what it has and does in Play, and all that it could have in Edit."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import of_use, term
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Object, Thing
from amber_sheet.rules.model.vocabulary import USES
from amber_sheet.rules.sheets.counts import TWICE, counts_of
from amber_sheet.text.grammar import capital
from amber_sheet.ui.forms.binding.rows import Row
from amber_sheet.ui.forms.controls.fields import WrappingLine
from amber_sheet.ui.forms.controls.labels import (
    Caption,
    Label,
    OneLine,
    OneLineCaption,
    Sentence,
    labelled,
    word,
)
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.layout.boxes import STRETCH, beside_or_under, column, flow, grows, row, ruled
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.card_column import BesideCard
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.ties import tie_section
from amber_sheet.ui.sheets.object.moves import ObjectMovesModel, object_moves
from amber_sheet.ui.sheets.things.building import limit_controls, spending_bar
from amber_sheet.ui.sheets.things.features import feature_controls, room_controls
from amber_sheet.ui.sheets.things.features_model import FeaturesModel
from amber_sheet.ui.sheets.things.in_play import InPlayModel, count_tiles, feature_chips
from amber_sheet.ui.sheets.things.pips import pip_rows, pips, room_row

USES_EXPLAINED = (
    "When you roll that trait with it, one pip gives an advantage, and two a superiority too. "
    "Those add nothing to the dice: the MC weighs them. Uses never run out."
)
HINTS = {"form": "What it looks like", "function": "What it does", "purpose": "What it is for"}


class ObjectSheet(Sheet):
    kind = Object
    has_details = True

    def body(self) -> Iterator[QWidget]:
        had = self.add_model(InPlayModel(self.document, Object, self.id))
        harm = row(word("Harm", term("object-harm")), Stepper(self.fields, "harm", 0, 99), spacing=4)
        main = column(
            self.heading(),
            Caption(had, "description", "saying"),
            feature_chips(had),
            object_moves(self.add_model(ObjectMovesModel(self.document, Object, self.id))),
            *count_tiles(had, of_object=True),
            sections(self.notes(), tie_section(self, "Factions")),
            self.story(),
            STRETCH,
        )
        yield BesideCard(self.card_button(), [self.states(harm)], main)

    def rare_controls(self, dialog: QWidget) -> Iterator[QWidget]:
        yield from limit_controls(dialog, self.document, self.document.campaign.thing(self.id))
        yield from map(self.field, ("yours", "secure", "unchallenged", "harm"))


class ObjectModel(FeaturesModel):
    def rows_for(self, c: Campaign, record: Thing) -> Iterator[Row]:
        yield from super().rows_for(c, record)
        yield room_row(c, record)
        yield from pip_rows(c, record, self.apply)
        for use, times in counts_of(record).items():
            yield Row(f"{use}:name", capital(use), look="strong" if times else "plain")
            benefit = ("", "advantage", "superiority")[times]
            yield Row(f"{use}:note", benefit + " too" * (times == TWICE), help=term(benefit or "uses"))


class ObjectEditSheet(ObjectSheet):
    editing = True

    def body(self) -> Iterator[QWidget]:
        self._model = model = self.add_model(ObjectModel(self.document, Object, self.id))
        uses = column(
            ruled(
                flow(
                    Label("What it is good for", "section"), Caption(model, "capacity", "muted"), apart=True
                ),
                2,
            ),
            room_controls(model),
            *map(self._use, USES),
            explained(Label(USES_EXPLAINED, "muted"), term("uses")),
            STRETCH,
            spacing=3,
        )
        features = column(feature_controls(model), STRETCH)
        features.setContentsMargins(0, 0, 12, 0)
        main = column(
            self.heading(Sentence(model, "sentence")),
            beside_or_under(features, uses, 33, (9, 4), side_least=13),
            STRETCH,
            spacing=2,
        )
        texts = (labelled(self.fields, WrappingLine(self.fields, *one)) for one in HINTS.items())
        under = [*texts, sections(self.notes())]
        yield BesideCard(self.card_button(), under, main, share=0.15)

    def foot(self) -> Iterator[QWidget]:
        yield spending_bar(self, self._model)

    def _use(self, use: str) -> QWidget:
        model = self._model
        words = column(OneLineCaption(model, f"{use}:name"), OneLine(term(use).gist), spacing=0)
        line = row(
            grows(words, 6), pips(model, use), grows(OneLineCaption(model, f"{use}:note", right=True), 5)
        )
        return explained(ruled(line, 0), of_use(use))


PLAY, EDIT = ObjectSheet, ObjectEditSheet
