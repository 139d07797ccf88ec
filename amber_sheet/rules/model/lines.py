"""The lines of the log and the ledger.

A line stores numbers and ids rather than a sentence, and its numbers are never worked out again. So a changed
rule does not alter the past, and a secret name can be left out of a copy.
"""

import re
from typing import Annotated, Literal

from amber_sheet.rules.model.declarations import Open, Secret
from amber_sheet.rules.model.field_types import TYPED_WORD, Die, Flag, Id, Number, Text, Texts, Word
from amber_sheet.rules.model.mention_syntax import keys_in, mention
from amber_sheet.rules.model.values import Value

# What a penalty on the next roll of any PC is filed under. No record has this id.
ANY_PC = ""
# What a note about a promise is filed under. An id has no line break.
PROMISE = "\npromise"

CHARACTER, OBJECT, HOLDING = ("character",), ("object",), ("object", "place")

PARTY = ("character", "faction", "tie")
# The fields of lines that are typed as they are written.
WORDS_OF_LINES = ("reason", "detail", "result")


class Line(Value):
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
        return self.session, not self.between

    @property
    def character_id(self) -> str | None:
        return self.__dict__.get("character")

    @property
    def affects_later_play(self) -> bool:
        """Whether it can bear on bonuses, penalties or what is allowed, later in its session."""
        return True

    def about(self) -> tuple[str | None, ...]:
        """The ids of the records, and of any earlier line, under which `LineStore` indexes it."""
        return (self.follows, *self.links())


class Entry(Line):
    """A line of the ledger."""

    character: Annotated[Text, Open(refers_to=CHARACTER)]
    real: Annotated[Number, Open()] = 0
    ephemeral: Annotated[Number, Open()] = 0
    source: Annotated[Text | None, Open(refers_to=(*HOLDING, *PARTY))] = None
    reason: Annotated[Text, Open()] = ""


class Term(Value):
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
        """The id of the thing or realm whose rating was rolled in place of a trait, if any."""
        return next((term.source for term in self.terms if term.kind == "rating"), None)

    @property
    def hold_name(self) -> str:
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
    kind: Annotated[Literal["choice"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    target: Annotated[Text | None, Open(refers_to=HOLDING)] = None
    options: Annotated[Texts, Open()] = ()
    real: Annotated[Number, Open()] = 0
    ephemeral: Annotated[Number, Open()] = 0


class Act(Line):
    """An object acted on its own."""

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
    kind: Annotated[Literal["answer"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    object: Annotated[Text, Open(refers_to=OBJECT)]
    reply: Annotated[Literal["complies", "refuses", "concedes"], TYPED_WORD, Open()]
    experience: Annotated[Flag, Open()] = False
    harm: Annotated[Word | None, Open()] = None
    out: Annotated[Flag, Open()] = False


class Dealing(Line):
    """Respect was gained, spent or corrected by hand. Its entry in the ledger `follows` this line."""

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
    kind: Annotated[Literal["event"], Open()]
    what: Annotated[
        Literal["begin", "end", "downtime", "scene", "conflict", "peace", "respite"], TYPED_WORD, Open()
    ]


class Note(Line):
    """A note by the MC or, if it names a character, by their player."""

    kind: Annotated[Literal["note"], Open()]
    text: Annotated[Text, Open()]
    character: Annotated[Text | None, Open(refers_to=CHARACTER)] = None

    def about(self) -> tuple[str | None, ...]:
        """A mention is filed in its brackets, so that the note is not taken for that record's own line."""
        mentions = (mention(re.split(r"[|#]", key)[0]) for key in keys_in(self.text))
        return (*super().about(), *mentions, *[PROMISE] * bool(re.search(r"(?i)\bpromis", self.text)))


class Carried(Line):
    """In a copy, stands for a former holder's roll whose effects are still on an object or realm."""

    kind: Annotated[Literal["carried"], Open()]
    target: Annotated[Text, Open(refers_to=HOLDING)]
    options: Annotated[Texts, Open()] = ()
    ruled: Annotated[Flag, Open()] = False


class Struck(Line):
    kind: Annotated[Literal["struck"], Open()]
    # The id and the kind of that line.
    line: Annotated[Text, Open()]
    what: Annotated[Word, Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]

    @property
    def affects_later_play(self) -> bool:
        return False


class Advancement(Line):
    kind: Annotated[Literal["advance"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    advance: Annotated[Text, Open()]
    name: Annotated[Text, Open()] = ""
    size: Annotated[Word, Open()] = "major"
    cost: Annotated[Number, Open()] = 0


class Feat(Line):
    """A character brought off a scheme."""

    kind: Annotated[Literal["scheme"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    scheme: Annotated[Text, Open(refers_to=("scheme",))]
    result: Annotated[Text, Open()] = ""


class HoldSpent(Line):
    """With no `option`, the hold was not spent but ended with the scene."""

    kind: Annotated[Literal["hold"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    move_name: Annotated[Text, Open()]
    amount: Annotated[Number, Open()] = 1
    option: Annotated[Text, Open()] = ""

    @property
    def hold_name(self) -> str:
        return self.move_name


class Boon(Line):
    """It `follows` the line in which its option was chosen or paid for."""

    kind: Annotated[Literal["boon"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    what: Annotated[Literal["forward", "object", "respite"], TYPED_WORD, Open()]
    move_name: Annotated[Text, Open()] = ""
    # Those that the forward is good for; with none, any.
    traits: Annotated[Texts, Open()] = ()
    made: Annotated[Text | None, Open(refers_to=OBJECT)] = None
    cleared: Annotated[Texts, Open()] = ()


class Handover(Line):
    """`character` is who received the thing or, if nobody did, who lost it."""

    kind: Annotated[Literal["handover"], Open()]
    character: Annotated[Text, Open(refers_to=CHARACTER)]
    thing: Annotated[Text, Open(refers_to=(*HOLDING, "shadow", "location"))]
    how: Annotated[Literal["given", "lent", "returned", "taken", "lost"], TYPED_WORD, Open()]
    former: Annotated[Text | None, Open(refers_to=CHARACTER)] = None


class Happening(Line):
    """A change to a record in play, such as harm or a new tie, that no other line covers.

    These are not merged from a copy. The MC's file writes its own as it merges the changes that they tell of.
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
            "joined",
            "left",
        ],
        TYPED_WORD,
        Open(),
    ]
    subject: Annotated[Text, Open(refers_to=(*HOLDING, *PARTY, "shadow", "location", "scheme", "threat"))]
    # Its holder, a tie's other end, or the member that has joined or left it.
    other: Annotated[Text | None, Open(refers_to=(*HOLDING, *PARTY, "threat", "shadow", "location"))] = None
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
    """A turn of the plot, which only the MC's file writes."""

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
