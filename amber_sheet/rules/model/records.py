"""The five kinds of sheet, as they are stored."""

from typing import ClassVar

from pydantic import field_validator

from amber_sheet.rules.model.values import (
    EMPTY,
    Flag,
    FrozenMap,
    Id,
    Number,
    NumberByText,
    NumberByWord,
    Text,
    TextByWord,
    Texts,
    TextSet,
    Value,
    Word,
    WordSet,
)


class Record(Value):
    kind: ClassVar[str]
    # The fields that name other records.
    references: ClassVar[tuple[str, ...]] = ()

    id: Id
    name: Text
    notes: Text = ""
    mc_notes: Text = ""
    hidden: Flag = False
    portrait: Text = ""
    # In a player's copy: someone else's record, of which only a name and a few facts are here.
    stub: Flag = False

    @property
    def title(self) -> str:
        return self.name.strip() or f"Unnamed {self.kind}"

    def named_in(self, field: str) -> tuple[str, ...]:
        value = getattr(self, field)
        return value if isinstance(value, tuple) else () if value is None else (value,)

    def links(self) -> tuple[str, ...]:
        return tuple(id for field in self.references for id in self.named_in(field))

    def sees(self, other: "Record") -> bool:
        """A hidden record adds nothing to an open one, so that a player's numbers betray no secret."""
        return self.hidden or not other.hidden


class Character(Record):
    kind = "character"

    epithet: Text = ""
    npc: Flag = False
    traits: NumberByWord = EMPTY
    experience: Number = 0
    highlighted: WordSet = ()
    harm: WordSet = ()
    major_advances: Texts = ()
    minor_advances: Texts = ()
    hold: NumberByText = EMPTY


class Thing(Record):
    """What is built from features: an object, a location or a shadow."""

    counted: ClassVar[str]

    features: WordSet = ()
    details: TextByWord = EMPTY
    allowance: Number | None = None
    allowance_note: Text = ""
    extra: Number = 0
    extra_note: Text = ""

    @field_validator("details")
    @classmethod
    def _circles_are_words(cls, details: dict[str, str]) -> FrozenMap[str]:
        circles = ("circle", "shadow-circle")
        return FrozenMap({k: text.strip().lower() if k in circles else text for k, text in details.items()})

    @property
    def counts(self) -> dict[str, int]:
        """Its uses or its tributes, as written."""
        counts: dict[str, int] = getattr(self, self.counted)
        return counts


class Object(Thing):
    kind = "object"
    counted = "uses"
    references = ("holder",)

    holder: Text | None = None
    purpose: Text = ""
    function: Text = ""
    form: Text = ""
    uses: NumberByWord = EMPTY
    independent: Flag = False
    yours: Flag = False
    secure: Flag = True
    unchallenged: Flag = True
    harm: Number = 0


class Shadow(Thing):
    kind = "shadow"
    counted = "tributes"
    references = ("ways_to",)

    chaos: Word = "none"
    tributes: NumberByWord = EMPTY
    ways_to: TextSet = ()


class Location(Thing):
    kind = "location"
    counted = "tributes"
    references = ("shadow",)

    shadow: Text | None = None
    new_shadow: Flag = False
    additive: Flag = True
    tributes: NumberByWord = EMPTY


class Place(Record):
    kind = "place"
    references = ("ruler", "members")

    members: TextSet = ()
    ruler: Text | None = None
    proxy: Text | None = None
    center: Word | None = None
    why: Text = ""
    connected: Flag = True
    secure: Flag = True
    unchallenged: Flag = True

    @property
    def in_person(self) -> bool:
        return not (self.proxy or "").strip()


Member = Shadow | Location
Holding = Object | Place

RECORD_KINDS: dict[str, type[Record]] = {
    kind.kind: kind for kind in (Character, Object, Shadow, Location, Place)
}
REFERS_TO: dict[str, tuple[type[Record], ...]] = {
    "holder": (Character,),
    "ruler": (Character,),
    "shadow": (Shadow,),
    "ways_to": (Shadow,),
    "members": (Shadow, Location),
}
