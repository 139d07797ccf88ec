"""A player's part of a campaign as small, separate facts, and the hashes by which a file remembers them."""

from collections.abc import Iterable, Mapping
from typing import Any

from amber_sheet.exchange.secrecy import open_fields, opened, token
from amber_sheet.rules.model.campaign import Campaign, Receipt
from amber_sheet.rules.model.declarations import Merge, Open
from amber_sheet.rules.model.lines import Act, Answer, Line, Roll
from amber_sheet.rules.model.records import AnyRecord, Character
from amber_sheet.rules.model.values import Value, declarations, items_by_key

# (field,) for a plain field; (field, element) for one element of a set or a map.
Key = tuple[str, ...]

# Experience adds up rather than clashes, so it is remembered as a number: see `own_experience`.
EXPERIENCE = "experience"
ABSENT = ""


def facts_of(record: AnyRecord) -> dict[Key, Any]:
    """Defaults are left out. An element of a set is True, and a value in a list is its open fields."""
    facts: dict[Key, Any] = {}
    for field, said in declarations(type(record)).items():
        value = getattr(record, field)
        if field == "id" or not isinstance(said, Open) or said.merge is Merge.SUM:
            continue
        if said.merge is Merge.BY_ITEM:
            for key, item in items_by_key(record, field).items():
                is_element = isinstance(value, tuple) and isinstance(item, str)
                facts[field, key] = True if is_element else _plain(item)
        elif value != type(record).model_fields[field].default:
            facts[field,] = _plain(value)
    return facts


def _plain(value: Any) -> Any:
    return opened(value).model_dump(exclude_defaults=True) if isinstance(value, Value) else value


def with_fact(record: AnyRecord, key: Key, source: AnyRecord) -> AnyRecord:
    """`record`, with one fact as `source` has it."""
    field = key[0]
    if len(key) == 1:
        return record.but(**{field: getattr(source, field)})
    items, offered = dict(items_by_key(record, field)), items_by_key(source, field)
    if key[1] in offered:
        items[key[1]] = _keeping_secrets(items.get(key[1]), offered[key[1]])
    else:
        items.pop(key[1], None)
    return record.but(**{field: items if isinstance(getattr(record, field), dict) else tuple(items.values())})


def _keeping_secrets(old: Any, new: Any) -> Any:
    if not isinstance(new, Value):
        return new
    return old.but(**open_fields(new)) if isinstance(old, Value) else opened(new)


def slot(id: str, key: Key = ()) -> str:
    """Where a fact is remembered. With no key, the fact is that the record or line exists."""
    return f"{token(id)}.{token(*key)}" if key else token(id)


def hashed(value: Any) -> str:
    return ABSENT if value is None else token(value)


def record_hashes(record: AnyRecord) -> dict[str, str]:
    return {
        slot(record.id): record.kind,
        **{slot(record.id, k): hashed(v) for k, v in facts_of(record).items()},
    }


def own_records(copy: Campaign) -> dict[str, AnyRecord]:
    return {record.id: record for record in copy.records if not record.stub}


def own_lines(copy: Campaign, character: str) -> dict[str, Line]:
    """The lines that a player can have made. The rest of a copy's log is the MC's alone."""
    records = own_records(copy)
    lines: list[Line] = [*copy.log, *copy.ledger]
    return {
        line.id: line
        for line in lines
        if (line.object in records if isinstance(line, Act) else line.whose == character)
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
