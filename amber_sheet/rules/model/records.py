"""The kinds of record, and their fields."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import ConfigDict, Field, field_validator

from amber_sheet.rules.model.declarations import Merge, Open, Secret
from amber_sheet.rules.model.field_types import (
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
    Word,
    WordSet,
)
from amber_sheet.rules.model.kinds import Holder, Home, Kind, Makers, Readers
from amber_sheet.rules.model.mc_lore import mc_lore
from amber_sheet.rules.model.mention_syntax import with_ids_replaced
from amber_sheet.rules.model.parts import TYPED_PARTS, Advance, Caveat, Grant, Part, Stage
from amber_sheet.rules.model.values import Value, new_id
from amber_sheet.rules.model.vocabulary import (
    BACKDROPS,
    CENTERS,
    CHAOS,
    COLOURS,
    EMBLEMS,
    GROUNDS,
    METALS,
    SCHEME_STATES,
    SKIES,
    TIES,
)
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import one_line

UNCLAIMED = "Unclaimed"
# The fields in which the app keeps track of what players have read, and which nobody types.
SECRECY_BOOKKEEPING = ("seen", "open_until", "veiled_in", "sent_in", "players_notes")
THREAT_TYPES = {name: name.replace("-", " ") for name in mc_lore().types}


class Record(Value):
    declared: ClassVar[Kind]
    # Its kind's name, and what the window calls one.
    kind: ClassVar[str]
    noun: ClassVar[str]

    id: Annotated[Id, Open()]
    name: Annotated[Text, Open(is_a_name=True)]
    notes: Annotated[Text, Open(merge=Merge.PROSE, searched=True, when_known=True)] = ""
    mc_notes: Annotated[Text, Secret("The MC's notes", searched=True)] = ""
    hidden: Annotated[Flag, Secret("Only you")] = False
    known: Annotated[Flag, Open("Shared", set_by_mc=True)] = False
    portrait: Annotated[
        Text, Open(says=("has no portrait", "has this side's portrait"), when_known=True, is_a_name=True)
    ] = ""
    # Where the frame sits on a picture that is wider or taller than it, in hundredths of the room.
    portrait_left: Annotated[Number, Open("Portrait's crop from the left", when_known=True)] = 50
    portrait_top: Annotated[Number, Open("Portrait's crop from the top", when_known=True)] = 0
    # In a player's copy: someone else's record, of which only a name and a few facts are here.
    stub: Annotated[Flag, Secret()] = False
    # Players knew of it when someone secret took it, so it is not secret through them.
    seen: Annotated[Flag, Secret()] = False
    # The last line of the log that was written before it became a secret.
    open_until: Annotated[Text, Secret()] = ""
    # Digests of the sentences in which its typed name stays veiled, and of those that go out as typed.
    veiled_in: Annotated[TextSet, Secret()] = ()
    sent_in: Annotated[TextSet, Secret()] = ()
    # Its notes as they were when it left a player's hands, which stay in the open when it comes back.
    players_notes: Annotated[Text, Secret()] = ""

    def __init_subclass__(cls, *, is_base: bool = False, **options: Any) -> None:
        super().__init_subclass__(**options)
        if is_base:
            return
        if not isinstance(cls.__dict__.get("declared"), Kind):
            raise TypeError(f"{cls.__name__} must declare its Kind: who sees it, and who may make it.")
        cls.kind, cls.noun = cls.declared.name, cls.declared.noun or cls.declared.name

    @property
    def title(self) -> str:
        return isolated(one_line(self.name).strip()) or f"Unnamed {self.kind}"

    def relinked(self, ids: Mapping[str, str | None]) -> Self:
        relinked = super().relinked(ids).but(id=ids.get(self.id) or self.id)
        return relinked.with_notes_changed(lambda note: with_ids_replaced(note, ids))

    @property
    def all_notes(self) -> tuple[str, ...]:
        """Each of its texts that can have mentions."""
        return self.notes, self.mc_notes

    def with_notes_changed(self, change: Callable[[str], str]) -> Self:
        return self.but(notes=change(self.notes), mc_notes=change(self.mc_notes))

    def as_far_as_told(self) -> Self:
        """The record without those items of its open fields that players may not know yet."""
        return self

    @property
    def is_hidden_itself(self) -> bool:
        """Whether it is a secret in its own right: by its mark, or by its kind until it is shared."""
        return self.hidden or (self.declared.seen_by is Readers.NOBODY_UNTIL_KNOWN and not self.known)

    def with_new_part_ids(self) -> Self:
        """For a duplicate, since the ids of parts must be unique."""
        lists = {name: value for name, value in self if isinstance(value, tuple)}
        return self.but(
            **{
                name: tuple(item.but(id=new_id()) if isinstance(item, Part) else item for item in items)
                for name, items in lists.items()
            }
        )

    def may_draw_on(self, other: "Record") -> bool:
        """Whether `other` may count towards this record's numbers.

        A hidden record never counts towards an open one, or the numbers would give the secret away.
        """
        return self.hidden or not other.hidden


class WithCard(Record, is_base=True):
    """A record that is pictured on a card. What is not chosen is derived."""

    colour: Annotated[Word | None, Open(words=COLOURS)] = None
    metal: Annotated[Word | None, Open(words=METALS)] = None
    backdrop: Annotated[Word | None, Open(words=BACKDROPS)] = None
    emblem: Annotated[Word | None, Open(words=EMBLEMS)] = None


class Character(WithCard):
    declared = Kind("character", Readers.TABLE, Makers.MC, held_by=None, heading="The MC's characters")

    epithet: Annotated[Text, Open("Known as", searched=True, when_known=True, is_a_name=True)] = ""
    # A few words, such as "dead" or "missing", which go wherever the name does.
    fate: Annotated[Text, Open(searched=True, when_known=True, is_a_name=True)] = ""
    npc: Annotated[Flag, Open("Played by the MC", set_by_mc=True)] = False
    mortal: Annotated[Flag, Open("Mortal, with no boxes for harm", set_by_mc=True)] = False
    traits: Annotated[NumberByWord, Open(merge=Merge.BY_ITEM)] = EMPTY
    experience: Annotated[Number, Open(merge=Merge.SUM)] = 0
    highlighted: Annotated[
        WordSet, Open(merge=Merge.BY_ITEM, says=("no longer highlights {}", "highlights {}"))
    ] = ()
    harm: Annotated[WordSet, Open(merge=Merge.BY_ITEM, says=("is no longer {}", "is {}"))] = ()
    absorbed: Annotated[Number, Open("Harm that advantages have absorbed")] = 0
    advances: Annotated[tuple[Advance, ...], TYPED_PARTS, Open(merge=Merge.BY_ITEM)] = ()
    forfeit: Annotated[Text, Open("Given up for good", searched=True)] = ""
    dismissed_advances: Annotated[
        Flag,
        Open(
            "Starting advances dismissed",
            says=("keeps the starting advances not yet taken", "dismisses the starting advances not taken"),
        ),
    ] = False
    hold: Annotated[NumberByText, Open(merge=Merge.SUM)] = EMPTY


class Thing(Record, is_base=True):
    # The field that holds its uses or its tributes.
    counted: ClassVar[str]

    features: Annotated[WordSet, Open(merge=Merge.BY_ITEM)] = ()
    details: Annotated[TextByWord, Open(merge=Merge.BY_ITEM, searched=True)] = EMPTY
    allowance: Annotated[Number | None, Open("Features allowed")] = None
    allowance_note: Annotated[Text, Open("Allowed by", searched=True)] = ""
    extra: Annotated[Number, Open("Extra uses or tributes")] = 0
    extra_note: Annotated[Text, Open("Extra from", searched=True)] = ""
    grants: Annotated[tuple[Grant, ...], TYPED_PARTS, Open(merge=Merge.BY_ITEM)] = ()
    unpaid: Annotated[Flag, Open(says=("is paid for", "has lost what paid for it"))] = False

    @field_validator("details")
    @classmethod
    def _circles_are_words(cls, details: dict[str, str]) -> FrozenMap[str]:
        circles = ("circle", "shadow-circle")
        return FrozenMap({k: text.strip().lower() if k in circles else text for k, text in details.items()})

    def relinked(self, ids: Mapping[str, str | None]) -> Self:
        """Replace each grant's `source` too, which is not declared a reference as it may name no record."""
        grants = tuple(grant.but(source=ids.get(grant.source or "") or grant.source) for grant in self.grants)
        return super().relinked(ids).but(grants=grants)

    @property
    def counts(self) -> dict[str, int]:
        """Its uses or tributes as stored, which may be outside the rules' limits."""
        counts: dict[str, int] = getattr(self, self.counted)
        return counts


Secure = Annotated[Flag, Open("Secure: firmly held", says=("not secure", "secure"))]
Unchallenged = Annotated[Flag, Open("Unchallenged: nobody contests it", says=("challenged", "unchallenged"))]
Tributes = Annotated[NumberByWord, Open(merge=Merge.BY_ITEM)]


class Object(Thing, WithCard):
    declared = Kind("object", Readers.TABLE, Makers.ANYONE, Holder("holder"), UNCLAIMED)
    counted = "uses"

    holder: Annotated[
        Text | None, Open(refers_to=("character",), says=("no holder", "held by {}"), when_known=True)
    ] = None
    owner: Annotated[
        Text | None, Open(refers_to=("character",), says=("not lent", "lent by {}"), set_by_mc=True)
    ] = None
    purpose: Annotated[Text, Open(searched=True)] = ""
    function: Annotated[Text, Open(searched=True)] = ""
    form: Annotated[Text, Open("Form and materials", searched=True)] = ""
    uses: Annotated[NumberByWord, Open(merge=Merge.BY_ITEM)] = EMPTY
    independent: Annotated[
        Flag,
        Open(
            "Acts on its own by nature",
            says=("does not act on its own by nature", "acts on its own by nature"),
        ),
    ] = False
    yours: Annotated[
        Flag,
        Open("Indefinitely yours, by the MC's grant", says=("not indefinitely yours", "indefinitely yours")),
    ] = False
    secure: Secure = True
    unchallenged: Unchallenged = True
    harm: Annotated[Number, Open("Harm taken", merge=Merge.SUM)] = 0


class Land(Thing, is_base=True):
    sky: Annotated[Word | None, Open(words=SKIES)] = None
    ground: Annotated[Word | None, Open(words=GROUNDS)] = None
    # Each number gives another painting of the same place.
    scenery: Annotated[Number, Open(says=("has its first painting", "has been painted again"))] = 0


class Shadow(Land):
    declared = Kind("shadow", Readers.TABLE, Makers.ANYONE, Holder(field=None), UNCLAIMED)
    counted = "tributes"

    chaos: Annotated[Word, Open("Word for Chaos", words=CHAOS, when_known=True)] = "none"
    tributes: Tributes = EMPTY
    ways_to: Annotated[
        TextSet,
        Open(merge=Merge.BY_ITEM, refers_to=("shadow",), says=("has no way to {}", "has a way to {}")),
    ] = ()
    # Where the MC has dragged it on the map, in thousandths of its width and height.
    map_x: Annotated[Number | None, Open("Place on the map, across", set_by_mc=True, when_known=True)] = None
    map_y: Annotated[Number | None, Open("Place on the map, down", set_by_mc=True, when_known=True)] = None


class Location(Land):
    declared = Kind("location", Readers.TABLE, Makers.ANYONE, Holder(field=None), UNCLAIMED)
    counted = "tributes"

    shadow: Annotated[
        Text | None, Open(refers_to=("shadow",), says=("lies in no shadow", "lies in {}"), when_known=True)
    ] = None
    new_shadow: Annotated[
        Flag,
        Open(
            "Its shadow is new to the story too",
            says=("its shadow was not introduced with it", "its shadow was introduced with it"),
        ),
    ] = False
    additive: Annotated[
        Flag, Open("Adds to its shadow's tributes", says=("does not add to its shadow", "adds to its shadow"))
    ] = True
    tributes: Tributes = EMPTY
    happened: Annotated[
        Flag, Open("Its event has happened", says=("its event has yet to happen", "its event has happened"))
    ] = False

    @property
    def has_event(self) -> bool:
        return "event" in self.features


class Place(Record):
    """A realm."""

    declared = Kind(
        "place",
        Readers.TABLE,
        Makers.ANYONE,
        Holder("ruler", ("that nobody rules", "ruled by")),
        UNCLAIMED,
        noun="realm",
    )

    members: Annotated[
        TextSet,
        Open(
            merge=Merge.BY_ITEM,
            refers_to=("shadow", "location"),
            says=("no longer includes {}", "includes {}"),
        ),
    ] = ()
    ruler: Annotated[
        Text | None, Open(refers_to=("character",), says=("no ruler", "ruled by {}"), when_known=True)
    ] = None
    # A character's id, or else a name.
    proxy: Annotated[
        Text | None,
        Open(
            "Held through a proxy", searched=True, says=("held in person", "held through {}"), is_a_name=True
        ),
    ] = None
    center: Annotated[Word | None, Open(words=CENTERS, when_known=True)] = None
    why: Annotated[Text, Open("Why they are one realm", searched=True)] = ""
    connected: Annotated[
        Flag,
        Open(
            "Its inhabitants can get from each to all the others with no outside power",
            says=("not confirmed as connected", "confirmed as connected"),
        ),
    ] = True
    secure: Secure = True
    unchallenged: Unchallenged = True

    @property
    def in_person(self) -> bool:
        return not (self.proxy or "").strip()


class Scheme(Record):
    """Its name states its goal."""

    declared = Kind(
        "scheme", Readers.OWNERS, Makers.ANYONE, Holder("schemer", ("of nobody's", "of")), UNCLAIMED
    )

    schemer: Annotated[
        Text | None, Open(refers_to=("character", "faction"), says=("no schemer", "a scheme of {}"))
    ] = None
    means: Annotated[Text, Open(searched=True)] = ""
    caveats: Annotated[tuple[Caveat, ...], TYPED_PARTS, Open(merge=Merge.BY_ITEM)] = ()
    any: Annotated[
        Flag, Open("Any one caveat will do", says=("needs all of its caveats", "needs any one caveat"))
    ] = False
    state: Annotated[Word, Open("State of a scheme", words=SCHEME_STATES)] = "open"


class Faction(WithCard):
    declared = Kind("faction", Readers.TABLE, Makers.MC, held_by=None, heading="Factions")

    ambition: Annotated[Text, Open(searched=True)] = ""


class Threat(WithCard):
    declared = Kind("threat", Readers.NOBODY_UNTIL_KNOWN, Makers.MC, held_by=None, heading="Threats")

    type: Annotated[Word | None, Secret("Type of threat", words=THREAT_TYPES)] = None
    # The MC's own, in place of its type's.
    impulse: Annotated[Text, Secret(searched=True)] = ""
    stages: Annotated[
        tuple[Stage, ...], TYPED_PARTS, Open(merge=Merge.BY_ITEM, set_by_mc=True, when_known=True)
    ] = ()
    driven_by: Annotated[TextSet, Secret("Driven by", refers_to=("character", "faction"))] = ()
    aimed_at: Annotated[TextSet, Secret("Aimed at", refers_to=("character", "place"))] = ()
    # In a player's copy, which may lack what the stages mention: the shadows on its map that were reached.
    trail: Annotated[Texts, Open(set_by_mc=True)] = ()

    @property
    def all_notes(self) -> tuple[str, ...]:
        return (*super().all_notes, *(stage.text for stage in self.stages))

    def with_notes_changed(self, change: Callable[[str], str]) -> Self:
        stages = tuple(stage.but(text=change(stage.text)) for stage in self.stages)
        return super().with_notes_changed(change).but(stages=stages)

    def as_far_as_told(self) -> Self:
        """Only the done stages, under ids that do not show what lies between them."""
        done = (stage for stage in self.stages if stage.done)
        stages = tuple(stage.but(id=f"{self.id}-done-{n}") for n, stage in enumerate(done, 1))
        return self.but(stages=stages, trail=self.trail if self.stub else ())


class NotePage(Record):
    """On a session's page, `notes` is the recap and `mc_notes` is the prep."""

    declared = Kind(
        "page", Readers.OWNERS_UNTIL_KNOWN, Makers.ANYONE, Holder("author"), "Pages", Home.CHRONICLE
    )

    session: Annotated[Number | None, Open(when_known=True)] = None
    date: Annotated[Text, Open(searched=True, when_known=True)] = ""
    # With none, it is the MC's.
    author: Annotated[Text | None, Open(refers_to=("character",), says=("the MC's", "written by {}"))] = None
    # The one player to whom the MC has addressed it.
    to: Annotated[Text | None, Secret(refers_to=("character",))] = None
    folder: Annotated[Text, Secret("Folder", searched=True)] = ""
    # For a page that was brought in: its file's path in the vault and its place on the disk, and digests of
    # its text and of the page as it then was.
    came_from: Annotated[Text, Secret()] = ""
    file_place: Annotated[Text, Secret()] = ""
    file_text: Annotated[Text, Secret()] = ""
    came_as: Annotated[Text, Secret()] = ""

    @property
    def title(self) -> str:
        is_numbered = self.session is not None and not self.name.strip()
        return f"Session {self.session}" if is_numbered else super().title

    @property
    def folders(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, one_line(self.folder).split("/"))))


ENDS = ("character", "faction", "object", "place", "threat")


class Tie(Record):
    """An end that has no record is None, and `name` then says who is there."""

    declared = Kind(
        "tie", Readers.OWNERS_UNTIL_KNOWN, Makers.ANYONE, held_by=None, heading="Ties", home=Home.ITS_ENDS
    )
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    name: Annotated[Text, Open(is_a_name=True)] = ""
    bond: Annotated[Word, Field(alias="kind"), Open("Kind of tie", words=TIES, when_known=True)] = "other"
    start: Annotated[Text | None, Field(alias="from"), Open("From", refers_to=ENDS, when_known=True)] = None
    to: Annotated[Text | None, Open(refers_to=ENDS, when_known=True)] = None
    foster: Annotated[
        Flag,
        Open(
            "A foster parent, who raised the child and is no blood",
            says=("is by blood", "is by fostering"),
            when_known=True,
        ),
    ] = False
    since: Annotated[Number, Open("Since session")] = 1
    dues: Annotated[Flag, Open("It earns and costs Respect", says=("has no dues", "has dues"))] = True


def _kinds_under(base: type[Record]) -> Iterator[type[Record]]:
    for kind in base.__subclasses__():
        yield from [kind] if "declared" in kind.__dict__ else _kinds_under(kind)


# In the order in which they are written above, which is the order in which a file lists them.
RECORD_KINDS: Mapping[str, type[Record]] = {kind.kind: kind for kind in _kinds_under(Record)}
SHEET_KINDS: Mapping[str, type[Record]] = {
    name: kind for name, kind in RECORD_KINDS.items() if kind.declared.home is not Home.ITS_ENDS
}

Member = Shadow | Location
Holding = Object | Place
