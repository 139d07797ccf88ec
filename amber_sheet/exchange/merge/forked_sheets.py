"""Counting a PDF sheet's Respect once, when a restore has let two files log it.

The boxes are running totals, so the greater total includes the lesser.
"""

from typing import NamedTuple

from amber_sheet.exchange.filled_pdf.filled_sheet import line_id
from amber_sheet.exchange.history.sides import Newer, Side, Sides
from amber_sheet.rules.model.filling import GAINED, SPENT
from amber_sheet.rules.model.lines import AnyLine, Dealing


class Fork(NamedTuple):
    """The lines that each side alone has made from one Respect box of a sheet."""

    box: str
    mine: list[AnyLine]
    theirs: list[AnyLine]

    @property
    def theirs_is_further(self) -> bool:
        mine, theirs = (
            sum(line.amount for line in lines if isinstance(line, Dealing))
            for lines in (self.mine, self.theirs)
        )
        return theirs > mine if self.box == GAINED else theirs < mine


def forked_totals(sides: Sides) -> list[Fork]:
    if sides.newer is not Newer.NEITHER:
        return []
    ids: dict[tuple[str, str], set[str]] = {}
    for receipt in (*sides.mine.file.receipts, *sides.theirs.file.receipts):
        for filling in receipt.fillings:
            for box in (GAINED, SPENT):
                ids.setdefault((filling.sheet, box), set()).add(line_id(filling, box))
    forks = (
        Fork(box, _only_in(sides.mine, sides.theirs, wanted), _only_in(sides.theirs, sides.mine, wanted))
        for (_, box), wanted in ids.items()
    )
    return [fork for fork in forks if fork.mine and fork.theirs]


def _only_in(side: Side, other: Side, ids: set[str]) -> list[AnyLine]:
    return [
        line
        for fact, line in side.facts.lines.items()
        if fact not in other.facts.lines and (line.id in ids or line.follows in ids)
    ]
