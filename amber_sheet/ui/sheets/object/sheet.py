"""What an object has and does in Play, and all that it could have in Edit."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Object
from amber_sheet.rules.model.vocabulary import USES
from amber_sheet.ui.forms.controls.labels import Caption, word
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow, row
from amber_sheet.ui.sheets.common.card_column import BesideCard
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.spending import way_back_to_build
from amber_sheet.ui.sheets.common.ties import tie_section
from amber_sheet.ui.sheets.object.moves import ObjectMovesModel, object_moves
from amber_sheet.ui.sheets.things.had import HadModel, count_tiles, feature_chips
from amber_sheet.ui.sheets.things.sheet import ThingEditSheet, ThingSheet

RARE_FIELDS = (*ThingSheet.rare_fields, "yours", "secure", "unchallenged", "harm")


class ObjectSheet(ThingSheet):
    kind = Object
    rare_fields = RARE_FIELDS

    def body(self) -> Iterator[QWidget]:
        had = self.add_model(HadModel(self.document, Object, self.id))
        uses = count_tiles(had, "What it is good for", term("uses"))
        harm = row(word("Harm", term("object-harm")), Stepper(self.fields, "harm", 0, 99), spacing=4)
        main = column(
            self.heading(),
            Caption(had, "description", "saying"),
            feature_chips(had),
            *uses,
            object_moves(self.add_model(ObjectMovesModel(self.document, Object, self.id))),
            sections(self.notes(), tie_section(self, "Factions")),
            self.story(),
            STRETCH,
        )
        yield BesideCard(self.card_button(), [self.states(harm)], main)


class ObjectEditSheet(ThingEditSheet):
    kind = Object
    counted = USES
    rare_fields = RARE_FIELDS

    def body(self) -> Iterator[QWidget]:
        yield self.small_heading()
        yield way_back_to_build(self)
        hints = {"form": "What it looks like", "function": "What it does", "purpose": "What it is for"}
        yield flow(*(self.field(name, hint) for name, hint in hints.items()), cell=10, most=3, spacing=8)
        yield self.features_and_counts(self.field("independent"))


PLAY, EDIT = ObjectSheet, ObjectEditSheet
