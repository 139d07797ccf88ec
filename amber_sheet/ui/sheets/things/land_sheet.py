"""The sheet of a shadow or a location in Play."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Member
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.controls.labels import section
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, columns
from amber_sheet.ui.pictures.views import picture_tile
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.things.had import HadModel, count_tiles, feature_chips
from amber_sheet.ui.sheets.things.sheet import ThingSheet
from amber_sheet.ui.sheets.things.whereabouts_model import WhereaboutsModel


class LandSheet(ThingSheet):
    kind: ClassVar[type[Member]]

    def body(self) -> Iterator[QWidget]:
        had = self.add_model(HadModel(self.document, self.kind, self.id))
        where = self.add_model(WhereaboutsModel(self.document, self.kind, self.id))
        yield self.heading()
        yield feature_chips(had)
        yield from self.states_of(where)
        yield from count_tiles(had, "What it gives", term("tributes"))
        tiles = repeated(column(spacing=5), where, "neighbours", partial(picture_tile, where))
        nearby = shown_with(where, "neighbours", column(section("Round about"), tiles, STRETCH))
        yield columns(nearby, column(sections(self.notes()), self.story(), STRETCH), least=19)

    def states_of(self, where: WhereaboutsModel) -> Iterable[QWidget]:
        """The controls for what can change about this kind of land during play."""
        return ()
