"""What a player may see. A field is private until it is declared Open."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, assert_never

from amber_sheet.rules.building.features import held
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import (
    Act,
    Answer,
    AnyLine,
    Carried,
    Choice,
    Dealing,
    Entry,
    Event,
    Note,
    Roll,
)
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import AnyRecord, Location, Shadow
from amber_sheet.rules.model.values import Value, declarations

V = TypeVar("V", bound=Value)


def token(*parts: object) -> str:
    """A short, stable hash of plain values."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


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
    """The opaque token that stands for each hidden record, deleted ones included."""
    gone = [name.id for name in c.names.values() if name.hidden and name.id not in c.records]
    return {id: token(c.id, id, "hidden") for id in (*(r.id for r in c.records if r.hidden), *gone)}


def open_records(c: Campaign, records: Iterable[AnyRecord], veiled: Mapping[str, str]) -> list[AnyRecord]:
    """The records without their secrets, and without their links to hidden ones."""
    shown: dict[str, AnyRecord] = {}
    for record in records:
        links: dict[str, str | None] = {id: None for id in record.links() if id in veiled}
        if isinstance(record, Location) and record.new_shadow and record.shadow and record.shadow in veiled:
            # Its player introduced that shadow, and the location's features depend on where it lies.
            links[record.shadow] = veil = veiled[record.shadow]
            if shadow := c.records.find(Shadow, record.shadow):
                shown[veil] = shadow_stub(c, shadow, bears_features=True).but(
                    id=veil, name="an unknown shadow"
                )
        shown[record.id] = opened(record).relinked(links).but(stub=record.stub)
    return list(shown.values())


def shadow_stub(c: Campaign, shadow: Shadow, *, bears_features: bool) -> Shadow:
    """A name; and for a location introduced with it, what decides that location's open features."""
    stub = Shadow(id=shadow.id, name=shadow.name, stub=True)
    if not bears_features:
        return stub
    return stub.but(
        chaos=shadow.chaos, features=tuple(sorted(held(c, shadow) & {"malleable", "not-malleable"}))
    )


def without_secrets(c: Campaign) -> Campaign:
    """The whole campaign as the table may see it: no MC's note and no hidden record."""
    veiled = veils(c)

    def shown(line: AnyLine) -> bool:
        match line:
            case Event() | Carried():
                return True
            case Act():
                return (line.object if line.character is None else line.character) not in veiled
            case Note():
                return line.character is not None and line.character not in veiled
            case Roll() | Choice() | Answer() | Dealing() | Entry():
                return line.character not in veiled
            case _:
                assert_never(line)

    return Campaign(
        id=c.id,
        name=c.name,
        notes=c.notes,
        house_rules=c.house_rules,
        moves=c.moves,
        records=RecordStore(open_records(c, (record for record in c.records if not record.hidden), veiled)),
        clock=c.clock,
        ledger=LineStore(opened(entry) for entry in c.ledger if shown(entry)),
        log=LineStore(opened(line) for line in c.log if shown(line)),
        waivers=tuple(map(opened, c.waivers)),
        names=FrozenMap({id: name for id, name in c.names.items() if id not in veiled}),
    )
