"""Making stubs, each with a name and only what else the player needs or knows."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.open_fields import open_fields
from amber_sheet.presentation.pictures.looks import NOBODYS, look_as_fields
from amber_sheet.rules.model.campaign import UNKNOWN_PERSON, Campaign
from amber_sheet.rules.model.mention_syntax import rekeyed
from amber_sheet.rules.model.records import (
    Character,
    Location,
    NotePage,
    Place,
    Record,
    Shadow,
    Threat,
)
from amber_sheet.rules.model.secret_passages import without_passages
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.plot.threats import reached
from amber_sheet.rules.sheets.features import detail, held_feature_ids, new_shadow_of, picked
from amber_sheet.rules.sheets.holdings import lent_by, places_with
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.realm_yield import members_of


def veil_of(c: Campaign, id: str) -> str:
    return token(c.id, id, "hidden")


def hidden_character_id(c: Campaign) -> str:
    """One id for all hidden characters, so players cannot tell whether two things share a holder."""
    return token(c.id, "someone")


def stubs_for(
    c: Campaign,
    shown: Mapping[str, Record],
    veiled: Mapping[str, str],
    player: str | None,
    among: Iterable[Record],
) -> list[Record]:
    """The stubs that a reader needs besides the whole records in `shown`.

    They stand for `among`, which the reader may open, for what affects the features of `shown`, and for what
    `player` has lent. The caller must still remove their links to secrets.
    """
    stubs = {stub.id: stub for stub in _stubs_known_to_all(c, among, shown, veiled)}
    stubs |= {stub.id: stub for stub in _stubs_affecting_features(c, shown, stubs)}
    lent = [thing for thing in (lent_by(c, player) if player else ()) if not thing.hidden]
    stubs |= {thing.id: thing.but(stub=True) for thing in lent}
    # One that its owner knows of keeps its id, though a hidden character has it.
    owned = {thing.id for thing in lent}
    return [
        _veiled_stub(c, stub, veiled[id]) if id in veiled and id not in owned else stub
        for id, stub in stubs.items()
    ]


def _veiled_stub(c: Campaign, stub: Record, veil: str) -> Record:
    unchosen = {name: type(stub).model_fields[name].default for name in look_as_fields(c, stub)}
    return stub.but(id=veil, name=f"an unknown {stub.kind}", **unchosen)


def with_name_stubs(c: Campaign, records: Sequence[Record]) -> list[Record]:
    have = {record.id for record in records}
    proxies = (
        record.proxy
        for record in records
        if isinstance(record, Place) and c.records.find(Character, record.proxy)
    )
    named = dict.fromkeys([*(id for record in records for id in record.links()), *filter(None, proxies)])
    stubs = [_name_only_stub(c, c.records[id]) for id in named if id not in have and id in c.records]
    if hidden_character_id(c) in named and hidden_character_id(c) not in c.records:
        stubs.append(
            Character(id=hidden_character_id(c), name=UNKNOWN_PERSON, stub=True, **NOBODYS._asdict())
        )
    return [*records, *stubs]


def _name_only_stub(c: Campaign, record: Record) -> Record:
    fate = {"fate": record.fate} if isinstance(record, Character) else {}
    return type(record).of(id=record.id, name=record.name, stub=True, **fate, **look_as_fields(c, record))


def _stubs_known_to_all(
    c: Campaign, among: Iterable[Record], shown: Mapping[str, Record], veiled: Mapping[str, str]
) -> Iterator[Record]:
    """Stubs of `among`, and of the shadows and realms that put them on the map.

    Those in `shown` or `veiled` are left out.
    """
    known = [r for r in among if r.id not in veiled]
    lands = [r for place in known if isinstance(place, Place) for r in members_of(c, place)] + known
    mapped = {r.id: r for r in lands if isinstance(r, Shadow) and r.id not in veiled}
    there = {*mapped, *shown}
    stubs = {id: _map_stub(c, shadow, there) for id, shadow in mapped.items()}
    for shadow in mapped.values():
        for place in (place for place in places_with(c, shadow.id) if place.id not in veiled):
            # It says who rules the shadow. Its own name may be more than the players know.
            members = tuple(id for id in place.members if id in mapped)
            stubs[place.id] = Place(
                id=place.id,
                name=shadow.name,
                stub=True,
                members=members,
                ruler=place.ruler,
                center=place.center,
            )
    for record in known:
        told = _known_fields(record)
        if isinstance(record, Threat):
            told["trail"] = tuple(
                id
                for id in reached(c, _with_open_mentions(c, record, veiled))
                if id in there and id not in veiled
            )
        if isinstance(record, NotePage) and (record.author or record.to) is not None:
            # With no author, it would pass for the MC's page of that session.
            del told["session"]
        stubs[record.id] = stubs.get(record.id, _name_only_stub(c, record)).but(
            name=record.name, known=True, **told
        )
    return (stub for id, stub in stubs.items() if id not in shown)


def _with_open_mentions(c: Campaign, threat: Threat, veiled: Collection[str]) -> Threat:
    """Return a threat without its mentions of secrets, or its trail would show where those lie."""
    mentions = Mentions(c)

    def open_key(key: str) -> str:
        is_secret = mentions.parts_of(key).stays_veiled or any(
            id in veiled for id in mentions.candidates(key)
        )
        return "?" if is_secret else key

    return threat.with_notes_changed(lambda note: rekeyed(without_passages(note), open_key))


def _known_fields(record: Record) -> dict[str, Any]:
    said = declarations(type(record))
    return {name: value for name, value in open_fields(record).items() if said[name].when_known}


def _map_stub(c: Campaign, shadow: Shadow, others: set[str]) -> Record:
    circle = "circle" in held_feature_ids(c, shadow)
    return Shadow.of(
        id=shadow.id,
        name=shadow.name,
        stub=True,
        known=True,
        **look_as_fields(c, shadow),
        **{name: value for name, value in _known_fields(shadow).items() if name not in Record.model_fields},
        features=["circle"] if circle else [],
        details={"circle": detail(c, shadow, "circle")} if circle else {},
        ways_to=[id for id in shadow.ways_to if id in others],
    )


def _stubs_affecting_features(
    c: Campaign, shown: Mapping[str, Record], known: Mapping[str, Record]
) -> Iterator[Record]:
    """Stubs of others' shadows and locations, with what limits or adds to the features of `shown`.

    `known` has the stubs made so far, which are extended and not replaced.
    """
    for record in shown.values():
        if (
            shadow := new_shadow_of(c, record) if isinstance(record, Location) else None
        ) and shadow.id not in shown:
            # What decides which of the location's features are open.
            stub = known.get(shadow.id) or _name_only_stub(c, shadow)
            given = {feature.grants for feature in c.catalog.features(record.kind).values()}
            deciding = [
                id
                for id in held_feature_ids(c, shadow)
                if given & {*c.catalog.features(shadow.kind)[id].excludes}
            ]
            yield stub.but(chaos=shadow.chaos, features=(*stub.items_of("features"), *sorted(deciding)))
        for location in c.records.naming(record.id, Location):
            gifts = tuple(feature.id for feature in picked(c, location) if feature.grants)
            if gifts and location.new_shadow and not location.hidden and location.id not in shown:
                details = {id: text for id, text in location.details.items() if id in gifts}
                stub = known.get(location.id) or _name_only_stub(c, location)
                yield stub.but(shadow=location.shadow, new_shadow=True, features=gifts, details=details)
