"""The moves of an object that acts on its own, which are made from the session panel."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import of_move, term
from amber_sheet.presentation.sentences.thing_text import move_help
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Object
from amber_sheet.rules.play import acting
from amber_sheet.rules.play.built_in_moves import acting_moves
from amber_sheet.rules.sheets.counts import times_held
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, section
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class ObjectMovesModel(SheetModel[Object]):
    def rows_for(self, c: Campaign, record: Object) -> Iterator[Row]:
        uses = acting.moves_of(record)
        yield group("moves", (f"move:{use}" for use in uses))
        act = partial(self.document.navigator.wants_act.emit, record.id)
        yield ButtonRow("act", "Have it act", act, help=term("acting"))
        for use in uses:
            yield Row(f"move:{use}", acting_moves()[use].name, help=of_move(use, times_held(record, use)))
            yield Row(f"move:{use}:does", move_help(record, use))


def object_moves(model: ObjectMovesModel) -> QWidget:
    def tile(key: str) -> QWidget:
        return column(
            Caption(model, key, "strong"), Caption(model, f"{key}:does", "muted"), STRETCH, spacing=0
        )

    heading = section("Its own moves", Button(model, "act", "primary"), help=term("acting"))
    return shown_with(
        model, "moves", column(heading, repeated(flow(cell=15, most=2, spacing=14), model, "moves", tile))
    )
