"""What lines add to counts: a character's experience and hold, and an object's harm."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, assert_never

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.declarations import Merge
from amber_sheet.rules.model.field_types import with_count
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
    Handover,
    Happening,
    HoldSpent,
    Note,
    Plot,
    Roll,
    Struck,
)
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.sheets.characters import with_experience


class Tally(NamedTuple):
    record: str
    # The field; and for a map of counts, the key in it.
    key: tuple[str, ...]
    amount: int


def tallies(line: AnyLine) -> list[Tally]:
    match line:
        case Roll():
            found = [
                Tally(line.character, ("experience",), line.experience),
                Tally(line.character, ("hold", line.hold_name), line.hold),
            ]
        case Answer():
            found = [Tally(line.character, ("experience",), line.experience)]
        case Act():
            found = [
                Tally(line.object, ("harm",), "through" in line.options),
                Tally(line.character or "", ("hold", line.detail), -line.cancelled),
            ]
        case Advancement():
            found = [Tally(line.character, ("experience",), -line.cost)]
        case HoldSpent():
            found = [Tally(line.character, ("hold", line.move_name), -line.amount)]
        case (
            Choice()
            | Dealing()
            | Entry()
            | Note()
            | Event()
            | Carried()
            | Struck()
            | Feat()
            | Boon()
            | Handover()
            | Happening()
            | Plot()
        ):
            found = []
        case _:
            assert_never(line)
    return [tally for tally in found if tally.amount]


def reversed_tallies(lines: Iterable[AnyLine]) -> list[Tally]:
    return [tally._replace(amount=-tally.amount) for line in lines for tally in tallies(line)]


def with_tallies_applied(c: Campaign, changes: Iterable[Tally]) -> Campaign:
    """Each count's changes are summed first, so only its final value is kept within range."""
    sums: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for id, key, amount in changes:
        sums[id, key] += amount
    for (id, key), amount in sums.items():
        if amount and (record := c.records.get(id)):
            c = c.put(_with_counter_changed(record, key, amount))
    return c


def _with_counter_changed(record: Record, key: tuple[str, ...], amount: int) -> Record:
    field = key[0]
    said = declarations(type(record)).get(field)
    if said is None or said.merge is not Merge.SUM:
        # A line in a typed file can name a record of the wrong kind.
        return record
    if isinstance(record, Character) and field == "experience":
        return with_experience(record, amount)
    value = getattr(record, field)
    if isinstance(value, dict):
        return record.but(**{field: with_count(value, key[1], max(0, value.get(key[1], 0) + amount))})
    return record.but(**{field: max(0, value + amount)})
