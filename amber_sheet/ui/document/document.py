"""A window's campaign, its one undo history and the state of its file. Every edit goes through `apply`."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import reduce
from pathlib import Path
from random import Random
from typing import cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QApplication, QWidget

from amber_sheet.exchange.history.recording import Lineage
from amber_sheet.rules.building.indiscretions import Indiscretion, made_discreet
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.permissions import is_the_mcs, own_character, plays_alone
from amber_sheet.rules.play.story import chronicled
from amber_sheet.ui.document.navigator import Navigator, View
from amber_sheet.ui.forms.binding.form_model import Keystroke

UNDO_STEPS = 5000

Verb = Callable[[Campaign], Campaign]


class UndoStep(QUndoCommand):
    def __init__(
        self, document: "Document", label: str, after: Campaign, view: View | None, run: Hashable
    ) -> None:
        super().__init__(" ".join(label.split()))
        self.before, self.after = document.campaign, after
        self.view, self.run, self.keystroke = view, run, document.keystroke
        self._become = document.become

    def redo(self) -> None:
        self._become(self.after)

    def undo(self) -> None:
        self._become(self.before)

    def id(self) -> int:
        return 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, UndoStep) or self.run is None or other.run != self.run:
            return False
        first, last = self.keystroke, other.keystroke
        if (first and first.step) is not (last and last.step):
            return False
        self.after = other.after
        self.keystroke = first and last and first._replace(caret_after=last.caret_after)
        return True


class Document(QObject):
    changed = Signal(Changes)
    # Another campaign took this one's place.
    replaced = Signal()
    # Its file, or whether it matches that file, changed.
    file_state_changed = Signal()
    drafted = Signal()
    # A step was made, which can be undone; other news; and why something was not done.
    did = Signal(str)
    said = Signal(str)
    refused = Signal(str)
    # A `Step` was undone or redone, and whether it was undone.
    undone_or_redone = Signal(object, bool)

    def __init__(self, campaign: Campaign, parent: QObject, random: Random | None = None) -> None:
        # Qt must delete it: left to Python's collector, PySide6 6.8 frees its steps twice.
        super().__init__(parent)
        # Whatever shows this campaign can reach the rest of its window through this.
        self.navigator = Navigator(self)
        # For dice and surprises.
        self.random = random or Random()
        self.campaign = campaign
        self._latest = Changes(campaign, campaign)
        self.path: Path | None = None
        # The digest of the file as this window last read or wrote it.
        self.digest = ""
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_STEPS)
        self._saved_campaign: Campaign | None = campaign
        self.missing = False
        self._lineage = Lineage(campaign)
        # What text that waits for Enter would do, by the field that holds it.
        self.drafts: dict[Hashable, Verb] = {}
        # The one that is being applied just now.
        self.keystroke: Keystroke | None = None
        # Asks the MC about a secret that was typed where a player reads it. True leaves it as typed.
        self.may_stay: Callable[[Indiscretion], bool] = lambda slip: False

    def window(self) -> QWidget:
        return QApplication.activeModalWidget() or cast(QWidget, self.parent()).window()

    @property
    def title(self) -> str:
        c = self.campaign
        return c.title if is_the_mcs(c) or plays_alone(c) else f"{c.name_of(own_character(c))} - {c.title}"

    @property
    def edited(self) -> bool:
        return self.campaign is not self._saved_campaign

    @property
    def dirty(self) -> bool:
        """Whether closing could lose work."""
        return self.edited or self.missing

    def apply(self, label: str, verb: Verb, view: View | None = None, run: Hashable = None) -> bool:
        """Apply a verb as one undo step, or emit `refused` and return False.

        `view` is shown when the step is undone or redone. Consecutive steps with the same `run`, other than
        None, merge into one, unless the field being typed in has begun a new step, as it does after a pause.
        """
        try:
            after, slips = made_discreet(self.campaign, verb(self.campaign), self.may_stay)
            after = chronicled(self.campaign, after)
        except RuleError as refusal:
            self.refused.emit(str(refusal))
            return False
        self._step(label, after, view, run)
        if passage := next((slip for slip in slips if not slip.name), None):
            # The rest of the passage is still to be typed.
            self.navigator.wants_mc_notes.emit(passage.record.id)
        return True

    def apply_in_turn(self, label: str, *verbs: Verb, view: View | None = None) -> bool:
        """Apply verbs as one undo step. Each sees the story and the secrets as the one before left them."""
        try:
            after = reduce(lambda c, verb: chronicled(c, verb(c)), verbs, self.campaign)
        except RuleError as refusal:
            self.refused.emit(str(refusal))
            return False
        self._step(label, after, view)
        return True

    def _step(self, label: str, after: Campaign, view: View | None = None, run: Hashable = None) -> None:
        if after is not self.campaign:
            self.history.push(UndoStep(self, label, after, view, run))
            self.did.emit(label)

    def typed(self, keystroke: Keystroke, write: Callable[[], object]) -> bool:
        """Call `write`, tagging any undo step it makes with `keystroke`. Say if the campaign changed."""
        before, self.keystroke = self.campaign, keystroke
        try:
            write()
        finally:
            self.keystroke = None
        return self.campaign is not before

    def before(self, run: Hashable) -> Campaign:
        """The campaign before the latest steps with this `run`, or as it is if the last has another."""
        c, index = self.campaign, self.history.index() - 1
        while (step := self._step_at(index)) and step.run == run:
            c, index = step.before, index - 1
        return c

    def _step_at(self, index: int) -> UndoStep | None:
        step = self.history.command(index) if 0 <= index < self.history.count() else None
        return step if isinstance(step, UndoStep) else None

    def draft(self, field: Hashable, verb: Verb | None) -> None:
        """Note what a field's unsubmitted text would do, for the recovery file. None forgets it."""
        if verb:
            self.drafts[field] = verb
        else:
            self.drafts.pop(field, None)
        self.drafted.emit()

    def undo(self) -> None:
        self._undo_or_redo(back=True)

    def redo(self) -> None:
        self._undo_or_redo(back=False)

    def undo_or_redo_typing_in(self, window: QObject, *, back: bool) -> None:
        step = self._step_at(self.history.index() - back)
        if step and step.keystroke and step.keystroke.window is window:
            self._undo_or_redo(back=back)

    def _undo_or_redo(self, *, back: bool) -> None:
        if step := self._step_at(self.history.index() - back):
            (self.history.undo if back else self.history.redo)()
            self.undone_or_redone.emit(step, back)
            self.said.emit(f"{'Undid' if back else 'Redid'}: {step.text()}")

    def become(self, campaign: Campaign) -> None:
        """Change the campaign without making an undo step."""
        self._latest, self.campaign = Changes(self.campaign, campaign), campaign
        self.changed.emit(self._latest)

    def changes_since(self, earlier: Campaign) -> Changes:
        return self._latest if self._latest.before is earlier else Changes(earlier, self.campaign)

    def replace(
        self, campaign: Campaign, path: Path | None = None, digest: str = "", *, unsaved: bool = False
    ) -> None:
        self.history.clear()
        self.path, self.digest, self._saved_campaign = path, digest, None if unsaved else campaign
        self._lineage, self.missing = Lineage(campaign), False
        self.become(campaign)
        # Or the campaign that was open before would stay in memory.
        self._latest = Changes(campaign, campaign)
        self.replaced.emit()
        self.file_state_changed.emit()

    def for_saving(self) -> Campaign:
        """The campaign with its latest edits in its history. Use this to save, send or merge it."""
        return self._lineage.recorded(self.campaign)

    def reload(self, label: str, campaign: Campaign) -> None:
        self._lineage.opened(campaign)
        self._step(label, campaign)

    def for_recovery(self) -> Campaign:
        """The campaign with the drafts applied, except those that the rules refuse."""
        c = self._lineage.with_history_so_far(self.campaign)
        for verb in self.drafts.values():
            with suppress(RuleError):
                c = verb(c)
        return c

    def mark_saved(self, path: Path, digest: str) -> None:
        self.path, self.digest, self._saved_campaign = path, digest, self.campaign
        self.history.setClean()
        self.mark_missing(False)

    def mark_missing(self, missing: bool) -> None:
        """A file that is unreadable counts as missing."""
        self.missing = missing
        self.file_state_changed.emit()

    def mark_unsaved(self, digest: str) -> None:
        """Count the campaign as unsaved, because the file on disk matches no version in this window."""
        self.digest, self._saved_campaign = digest, None
        self.file_state_changed.emit()
