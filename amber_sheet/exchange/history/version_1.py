"""Inferring the edits of a file that lists none: one from version 1, or an outside character's.

A version 1 copy kept only its facts as handed out, and a count of edits since. A version 1 receipt has the
values that the copy offered.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import (
    ABSENT,
    PRESENT,
    Facts,
    fact_value_hash,
    is_count,
    is_line,
    net_change_of,
    number_in,
    slot,
)
from amber_sheet.exchange.history.recording import edits_between
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Copy, Edit, Receipt
from amber_sheet.rules.model.lines import Act
from amber_sheet.rules.model.parts import Advance, advances_from_names
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import SIZES
from amber_sheet.rules.play.tallies import reversed_tallies

EXPERIENCE, LINE = "experience", "line"
NEITHERS = "?"
# Version 1 hashed these counts, so they are found by trying.
LIKELY_COUNTS = range(-20, 1000)


class EarlyEdits(NamedTuple):
    made: list[Edit]
    # Those for which the other side has only a receipt of version 1, which lists no edits.
    receipted: list[Edit]


def early_edits(file: Campaign, other: Campaign) -> EarlyEdits:
    """The edits made in `file`, and those of its earlier saves that receipts in `other` show."""
    copy = file.copy
    assert copy
    if not copy.is_early:
        return EarlyEdits([], [])
    start = _facts_before_listed_edits(copy)
    sides = [Facts(c, copy.character) for c in (file, other)]
    read = partial(_converted_facts, start=start, sides=sides, character=copy.character)

    def between(old: Mapping[str, str], new: Mapping[str, str], count: int) -> list[Edit]:
        edits = edits_between(old, new, origin_of(copy), typed=True)
        return [edit.but(early_copy=copy.id, early_count=count) for edit in edits]

    included = {receipt.digest for receipt in file.receipts}
    receipted, proposed = [], dict(copy.base)
    for receipt in other.receipts:
        if receipt.copy_id == copy.id and receipt.proposed and receipt.digest not in included:
            receipted += between(
                read(proposed), read(proposed := _facts_after_receipt(proposed, receipt)), receipt.edits
            )
    return EarlyEdits(between(read(copy.base), start, copy.edits), receipted)


def origin_of(copy: Copy) -> str:
    return token(copy.id, copy.issued)


def _facts_before_listed_edits(copy: Copy) -> dict[str, str]:
    facts = dict(copy.facts)
    for edit in reversed(copy.history):
        if is_count(edit.fact):
            facts[edit.fact] = str(number_in(facts.get(edit.fact, ABSENT)) - net_change_of([edit]) or ABSENT)
        elif edit.fact:
            facts[edit.fact] = edit.was
    return facts


def _facts_after_receipt(old: Mapping[str, str], receipt: Receipt) -> dict[str, str]:
    experience = sum(number_in(facts.get(EXPERIENCE, ABSENT)) for facts in (old, receipt.proposed))
    return {**old, **receipt.proposed, EXPERIENCE: str(experience)}


def _converted_facts(
    old: Mapping[str, str], *, start: Mapping[str, str], sides: Sequence[Facts], character: str
) -> dict[str, str]:
    """Convert version 1 facts, which had advances, lines and counts in another form.

    Those are rebuilt from `sides`, both files' present facts, and `start`, the copy's facts before its first
    listed edit.
    """
    facts = {fact: value for fact, value in old.items() if value and value != LINE and fact != EXPERIENCE}
    for size in SIZES:
        facts |= _advance_facts_from_hash(
            facts.pop(slot(character, (f"{size}_advances",)), ABSENT), size, sides, character
        )
    lines = {fact: line for side in sides for fact, line in side.lines.items()}
    for fact in [*lines, *filter(is_line, start)]:
        # It did not count others' moves against the character among their lines.
        others = isinstance(line := lines.get(fact), Act) and line.object not in sides[0].records
        if start.get(fact) if others else old.get(fact.partition(":")[0]):
            facts[fact] = PRESENT
    less = reversed_tallies(line for fact, line in lines.items() if fact in facts)
    numbers = {token(n): n for n in LIKELY_COUNTS}
    for fact, (id, key) in {fact: at for side in sides for fact, at in side.places.items()}.items():
        if not is_count(fact):
            continue
        if (id, key) == (character, (EXPERIENCE,)):
            count = number_in(old.get(EXPERIENCE, ABSENT))
        else:
            total = numbers.get(facts.pop(slot(id, key), ABSENT), 0)
            count = total + sum(tally.amount for tally in less if (tally.record, tally.key) == (id, key))
        facts[fact] = str(count or ABSENT)
    return facts


def _advance_facts_from_hash(
    hashed: str, size: str, sides: Sequence[Facts], character: str
) -> dict[str, str]:
    """A fact for each advance in a list that version 1 hashed whole.

    The list is found by hashing each prefix of each side's advances of this `size`. If none matches, an
    advance that only one side has gets a dummy value, which forces a clash.
    """

    def facts_of(names: Sequence[str]) -> dict[str, str]:
        advances = (Advance.of(**advance) for advance in advances_from_names(character, size, names))
        return {slot(character, ("advances", advance.id)): fact_value_hash(advance) for advance in advances}

    sheets = [who for side in sides if isinstance(who := side.records.get(character), Character)]
    lists = [tuple(advance.name for advance in who.advances if advance.size == size) for who in sheets]
    if not hashed or not lists:
        return {}
    for start in (names[:n] for names in lists for n in range(len(names) + 1)):
        if token(start) == hashed:
            return facts_of(start)
    here, there = facts_of(lists[0]), facts_of(lists[-1])
    return here | dict.fromkeys(here.keys() ^ there.keys(), NEITHERS)
