"""The moves of an object that acts on its own, each with whom it may be made against."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import of_move, term
from amber_sheet.presentation.sentences.thing_text import move_help
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Object
from amber_sheet.rules.play import acting
from amber_sheet.rules.play.built_in_moves import acting_moves
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.counts import times_held
from amber_sheet.ui.document.record_actions import items_for
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class ObjectMovesModel(SheetModel[Object]):
    def rows_for(self, c: Campaign, record: Object) -> Iterator[Row]:
        uses = acting.moves_of(record)
        yield group("moves", (f"move:{use}" for use in uses))
        for use in uses:
            move, key = acting_moves()[use], f"move:{use}"
            reason, help = acting.why_not_move(c, record, use), of_move(use, times_held(record, use))
            act = partial(self.document.navigator.wants_act.emit, record.id, use)
            left = move.limit - acting.times_made(c, record, use)
            yield Row(f"{key}:name", move.name, help=help)
            yield Row(f"{key}:does", move_help(record, use))
            yield remark(f"{key}:left", f"{left} of {move.limit} left" if move.limit else "")
            if move.aimed:
                targets = partial(self._targets, c, record)
                yield MenuRow(
                    key, "Against", targets, act, spoken=f"{move.name} against", reason=reason, help=help
                )
            else:
                yield ButtonRow(key, "Make it…", partial(act, ""), spoken=move.name, reason=reason, help=help)

    def _targets(self, c: Campaign, thing: Object) -> list[MenuItem[str]]:
        items = sorted(items_for(c, player_characters(c)), key=lambda item: item.value == thing.holder)
        return [MenuItem(id, f"{name}, who holds it" if id == thing.holder else name) for id, name in items]


def object_moves(model: ObjectMovesModel) -> QWidget:
    def tile(key: str) -> QWidget:
        name = flow(Caption(model, f"{key}:name", "strong"), Caption(model, f"{key}:left", "muted"))
        words = column(name, Caption(model, f"{key}:does", "muted"), STRETCH, spacing=1)
        is_aimed = acting_moves()[key.removeprefix("move:")].aimed
        return card(row(grows(words), (Picker if is_aimed else Button)(model, key)))

    tiles = repeated(flow(cell=17, most=2), model, "moves", tile)
    return shown_with(model, "moves", column(section("When it turns on someone", help=term("acting")), tiles))
