"""The one gate for all that players get. A field is private until it is declared Open."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar, assert_never

from amber_sheet.direction import unisolated
from amber_sheet.exchange.hashing import token
from amber_sheet.rules.building.features import held, picked
from amber_sheet.rules.building.holdings import concealed
from amber_sheet.rules.model.campaign import Campaign, Name
from amber_sheet.rules.model.catalog import feature_key
from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import (
    Act,
    Advancement,
    Answer,
    AnyLine,
    Boon,
    Carried,
    Choice,
    Dealing,
    Entry,
    Event,
    Feat,
    HoldSpent,
    LogLine,
    Note,
    Roll,
    Struck,
)
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import AnyRecord, Character, Location, Scheme, Shadow, Thing
from amber_sheet.rules.model.values import Value, declarations

V = TypeVar("V", bound=Value)


def opened(value: V) -> V:
    """`value` with its open fields alone. Unknown keys stay behind too: one may be a mistyped secret."""
    return type(value).of(**open_fields(value))


def open_fields(value: Value) -> dict[str, Any]:
    def inner(field: Any) -> Any:
        if isinstance(field, Value):
            return opened(field)
        return tuple(map(inner, field)) if isinstance(field, tuple) else field

    said = declarations(type(value))
    return {name: inner(getattr(value, name)) for name in said if isinstance(said[name], Open)}


def veils(c: Campaign) -> dict[str, str]:
    """The opaque token that stands for each record that players may not know of, deleted ones included."""
    gone = [name.id for name in c.names.values() if name.hidden and name.id not in c.records]
    secret = concealed(c)
    advances = [one.id for id in secret if (who := c.records.find(Character, id)) for one in who.advances]
    return {id: token(c.id, id, "hidden") for id in (*secret, *advances, *gone)}


def without_secrets(c: Campaign) -> Campaign:
    """The whole campaign as the table may see it. A scheme is its schemer's alone."""
    if c.copy:
        return for_players(c, c.records, c.ledger, c.log)
    records = (record for record in c.records if not isinstance(record, Scheme))
    return for_players(c, records, c.ledger, (line for line in c.log if not isinstance(line, Feat)))


def for_players(
    c: Campaign, records: Iterable[AnyRecord], ledger: Iterable[Entry], log: Iterable[LogLine]
) -> Campaign:
    """A campaign of these parts of `c`, less every secret, with stubs for what their numbers depend on."""
    veiled = veils(c)
    shown = {record.id: record for record in records if record.id not in veiled}
    veiled |= {
        one.id: token(c.id, one.id, "hidden") for one in c.records.every(Scheme) if one.id not in shown
    }
    entries = [opened(entry).relinked(veiled) for entry in ledger if _is_told(entry, veiled)]
    lines = [opened(line).relinked(veiled) for line in log if _is_told(line, veiled)]
    named = dict.fromkeys(
        id for part in (entries, lines) for line in part for id in line.links() if id not in shown
    )
    things = (record for record in shown.values() if isinstance(record, Thing))
    for thing in things if c.names else ():
        named |= dict.fromkeys(map(feature_key, thing.features))
    return Campaign(
        id=c.id,
        name=c.name,
        notes=c.notes,
        house_rules=opened(c.house_rules),
        moves=tuple(map(opened, c.moves)),
        features=tuple(map(opened, c.features)),
        records=RecordStore(
            [*(_open_record(record, veiled) for record in shown.values()), *_stubs(c, shown, veiled)]
        ),
        clock=opened(c.clock),
        ledger=LineStore(entries),
        log=LineStore(lines),
        waivers=tuple(opened(w) for w in c.waivers if w.record in shown and not _may_tell(w.problem)),
        names=FrozenMap(
            {
                id: Name(id=id, name=unisolated(c.name_of(id)))
                for id in named
                if id in c.records or id in c.names
            }
        ),
    )


def _is_told(line: AnyLine, veiled: Collection[str]) -> bool:
    match line:
        case Event():
            return True
        case Carried():
            return line.target not in veiled
        case Act():
            # A hidden object's penalty on any PC counts, so it is told, without the name.
            return line.character not in veiled and (
                line.character is not None or bool(line.penalty) or line.object not in veiled
            )
        case Note():
            return line.character is not None and line.character not in veiled
        case Feat():
            return line.character not in veiled and line.scheme not in veiled
        case (
            Roll()
            | Choice()
            | Answer()
            | Dealing()
            | Entry()
            | Struck()
            | Advancement()
            | HoldSpent()
            | Boon()
        ):
            return line.character not in veiled
        case _:
            assert_never(line)


def _may_tell(problem: str) -> bool:
    """These problems' codes quote a key or an id, which could be a secret."""
    return problem.startswith(("unknown-key", "missing-"))


def _open_record(record: AnyRecord, veiled: Mapping[str, str]) -> AnyRecord:
    links: dict[str, str | None] = {id: None for id in record.links() if id in veiled}
    if isinstance(record, Location) and record.new_shadow and record.shadow in links:
        # Its features depend on where the shadow that came with it lies.
        links[record.shadow] = veiled[record.shadow]
    if isinstance(record, Thing):
        links |= {id: veiled[id] for grant in record.grants if (id := grant.source or "") in veiled}
    return opened(record).relinked(links).but(stub=record.stub)


def _stubs(c: Campaign, shown: Mapping[str, AnyRecord], veiled: Mapping[str, str]) -> list[AnyRecord]:
    stubs: dict[str, AnyRecord] = {}
    introduced = {r.shadow for r in shown.values() if isinstance(r, Location) and r.new_shadow}
    for record in shown.values():
        for id in record.links():
            shadow = c.records.find(Shadow, id)
            if shadow and id not in shown and (id in introduced or id not in veiled):
                stubs[id] = _shadow_stub(c, shadow, bears_features=id in introduced)
        for location in c.records.naming(record.id, Location):
            gives = location.new_shadow and any(feature.grants for feature in picked(c, location))
            if gives and not location.hidden and location.id not in shown:
                stubs[location.id] = _giver_stub(c, location)
    return [
        stub.but(id=veiled[id], name=f"an unknown {stub.kind}") if id in veiled else stub
        for id, stub in stubs.items()
    ]


def _shadow_stub(c: Campaign, shadow: Shadow, *, bears_features: bool) -> Shadow:
    """A name; and for a location introduced with it, what decides that location's open features."""
    stub = Shadow(id=shadow.id, name=shadow.name, stub=True)
    if not bears_features:
        return stub
    return stub.but(
        chaos=shadow.chaos, features=tuple(sorted(held(c, shadow) & {"malleable", "not-malleable"}))
    )


def _giver_stub(c: Campaign, location: Location) -> Location:
    """Just the features that it gives to its shadow."""
    gifts = tuple(feature.id for feature in picked(c, location) if feature.grants)
    details = {id: text for id, text in location.details.items() if id in gifts}
    return Location(
        id=location.id,
        name=location.name,
        stub=True,
        shadow=location.shadow,
        new_shadow=True,
        features=gifts,
        details=details,
    )
