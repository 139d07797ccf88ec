"""One description of a sheet, for the reading view, the PDF, its card and the Markdown.

A text field that is declared on a record joins its facts with no change here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from amber_sheet.presentation.chronicle import page_phrase
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.sentences.grant_text import (
    advance_effects_phrase,
    caveat_phrase,
    gifts_phrase,
    progress_phrase,
)
from amber_sheet.presentation.sentences.place_text import (
    holder_phrase,
    proxy_name,
    security_phrase,
    yield_causes_phrase,
)
from amber_sheet.presentation.sentences.thing_text import (
    listed_feature_phrases,
    move_help,
    move_label,
    whereabouts,
)
from amber_sheet.presentation.sentences.threat_text import trail_phrase, type_phrase
from amber_sheet.presentation.sentences.tie_text import tie_aside, tie_phrase
from amber_sheet.rules.building.ideas import text_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.records import (
    Character,
    Location,
    Member,
    NotePage,
    Object,
    Place,
    Record,
    Scheme,
    Shadow,
    Threat,
)
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.play import acting
from amber_sheet.rules.play.hold import hold_title
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.plot.threats import moves_of_threat
from amber_sheet.rules.sheets import characters, counts, realm_yield
from amber_sheet.rules.sheets.holdings import holder_of, ties_of
from amber_sheet.text.direction import isolated, unisolated
from amber_sheet.text.grammar import capital, listed

# These have places of their own, or are the MC's filing.
NOT_FACTS = ("name", "notes", "mc_notes", "portrait", "folder")


class Fact(NamedTuple):
    label: str
    text: str


class Rating(NamedTuple):
    """A trait, a use or a tribute."""

    name: str
    value: int
    pips: int = 0
    highlighted: bool = False


class Item(NamedTuple):
    text: str
    title: str = ""
    # With None, it has no box.
    done: bool | None = None
    # The note that `text` is read from, for a renderer that keeps links.
    source: str = ""

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.title, self.text)))


@dataclass(frozen=True)
class Description:
    name: str
    noun: str
    # What goes with the name, such as an epithet.
    styled: str
    # Such as "held by Corvin", or "" for a kind that nobody holds.
    held: str
    facts: Sequence[Fact]
    notes: str
    mc_notes: str
    hidden: bool
    # Such as where it lies, or how far it has come.
    about: str = ""
    # Its Respect, or its yield.
    worth: Fact | None = None
    features: Sequence[str] = ()
    ratings_heading: str = ""
    ratings: Sequence[Rating] = ()
    # By their headings. None is empty.
    lists: Mapping[str, Sequence[Item]] = field(default_factory=dict)

    @property
    def subtitle(self) -> str:
        return self.styled or capital(", ".join(filter(None, (self.about or self.noun, self.held))))


def text_fields(kind: type[Record]) -> list[str]:
    texts = (name for name, info in kind.model_fields.items() if info.annotation is str and name != "id")
    said = declarations(kind)
    return [
        name
        for name in texts
        if name not in NOT_FACTS
        and not said[name].words
        and (isinstance(said[name], Open) or said[name].searched)
    ]


def describe(c: Campaign, record: Record) -> Description:
    said = declarations(type(record))
    typed = {
        name: isolated(text) for name in text_fields(type(record)) if (text := getattr(record, name).strip())
    }
    ties = (
        Item(" · ".join(filter(None, (tie_phrase(c, tie, record.id), tie_aside(c, tie, record.id)))))
        for tie in ties_of(c, record.id)
    )
    is_held = holder_of(c, record) or (
        record.declared.held_by and not (record.stub or isinstance(record, NotePage))
    )
    common = Description(
        name=record.title,
        noun=record.noun,
        styled=" · ".join(text for name, text in typed.items() if said[name].is_a_name),
        held=holder_phrase(c, record) if is_held else "",
        facts=[Fact(said[name].label, text) for name, text in typed.items() if not said[name].is_a_name],
        notes=record.notes,
        mc_notes=record.mc_notes,
        hidden=record.is_hidden_itself,
    )
    whole = _of_its_kind(c, record, common)
    lists = {**whole.lists, "Ties": list(ties)}
    return replace(
        whole,
        facts=[fact for fact in whole.facts if unisolated(fact.text).removeprefix("to ") not in whole.about],
        lists={heading: items for heading, items in lists.items() if items},
    )


def _of_its_kind(c: Campaign, record: Record, common: Description) -> Description:
    # Of a stub, the reader has only the name and the notes, unless it is their own object on loan.
    is_whole = not record.stub or (isinstance(record, Object) and record.owner is not None)
    match record:
        case Character() if is_whole:
            return _character(c, record, common)
        case Object() | Shadow() | Location() if is_whole:
            return _thing(c, record, common)
        case Place() if is_whole:
            return _realm(c, record, common)
        case Scheme():
            caveats = [Item(capital(caveat_phrase(one)), done=one.met) for one in record.caveats]
            lists = {"Caveats": caveats, "It gave": _items(gifts_phrase(c, record.id))}
            return replace(common, about=progress_phrase(record), lists=lists)
        case Threat():
            lists = {
                "Stages": [Item(plain_words(c, one.text), "", one.done, one.text) for one in record.stages],
                "It has reached": _items(trail_phrase(c, record)),
                "Its moves": _items(*moves_of_threat(record)),
            }
            return replace(common, about=type_phrase(record), lists=lists)
        case NotePage():
            return replace(common, about=page_phrase(record))
        case _:
            return common


def _items(*texts: str) -> list[Item]:
    return [Item(text) for text in texts if text]


def _pips(times: Mapping[str, int]) -> list[Rating]:
    return [Rating(word, value, times[word]) for word, value in counts.ratings(times).items()]


def _character(c: Campaign, who: Character, common: Description) -> Description:
    advances = [
        Item(
            " · ".join(filter(None, (one.size, advance_effects_phrase(c, one), isolated(text_of(one))))),
            one.title,
        )
        for one in who.advances
    ]
    hold = [Item(str(count), isolated(hold_title(c, who, kind))) for kind, count in who.hold.items() if count]
    return replace(
        common,
        worth=Fact("Respect", str(balance(c, who.id))),
        ratings_heading="Traits",
        ratings=[
            Rating(trait, value, highlighted=not who.npc and characters.is_highlighted(who, trait))
            for trait, value in characters.traits_of(who).items()
        ],
        lists={"Harm": _items(*who.harm), "Hold": hold, "Advances": advances},
    )


def _thing(c: Campaign, thing: Object | Member, common: Description) -> Description:
    features, lists = listed_feature_phrases(c, thing), {}
    if isinstance(thing, Object):
        states = {
            "acts on its own": thing.independent,
            "indefinitely yours": thing.yours,
            "not secure": not thing.secure,
            "challenged": not thing.unchallenged,
            f"{thing.harm} harm taken": thing.harm,
        }
        features += [state for state, true in states.items() if true]
        lists["Its moves"] = [
            Item(move_help(thing, use), move_label(thing, use)) for use in acting.moves_of(thing)
        ]
    ways = listed(map(c.name_of, thing.ways_to)) if isinstance(thing, Shadow) else ""
    return replace(
        common,
        about=""
        if isinstance(thing, Object)
        else whereabouts(c, thing) + (ways and f", with ways to {ways}"),
        features=features,
        ratings_heading=capital(thing.counted),
        ratings=_pips(counts.counts_of(thing)),
        lists=lists,
    )


def _realm(c: Campaign, place: Place, common: Description) -> Description:
    result = realm_yield.respect_yield(c, place)
    how = "in person" if place.in_person else f"through {proxy_name(c, place)}"
    return replace(
        common,
        held=", ".join(filter(None, (common.held, place.ruler and how, security_phrase(place)))),
        worth=Fact("Yields", f"{result.respect} ({yield_causes_phrase(result)})"),
        ratings_heading="Tributes",
        ratings=_pips(realm_yield.tributes_of(c, place)),
    )
