"""Which of another file's changes are accepted."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject

from amber_sheet.exchange.merging import Comparison
from amber_sheet.exchange.proposals import Proposal
from amber_sheet.grammar import capital, counted
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.labels import shortened
from amber_sheet.ui.forms.rows import Row, TickRow, one_of, remark

LONGEST = 2000


class Pick(Enum):
    MINE = auto()
    THEIRS = auto()
    BOTH = auto()


class ChangesModel(FormModel):
    def __init__(self, parent: QObject, found: Comparison, *, at_mc: bool) -> None:
        super().__init__(parent)
        self._found, self._at_mc = found, at_mc
        self._picks = [self._first_pick(change) for change in found.proposals]

    def merged(self) -> Campaign:
        accepted = [n for n, pick in enumerate(self._picks) if pick is not Pick.MINE]
        return self._found.merged(accepted, [n for n in accepted if self._picks[n] is Pick.BOTH])

    def _first_pick(self, change: Proposal) -> Pick:
        """A clash starts on whatever loses nothing, or else on the version of whoever is looking."""
        if change.apply_both:
            return Pick.BOTH
        return (
            Pick.THEIRS
            if not change.clash or (not self._at_mc and change.by_player == (False, True))
            else Pick.MINE
        )

    def _whose(self, change: Proposal) -> tuple[str, str]:
        if self._at_mc:
            return "Your version", "The player's version"
        names = {
            (True, False): ("Your version", "The MC's version"),
            (False, True): ("The MC's version", "Your version"),
        }
        return names.get(change.by_player, ("As in this file", "As in the other file"))

    def rows(self) -> Iterator[Row]:
        changes = self._found.proposals
        for n, change in enumerate(changes):
            if change.clash:
                yield from self._clash(n, change)
                continue
            reason = "This comes from the MC alone." if change.binding else ""
            yield TickRow(
                f"change:{n}",
                shortened(change.text, LONGEST),
                self._picks[n] is Pick.THEIRS,
                partial(self._tick, n),
                reason=reason,
            )
            yield remark(f"change:{n}:was", change.mine and f"In place of: {shortened(change.mine, LONGEST)}")
        plain = [pick for pick, change in zip(self._picks, changes, strict=True) if not change.clash]
        removals = sum(
            change.removes and pick is Pick.THEIRS for pick, change in zip(self._picks, changes, strict=True)
        )
        count = f"{plain.count(Pick.THEIRS)} of {counted(len(plain), 'change')} accepted" if plain else ""
        yield Row(
            "count", " · ".join(filter(None, (count, counted(removals, "removal") if removals else "")))
        )

    def _clash(self, n: int, change: Proposal) -> Iterator[Row]:
        values = (
            change.mine or "as it is here",
            change.theirs + (", and so removed" if change.removes else ""),
        )
        for side, pick, whose, value in zip(
            ("mine", "theirs"), Pick, self._whose(change), values, strict=False
        ):
            yield replace(
                one_of(f"{side}:{n}", whose, self._picks[n] is pick, partial(self._pick, n, pick)),
                spoken=f"{whose}: {value}",
            )
            yield Row(f"{side}:{n}:value", capital(shortened(value, LONGEST)))
        both = one_of(
            f"both:{n}",
            "Keep both, one after the other",
            self._picks[n] is Pick.BOTH,
            partial(self._pick, n, Pick.BOTH),
        )
        yield replace(both, shown=change.apply_both is not None)

    def _tick(self, n: int, on: bool) -> None:
        self._pick(n, Pick.THEIRS if on else Pick.MINE)

    def _pick(self, n: int, pick: Pick) -> None:
        self._picks[n] = pick
        self.refresh()
