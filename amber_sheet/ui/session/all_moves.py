"""The dialog with all the MC's moves, aims and principles."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mc_lore import mc_lore
from amber_sheet.rules.plot.mc_moves import Suggestion, all_mc_moves, set_own_mc_moves
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import EntryField
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, columns, grows, row


class AllMovesModel(CampaignForm):
    chosen = Signal(object)

    def build(self, c: Campaign) -> Iterator[Row]:
        moves = all_mc_moves(c)
        yield group("mc-moves", (f"mc-move:{n}" for n in range(len(moves))))
        for n, move in enumerate(moves):
            yield ButtonRow(f"mc-move:{n}", move, partial(self.chosen.emit, Suggestion(move)))
            rest = partial(set_own_mc_moves, moves=[one for one in c.mc_moves if one != move])
            remove = partial(self.document.apply, "Removed a move of your own", rest)
            is_own = n >= len(mc_lore().moves)
            yield ButtonRow(f"mc-move:{n}:remove", "×", remove, spoken=f"Remove {move}", shown=is_own)
        yield self.entry(
            "own-move", "Add a move of your own, then press Enter", "Added a move of your own", _adding
        )


def _adding(move: str) -> Verb:
    return lambda c: set_own_mc_moves(c, (*c.mc_moves, move))


class AllMovesDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, make: Callable[[Suggestion], object]) -> None:
        super().__init__(parent, "All your moves")
        (model := AllMovesModel(document)).setParent(self)
        model.set_awake(True)
        model.chosen.connect(make)
        model.chosen.connect(self.accept)

        def one(key: str) -> QWidget:
            tile = RowTile(model, key, Caption(model, key), margin=2)
            return row(grows(tile), Button(model, f"{key}:remove", "quiet"), spacing=0)

        self._entry = EntryField(model, "own-move")
        moves = column(
            section("Moves", Label("click one to note it", "muted")),
            repeated(column(spacing=2), model, "mc-moves", one),
            self._entry,
            STRETCH,
        )
        lore = mc_lore()
        guidance = column(
            section("Aims"),
            *map(Label, lore.aims),
            section("Principles"),
            *map(Label, lore.principles),
            Label("Say what the principles, the rules, your prep and honesty call for.", "muted"),
            STRETCH,
        )
        self.add_close_button()
        self.fill(scrolled(columns(moves, guidance, least=16), name="Moves and principles"), size=(46, 35))

    def done(self, result: int) -> None:
        self._entry.commit()
        super().done(result)
