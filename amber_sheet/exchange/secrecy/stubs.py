"""What a player's file has of records that are not theirs: a name, and no more than they need or know."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.open_fields import open_fields
from amber_sheet.rules.model.campaign import UNKNOWN_PERSON, Campaign
from amber_sheet.rules.model.records import (
    Character,
    Location,
    NotePage,
    Place,
    Record,
    Shadow,
)
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.sheets.characters import colour_of
from amber_sheet.rules.sheets.features import detail, held, new_shadow_of, picked
from amber_sheet.rules.sheets.holdings import lent_by, places_with
from amber_sheet.rules.sheets.places import members_of
from amber_sheet.rules.sheets.visibility import can_be_known


def someone(c: Campaign) -> str:
    """The id that stands for every hidden character, so that two of their things cannot be connected."""
    return token(c.id, "someone")


def stubs_for(
    c: Campaign,
    shown: Mapping[str, Record],
    veiled: Mapping[str, str],
    player: str | None,
    among: Iterable[Record],
) -> list[Record]:
    """What is known to all is looked for `among` those. They may still name hidden records."""
    stubs = {stub.id: stub for stub in _known(c, among, shown, veiled)}
    stubs |= {stub.id: stub for stub in _bearing_on_numbers(c, shown, stubs)}
    lent = [thing for thing in (lent_by(c, player) if player else ()) if not thing.hidden]
    stubs |= {thing.id: thing.but(stub=True) for thing in lent}
    # One that its owner knows of keeps its id, though a hidden character has it.
    owned = {thing.id for thing in lent}
    return [
        stub.but(id=veiled[id], name=f"an unknown {stub.kind}") if id in veiled and id not in owned else stub
        for id, stub in stubs.items()
    ]


def with_names(c: Campaign, records: Sequence[Record]) -> list[Record]:
    """And a stub with just a name for each record that they refer to."""
    have = {record.id for record in records}
    proxies = (
        record.proxy
        for record in records
        if isinstance(record, Place) and c.records.find(Character, record.proxy)
    )
    named = dict.fromkeys([*(id for record in records for id in record.links()), *filter(None, proxies)])
    stubs = [_name_of(c.records[id]) for id in named if id not in have and id in c.records]
    if someone(c) in named and someone(c) not in c.records:
        stubs.append(Character(id=someone(c), name=UNKNOWN_PERSON, colour="slate", stub=True))
    return [*records, *stubs]


def _name_of(record: Record) -> Record:
    stub = type(record)(id=record.id, name=record.name, stub=True)
    return stub.but(colour=colour_of(record)) if isinstance(record, Character) else stub


def _known(
    c: Campaign, among: Iterable[Record], shown: Mapping[str, Record], veiled: Mapping[str, str]
) -> Iterator[Record]:
    known = [r for r in among if r.known and r.id not in veiled and can_be_known(r)]
    lands = [r for place in known if isinstance(place, Place) for r in members_of(c, place)] + known
    mapped = {r.id: r for r in lands if isinstance(r, Shadow) and r.id not in veiled}
    there = {*mapped, *shown}
    stubs = {id: _on_the_map(c, shadow, there) for id, shadow in mapped.items()}
    for shadow in mapped.values():
        for place in (place for place in places_with(c, shadow.id) if not place.hidden):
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
        if isinstance(record, NotePage) and record.author is not None:
            # With no author, it would pass for the MC's page of that session.
            del told["session"]
        stubs[record.id] = stubs.get(record.id, _name_of(record)).but(name=record.name, known=True, **told)
    return (stub for id, stub in stubs.items() if id not in shown)


def _known_fields(record: Record) -> dict[str, Any]:
    """Return the fields that go to every player when a record is known to all."""
    said = declarations(type(record))
    return {name: value for name, value in open_fields(record).items() if said[name].when_known}


def _on_the_map(c: Campaign, shadow: Shadow, others: set[str]) -> Record:
    circle = "circle" in held(c, shadow)
    return Shadow.of(
        id=shadow.id,
        name=shadow.name,
        stub=True,
        known=True,
        **{name: value for name, value in _known_fields(shadow).items() if name not in Record.model_fields},
        features=["circle"] if circle else [],
        details={"circle": detail(c, shadow, "circle")} if circle else {},
        ways_to=[id for id in shadow.ways_to if id in others],
    )


def _bearing_on_numbers(
    c: Campaign, shown: Mapping[str, Record], known: Mapping[str, Record]
) -> Iterator[Record]:
    for record in shown.values():
        if (
            shadow := new_shadow_of(c, record) if isinstance(record, Location) else None
        ) and shadow.id not in shown:
            # What decides which of the location's features are open.
            stub = known.get(shadow.id) or _name_of(shadow)
            given = {feature.grants for feature in c.catalog.features(record.kind).values()}
            deciding = [
                id for id in held(c, shadow) if given & {*c.catalog.features(shadow.kind)[id].excludes}
            ]
            yield stub.but(chaos=shadow.chaos, features=(*stub.items_of("features"), *sorted(deciding)))
        for location in c.records.naming(record.id, Location):
            gifts = tuple(feature.id for feature in picked(c, location) if feature.grants)
            if gifts and location.new_shadow and not location.hidden and location.id not in shown:
                details = {id: text for id, text in location.details.items() if id in gifts}
                stub = known.get(location.id) or _name_of(location)
                yield stub.but(shadow=location.shadow, new_shadow=True, features=gifts, details=details)
