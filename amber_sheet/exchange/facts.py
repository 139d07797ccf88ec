"""A player's part of a campaign as small, separate facts, and the hashes by which a file remembers them."""

from collections.abc import Iterable, Mapping
from typing import Any

from amber_sheet.exchange.secrecy import OPEN_FIELDS, token
from amber_sheet.rules.model.campaign import Campaign, Receipt
from amber_sheet.rules.model.lines import Act, Answer, Line, Roll
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.values import with_item

# (field,) for a plain field; (field, element) for one element of a set or a map.
Key = tuple[str, ...]

SETS = ("features", "members", "ways_to", "highlighted", "harm")
# Experience adds up rather than clashes, so it is remembered as a number: see `own_experience`.
EXPERIENCE = "experience"
ABSENT = ""


def facts_of(record: Record) -> dict[Key, Any]:
    """Defaults are left out."""
    facts: dict[Key, Any] = {}
    for field in OPEN_FIELDS[type(record)]:
        value = getattr(record, field)
        if isinstance(value, dict):
            facts |= {(field, key): inner for key, inner in value.items()}
        elif field in SETS and isinstance(value, tuple):
            facts |= {(field, element): True for element in value}
        elif field not in ("id", EXPERIENCE) and value != type(record).model_fields[field].default:
            facts[field,] = value
    return facts


def with_fact(record: Record, key: Key, source: Record) -> Record:
    """`record`, with one fact as `source` has it."""
    field, old, new = key[0], getattr(record, key[0]), getattr(source, key[0])
    if len(key) == 1:
        return record.but(**{field: new})
    if isinstance(old, tuple):
        return record.but(**{field: with_item(old, key[1], key[1] in new)})
    kept = {name: value for name, value in old.items() if name != key[1] or name in new}
    return record.but(**{field: kept | ({key[1]: new[key[1]]} if key[1] in new else {})})


def slot(id: str, key: Key = ()) -> str:
    """Where a fact is remembered. With no key, the fact is that the record or line exists."""
    return f"{token(id)}.{token(*key)}" if key else token(id)


def hashed(value: Any) -> str:
    return ABSENT if value is None else token(value)


def record_hashes(record: Record) -> dict[str, str]:
    return {
        slot(record.id): record.kind,
        **{slot(record.id, k): hashed(v) for k, v in facts_of(record).items()},
    }


def own_records(copy: Campaign) -> dict[str, Record]:
    return {record.id: record for record in copy.records if not record.stub}


def own_lines(copy: Campaign, character: str) -> dict[str, Line]:
    """The lines that a player can have made. The rest of a copy's log is the MC's alone."""
    records = own_records(copy)
    lines: list[Line] = [*copy.log, *copy.ledger]
    return {
        line.id: line
        for line in lines
        if (
            line.object in records if isinstance(line, Act) else getattr(line, "character", None) == character
        )
    }


def experience_from(lines: Iterable[Line]) -> int:
    return sum(line.experience for line in lines if isinstance(line, Roll | Answer))


def own_experience(copy: Campaign, character: str) -> int:
    """The boxes that no line of the log accounts for. Those that one does travel with their line."""
    who = copy.records.find(Character, character)
    return (who.experience if who else 0) - experience_from(own_lines(copy, character).values())


def state_hashes(copy: Campaign, character: str) -> dict[str, str]:
    hashes = {slot(id): "line" for id in own_lines(copy, character)}
    for record in own_records(copy).values():
        hashes |= record_hashes(record)
    return hashes


class Base:
    """What both sides last knew: the state handed out, with the receipts since then laid over it."""

    def __init__(self, copy: Campaign, receipts: Iterable[Receipt]) -> None:
        assert copy.copy
        self.handed_out: Mapping[str, str] = copy.copy.base
        self.hashes = {at: value for at, value in self.handed_out.items() if at != EXPERIENCE}
        self.experience = _number(self.handed_out.get(EXPERIENCE))
        self.proposed: set[str] = set()
        included = {receipt.digest for receipt in copy.receipts}
        for receipt in receipts:
            if receipt.copy_id == copy.copy.id and receipt.digest not in included:
                self.hashes |= {at: value for at, value in receipt.proposed.items() if at != EXPERIENCE}
                self.experience += _number(receipt.proposed.get(EXPERIENCE))
                self.proposed |= receipt.proposed.keys()
        self.hashes = {at: value for at, value in self.hashes.items() if value}

    def has(self, id: str) -> bool:
        return slot(id) in self.hashes

    def of_record(self, id: str) -> dict[str, str]:
        prefix = slot(id)
        return {at: value for at, value in self.hashes.items() if at.startswith(prefix)}


def _number(text: str | None) -> int:
    try:
        return max(-10_000, min(10_000, int(text or 0)))
    except ValueError:
        return 0
