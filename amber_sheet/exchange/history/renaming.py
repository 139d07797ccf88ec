"""A new id for a player's new record, when the other file uses its id for something else.

This can happen with ids typed by hand. Both files work out the same new id.
"""

from collections.abc import Collection, Mapping

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import Facts, facts_sent, slot
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Edit
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.record_store import RecordStore


def with_colliding_ids_changed(file: Campaign, other: Campaign, taken: Collection[str]) -> Campaign:
    """`taken` has every id in the other file, and `other` is that file's version of this copy."""
    assert file.copy
    known = _unsent_new_facts(other) | facts_sent(other.receipts)
    new, ids = _unsent_new_facts(file), {}
    for record in file.records.own():
        spare = f"{record.id}-{token(file.copy.id, record.id)}"
        while spare in file.records:
            spare += "+"
        if slot(record.id) in new and (
            slot(spare) in known or (record.id in taken and slot(record.id) not in known)
        ):
            ids[record.id] = spare
    return _with_ids_changed(file, ids) if ids else file


def ids_in(c: Campaign) -> set[str]:
    return {*c.records.ids(), *(move.id for move in c.moves), *c.log.ids, *c.ledger.ids}


def _unsent_new_facts(file: Campaign) -> set[str]:
    copy = file.copy
    assert copy
    first = {edit.fact: edit for edit in reversed(copy.history)}
    made = {fact for fact, edit in first.items() if not edit.was}
    if copy.is_early:
        made |= copy.facts.keys() - copy.base.keys()
    return made - facts_sent(file.receipts)


def _with_ids_changed(file: Campaign, ids: Mapping[str, str]) -> Campaign:
    copy = file.copy
    assert copy
    character = ids.get(copy.character, copy.character)
    renamed = file.but(
        records=RecordStore(record.relinked(ids) for record in file.records),
        ledger=LineStore(entry.relinked(ids) for entry in file.ledger),
        log=LineStore(line.relinked(ids) for line in file.log),
    )
    before, after = Facts(file, copy.character), Facts(renamed, character)
    moved = dict(zip(before.places, after.places, strict=True))

    def followed(edit: Edit) -> Edit:
        fact = moved.get(edit.fact, edit.fact)
        stands = edit.now and edit.now == before.values.get(edit.fact)
        return edit.but(fact=fact, now=after.values[fact] if stands else edit.now)

    return renamed.but(
        copy=copy.but(character=character, history=tuple(map(followed, copy.history)), facts=after.values)
    )
