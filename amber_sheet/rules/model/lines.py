"""The lines of the ledger and the log.

A line holds numbers and references, never a sentence or a rule's result that is worked out later. So
history does not change with a rule, and a hand-out can blank a hidden name.
"""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from amber_sheet.rules.model.values import Flag, Id, Number, Text, Texts, Value, Word

Die = Annotated[int, Field(strict=True, ge=1, le=6)]

# What a penalty on the next roll of any PC is filed under. No record has this id.
ANY_PC = ""


class Line(Value):
    # The fields that name records.
    references: ClassVar[tuple[str, ...]] = ()

    id: Id
    # The session that the line counts toward; with `between`, it came before that session began.
    session: Number = 1
    between: Flag = False
    # The line that this one answers or was given by. It is struck with that one.
    follows: Text | None = None

    @property
    def phase(self) -> tuple[int, bool]:
        """Orders the stretches of play: before a session, in it, before the next."""
        return self.session, not self.between

    @property
    def lingers(self) -> bool:
        """Whether it can bear on what is in force or allowed later in its session."""
        return True

    def about(self) -> tuple[str | None, ...]:
        """The ids under which the line can be looked up."""
        return (self.follows, *[getattr(self, field) for field in self.references])

    def has_unknown_keys(self) -> bool:
        return bool(self.__pydantic_extra__)


class Entry(Line):
    """A line of the ledger."""

    references = ("character", "source")

    character: Text
    real: Number = 0
    ephemeral: Number = 0
    source: Text | None = None
    reason: Text = ""


class Term(Value):
    """One part of a roll's total."""

    kind: Literal["trait", "forward", "penalty", "advantages", "superiorities", "modifier"]
    amount: Number
    source: Text | None = None


class Roll(Line):
    references = ("character", "target")

    kind: Literal["roll"]
    character: Text
    trait: Word
    dice: tuple[Die, Die]
    terms: tuple[Term, ...] = ()
    move: Text | None = None
    target: Text | None = None
    in_person: Flag = False
    window: Number = 0
    using: Texts = ()
    advantages: Number = 0
    superiorities: Number = 0
    # The acts whose penalties, negations and struggles this roll ended.
    ended: Texts = ()
    choices: Number = 0
    experience: Flag = False
    # A table's own move, as it read at the time.
    move_name: Text = ""
    text: Text = ""
    offered: Texts = ()
    hold: Number = 0

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(term.amount for term in self.terms)

    @property
    def lingers(self) -> bool:
        spent_a_forward = any(term.kind == "forward" for term in self.terms)
        return bool(self.move or self.target or self.in_person or self.choices or spent_a_forward)

    def about(self) -> tuple[str | None, ...]:
        return (self.character, self.target, *self.ended)

    def has_unknown_keys(self) -> bool:
        return bool(self.__pydantic_extra__) or any(term.__pydantic_extra__ for term in self.terms)


class Choice(Line):
    """The options taken for a roll."""

    references = ("character", "target")

    kind: Literal["choice"]
    character: Text
    target: Text | None = None
    options: Texts = ()
    real: Number = 0
    ephemeral: Number = 0


class Act(Line):
    """A move made by an object."""

    references = ("object", "character", "made")

    kind: Literal["act"]
    object: Text
    use: Word
    character: Text | None = None
    options: Texts = ()
    bout: Number = 0
    penalty: Number = 0
    # What it demands, or the kind of hold that it cancelled.
    detail: Text = ""
    cancelled: Number = 0
    made: Text | None = None

    def about(self) -> tuple[str | None, ...]:
        return (self.object, ANY_PC if self.character is None else self.character)


class Answer(Line):
    """A character's reply to a demand or a struggle."""

    references = ("character", "object")

    kind: Literal["answer"]
    character: Text
    object: Text
    reply: Literal["complies", "refuses", "concedes"]
    experience: Flag = False
    harm: Word | None = None
    out: Flag = False


class Dealing(Line):
    """Respect gained, spent or corrected by hand. Its ledger entry follows it."""

    references = ("character",)

    kind: Literal["respect"]
    character: Text
    how: Literal["gain", "spend", "correct"]
    amount: Number
    lasting: Flag = True
    reason: Text = ""


class Event(Line):
    kind: Literal["event"]
    what: Literal["begin", "end", "downtime", "scene", "conflict", "peace", "respite"]


class Note(Line):
    """The MC's own note, or with a character, their player's."""

    references = ("character",)

    kind: Literal["note"]
    text: Text
    character: Text | None = None


class Carried(Line):
    """In a player's copy: what a former holder left in force on a thing, without their roll."""

    references = ("target",)

    kind: Literal["carried"]
    target: Text
    options: Texts = ()
    ruled: Flag = False


LogLine = Roll | Choice | Act | Answer | Dealing | Event | Note | Carried
