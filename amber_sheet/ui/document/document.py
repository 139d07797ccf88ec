"""The open campaign and its one history. Every change travels through `apply`."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from enum import Enum
from pathlib import Path
from random import Random

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from amber_sheet.exchange.recording import Lineage
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.play.story import told

UNDO_STEPS = 5000

Verb = Callable[[Campaign], Campaign]


class Page(Enum):
    START = "Start"
    TABLE = "The table"
    REALMS = "Realms"
    MAP = "Map of Shadow"
    LEDGER = "Respect"
    CHRONICLE = "Chronicle"
    LOG = "Log"
    HOUSE_RULES = "Rules of this table"


class Showing(Enum):
    """On the players' screen."""

    MAP = "The map"
    RESPECT = "Everyone's Respect"
    ROLL = "The last roll"


# A page, or the id of a record.
View = Page | str


class Step(QUndoCommand):
    """Two campaigns that share all that did not change."""

    def __init__(
        self, document: "Document", label: str, after: Campaign, view: View | None, run: Hashable
    ) -> None:
        super().__init__(" ".join(label.split()))
        self.before, self.after = document.campaign, after
        self.view, self.run = view, run
        self._become = document.become

    def redo(self) -> None:
        self._become(self.after)

    def undo(self) -> None:
        self._become(self.before)

    def id(self) -> int:
        return 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Step) or self.run is None or other.run != self.run:
            return False
        self.after = other.after
        return True


class Document(QObject):
    changed = Signal(Changes)
    # Another campaign took this one's place.
    replaced = Signal()
    # Its file, or whether it matches that file, changed.
    filed = Signal()
    drafted = Signal()
    # A step was made, which can be undone; other news; and why something was not done.
    did = Signal(str)
    said = Signal(str)
    refused = Signal(str)
    wants_view = Signal(object)
    # A view, and the key of the control there that is to be typed in.
    wants_caret = Signal(object, str)
    wants_ledger = Signal(str)
    wants_roll = Signal(Attempt)
    # An object, and the use whose move it is to make.
    wants_act = Signal(str, str)
    wants_sending = Signal()
    # A `Showing`, or the id of a record.
    wants_screen = Signal(object)

    def __init__(self, campaign: Campaign, parent: QObject, random: Random | None = None) -> None:
        # Qt must delete it: left to Python's collector, PySide6 6.8 frees its steps twice.
        super().__init__(parent)
        # For dice and surprises.
        self.random = random or Random()
        self.campaign = campaign
        self._latest = Changes(campaign, campaign)
        self.path: Path | None = None
        # The digest of the file as this window last read or wrote it.
        self.digest = ""
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_STEPS)
        self._kept: Campaign | None = campaign
        self.missing = False
        self._lineage = Lineage(campaign)
        # What text that waits for Enter would do, by the field that holds it.
        self.drafts: dict[Hashable, Verb] = {}

    @property
    def title(self) -> str:
        c = self.campaign
        return f"{c.name_of(c.copy.character)} - {c.title}" if c.copy and c.copy.from_mc else c.title

    @property
    def edited(self) -> bool:
        return self.campaign is not self._kept

    @property
    def dirty(self) -> bool:
        return self.edited or self.missing

    def apply(self, label: str, verb: Verb, view: View | None = None, run: Hashable = None) -> bool:
        """One undo step, which shows `view`; False if it is refused.

        Steps in a row with the same `run` merge into one, as typing does.
        """
        try:
            after = told(self.campaign, verb(self.campaign))
        except RuleError as refusal:
            self.refused.emit(str(refusal))
            return False
        self._step(label, after, view, run)
        return True

    def _step(self, label: str, after: Campaign, view: View | None = None, run: Hashable = None) -> None:
        if after is not self.campaign:
            self.history.push(Step(self, label, after, view, run))
            self.did.emit(label)

    def before(self, run: Hashable) -> Campaign:
        """The campaign as it was when this run of typing began."""
        step = self.history.command(self.history.index() - 1) if self.history.canUndo() else None
        return step.before if isinstance(step, Step) and step.run == run else self.campaign

    def draft(self, field: Hashable, verb: Verb | None) -> None:
        if verb:
            self.drafts[field] = verb
        else:
            self.drafts.pop(field, None)
        self.drafted.emit()

    def undo(self) -> None:
        self._travel(self.history.index() - 1, self.history.undo, "Undid")

    def redo(self) -> None:
        self._travel(self.history.index(), self.history.redo, "Redid")

    def _travel(self, index: int, move: Callable[[], None], did: str) -> None:
        step = self.history.command(index) if 0 <= index < self.history.count() else None
        if isinstance(step, Step):
            move()
            if isinstance(step.view, Page) or step.view in self.campaign.records:
                self.wants_view.emit(step.view)
            self.said.emit(f"{did}: {step.text()}")

    def become(self, campaign: Campaign) -> None:
        self._latest, self.campaign = Changes(self.campaign, campaign), campaign
        self.changed.emit(self._latest)

    def changes_since(self, earlier: Campaign) -> Changes:
        return self._latest if self._latest.before is earlier else Changes(earlier, self.campaign)

    def replace(
        self, campaign: Campaign, path: Path | None = None, digest: str = "", *, unsaved: bool = False
    ) -> None:
        self.history.clear()
        self.path, self.digest, self._kept = path, digest, None if unsaved else campaign
        self._lineage, self.missing = Lineage(campaign), False
        self.become(campaign)
        # Or the campaign that was open before would stay in memory.
        self._latest = Changes(campaign, campaign)
        self.replaced.emit()
        self.filed.emit()

    def for_saving(self) -> Campaign:
        """With its ancestry up to date, as all that leaves the window or meets another file must be."""
        return self._lineage.recorded(self.campaign)

    def reload(self, label: str, campaign: Campaign) -> None:
        """Takes what is now in its file, as a step that can be undone."""
        self._lineage.opened(campaign)
        self._step(label, campaign)

    def for_recovery(self) -> Campaign:
        c = self._lineage.carried(self.campaign)
        for verb in self.drafts.values():
            with suppress(RuleError):
                c = verb(c)
        return c

    def mark_saved(self, path: Path, digest: str) -> None:
        self.path, self.digest, self._kept = path, digest, self.campaign
        self.history.setClean()
        self.mark_missing(False)

    def mark_missing(self, missing: bool) -> None:
        """Whether its file is gone or unreadable just now."""
        self.missing = missing
        self.filed.emit()

    def mark_unsaved(self, digest: str) -> None:
        """The file on disk is no longer any version that this window has."""
        self.digest, self._kept = digest, None
        self.filed.emit()
