"""The campaign, with its clock, house rules, moves and waivers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import zip_longest
from typing import Annotated, Any

from pydantic import Field

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.catalog import Catalog, OwnFeature, catalog_with
from amber_sheet.rules.model.declarations import Open, Secret
from amber_sheet.rules.model.exchange_history import Copy, Receipt
from amber_sheet.rules.model.field_types import (
    EMPTY,
    Flag,
    Id,
    Number,
    Text,
    TextByText,
    Texts,
    TextSet,
    Word,
    WordSet,
)
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Entry, LogLine
from amber_sheet.rules.model.record_store import R, RecordStore
from amber_sheet.rules.model.records import Character, Record, Thing, Tie
from amber_sheet.rules.model.values import Value, new_id
from amber_sheet.rules.model.vocabulary import MASTERING
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import one_line

TRAIL = 1000
UNKNOWN_NAME, UNKNOWN_PERSON = "something unknown", "someone unknown"


class HouseRules(Value):
    mastering: Annotated[Word, Open("House rule for mastering", words=MASTERING)] = "as-written"
    base_uses: Annotated[Number, Open()] = 3
    advantage_bonus: Annotated[Number, Open()] = 0
    superiority_bonus: Annotated[Number, Open()] = 0
    term: Annotated[Number, Open("Sessions in a term")] = 3


class Clock(Value):
    number: Annotated[Number, Open()] = 0
    running: Annotated[Flag, Open()] = False
    # Counts the mastering windows since a session last began or ended; 0 is none.
    window: Annotated[Number, Open()] = 0
    scene: Annotated[Number, Open()] = 1
    conflict: Annotated[Flag, Open()] = False
    # Goes up whenever the counts of objects' moves start afresh.
    bout: Annotated[Number, Open()] = 0
    # The holdings that missed their chance of an opening roll, each with a key of `UNSETTLED`.
    # None in a session that began before this was kept, where only the present state counts.
    unsettled: Annotated[TextByText | None, Open()] = None

    @property
    def session(self) -> int:
        """The running session or, between sessions, the next one."""
        return self.number if self.running else self.number + 1

    @property
    def phase(self) -> tuple[int, bool]:
        """Sorts in order of time, and compares with `Line.phase`."""
        return self.session, self.running

    def stamp(self) -> dict[str, Any]:
        return {"id": new_id(), "session": self.session, "between": not self.running}


class Outcome(Value):
    text: Annotated[Text, Open()] = ""
    hold: Annotated[Number, Open()] = 0
    choices: Annotated[Number, Open()] = 0
    # The choices of someone who is supernally favored, where they have more.
    favored: Annotated[Number, Open()] = 0


class Move(Value):
    """One of the table's own moves. With no `traits`, any trait may be rolled."""

    id: Annotated[Id, Open()]
    name: Annotated[Text, Open()]
    # When it is made, as in "When you hold a door".
    trigger: Annotated[Text, Open()] = ""
    traits: Annotated[WordSet, Open()] = ()
    options: Annotated[Texts, Open()] = ()
    # What each option brings, in their order: a word of `BOONS`, or nothing.
    brings: Annotated[tuple[Word, ...], Open()] = ()
    forward_on: Annotated[WordSet, Open()] = ()
    hold_for_scene: Annotated[Flag, Open("Its hold ends with the scene")] = False
    limited: Annotated[Flag, Open("Only for those whose advance brings it")] = False
    hidden: Annotated[Flag, Secret("Hidden, until a player has it or rolls it")] = False
    # It began as one of the author's draft basic moves.
    draft: Annotated[Flag, Open()] = False
    strong: Annotated[Outcome, Open()] = Field(default_factory=Outcome)
    weak: Annotated[Outcome, Open()] = Field(default_factory=Outcome)
    miss: Annotated[Outcome, Open()] = Field(default_factory=Outcome)

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed move"

    @property
    def boons(self) -> dict[str, str]:
        """Each option's boon, or "" for none, by the option's text. Blank options are left out."""
        return {
            text: boon for text, boon in zip_longest(self.options, self.brings, fillvalue="") if text.strip()
        }


class Waiver(Value):
    problem: Annotated[Text, Open()]
    record: Annotated[Text | None, Open()] = None
    note: Text = ""


class Name(Value):
    """The name of a record, move or feature that this file lacks, kept so that old lines can show it."""

    id: Annotated[Id, Open()]
    name: Annotated[Text, Open()]
    hidden: Flag = False
    # Of a scheme or a page: the one player who may read its name.
    keeper: Text | None = None
    # It was a secret whose name is veiled where it is typed, as a page's title is not.
    veiled: Flag = False
    # For one that had been revealed, the digests of the sentences in which it stays veiled.
    veiled_in: TextSet = ()


@dataclass(frozen=True, repr=False)
class Campaign:
    """Everything in one campaign file, as an immutable value.

    Scripts should get a campaign from `load`, read it with `report`, and change it through the verbs. The
    fields are not public API.
    """

    id: str
    name: str = ""
    notes: str = ""
    mc_notes: str = ""
    house_rules: HouseRules = field(default_factory=HouseRules)
    moves: tuple[Move, ...] = ()
    features: tuple[OwnFeature, ...] = ()
    # The MC's own moves, which are secret.
    mc_moves: tuple[str, ...] = ()
    records: RecordStore = field(default_factory=RecordStore)
    clock: Clock = field(default_factory=Clock)
    ledger: LineStore[Entry] = field(default_factory=LineStore)
    log: LineStore[LogLine] = field(default_factory=LineStore)
    waivers: tuple[Waiver, ...] = ()
    names: Mapping[str, Name] = EMPTY
    # The ids of the lines that were struck, each with the character that it was about.
    struck: Mapping[str, str] = EMPTY
    receipts: tuple[Receipt, ...] = ()
    # Saving adds to these, so they are no part of what makes two campaigns equal.
    copy: Copy | None = field(default=None, compare=False)
    # Names this version of the MC's file, and those that were saved before it.
    state: str = field(default="", compare=False)
    states: tuple[str, ...] = field(default=(), compare=False)
    # The last few versions that this one came from. They are never saved.
    trail: tuple[str, ...] = field(default=(), compare=False)
    unknown: Mapping[str, Any] = EMPTY

    def __repr__(self) -> str:
        return f"<Campaign {self.name!r}>"

    @cached_property
    def catalog(self) -> Catalog:
        return catalog_with(self.features)

    @cached_property
    def has_a_loop_of_descent(self) -> bool:
        """It is found for all at once, since tracing each person's ancestors is slow in a large family."""
        descents = TopologicalSorter[str | None]()
        for tie in self.records.of_kind(Tie):
            if tie.bond == "parent" and tie.start and tie.to:
                descents.add(tie.to, tie.start)
        try:
            descents.prepare()
        except CycleError:
            return True
        return False

    @property
    def title(self) -> str:
        lone = self.copy and not self.name.strip() and self.records.get(self.copy.character)
        return lone.title if lone else isolated(one_line(self.name).strip()) or "Unnamed campaign"

    def but(self, **changes: Any) -> "Campaign":
        """Return a new version with `changes`, or the same object if they change nothing."""
        if all(_same(getattr(self, name), value) for name, value in changes.items()):
            return self
        return replace(self, **{"state": new_id(), "trail": (*self.trail[-TRAIL:], self.state), **changes})

    def put(self, *records: Record) -> "Campaign":
        return self.but(records=self.records.put(*records))

    def logged(self, *lines: LogLine) -> "Campaign":
        return self.but(log=self.log.add(*lines))

    def record(self, id: str) -> Record:
        return self.the(Record, id)

    def thing(self, id: str) -> Thing:
        thing = self.record(id)
        if not isinstance(thing, Thing):
            raise RuleError(f"{thing.title} is not an object, a location or a shadow.")
        return thing

    def character_or_first(self, id: str) -> Character | None:
        who = self.records.find(Character, id)
        return who if who and not who.stub else next(iter(self.records.every(Character)), None)

    def the(self, kind: type[R], id: str | None) -> R:
        """Raise RuleError if the record is missing, is a stub or is of another kind."""
        record = self.records.find(kind, id) if isinstance(id, str) else None
        if record is None or record.stub:
            raise RuleError(f"This campaign has no {getattr(kind, 'kind', 'sheet')} with the id “{id}”.")
        return record

    def settings_and_bookkeeping(self) -> list[Value]:
        marks = [self.copy] if self.copy else []
        return [
            self.house_rules,
            self.clock,
            *self.moves,
            *self.waivers,
            *self.names.values(),
            *self.receipts,
            *marks,
        ]

    def name_of(self, id: str | None) -> str:
        if record := self.records.get(id):
            return record.title
        return (
            isolated(one_line(self.names[id].name)) if id is not None and id in self.names else UNKNOWN_NAME
        )


def _same(old: object, new: object) -> bool:
    """Stores are compared by identity, for speed."""
    return old is new or (not isinstance(old, RecordStore | LineStore) and old == new)
