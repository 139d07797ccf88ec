"""A campaign: one immutable value that holds everything in a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Entry, LogLine
from amber_sheet.rules.model.record_store import R, RecordStore
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.model.values import (
    EMPTY,
    Flag,
    Id,
    Number,
    Text,
    TextByText,
    Texts,
    Value,
    Word,
    WordSet,
    new_id,
)

Count = Annotated[int, Field(strict=True, ge=0, lt=2**53)]

UNKNOWN_NAME = "something unknown"


class HouseRules(Value):
    mastering: Word = "as-written"
    base_uses: Number = 3
    advantage_bonus: Number = 0
    superiority_bonus: Number = 0


class Clock(Value):
    """Where play stands. What is in force is worked out from the log lines stamped with it."""

    number: Number = 0
    running: Flag = False
    # Counts the mastering windows since a session last began or ended; 0 is none.
    window: Number = 0
    scene: Number = 1
    conflict: Flag = False
    # Goes up whenever the counts of objects' moves start afresh.
    bout: Number = 0

    @property
    def session(self) -> int:
        """The session that what happens now counts toward: between two, the next."""
        return self.number if self.running else self.number + 1

    @property
    def phase(self) -> tuple[int, bool]:
        return self.session, self.running

    def stamp(self) -> dict[str, Any]:
        return {"id": new_id(), "session": self.session, "between": not self.running}


class Outcome(Value):
    text: Text = ""
    hold: Number = 0
    choices: Number = 0


class Move(Value):
    """A move that the table typed in. With no traits, any may be rolled."""

    id: Id
    name: Text
    traits: WordSet = ()
    options: Texts = ()
    strong: Outcome = Field(default_factory=Outcome)
    weak: Outcome = Field(default_factory=Outcome)
    miss: Outcome = Field(default_factory=Outcome)

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed move"


class Waiver(Value):
    problem: Text
    record: Text | None = None
    note: Text = ""


class Name(Value):
    """What the history calls a record that is not in this file."""

    id: Id
    name: Text
    hidden: Flag = False


class Copy(Value):
    """Marks a player's copy. See exchange/ for how these fields are used."""

    id: Id
    character: Text
    issued: Count = 0
    edits: Count = 0
    base: TextByText = EMPTY


class Receipt(Value):
    """The MC's record of one file taken in: hashes of what it proposed, accepted or not."""

    character: Text
    copy_id: Text
    digest: Text
    edits: Count = 0
    proposed: TextByText = EMPTY


@dataclass(frozen=True, repr=False)
class Campaign:
    """Make one with `load`, read it with `report`, and change it with the verbs. Its fields are internal."""

    id: str
    name: str = ""
    notes: str = ""
    mc_notes: str = ""
    house_rules: HouseRules = field(default_factory=HouseRules)
    moves: tuple[Move, ...] = ()
    records: RecordStore = field(default_factory=RecordStore)
    clock: Clock = field(default_factory=Clock)
    ledger: LineStore[Entry] = field(default_factory=LineStore)
    log: LineStore[LogLine] = field(default_factory=LineStore)
    waivers: tuple[Waiver, ...] = ()
    names: Mapping[str, Name] = EMPTY
    copy: Copy | None = None
    receipts: tuple[Receipt, ...] = ()
    unknown: Mapping[str, Any] = EMPTY

    def __repr__(self) -> str:
        return f"<Campaign {self.name!r}>"

    @property
    def title(self) -> str:
        lone = self.copy and not self.name.strip() and self.records.get(self.copy.character)
        return lone.title if lone else self.name.strip() or "Unnamed campaign"

    def but(self, **changes: Any) -> "Campaign":
        """This campaign with `changes`; itself if they change nothing. A copy counts its edits."""
        if all(_same(getattr(self, name), value) for name, value in changes.items()):
            return self
        if self.copy and "copy" not in changes:
            changes["copy"] = self.copy.model_copy(update={"edits": self.copy.edits + 1})
        return replace(self, **changes)

    def put(self, *records: Record) -> "Campaign":
        return self.but(records=self.records.put(*records))

    def logged(self, *lines: LogLine) -> "Campaign":
        return self.but(log=self.log.add(*lines))

    def the(self, kind: type[R], id: str | None) -> R:
        """The record that a verb was asked to act on."""
        record = self.records.find(kind, id) if isinstance(id, str) else None
        if record is None or record.stub:
            raise RuleError(f"This campaign has no {getattr(kind, 'kind', 'sheet')} with the id “{id}”.")
        return record

    def name_of(self, id: str | None) -> str:
        if record := self.records.get(id):
            return record.title
        return self.names[id].name if id is not None and id in self.names else UNKNOWN_NAME


def _same(old: object, new: object) -> bool:
    return old is new or (not isinstance(old, RecordStore | LineStore) and old == new)
