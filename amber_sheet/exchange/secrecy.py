"""What a player may see. A field is private until it is listed here."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from amber_sheet.rules.building.editing import relinked
from amber_sheet.rules.building.features import held
from amber_sheet.rules.model.campaign import Campaign, Clock, HouseRules, Move, Name, Outcome, Waiver
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import (
    Act,
    Answer,
    Carried,
    Choice,
    Dealing,
    Entry,
    Event,
    Line,
    Note,
    Roll,
    Term,
)
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import Character, Location, Object, Place, Record, Shadow
from amber_sheet.rules.model.values import FrozenMap, Value

V = TypeVar("V", bound=Value)
L = TypeVar("L", bound=Line)

_RECORD = "id name notes portrait"
_THING = f"{_RECORD} features details allowance allowance_note extra extra_note"
_LINE = "id session between follows"
OPEN_FIELDS: dict[type, list[str]] = {
    kind: fields.split()
    for kind, fields in {
        Character: (
            f"{_RECORD} epithet npc traits experience highlighted harm major_advances minor_advances hold"
        ),
        Object: f"{_THING} holder purpose function form uses independent yours secure unchallenged harm",
        Shadow: f"{_THING} chaos tributes ways_to",
        Location: f"{_THING} shadow new_shadow additive tributes",
        Place: f"{_RECORD} members ruler proxy center why connected secure unchallenged",
        Entry: f"{_LINE} character real ephemeral source reason",
        Roll: f"{_LINE} kind character trait dice terms move target in_person window using advantages "
        "superiorities ended choices experience move_name text offered hold",
        Term: "kind amount source",
        Choice: f"{_LINE} kind character target options real ephemeral",
        Act: f"{_LINE} kind object use character options bout penalty detail cancelled made",
        Answer: f"{_LINE} kind character object reply experience harm out",
        Dealing: f"{_LINE} kind character how amount lasting reason",
        Event: f"{_LINE} kind what",
        Note: f"{_LINE} kind text character",
        Carried: f"{_LINE} kind target options ruled",
        HouseRules: "mastering base_uses advantage_bonus superiority_bonus",
        Clock: "number running window scene conflict bout",
        Move: "id name traits options strong weak miss",
        Outcome: "text hold choices",
        Waiver: "record problem",
        Name: "id name",
    }.items()
}


def token(*parts: object) -> str:
    """A short, stable hash of plain values."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def opened(value: V) -> V:
    """`value` with its open fields alone. Unknown keys stay behind too: one may be a mistyped secret."""

    def inner(field: Any) -> Any:
        if isinstance(field, Value):
            return opened(field)
        return tuple(map(inner, field)) if isinstance(field, tuple) else field

    return type(value).of(**{field: inner(getattr(value, field)) for field in OPEN_FIELDS[type(value)]})


def veils(c: Campaign) -> dict[str, str]:
    """The opaque token that stands for each hidden record, deleted ones included."""
    gone = [name.id for name in c.names.values() if name.hidden and name.id not in c.records]
    return {id: token(c.id, id, "hidden") for id in (*(r.id for r in c.records if r.hidden), *gone)}


def named_by(line: Line) -> list[str]:
    ids = [getattr(line, field) for field in line.references]
    if isinstance(line, Roll):
        ids += [*line.using, *(term.source for term in line.terms)]
    return [id for id in ids if id is not None]


def renamed_in(line: L, ids: Mapping[str, str]) -> L:
    changes: dict[str, Any] = {field: ids.get(id := getattr(line, field), id) for field in line.references}
    if isinstance(line, Roll):
        changes["using"] = tuple(ids.get(id, id) for id in line.using)
        changes["terms"] = tuple(t.but(source=ids.get(t.source or "", t.source)) for t in line.terms)
    return line.but(**changes)


def open_records(c: Campaign, records: Iterable[Record], veiled: Mapping[str, str]) -> list[Record]:
    """The records without their secrets, and without their links to hidden ones."""
    shown: dict[str, Record] = {}
    for record in records:
        links: dict[str, str | None] = {id: None for id in record.links() if id in veiled}
        if isinstance(record, Location) and record.new_shadow and record.shadow and record.shadow in veiled:
            # Its player introduced that shadow, and the location's features depend on where it lies.
            links[record.shadow] = veil = veiled[record.shadow]
            if shadow := c.records.find(Shadow, record.shadow):
                shown[veil] = shadow_stub(c, shadow, bears_features=True).but(
                    id=veil, name="an unknown shadow"
                )
        shown[record.id] = relinked(opened(record), links).but(stub=record.stub)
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

    def shown(line: Line) -> bool:
        if isinstance(line, Act) and line.character is None:
            return line.object not in veiled
        character = getattr(line, "character", None)
        return character not in veiled and not (isinstance(line, Note) and character is None)

    return Campaign(
        id=c.id,
        name=c.name,
        notes=c.notes,
        house_rules=c.house_rules,
        moves=c.moves,
        records=RecordStore(open_records(c, (record for record in c.records if not record.hidden), veiled)),
        clock=c.clock,
        ledger=LineStore(filter(shown, c.ledger)),
        log=LineStore(filter(shown, c.log)),
        waivers=tuple(map(opened, c.waivers)),
        names=FrozenMap({id: name for id, name in c.names.items() if id not in veiled}),
    )
