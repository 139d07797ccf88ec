"""Builds the rows of a character in play: current effects, traits to roll, harm and experience."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.presentation.glossary import of_harm, term
from amber_sheet.presentation.sentences.character_text import box_label
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.sheets import characters
from amber_sheet.rules.sheets.harm import Box, boxes_of, fill_box, is_filled
from amber_sheet.text.grammar import capital, signed
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, TickRow, part
from amber_sheet.ui.sheets.common.in_force import in_force_rows
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class PlayModel(SheetModel[Character]):
    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        yield Row("player", "", shown=not record.npc)
        yield from in_force_rows(self.document, record)
        for trait, value in characters.traits_of(record).items():
            starred = not record.npc and characters.is_highlighted(record, trait)
            spoken = f"Roll {trait} {signed(value)}" + (", highlighted" if starred else "")
            yield ButtonRow(
                f"roll:{trait}",
                capital(trait),
                partial(self.document.navigator.wants_roll.emit, Attempt(record.id, trait)),
                spoken=spoken,
                help=term(trait),
            )
            yield Row(f"roll:{trait}:name", capital(trait) + (" ★" if starred else ""))
            yield Row(f"roll:{trait}:value", signed(value))
        yield from self._harm(record)
        yield from self._experience(record)

    def _harm(self, who: Character) -> Iterator[Row]:
        boxes = boxes_of(who)
        yield part("tracks", not who.npc)
        yield part("shared", who.npc and boxes)
        yield Row("mortal", "Mortal: any harm puts them out.", shown=not boxes, help=term("mortal"))
        for box in boxes:
            yield TickRow(
                f"harm:{box[0]}",
                box_label(box).lower(),
                is_filled(who, box),
                partial(self._fill, who, box),
                look="danger",
                help=of_harm(box),
            )

    def _fill(self, who: Character, box: Box, on: bool) -> bool:
        return self.apply(
            f"{who.title}: {'' if on else 'no longer '}{box_label(box).lower()}",
            lambda c: fill_box(c, who.id, box, on),
        )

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
