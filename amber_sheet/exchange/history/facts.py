"""A player's part of a campaign as small, separate facts, each with a name and a short value.

A fact is that a record or a line exists; a field; one item of a field; or a count. Names and values are
hashes, so a file can remember them without holding their text. A count's value is its number.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.open_fields import open_fields, opened
from amber_sheet.rules.model.ancestry import Edit, Receipt
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.declarations import Merge, Open
from amber_sheet.rules.model.field_types import MAX_NUMBER, as_whole_number
from amber_sheet.rules.model.lines import Act, AnyLine, Entry, Roll
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.values import Value, declarations, items_by_key, referring_fields
from amber_sheet.rules.play.tallies import reversed_tallies
from amber_sheet.rules.sheets.characters import raised

# (field,) for a plain field; (field, item) for one item of a set, a map or a list with ids.
Key = tuple[str, ...]

ABSENT, PRESENT = "", "1"
# What a copy and the MC's file may hold differently for one and the same line.
UNSHARED = {"session", "between", "penalty", "detail", "cancelled", "real", "ephemeral", "terms"}


def slot(id: str, key: Key = ()) -> str:
    """With no key, the fact is that the record exists."""
    return f"{token(id)}.{token(*key)}" if key else token(id)


def count_slot(id: str, key: Key) -> str:
    return f"{slot(id, key)}#"


def is_count(fact: str) -> bool:
    return fact.endswith("#")


def is_line(fact: str) -> bool:
    return ":" in fact


def record_of(fact: str) -> str:
    """The fact that its record exists."""
    return fact.partition(".")[0]


def line_slot(line: AnyLine) -> str:
    """By what it says as well as its id, so that a line that is retyped is a new one."""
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
    """A count's value. One that was spoiled in a text editor is 0."""
    number = as_whole_number(value)
    return number if isinstance(number, int) and abs(number) <= MAX_NUMBER else 0


def amount_of(edits: Iterable[Edit]) -> int:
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
            if line.whose == character or (isinstance(line, Act) and line.object in self.records):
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
        record = _raised(record, -1)
        for field, said in declarations(type(record)).items():
            value = getattr(record, field)
            if field == "id" or not isinstance(said, Open) or said.merge is Merge.SUM:
                continue
            if said.merge is Merge.BY_ITEM:
                for key, item in items_by_key(record, field).items():
                    is_element = isinstance(value, tuple) and isinstance(item, str)
                    self._add(record.id, (field, key), value_of(True if is_element else item))
            elif value != type(record).model_fields[field].default:
                self._add(record.id, (field,), value_of(value))

    def _add(self, id: str, key: Key, value: str) -> None:
        fact = slot(id, key)
        self.values[fact], self.places[fact] = value, (id, key)

    def _add_counts(self) -> None:
        """Only the part that no line accounts for. The rest travels with its line."""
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


def value_of(held: Any) -> str:
    return token(opened(held).model_dump(exclude_defaults=True) if isinstance(held, Value) else held)


def _raised(record: Record, by: int) -> Record:
    return raised(record, by) if isinstance(record, Character) else record


def with_fact(record: Record, key: Key, source: Record) -> Record:
    """`record`, with one fact as `source` has it."""
    return _raised(_with_fact(_raised(record, -1), key, _raised(source, -1)), 1)


def _with_fact(record: Record, key: Key, source: Record) -> Record:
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
