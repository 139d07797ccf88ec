"""Defines the lines of the log (what happened in play) and of the ledger (changes to characters' Respect).

A line stores numbers and ids rather than a finished sentence, and its numbers are never recomputed. So
changing a rule does not alter past events, and a secret name can be left out of a player's copy.
"""

from typing import Annotated, Literal

from amber_sheet.rules.model.declarations import Open, Secret
from amber_sheet.rules.model.field_types import TYPED_WORD, Die, Flag, Id, Number, Text, Texts, Word
from amber_sheet.rules.model.values import Value

# What a penalty on the next roll of any PC is filed under. No record has this id.
ANY_PC = ""

CHARACTER, OBJECT, HOLDING = ("character",), ("object",), ("object", "place")

PARTY = ("character", "faction", "tie")
# The fields of lines that are typed as they are written.
WORDS_OF_LINES = ("reason", "detail", "result")


class Line(Value):
    """A line is one item in the log or the ledger, stamped with its session."""

    id: Annotated[Id, Open()]
    # The session that the line counts toward; with `between`, it came before that session began.
    session: Annotated[Number, Open()] = 1
    between: Annotated[Flag, Open()] = False
    # The line that this one answers or was given by. It is struck with that one.
    follows: Annotated[Text | None, Open()] = None
    # The records that have been revealed since, and were secrets when it was written.
    veiled: Annotated[Texts, Secret()] = ()
    # In the MC's file: a player typed its words, so a secret name in them is only a guess.
    by_player: Annotated[Flag, Secret()] = False
    # It was about only what the MC plays, which has since been deleted or become a player's.
    off_stage: Annotated[Flag, Secret()] = False

    @property
    def phase(self) -> tuple[int, bool]:
        """Return (session number, whether that session had begun), which sorts lines in order of time."""
        return self.session, not self.between

    @property
    def character_id(self) -> str | None:
        """Return the id of the line's character, or None if it has none."""
        return self.__dict__.get("character")

    @property
    def affects_later_play(self) -> bool:
        """Say whether the line can affect bonuses, penalties or permitted actions later in its session."""
        return True

    def about(self) -> tuple[str | None, ...]:
        """Return the ids of the records, and of any earlier line, that this line concerns.

        `LineStore` indexes the line under each of these ids.
        """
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
        Literal["trait", "rating", "forward", "penalty", "advantages", "superiorities", "modifier"],
        TYPED_WORD,
        Open(),
    ]
    amount: Annotated[Number, Open()]
    source: Annotated[Text | None, Open(refers_to=(*HOLDING, "shadow", "location"))] = None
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
    # For a tribute's rating: whether ruling had made its realm's tribute untroubled for the session.
    untroubled: Annotated[Flag, Open()] = False
    # False once the character has rolled in an older version, which did not mark bought advances.
    advances_tracked: Annotated[Flag, Open()] = False

    @property
    def rated_by(self) -> str | None:
        """Return the id of the thing or realm whose rating was rolled in place of a trait, if any."""
        return next((term.source for term in self.terms if term.kind == "rating"), None)

    @property
    def hold_name(self) -> str:
        """Return the name of the character's counter that receives any hold won by this roll.

        Hold is points that the player can spend later on a move's options.
        """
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
    """Records which of a move's options the player chose after a dice roll."""

    kind: Annotated[Literal["choice"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    target: Annotated[Text | None, Open(refers_to=HOLDING)] = None
    options: Annotated[Texts, Open()] = ()
    real: Annotated[Number, Open()] = 0
    ephemeral: Annotated[Number, Open()] = 0


class Act(Line):
    """A log line which says that an object, such as a horse or a talking sword, acted on its own."""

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
    """Records whether a character complied, refused or conceded when an object pressed them to act."""

    kind: Annotated[Literal["answer"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    object: Annotated[Text, Open(refers_to=OBJECT)]
    reply: Annotated[Literal["complies", "refuses", "concedes"], TYPED_WORD, Open()]
    experience: Annotated[Flag, Open()] = False
    harm: Annotated[Word | None, Open()] = None
    out: Annotated[Flag, Open()] = False


class Dealing(Line):
    """Records in the log that a character's Respect was gained, spent or corrected by hand.

    The matching ledger entry has this line's id in its `follows` field.
    """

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
    """Records an event that affects all the players, such as a session starting or a new scene."""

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
    """Records the effects still on an object or realm from a roll made by its previous holder.

    A player's copy has this line in place of the other character's roll, which the copy does not include.
    """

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
    """Records that a character gained an advance (an improvement or new ability) during play."""

    kind: Annotated[Literal["advance"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    advance: Annotated[Text, Open()]
    name: Annotated[Text, Open()] = ""
    size: Annotated[Word, Open()] = "major"
    cost: Annotated[Number, Open()] = 0


class Feat(Line):
    """Records that a character carried out one of their schemes (long-term plans) successfully."""

    kind: Annotated[Literal["scheme"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    scheme: Annotated[Text, Open(refers_to=("scheme",))]
    result: Annotated[Text, Open()] = ""


class HoldSpent(Line):
    """Records that a character spent hold (points won from a move) on one of that move's options.

    If `option` is empty, the points were not spent but expired at the end of the scene.
    """

    kind: Annotated[Literal["hold"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    move_name: Annotated[Text, Open()]
    amount: Annotated[Number, Open()] = 1
    option: Annotated[Text, Open()] = ""

    @property
    def hold_name(self) -> str:
        return self.move_name


class Boon(Line):
    """Records a benefit gained from an option of a custom move: a roll bonus, a new object or a rest.

    `follows` is the id of the line in which the option was chosen or paid for.
    """

    kind: Annotated[Literal["boon"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    what: Annotated[Literal["forward", "object", "respite"], TYPED_WORD, Open()]
    move_name: Annotated[Text, Open()] = ""
    # Those that the forward is good for; with none, any.
    traits: Annotated[Texts, Open()] = ()
    made: Annotated[Text | None, Open(refers_to=OBJECT)] = None
    cleared: Annotated[Texts, Open()] = ()


class Handover(Line):
    """Records that a possession changed hands.

    `character` is the character who received it or, if nobody did, the character who lost it.
    """

    kind: Annotated[Literal["handover"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    thing: Annotated[Text, Open(refers_to=(*HOLDING, "shadow", "location"))]
    how: Annotated[Literal["given", "lent", "returned", "taken", "lost"], TYPED_WORD, Open()]
    former: Annotated[Text | None, Open(refers_to=CHARACTER)] = None


class Happening(Line):
    """Records a change to a record in play, such as harm or a new relationship, that no other line covers.

    These lines are not merged from a player's copy. The MC's file writes its own when it merges the changes
    that they describe.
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
            "happened",
            "awaited",
            "vouched",
        ],
        TYPED_WORD,
        Open(),
    ]
    subject: Annotated[Text, Open(refers_to=(*HOLDING, *PARTY, "shadow", "location", "scheme", "threat"))]
    # Its holder, or a tie's other end.
    other: Annotated[Text | None, Open(refers_to=(*HOLDING, *PARTY, "threat"))] = None
    # The harm, or the kind of tie.
    word: Annotated[Text, Open()] = ""
    amount: Annotated[Number, Open()] = 0
    # A tie, the plain name at its other end, whether the subject is at its start, and whether it was hidden.
    # For a fortuitous event, `name` says what it was.
    tie: Annotated[Text | None, Open()] = None
    name: Annotated[Text, Open()] = ""
    at_start: Annotated[Flag, Open()] = False
    hidden: Annotated[Flag, Secret()] = False

    @property
    def affects_later_play(self) -> bool:
        return False


class Plot(Line):
    """Records a turn of the plot, which only the MC's file writes.

    It is a threat's stage, a secret that came to light, a new NPC, a scene of the prep, or an MC's move.
    """

    kind: Annotated[Literal["plot"], Open()]
    what: Annotated[Literal["stage", "revealed", "met", "scene", "move"], TYPED_WORD, Open()]
    subject: Annotated[
        Text | None, Open(refers_to=(*HOLDING, *PARTY, "shadow", "location", "scheme", "threat", "page"))
    ] = None
    stage: Annotated[Text | None, Secret()] = None
    # A note: the stage as it read at the time, the line of the prep, or the move.
    text: Annotated[Text, Open()] = ""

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
    | Plot
)


AnyLine = LogLine | Entry
