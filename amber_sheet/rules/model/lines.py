"""Defines the lines of the ledger and the log.

A line holds numbers and references, never a sentence or a rule's result that is worked out later. So
history does not change with a rule, and a hand-out can blank a hidden name.
"""

from typing import Annotated, Literal

from amber_sheet.rules.model.declarations import Open, Secret
from amber_sheet.rules.model.field_types import TYPED_WORD, Die, Flag, Id, Number, Text, Texts, Word
from amber_sheet.rules.model.values import Value

# What a penalty on the next roll of any PC is filed under. No record has this id.
ANY_PC = ""

CHARACTER, OBJECT, HOLDING = ("character",), ("object",), ("object", "place")

PARTY = ("character", "faction", "tie")


class Line(Value):
    """A line is one item in the log or the ledger, stamped with its session."""

    id: Annotated[Id, Open()]
    # The session that the line counts toward; with `between`, it came before that session began.
    session: Annotated[Number, Open()] = 1
    between: Annotated[Flag, Open()] = False
    # The line that this one answers or was given by. It is struck with that one.
    follows: Annotated[Text | None, Open()] = None

    @property
    def phase(self) -> tuple[int, bool]:
        """Return a key that orders the stretches of play: before a session, in it, before the next."""
        return self.session, not self.between

    @property
    def character_id(self) -> str | None:
        """Return the id of the line's character, or None if it has none."""
        return self.__dict__.get("character")

    @property
    def affects_later_play(self) -> bool:
        """Say whether the line can affect what is in force or allowed later in its session."""
        return True

    def about(self) -> tuple[str | None, ...]:
        """Return the ids under which the line can be looked up."""
        return (self.follows, *self.links())


class Entry(Line):
    """An entry is a line of the ledger: one change to a character's Respect."""

    character: Annotated[Text, Open(refers_to=CHARACTER)]
    real: Annotated[Number, Open()] = 0
    ephemeral: Annotated[Number, Open()] = 0
    source: Annotated[Text | None, Open(refers_to=(*HOLDING, *PARTY))] = None
    reason: Annotated[Text, Open()] = ""


class Term(Value):
    """A term is one amount that is added to the dice in a roll's total."""

    kind: Annotated[
        Literal["trait", "forward", "penalty", "advantages", "superiorities", "modifier"], TYPED_WORD, Open()
    ]
    amount: Annotated[Number, Open()]
    source: Annotated[Text | None, Open(refers_to=HOLDING)] = None
    # For a forward that a move gave. Its source is then the id of that `Boon`.
    move_name: Annotated[Text, Open()] = ""


class Roll(Line):
    kind: Annotated[Literal["roll"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    trait: Annotated[Word, Open()]
    dice: Annotated[tuple[Die, Die], Open()]
    terms: Annotated[tuple[Term, ...], Open()] = ()
    move: Annotated[Text | None, Open()] = None
    target: Annotated[Text | None, Open(refers_to=HOLDING)] = None
    in_person: Annotated[Flag, Open()] = False
    window: Annotated[Number, Open()] = 0
    using: Annotated[Texts, Open(refers_to=OBJECT)] = ()
    advantages: Annotated[Number, Open()] = 0
    superiorities: Annotated[Number, Open()] = 0
    # The acts whose penalties, negations and struggles this roll ended.
    ended: Annotated[Texts, Open()] = ()
    choices: Annotated[Number, Open()] = 0
    experience: Annotated[Flag, Open()] = False
    # A table's own move, as it read at the time.
    move_name: Annotated[Text, Open()] = ""
    text: Annotated[Text, Open()] = ""
    offered: Annotated[Texts, Open()] = ()
    hold: Annotated[Number, Open()] = 0
    # The hold that it added to, where that was won under an earlier name of the move.
    older_hold: Annotated[Text, Open()] = ""

    @property
    def hold_name(self) -> str:
        """Return the name of the counter on the character's sheet that this roll's hold goes to."""
        return self.older_hold or self.move_name

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(term.amount for term in self.terms)

    @property
    def affects_later_play(self) -> bool:
        spent_a_forward = any(term.kind == "forward" for term in self.terms)
        return bool(self.move or self.target or self.in_person or self.choices or spent_a_forward)

    def about(self) -> tuple[str | None, ...]:
        return (self.character, self.target, *self.ended)


class Choice(Line):
    """Records the options that were taken for a roll."""

    kind: Annotated[Literal["choice"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    target: Annotated[Text | None, Open(refers_to=HOLDING)] = None
    options: Annotated[Texts, Open()] = ()
    real: Annotated[Number, Open()] = 0
    ephemeral: Annotated[Number, Open()] = 0


class Act(Line):
    """Records a move made by an object."""

    kind: Annotated[Literal["act"], Open()]
    object: Annotated[Text, Open(refers_to=OBJECT)]
    use: Annotated[Word, Open()]
    character: Annotated[Text | None, Open(refers_to=CHARACTER)] = None
    options: Annotated[Texts, Open()] = ()
    bout: Annotated[Number, Open()] = 0
    penalty: Annotated[Number, Open()] = 0
    # What it demands, or the kind of hold that it cancelled.
    detail: Annotated[Text, Open()] = ""
    cancelled: Annotated[Number, Open()] = 0
    made: Annotated[Text | None, Open(refers_to=OBJECT)] = None

    def about(self) -> tuple[str | None, ...]:
        return (self.object, ANY_PC if self.character is None else self.character)


class Answer(Line):
    """Records a character's reply to an object's demand or struggle."""

    kind: Annotated[Literal["answer"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    object: Annotated[Text, Open(refers_to=OBJECT)]
    reply: Annotated[Literal["complies", "refuses", "concedes"], TYPED_WORD, Open()]
    experience: Annotated[Flag, Open()] = False
    harm: Annotated[Word | None, Open()] = None
    out: Annotated[Flag, Open()] = False


class Dealing(Line):
    """Records Respect gained, spent or corrected by hand. Its ledger entry names it in `follows`."""

    kind: Annotated[Literal["respect"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    how: Annotated[Literal["gain", "spend", "correct"], TYPED_WORD, Open()]
    amount: Annotated[Number, Open()]
    lasting: Annotated[Flag, Open()] = True
    # For dues: that they are, and the tie's other end.
    due: Annotated[Flag, Open()] = False
    source: Annotated[Text | None, Open(refers_to=PARTY)] = None
    reason: Annotated[Text, Open()] = ""


class Event(Line):
    """Records a turn in play for the whole table, such as a session's start, a new scene or a respite."""

    kind: Annotated[Literal["event"], Open()]
    what: Annotated[
        Literal["begin", "end", "downtime", "scene", "conflict", "peace", "respite"], TYPED_WORD, Open()
    ]


class Note(Line):
    """Records a note by the MC or, if it names a character, by that character's player."""

    kind: Annotated[Literal["note"], Open()]
    text: Annotated[Text, Open()]
    character: Annotated[Text | None, Open(refers_to=CHARACTER)] = None


class Carried(Line):
    """Records, in a player's copy, the effects that a former holder left on a thing, without their roll."""

    kind: Annotated[Literal["carried"], Open()]
    target: Annotated[Text, Open(refers_to=HOLDING)]
    options: Annotated[Texts, Open()] = ()
    ruled: Annotated[Flag, Open()] = False


class Struck(Line):
    """Marks the place where a line was taken out of the log."""

    kind: Annotated[Literal["struck"], Open()]
    # The id and the kind of that line.
    line: Annotated[Text, Open()]
    what: Annotated[Word, Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]

    @property
    def affects_later_play(self) -> bool:
        return False


class Advancement(Line):
    """Records an advance taken in play."""

    kind: Annotated[Literal["advance"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    advance: Annotated[Text, Open()]
    name: Annotated[Text, Open()] = ""
    size: Annotated[Word, Open()] = "major"
    cost: Annotated[Number, Open()] = 0


class Feat(Line):
    """Records that a scheme was brought off."""

    kind: Annotated[Literal["scheme"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    scheme: Annotated[Text, Open(refers_to=("scheme",))]
    result: Annotated[Text, Open()] = ""


class HoldSpent(Line):
    """Records hold spent on an option of its move or, with no option, hold that ended with the scene."""

    kind: Annotated[Literal["hold"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    move_name: Annotated[Text, Open()]
    amount: Annotated[Number, Open()] = 1
    option: Annotated[Text, Open()] = ""

    @property
    def hold_name(self) -> str:
        return self.move_name


class Boon(Line):
    """Records the benefit that an option of a table's move brought. It follows a choice or spent hold."""

    kind: Annotated[Literal["boon"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    what: Annotated[Literal["forward", "object", "respite"], TYPED_WORD, Open()]
    move_name: Annotated[Text, Open()] = ""
    # Those that the forward is good for; with none, any.
    traits: Annotated[Texts, Open()] = ()
    made: Annotated[Text | None, Open(refers_to=OBJECT)] = None
    cleared: Annotated[Texts, Open()] = ()


class Handover(Line):
    """Records that a thing changed hands. `character` is who got it or, if no one did, who lost it."""

    kind: Annotated[Literal["handover"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    thing: Annotated[Text, Open(refers_to=(*HOLDING, "shadow", "location"))]
    how: Annotated[Literal["given", "lent", "returned", "taken", "lost"], TYPED_WORD, Open()]
    former: Annotated[Text | None, Open(refers_to=CHARACTER)] = None


class Happening(Line):
    """Records a change to a record in play, such as harm or a new tie, that no other line covers.

    A player's own happenings are never merged: the MC's file writes them afresh as it takes the changes in.
    """

    kind: Annotated[Literal["story"], Open()]
    what: Annotated[
        Literal[
            "harmed",
            "healed",
            "experience",
            "made",
            "dropped",
            "challenged",
            "unchallenged",
            "insecure",
            "secure",
            "tied",
            "untied",
        ],
        TYPED_WORD,
        Open(),
    ]
    subject: Annotated[Text, Open(refers_to=(*HOLDING, *PARTY, "shadow", "location", "scheme"))]
    # Its holder, or a tie's other end.
    other: Annotated[Text | None, Open(refers_to=(*HOLDING, *PARTY))] = None
    # The harm, or the kind of tie.
    word: Annotated[Text, Open()] = ""
    amount: Annotated[Number, Open()] = 0
    # A tie, the plain name at its other end, whether the subject is at its start, and whether it was hidden.
    tie: Annotated[Text | None, Open()] = None
    name: Annotated[Text, Open()] = ""
    at_start: Annotated[Flag, Open()] = False
    hidden: Annotated[Flag, Secret()] = False

    @property
    def affects_later_play(self) -> bool:
        return False


# A `match` over these ends in `assert_never`.
LogLine = (
    Roll
    | Choice
    | Act
    | Answer
    | Dealing
    | Event
    | Note
    | Carried
    | Struck
    | Advancement
    | Feat
    | HoldSpent
    | Boon
    | Handover
    | Happening
)


AnyLine = LogLine | Entry
