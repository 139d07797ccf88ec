"""Defines the campaign: one immutable value that holds everything in a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from typing import Annotated, Any

from pydantic import Field

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.ancestry import Copy, Receipt
from amber_sheet.rules.model.catalog import Catalog, OwnFeature, catalog_with
from amber_sheet.rules.model.declarations import Open, Secret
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
from amber_sheet.rules.model.records import Character, Record, Thing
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
    """Holds the current point in play: the session, the scene, and whether a conflict is going on.

    It also numbers the periods in which characters may roll to master their objects (`window`). Temporary
    effects are not stored, but are worked out by comparing the log's lines with the clock.
    """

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
        """Return the number of the running session or, between sessions, of the next one."""
        return self.number if self.running else self.number + 1

    @property
    def phase(self) -> tuple[int, bool]:
        """Return (session number, whether that session has begun), which sorts in order of time.

        Compare the pair with `Line.phase` to tell whether a line was written earlier in play.
        """
        return self.session, self.running

    def stamp(self) -> dict[str, Any]:
        """Return the fields common to every new log or ledger line: a fresh `id`, `session` and `between`.

        `between` is true if no session is running.
        """
        return {"id": new_id(), "session": self.session, "between": not self.running}


class Outcome(Value):
    """Holds what a move gives when the dice total is in one range: 10 or more, 7 to 9, or 6 or less."""

    text: Annotated[Text, Open()] = ""
    hold: Annotated[Number, Open()] = 0
    choices: Annotated[Number, Open()] = 0
    # The choices of someone who is supernally favored, where they have more.
    favored: Annotated[Number, Open()] = 0


class Move(Value):
    """Describes a move (an action settled by a dice roll) that the gaming group entered themselves.

    `traits` lists the character traits that may be added to the roll. If it is empty, any trait may be.
    """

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
    hidden: Annotated[Flag, Secret("Hidden, until a player has it")] = False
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
        """Map the text of each of the move's options to the benefit that the app applies when it is chosen.

        The benefit is a key of `BOONS`, or "" for none. Blank options are left out.
        """
        return {
            text: boon for text, boon in zip_longest(self.options, self.brings, fillvalue="") if text.strip()
        }


class Waiver(Value):
    """Records that the MC has chosen to allow one breach of the rules.

    `problem` is the code of the breach, and `record` is the id of the record that has it, if any.
    """

    problem: Annotated[Text, Open()]
    record: Annotated[Text | None, Open()] = None
    note: Text = ""


class Name(Value):
    """Remembers the name of a record, move or feature that was deleted or left out of this file.

    Old log lines that refer to the missing item can then still show its name.
    """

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
    """Holds everything in one campaign file, as an immutable value.

    Scripts should get a campaign from `load`, read it with `report`, and change it through the functions that
    return an edited campaign. The fields are not public API.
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
        """Return the catalog of features that can be picked: the built-in ones and this campaign's own."""
        return catalog_with(self.features)

    @property
    def title(self) -> str:
        """Return the campaign's name for display. A player's copy with no name uses its character's name."""
        lone = self.copy and not self.name.strip() and self.records.get(self.copy.character)
        return lone.title if lone else isolated(one_line(self.name).strip()) or "Unnamed campaign"

    def but(self, **changes: Any) -> "Campaign":
        """Return a new version of the campaign with `changes`, or the same object if they change nothing."""
        if all(_same(getattr(self, name), value) for name, value in changes.items()):
            return self
        return replace(self, **{"state": new_id(), "trail": (*self.trail[-TRAIL:], self.state), **changes})

    def put(self, *records: Record) -> "Campaign":
        """Return the campaign with these records added, or replacing the ones with the same ids."""
        return self.but(records=self.records.put(*records))

    def logged(self, *lines: LogLine) -> "Campaign":
        """Return the campaign with these lines appended to its log."""
        return self.but(log=self.log.add(*lines))

    def record(self, id: str) -> Record:
        """Return the record with this id, of any kind.

        Raise RuleError if the record is missing or is a stub (a cut-down record of someone else's thing).
        """
        return self.the(Record, id)

    def thing(self, id: str) -> Thing:
        """Return the object, location or shadow with this id, or raise RuleError."""
        thing = self.record(id)
        if not isinstance(thing, Thing):
            raise RuleError(f"{thing.title} is not an object, a location or a shadow.")
        return thing

    def character_or_first(self, id: str) -> Character | None:
        who = self.records.find(Character, id)
        return who if who and not who.stub else next(iter(self.records.every(Character)), None)

    def the(self, kind: type[R], id: str | None) -> R:
        """Return the record of this kind with this id.

        Raise RuleError if the record is missing or is a stub (a cut-down record of someone else's thing).
        """
        record = self.records.find(kind, id) if isinstance(id, str) else None
        if record is None or record.stub:
            raise RuleError(f"This campaign has no {getattr(kind, 'kind', 'sheet')} with the id “{id}”.")
        return record

    def settings_and_bookkeeping(self) -> list[Value]:
        """Return the campaign's settings and bookkeeping values as one flat list.

        They are the house rules, clock, moves, waived rule breaches, names of missing records, receipts for
        merged files and, in a player's copy, the `Copy` value.
        """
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
        """Return the display name of the record with this id.

        If the record is not in this file, return the name remembered for the id, or else `UNKNOWN_NAME`.
        """
        if record := self.records.get(id):
            return record.title
        return (
            isolated(one_line(self.names[id].name)) if id is not None and id in self.names else UNKNOWN_NAME
        )


def _same(old: object, new: object) -> bool:
    """Say whether two field values are equal, comparing stores by identity for speed."""
    return old is new or (not isinstance(old, RecordStore | LineStore) and old == new)
