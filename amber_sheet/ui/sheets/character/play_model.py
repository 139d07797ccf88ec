"""Builds the rows of a character in play: current effects, traits to roll and experience."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.sheets import characters
from amber_sheet.text.direction import isolated
from amber_sheet.text.explanation import Explanation
from amber_sheet.text.grammar import capital, one_line, signed
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, TickRow, remark
from amber_sheet.ui.sheets.common.in_force import in_force_rows
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class PlayModel(SheetModel[Character]):
    _whole = False

    def show(self, id: str) -> None:
        self._whole = False
        super().show(id)

    def _show_whole(self) -> None:
        self._whole = True
        self.refresh()

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        whole = self._whole or not record.npc
        yield Row("player", "", shown=not record.npc)
        yield remark("fate-said", isolated(one_line(record.fate).strip()))
        yield Row("whole", "", shown=whole)
        yield Row("has-traits", "", shown=whole or any(characters.traits_of(record).values()))
        yield Row("has-respect", "", shown=whole or any(balance(c, record.id)))
        yield ButtonRow("show-whole", "Show traits, moves and Respect", self._show_whole, shown=not whole)
        yield from in_force_rows(self.document, record)
        for trait, value in characters.traits_of(record).items():
            starred = not record.npc and characters.is_highlighted(record, trait)
            spoken = f"Roll {trait} {signed(value)}" + (", highlighted" if starred else "")
            yield ButtonRow(
                f"roll:{trait}",
                capital(trait),
                partial(self.document.navigator.wants_roll.emit, Attempt(record.id, trait)),
                spoken=spoken,
                help=_with_highlight(term(trait)) if starred else term(trait),
            )
            yield Row(f"roll:{trait}:name", capital(trait) + (" ★" if starred else ""))
            yield Row(f"roll:{trait}:value", signed(value))
        yield from self._experience(record)

    def _experience(self, who: Character) -> Iterator[Row]:
        yield Row("experience", f"{who.experience} of {characters.BOXES}")
        for box in range(1, characters.BOXES + 1):
            yield TickRow(
                f"box:{box}",
                f"Experience box {box}",
                who.experience >= box,
                partial(self._tick_box, box),
                help=term("experience"),
            )

    def _tick_box(self, box: int, on: bool) -> bool:
        return self.apply("Changed experience", lambda c: characters.tick_experience(c, self.id, box))


def _with_highlight(help: Explanation) -> Explanation:
    return help._replace(text=f"{help.text} ★ It is highlighted, so rolling it checks experience.")
