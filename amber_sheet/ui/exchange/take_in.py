"""The Take In dialog, which lists a file's changes with a tick for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.history.facts import existence_fact_of
from amber_sheet.exchange.merge.comparing import Comparison
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.presentation.differences import Run, in_common, old_to_new, runs_marking_differences
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.permissions import is_the_mcs
from amber_sheet.text.grammar import capital, counted, uncapital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import MarkedRow, Row, TickRow, one_of, remark
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label, section, shortened
from amber_sheet.ui.forms.controls.outside import open_outside
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.rich_text import MarkedText
from amber_sheet.ui.forms.controls.tick import Tick, under_tick
from amber_sheet.ui.forms.controls.tray import Tray
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows
from amber_sheet.ui.forms.layout.speech import announce

LONGEST = 2000
ONE_LINE = 60


class Answer(Enum):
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

    def _picked(self, *picks: Answer) -> list[int]:
        return [n for n, pick in enumerate(self._picks) if pick in picks]

    def _culprits(self) -> dict[int, str]:
        """The ticked changes that the other choices would leave as half an act.

        The other file's side of a clash is not among them, since the MC chose it with its problem in view.
        """
        if not (half_acts := self._found.half_acts):
            return {}
        chosen = [n for n in self._picked(Answer.THEIRS, Answer.BOTH) if self._found.proposals[n].clash]
        half_acts = replace(half_acts, binding=[*half_acts.binding, *chosen])
        return half_acts.culprits(self._picked(Answer.THEIRS, Answer.BOTH))

    def merged(self) -> Campaign:
        waiting = [] if self._takes_half_acts else list(self._culprits())
        accepted = [n for n in self._picked(Answer.THEIRS, Answer.BOTH) if n not in waiting]
        return self._found.merged(
            accepted, self._picked(Answer.BOTH), [*self._picked(Answer.LATER), *waiting]
        )

    def _default_pick(self, change: Proposal) -> Answer:
        if change.apply_both:
            return Answer.BOTH
        if change.needs_word:
            return Answer.LATER
        return (
            Answer.THEIRS
            if not change.clash or (not self._at_mc and change.by_player == (False, True))
            else Answer.MINE
        )

    def choices(self, change: Proposal) -> dict[Answer, str]:
        if change.needs_word:
            return {Answer.LATER: "Later", Answer.THEIRS: "Allow", Answer.MINE: "Refuse"}
        return self._sides(change) | ({Answer.BOTH: "Keep both"} if change.apply_both else {})

    def _sides(self, change: Proposal) -> dict[Answer, str]:
        """The labels of a clash's two versions, with the user's own first."""
        if self._at_mc:
            return {Answer.MINE: "Your version", Answer.THEIRS: "The player's version"}
        if change.by_player == (True, False):
            return {Answer.MINE: "Your version", Answer.THEIRS: "The MC's version"}
        if change.by_player == (False, True):
            return {Answer.THEIRS: "Your version", Answer.MINE: "The MC's version"}
        return {Answer.MINE: "As in this file", Answer.THEIRS: "As in the other file"}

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
        removals = sum(change.removes and pick is Answer.THEIRS for pick, change in picks)
        of = f"{plain.count(Answer.THEIRS)} of " if Answer.MINE in plain else ""
        parts = (
            (clashes, counted(clashes, "clash", "clashes")),
            (len(plain), f"{of}{counted(len(plain), 'change')} accepted"),
            (removals, counted(removals, "removal")),
            (self._picks.count(Answer.LATER), f"{self._picks.count(Answer.LATER)} left for later"),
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
            self._picks[n] is Answer.THEIRS,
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
        refused = {
            fact for m in self._picked(Answer.MINE) if m != n for fact in self._found.proposals[m].facts
        }
        is_moot = change.needs_word and not refused.isdisjoint(map(existence_fact_of, change.facts))
        reason = f"{change.subject} is not being taken in" if is_moot else ""
        for pick, label in self.choices(change).items():
            key, runs = f"{pick.name}:{n}", _truncated(versions.get(pick, ()))
            tick = one_of(key, label, self._picks[n] is pick, partial(self._pick, n, pick), reason)
            yield replace(tick, spoken=f"{label}: {''.join(run.text for run in runs) or change.text}")
            yield MarkedRow(f"{key}:value", "", runs, shown=bool(runs))

    def _tick(self, n: int, on: bool) -> None:
        self._pick(n, Answer.THEIRS if on else Answer.MINE)

    def _pick(self, n: int, pick: Answer) -> None:
        before, self._picks[n] = self._culprits(), pick
        self.refresh()
        if news := self._culprits().items() - before.items():
            self.clashed.emit(f"Clash: {min(news)[1]}")


def _versions(change: Proposal) -> dict[Answer, Sequence[Run]]:
    if (wording := change.wording) is None:
        theirs = change.theirs + (", and so removed" if change.removes else "")
        return {
            Answer.MINE: [Run(capital(change.mine or "as it is here"))],
            Answer.THEIRS: [Run(capital(theirs))],
        }
    return {
        Answer.MINE: runs_marking_differences(wording.mine, wording.theirs),
        Answer.THEIRS: runs_marking_differences(wording.theirs, wording.mine),
        **(
            {Answer.BOTH: runs_marking_differences(wording.both, in_common(wording.mine, wording.theirs))}
            if wording.both
            else {}
        ),
    }


def _truncated(runs: Sequence[Run]) -> Sequence[Run]:
    """At most `LONGEST` characters in all, since a dialog is slow to lay out more."""
    shown, room = [], LONGEST
    for run in runs:
        shown.append(run if len(run.text) <= room else Run(run.text[:room] + "…", run.differs))
        if (room := room - len(run.text)) < 0:
            break
    return shown


WIDTH = 50


class TakeInDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        found: Comparison,
        name: str,
        more: int = 0,
        pdf: Path | None = None,
    ) -> None:
        """`more` counts the files still waiting. `pdf` is the file's path, if it is a PDF."""
        super().__init__(parent, f"Take In {name}")
        self._document, self._name, self._compared = document, name, document.campaign
        self.model = model = ChangesModel(self, found, at_mc=is_the_mcs(document.campaign))
        model.refresh()
        model.clashed.connect(partial(announce, self))
        numbered = list(enumerate(found.proposals))
        clashes = [self._choice_card(n, change) for n, change in numbered if change.clash]
        claims = [
            self._choice_card(n, change) for n, change in numbered if change.needs_word and not change.clash
        ]
        plain = [
            (n, change) for n, change in numbered if not (change.clash or change.needs_word or change.remark)
        ]
        news = [Label(f"•  {change.text}") for _, change in plain if change.binding]
        removals = [self._change_widget(n) for n, change in plain if change.removes and not change.binding]
        others = [self._change_widget(n) for n, change in plain if not (change.removes or change.binding)]
        remarks = [card(Label(f"{change.text}."), look="live") for change in found.proposals if change.remark]
        body = scrolled(
            Label(found.summary, "heading"),
            *([card(Label(found.warning), look="live")] if found.warning else []),
            *remarks,
            *([Readable("What comes with it", column(*news, spacing=2))] if news else []),
            *_titled_section("Clashes", "these do not agree: choose what to keep", clashes),
            *_titled_section("Needs your word", "until you allow it, it is only in their file", claims),
            *_titled_section("Would be removed", "untick one to keep it", removals),
            *_titled_section("Changes", "untick one to reject it", others),
            name="Changes",
        )
        self.add_main_button("Take in", self._merge_and_close)
        if pdf and remarks:
            self.add_button("Open the sheet", partial(self._open_sheet, pdf))
        if more:
            self.add_button("Skip this file", self.accept)
        self.add_cancel_button()
        waiting = Label(f"{counted(more, 'more file')} to come" if more else "", "muted")
        self.fill(
            column(
                grows(body),
                self._half_act_card(),
                flow(Caption(model, "count", "muted"), waiting, apart=True),
            ),
            size=(WIDTH, self.lines_to_show(body, WIDTH)),
        )

    def _open_sheet(self, path: Path) -> None:
        if not open_outside(path):
            self._document.refused.emit(f"No program on this computer would open it. It is at {path}.")

    def _half_act_card(self) -> QWidget:
        model = self.model
        answers = flow(*(Tick(model, f"half-act:{key}", one_of=True) for key in ("wait", "take")), spacing=14)
        clash = card(Tray(Readable("A clash", Caption(model, "half-act")), 0.2), answers, look="live")
        return shown_with(model, "half-act", clash)

    def _choice_card(self, n: int, change: Proposal) -> QWidget:
        picks = self.model.choices(change)
        versions = (
            column(
                Tick(self.model, f"{pick.name}:{n}", one_of=True),
                under_tick(MarkedText(self.model, f"{pick.name}:{n}:value")),
                STRETCH,
                spacing=0,
            )
            for pick in picks
        )
        return card(
            Caption(self.model, f"clash:{n}", "strong"),
            flow(*versions, cell=10, most=len(picks), spacing=14),
            look="live",
        )

    def _change_widget(self, n: int) -> QWidget:
        versions = (under_tick(MarkedText(self.model, f"change:{n}:{which}")) for which in ("old", "new"))
        return column(
            Tick(self.model, f"change:{n}"), flow(*versions, cell=12, most=2, spacing=14), spacing=0
        )

    def _merge_and_close(self) -> None:

        def merged(c: Campaign) -> Campaign:
            if c is not self._compared:
                raise RuleError("The campaign changed while that list was open. Take the file in again.")
            return self.model.merged()

        is_taken = self._document.apply(f"Took in {self._name}", merged)
        self.accept()
        if is_taken:
            self._document.navigator.wants_saving.emit()
            saved = "" if self._document.dirty else ", and saved"
            advice = ". They will have the result at the next hand-out" * is_the_mcs(self._compared)
            self._document.did.emit(f"Took in {self._name}{saved}{advice}")


def _titled_section(title: str, advice: str, items: Sequence[QWidget]) -> list[QWidget]:
    return [section(title, Label(advice, "muted")), column(*items, spacing=4)] if items else []
