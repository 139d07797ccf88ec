"""Which of another file's changes are accepted."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject

from amber_sheet.exchange.merging import Comparison
from amber_sheet.grammar import capital, counted
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.labels import shortened
from amber_sheet.ui.forms.rows import Row, TickRow, remark

LONGEST = 2000


class ChangesModel(FormModel):
    """Which changes are accepted. A clash starts on this side's version."""

    def __init__(self, parent: QObject, found: Comparison) -> None:
        super().__init__(parent)
        self._found = found
        self.accepted = {n for n, change in enumerate(found.proposals) if not change.clash}

    def rows(self) -> Iterator[Row]:
        for n, change in enumerate(self._found.proposals):
            taken = n in self.accepted
            if change.clash:
                mine = change.mine or "as it is here"
                yield TickRow(
                    f"mine:{n}",
                    "Keep mine",
                    not taken,
                    partial(self._choose, n, False),
                    spoken=f"Keep mine: {mine}",
                )
                yield TickRow(
                    f"theirs:{n}",
                    "Take theirs, and remove it" if change.removes else "Take theirs",
                    taken,
                    partial(self._choose, n, True),
                    spoken=f"Take theirs: {change.theirs}",
                )
                yield Row(f"mine:{n}:value", capital(shortened(mine, LONGEST)))
                yield Row(f"theirs:{n}:value", capital(shortened(change.theirs, LONGEST)))
            else:
                reason = "This comes from the MC alone." if change.binding else ""
                yield TickRow(
                    f"change:{n}",
                    shortened(change.text, LONGEST),
                    taken,
                    partial(self._accept, n),
                    reason=reason,
                )
                yield remark(
                    f"change:{n}:was", change.mine and f"In place of: {shortened(change.mine, LONGEST)}"
                )
        removals = sum(self._found.proposals[n].removes for n in self.accepted)
        count = f"{len(self.accepted)} of {counted(len(self._found.proposals), 'change')} accepted"
        yield Row("count", count + (f", with {counted(removals, 'removal')}" if removals else ""))

    def _choose(self, n: int, theirs: bool, ticked: bool) -> None:
        self._accept(n, theirs)

    def _accept(self, n: int, on: bool) -> None:
        (self.accepted.add if on else self.accepted.discard)(n)
        self.refresh()
