"""Makes a player's file fit the campaign that it meets: a stranger is adopted, and colliding ids renamed."""

from collections.abc import Collection, Mapping

from amber_sheet.exchange.facts import Base, own_records, slot
from amber_sheet.exchange.secrecy import token
from amber_sheet.rules.building.holdings import holder_of
from amber_sheet.rules.model.campaign import Campaign, Copy
from amber_sheet.rules.model.field_types import EMPTY
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Entry
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import Character


def player_of(file: Campaign) -> str | None:
    """The one character whom a file is for, if there is one."""
    if file.copy:
        return file.copy.character if file.records.find(Character, file.copy.character) else None
    players = [who for who in file.records.every(Character) if not who.npc and not who.hidden]
    return players[0].id if len(players) == 1 else None


def adoption_id(file: Campaign, character: str) -> str:
    # Files typed by hand can share their ids by chance, and two people's characters must never fuse.
    return token(file.id, character, "" if file.copy else file.name_of(character), "joins")


def adopted(file: Campaign, character: str, host: Campaign) -> Campaign:
    """A file from elsewhere, as if `host` had handed it out empty. Its Respect comes, but not its log."""
    copy_id = adoption_id(file, character)
    records = {
        id: record
        for id, record in own_records(file).items()
        if id == character
        or not (record.hidden or isinstance(record, Character) or _is_anothers(file, id, character))
    }
    outside = {id: None for record in records.values() for id in record.links() if id not in records}
    entries = [
        Entry.of(
            **host.clock.stamp() | {"id": token(copy_id, entry.id)},
            character=character,
            real=entry.real,
            ephemeral=entry.ephemeral if entry.session == file.clock.session else 0,
            source=entry.source if entry.source in records else None,
            reason=entry.reason,
        )
        for entry in file.ledger
        if entry.character == character
    ]
    return file.but(
        id=host.id,
        records=RecordStore(record.relinked(outside) for record in records.values()),
        ledger=LineStore(entry for entry in entries if entry.real or entry.ephemeral),
        log=LineStore(),
        names=EMPTY,
        receipts=(),
        copy=Copy(id=copy_id, character=character, edits=file.copy.edits if file.copy else 0),
    )


def _is_anothers(file: Campaign, id: str, character: str) -> bool:
    holder = holder_of(file, file.records[id])
    return holder is not None and holder.id != character


def ids_in(c: Campaign) -> set[str]:
    return {*c.records.index.position, *(value.id for part in (c.moves, c.log, c.ledger) for value in part)}


def clear_of(copy: Campaign, taken: Collection[str], base: Base) -> Campaign:
    """Renames the copy's new records whose ids are taken. Both sides arrive at the same new id."""
    assert copy.copy
    ids = {}
    for id in own_records(copy):
        other = f"{id}-{token(copy.copy.id, id)}"
        while other in copy.records:
            other += "+"
        if slot(id) not in base.handed_out and (base.has(other) or (id in taken and not base.has(id))):
            ids[id] = other
    return renamed(copy, ids)


def renamed(copy: Campaign, ids: Mapping[str, str]) -> Campaign:
    assert copy.copy
    if not ids:
        return copy
    return copy.but(
        records=RecordStore(record.relinked(ids) for record in copy.records),
        ledger=LineStore(entry.relinked(ids) for entry in copy.ledger),
        log=LineStore(line.relinked(ids) for line in copy.log),
        copy=copy.copy.but(character=ids.get(copy.copy.character, copy.copy.character)),
    )
