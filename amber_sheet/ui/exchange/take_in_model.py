"""Tracks which of another file's changes are accepted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal

from amber_sheet.exchange.history.facts import existence_fact_of
from amber_sheet.exchange.merge.merging import Comparison
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.presentation.differences import Run, in_common, old_to_new, runs_marking_differences
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.text.grammar import capital, counted, uncapital
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import MarkedRow, Row, TickRow, one_of, remark
from amber_sheet.ui.forms.controls.labels import shortened

LONGEST = 2000
ONE_LINE = 60


class Pick(Enum):
    """A pick says which version to keep: the open campaign's, the other file's, both, or neither yet."""

    MINE = auto()
    THEIRS = auto()
    BOTH = auto()
    LATER = auto()


class ChangesModel(FormModel):
    clashed = Signal(str)

    def __init__(self, parent: QObject, found: Comparison, *, at_mc: bool) -> None:
        super().__init__(parent)
        self._found, self._at_mc = found, at_mc
        self._picks = [self._default_pick(change) for change in found.proposals]
        # Whether the MC takes changes that would leave a problem, instead of letting them wait.
        self._takes_half_acts = False

    def _picked(self, *picks: Pick) -> list[int]:
        return [n for n, pick in enumerate(self._picks) if pick in picks]

    def _culprits(self) -> dict[int, str]:
        """Return the ticked changes that the other choices would leave as half an act.

        The other file's side of a clash is not among them, since the MC chose it with its problem in view.
        """
        if not (half_acts := self._found.half_acts):
            return {}
        chosen = [n for n in self._picked(Pick.THEIRS, Pick.BOTH) if self._found.proposals[n].clash]
        half_acts = replace(half_acts, binding=[*half_acts.binding, *chosen])
        return half_acts.culprits(self._picked(Pick.THEIRS, Pick.BOTH))

    def merged(self) -> Campaign:
        waiting = [] if self._takes_half_acts else list(self._culprits())
        accepted = [n for n in self._picked(Pick.THEIRS, Pick.BOTH) if n not in waiting]
        return self._found.merged(accepted, self._picked(Pick.BOTH), [*self._picked(Pick.LATER), *waiting])

    def _default_pick(self, change: Proposal) -> Pick:
        """Return which version of a change is selected before the user chooses.

        A change without a conflict is accepted. For a conflict, both versions are kept if they can be
        combined, and otherwise the user's own version is kept.
        """
        if change.apply_both:
            return Pick.BOTH
        if change.needs_word:
            return Pick.LATER
        return (
            Pick.THEIRS
            if not change.clash or (not self._at_mc and change.by_player == (False, True))
            else Pick.MINE
        )

    def choices(self, change: Proposal) -> dict[Pick, str]:
        """Return the labels of the answers to a clash, or to what needs the MC's word."""
        if change.needs_word:
            return {Pick.LATER: "Later", Pick.THEIRS: "Allow", Pick.MINE: "Refuse"}
        return self._sides(change) | ({Pick.BOTH: "Keep both"} if change.apply_both else {})

    def _sides(self, change: Proposal) -> dict[Pick, str]:
        """Return labels for the two conflicting versions of a change, such as "Your version".

        The user's own version comes first.
        """
        if self._at_mc:
            return {Pick.MINE: "Your version", Pick.THEIRS: "The player's version"}
        if change.by_player == (True, False):
            return {Pick.MINE: "Your version", Pick.THEIRS: "The MC's version"}
        if change.by_player == (False, True):
            return {Pick.THEIRS: "Your version", Pick.MINE: "The MC's version"}
        return {Pick.MINE: "As in this file", Pick.THEIRS: "As in the other file"}

    def rows(self) -> Iterator[Row]:
        for n, change in enumerate(self._found.proposals):
            if change.clash or change.needs_word:
                yield from self._choice_rows(n, change)
            else:
                yield from self._change_rows(n, change)
        yield from self._half_act_rows()
        yield Row("count", self._counts_phrase())

    def _half_act_rows(self) -> Iterator[Row]:
        culprits = self._culprits()
        lines = [
            *(
                f"Clash: these choices would leave a problem. {one}"
                for one in dict.fromkeys(culprits.values())
            ),
            *(f"It comes of this change: {shortened(self._found.proposals[n].text, 200)}" for n in culprits),
        ]
        yield remark("half-act", "\n".join(lines))
        for key, label in (("wait", "Leave that change for later"), ("take", "Take it in, with the problem")):
            takes = key == "take"
            yield one_of(
                f"half-act:{key}", label, takes == self._takes_half_acts, partial(self._settle, takes)
            )

    def _settle(self, takes_half_acts: bool) -> None:
        self._takes_half_acts = takes_half_acts
        self.refresh()

    def _counts_phrase(self) -> str:
        picks = list(zip(self._picks, self._found.proposals, strict=True))
        plain = [pick for pick, change in picks if not (change.clash or change.remark or change.needs_word)]
        clashes = sum(change.clash for _, change in picks)
        removals = sum(change.removes and pick is Pick.THEIRS for pick, change in picks)
        of = f"{plain.count(Pick.THEIRS)} of " if Pick.MINE in plain else ""
        parts = (
            (clashes, counted(clashes, "clash", "clashes")),
            (len(plain), f"{of}{counted(len(plain), 'change')} accepted"),
            (removals, counted(removals, "removal")),
            (self._picks.count(Pick.LATER), f"{self._picks.count(Pick.LATER)} left for later"),
        )
        return " · ".join(text for count, text in parts if count)

    def _change_rows(self, n: int, change: Proposal) -> Iterator[Row]:
        wording = change.wording
        long = wording is not None and len(wording.mine + wording.theirs) > ONE_LINE
        if wording and long:
            text = f"{change.subject}: {uncapital(wording.label)} changed"
        elif change.mine:
            text = replace(change, theirs=old_to_new(change.mine, change.theirs)).text
        else:
            text = change.text
        yield TickRow(
            f"change:{n}",
            shortened(text, LONGEST),
            self._picks[n] is Pick.THEIRS,
            partial(self._tick, n),
        )
        old, new = (wording.mine, wording.theirs) if wording and long else ("", "")
        yield MarkedRow(
            f"change:{n}:old", "Old: ", _truncated(runs_marking_differences(old, new)), shown=long
        )
        yield MarkedRow(
            f"change:{n}:new", "New: ", _truncated(runs_marking_differences(new, old)), shown=long
        )

    def _choice_rows(self, n: int, change: Proposal) -> Iterator[Row]:
        if change.clash:
            about = [change.subject or "In the log", change.wording.label if change.wording else ""]
        else:
            about = [change.text]
        yield Row(f"clash:{n}", shortened(" · ".join(filter(None, (*about, change.needs_word))), 300))
        versions = _versions(change) if change.clash else {}
        refused = {fact for m in self._picked(Pick.MINE) if m != n for fact in self._found.proposals[m].facts}
        is_moot = change.needs_word and not refused.isdisjoint(map(existence_fact_of, change.facts))
        reason = f"{change.subject} is not being taken in" if is_moot else ""
        for pick, label in self.choices(change).items():
            key, runs = f"{pick.name}:{n}", _truncated(versions.get(pick, ()))
            tick = one_of(key, label, self._picks[n] is pick, partial(self._pick, n, pick), reason)
            yield replace(tick, spoken=f"{label}: {''.join(run.text for run in runs) or change.text}")
            yield MarkedRow(f"{key}:value", "", runs, shown=bool(runs))

    def _tick(self, n: int, on: bool) -> None:
        self._pick(n, Pick.THEIRS if on else Pick.MINE)

    def _pick(self, n: int, pick: Pick) -> None:
        before, self._picks[n] = self._culprits(), pick
        self.refresh()
        if news := self._culprits().items() - before.items():
            self.clashed.emit(f"Clash: {min(news)[1]}")


def _versions(change: Proposal) -> dict[Pick, Sequence[Run]]:
    """Return the text to show for each version of a conflicting change, with the differences marked."""
    if (wording := change.wording) is None:
        theirs = change.theirs + (", and so removed" if change.removes else "")
        return {
            Pick.MINE: [Run(capital(change.mine or "as it is here"))],
            Pick.THEIRS: [Run(capital(theirs))],
        }
    return {
        Pick.MINE: runs_marking_differences(wording.mine, wording.theirs),
        Pick.THEIRS: runs_marking_differences(wording.theirs, wording.mine),
        **(
            {Pick.BOTH: runs_marking_differences(wording.both, in_common(wording.mine, wording.theirs))}
            if wording.both
            else {}
        ),
    }


def _truncated(runs: Sequence[Run]) -> Sequence[Run]:
    """Return the pieces of text in `runs`, cut off after `LONGEST` characters in total.

    A dialog cannot lay out longer text without a delay.
    """
    shown, room = [], LONGEST
    for run in runs:
        shown.append(run if len(run.text) <= room else Run(run.text[:room] + "…", run.differs))
        if (room := room - len(run.text)) < 0:
            break
    return shown
