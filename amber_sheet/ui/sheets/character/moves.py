"""A character's moves. A click on one opens it to be read, and loads the dice."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.rules_text import (
    authorship_of,
    move_phrases,
    outcome_phrases,
    traits_phrase,
    trigger_sentence,
)
from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BANDS
from amber_sheet.rules.play import rolling
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.sheets.characters import trait_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, listed, signed
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group, part, remark
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, section
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class MovesModel(SheetModel[Character]):
    _open = ""

    def show(self, id: str) -> None:
        self._open = ""
        super().show(id)

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        moves = rolling.moves_open_to(c, record)
        yield group("moves", (f"move:{n}" for n in range(len(moves))))
        for n, move in enumerate(moves):
            trait = rolling.best_trait(c, record, move.id)
            bonus = signed(trait_of(record, trait))
            yield ButtonRow(
                f"move:{n}",
                move.title,
                partial(self._choose, move, trait),
                spoken=f"{move.title}, with {trait} {bonus}",
                help=term("moves")._replace(title=move.title, text=move_phrases(move)[1]),
                look="current" if move.id == self._open else "",
            )
            yield Row(f"move:{n}:name", move.title + (" (hidden)" if move.hidden else ""))
            yield Row(f"move:{n}:bonus", bonus)
        opened = next((move for move in moves if move.id == self._open), None)
        yield part("open-move", opened)
        if opened:
            yield from self._details(record, opened)

    def _details(self, who: Character, move: Move) -> Iterator[Row]:
        sources = listed(advance.title for advance in who.advances if move.id in advance.moves)
        yield Row("open:name", move.title)
        origin = f"from {sources}" if sources else authorship_of(move)
        yield Row("open:about", " · ".join(filter(None, (f"roll {traits_phrase(move)}", origin))))
        yield remark("open:trigger", trigger_sentence(move))
        outcomes = outcome_phrases(move)
        yield group("open:bands", (f"band:{band}" for band in outcomes))
        for band, text in outcomes.items():
            yield from (
                Row(f"band:{band}", band),
                Row(f"band:{band}:text", text, help=term("hold" if "Hold " in text else "roll")),
            )
        lead = "Spend hold on:" if any(getattr(move, band).hold for band in BANDS) else "Choose from:"
        options = [f"•  {isolated(capital(option))}" for option in move.boons]
        yield remark("open:options", "\n".join([lead, *options] if options else ()))

    def _choose(self, move: Move, trait: str) -> None:
        self._open = move.id
        self.refresh()
        self.document.navigator.wants_roll.emit(Attempt(self.id, trait, move.id))


def moves_section(model: MovesModel) -> QWidget:
    def tile(key: str) -> QWidget:
        line = row(grows(OneLineCaption(model, f"{key}:name", "")), Caption(model, f"{key}:bonus", "to-do"))
        return RowTile(model, key, line, margin=3)

    content = column(
        section("Moves", Label("click one to read it and load the dice", "muted"), help=term("moves")),
        repeated(flow(cell=8, most=3, spacing=3), model, "moves", tile),
        optional(model, "open-move", partial(_open_move, model)),
        spacing=5,
    )
    return shown_with(model, "moves", content)


def _open_move(model: MovesModel) -> QWidget:
    def band(key: str) -> QWidget:
        label = column(OneLineCaption(model, key, "strong"), STRETCH, spacing=0)
        return row(grows(label, 2), grows(Caption(model, f"{key}:text"), 9))

    return card(
        flow(Caption(model, "open:name", "strong"), Caption(model, "open:about", "muted")),
        Caption(model, "open:trigger", "trigger"),
        repeated(column(spacing=1), model, "open:bands", band),
        Caption(model, "open:options", "muted"),
        look="live",
        spacing=3,
    )
