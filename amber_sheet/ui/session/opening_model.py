"""The table of opening rolls. Activating one makes it the next roll."""

from collections.abc import Sequence
from typing import ClassVar

from amber_sheet.presentation.sentences.log_text import heading_from_parts
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.dice import band
from amber_sheet.rules.play.opening import Opening, is_time_to, openings, rolls_made, why_closed
from amber_sheet.text.grammar import counted, listed, number
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignTable
from amber_sheet.ui.forms.binding.table_model import Cell
from amber_sheet.ui.session.roll_model import RollModel


class OpeningModel(CampaignTable[Opening]):
    columns: ClassVar = {"Opening rolls": 1}

    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__(document)
        self._roll, self._has_npcs = roll, False

    def list_npcs(self) -> None:
        self._has_npcs = True
        self.refresh()

    def follow(self, changes: Changes) -> bool:
        return changes.grouping or changes.clock

    def build(self, c: Campaign) -> Sequence[Opening]:
        # Rolls that are all closed for one reason are not listed to say so ten times.
        return [
            o
            for o in openings(c)
            if is_time_to(c, o.move) and (self._has_npcs or not c.the(Character, o.character).npc)
        ]

    def cell(self, item: Opening, column: int) -> Cell:
        c = self.campaign
        reason, made = why_closed(c, item), rolls_made(c, item)
        totals = listed(
            number(roll.total)
            + (
                ""
                if roll.character == item.character or item.move == "rule"
                else f" by {c.name_of(roll.character)}"
            )
            for roll in made[-4:]
        )
        history = (
            f"Rolled {totals}. " if len(made) <= 4 else f"{counted(len(made), 'roll')}, lately {totals}. "
        )
        if len(made) == 1 and band(made[0].total) == "miss":
            history = f"Missed, with {totals}. "
        status = reason or ("May roll again." if made else "Ready")
        # What a former holder rolled stays theirs.
        rolled_by = made[0].character if made and item.move == "rule" else item.character
        return Cell(
            heading_from_parts(c, rolled_by, item.move, item.target),
            history + status if made else status,
            "muted" if reason else "ink",
        )

    def prepared_roll_row(self) -> int:
        """The row of the roll that is being prepared, or −1 if it is not listed."""
        a = self._roll.attempt
        wanted = Opening(a.character, a.move or "", a.target or "")
        return self.items.index(wanted) if a.target and wanted in self.items else -1

    def activate(self, item: Opening) -> None:
        self._roll.prepare_roll(*item)
