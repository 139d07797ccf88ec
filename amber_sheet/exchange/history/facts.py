"""Cutting a player's part of a campaign into facts.

Names and values are hashed, so a file can remember them without their text. A count's value is its plain
number.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.open_fields import open_fields, public_only
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.declarations import Merge, Open
from amber_sheet.rules.model.exchange_history import Edit, Receipt
from amber_sheet.rules.model.field_types import MAX_NUMBER, as_whole_number
from amber_sheet.rules.model.lines import Act, AnyLine, Entry, Roll
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.values import Value, declarations, items_by_key, referring_fields
from amber_sheet.rules.play.tallies import reversed_tallies
from amber_sheet.rules.sheets.characters import with_advance_raises

# (field,) for a plain field; (field, item) for one item of a set, a map or a list with ids.
Key = tuple[str, ...]

ABSENT, PRESENT = "", "1"
# What a copy and the MC's file may hold differently for one and the same line.
UNSHARED = {"session", "between", "penalty", "detail", "cancelled", "real", "ephemeral", "terms"}


def slot(id: str, key: Key = ()) -> str:
    """The name of the fact for a record's field or item. With no key, for the record's existence."""
    return f"{token(id)}.{token(*key)}" if key else token(id)


def count_slot(id: str, key: Key) -> str:
    return f"{slot(id, key)}#"


def is_count(fact: str) -> bool:
    return fact.endswith("#")


def is_line(fact: str) -> bool:
    return ":" in fact


def existence_fact_of(fact: str) -> str:
    return fact.partition(".")[0]


def line_slot(line: AnyLine) -> str:
    """The name of a line's fact. It hashes the content too, so a retyped line is a new line."""
    said = {
        name: value
        for name, value in open_fields(line).items()
        if value and name not in UNSHARED and name not in referring_fields(type(line))
    }
    amount = (
        line.real + line.ephemeral if isinstance(line, Entry) else line.total if isinstance(line, Roll) else 0
    )
    return f"{token(line.id)}:{token(said, amount)[:6]}"


def number_in(value: str) -> int:
    """A count's number, or 0 if it is empty, malformed or too big."""
    number = as_whole_number(value)
    return number if isinstance(number, int) and abs(number) <= MAX_NUMBER else 0


def net_change_of(edits: Iterable[Edit]) -> int:
    return sum(number_in(edit.now) - number_in(edit.was) for edit in edits)


def facts_sent(receipts: Iterable[Receipt]) -> set[str]:
    return {
        fact for receipt in receipts for fact in (*receipt.proposed, *(edit.fact for edit in receipt.history))
    }


class Facts:
    def __init__(self, file: Campaign, character: str) -> None:
        self.records = {record.id: record for record in file.records.own()}
        # The rest of a copy's log, such as the passing of time, comes from the MC alone.
        self.lines: dict[str, AnyLine] = {}
        # Defaults are left out.
        self.values: dict[str, str] = {}
        # The record and key of each fact that is not a line.
        self.places: dict[str, tuple[str, Key]] = {}
        lines: list[AnyLine] = [*file.log, *file.ledger]
        for line in lines:
            if line.character_id == character or (isinstance(line, Act) and line.object in self.records):
                self._add_line(line)
        for record in self.records.values():
            self._add_record(record)
        self._add_counts()

    def _add_line(self, line: AnyLine) -> None:
        fact = line_slot(line)
        while fact in self.lines:
            fact += "+"
        self.lines[fact], self.values[fact] = line, PRESENT

    def _add_record(self, record: Record) -> None:
        self._add(record.id, (), record.kind)
        # A raise travels with its advance, so that two raises of one trait add up.
        record = _with_raises(record, -1)
        for field, said in declarations(type(record)).items():
            value = getattr(record, field)
            if field == "id" or not isinstance(said, Open) or said.merge is Merge.SUM:
                continue
            if said.merge is Merge.BY_ITEM:
                for key, item in items_by_key(record, field).items():
                    is_element = isinstance(value, tuple) and isinstance(item, str)
                    self._add(record.id, (field, key), fact_value_hash(True if is_element else item))
            elif value != type(record).model_fields[field].default:
                self._add(record.id, (field,), fact_value_hash(value))

    def _add(self, id: str, key: Key, value: str) -> None:
        fact = slot(id, key)
        self.values[fact], self.places[fact] = value, (id, key)

    def _add_counts(self) -> None:
        """What lines added is left out, since it merges with them and would be counted twice."""
        counts: Counter[tuple[str, Key]] = Counter()
        for record in self.records.values():
            for field, said in declarations(type(record)).items():
                if said.merge is Merge.SUM and isinstance(said, Open):
                    value = getattr(record, field)
                    items = (
                        {(field, key): n for key, n in value.items()}
                        if isinstance(value, dict)
                        else {(field,): value}
                    )
                    counts.update({(record.id, key): n for key, n in items.items()})
        for id, key, amount in reversed_tallies(self.lines.values()):
            if id in self.records:
                counts[id, key] += amount
        for (id, key), count in counts.items():
            self.places[fact := count_slot(id, key)] = id, key
            if count:
                self.values[fact] = str(count)


def fact_value_hash(held: Any) -> str:
    return token(public_only(held).model_dump(exclude_defaults=True) if isinstance(held, Value) else held)


def _with_raises(record: Record, by: int) -> Record:
    return with_advance_raises(record, by) if isinstance(record, Character) else record


def with_field_copied(record: Record, key: Key, source: Record) -> Record:
    """Copy a field or item from `source`. An advance comes or goes with its raise."""
    return _with_raises(_with_value_copied(_with_raises(record, -1), key, _with_raises(source, -1)), 1)


def _with_value_copied(record: Record, key: Key, source: Record) -> Record:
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
    return old.but(**open_fields(new)) if isinstance(old, Value) else public_only(new)
