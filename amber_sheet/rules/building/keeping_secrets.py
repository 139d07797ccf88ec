"""Keeps what players have read as it was, whichever verb has changed who sees or holds something."""

import re
from collections.abc import Collection, Iterable, Set
from typing import TypeVar

from amber_sheet.rules.building.editing import edit, ids_with_members, starts_hidden
from amber_sheet.rules.building.slips import slips_of, with_slips_veiled
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Choice, Entry, Handover, Happening, Line, Plot, Roll
from amber_sheet.rules.model.mention_syntax import STAYS_VEILED, mention
from amber_sheet.rules.model.records import Object, Place, Record, Thing
from amber_sheet.rules.model.secret_passages import passages_in, without_passages
from amber_sheet.rules.model.values import Value, declarations, with_texts_changed
from amber_sheet.rules.sheets.holdings import (
    holder_of,
    is_held_by_a_player,
    is_owned_by_a_player,
    places_with,
)
from amber_sheet.rules.sheets.secret_names import (
    SecretNames,
    in_its_sentence,
)
from amber_sheet.rules.sheets.visibility import concealed, hider_of
from amber_sheet.text.spans import shared_ends

L = TypeVar("L", bound=Line)
# What a thing is for can tell of a plot, so these go to a player only as the MC's notes do.
MOTIVES = ("purpose", "why")


def with_secrets_kept(before: Campaign, after: Campaign) -> Campaign:
    """Finish a step in the MC's file.

    What someone secret has taken stays known. What has been revealed stays veiled in all that was written
    before. What has been given to a player leaves the MC's words behind.
    """
    changed = [id for id in after.records.changed_since(before.records) if id in before.records]
    if after.copy:
        return after
    after = _with_borrowers_words_noted(before, _with_veils_following(before, after, changed), changed)
    if not any(_bearing(before, id) != _bearing(after, id) for id in changed):
        return after
    was = concealed(before)
    c = _with_lines_kept_off_stage(before, _with_takings_seen(before, after, was), changed)
    now = concealed(c)
    last = next((line.id for line in reversed(before.log)), "")
    c = c.put(*(c.records[id].but(open_until=last) for id in sorted(now - was) if id in before.records))
    if revealed := {id for id in was - now if id in c.records}:
        c = _with_lines_veiled(before, with_slips_veiled(c, slips_of(before, revealed)), revealed)
    return _with_mcs_words_moved(before, c) if after.receipts is before.receipts else c


def _bearing(c: Campaign, id: str) -> object:
    """All of a record that bears on who sees it and whose it is."""
    record = c.records.get(id)
    return record and (record.hidden, record.known, record.links(), getattr(record, "npc", None))


def _with_takings_seen(before: Campaign, c: Campaign, was: Set[str]) -> Campaign:
    def holder(file: Campaign, id: str) -> str | None:
        who = holder_of(file, file.records[id])
        return who.id if who else None

    newly = [c.records[id] for id in sorted(concealed(c) - was) if id in before.records]
    # A shadow that is taken out of its realm is put in a new one.
    made = (place for one in newly for place in places_with(c, one.id) if place.id not in before.records)
    c = c.put(*(place.but(seen=True) for place in made if not place.hidden))
    taken = [
        one for one in newly if isinstance(one, Thing | Place) and holder(before, one.id) != holder(c, one.id)
    ]
    c = c.put(*(one.but(seen=True) for one in taken if not one.hidden))
    moved = (
        one
        for one in c.records
        if one.seen and one.id in before.records and holder(before, one.id) != holder(c, one.id)
    )
    unneeded = (one for one in moved if not hider_of(c, one.but(seen=False)))
    return c.put(*(one.but(seen=False) for one in unneeded))


def _with_lines_veiled(before: Campaign, c: Campaign, revealed: Set[str]) -> Campaign:
    order = {line.id: n for n, line in enumerate(before.log)}
    since = {id: order.get(before.records[id].open_until, -1) for id in revealed}

    def marked(line: L) -> L:
        # A player's own rolls tonight are what their copy works its effects out from.
        is_in_force = (
            isinstance(line, Roll | Choice) and line.session == c.clock.session and line.target in revealed
        )
        at = order.get(line.follows or "" if isinstance(line, Entry) else line.id)
        secrets = [id for id in line.links() if id in revealed and at is not None and at > since[id]]
        return line.but(veiled=(*line.veiled, *secrets)) if secrets and not is_in_force else line

    if not any(c.log.about(id) or c.ledger.about(id) for id in revealed):
        return c
    return c.but(log=LineStore(map(marked, c.log)), ledger=LineStore(map(marked, c.ledger)))


def are_passages_read(c: Campaign, record: Record) -> bool:
    """Whether a secret passage that the MC wrote on this record would reach a player."""
    return not c.copy and is_owned_by_a_player(c, record)


def _with_mcs_words_moved(before: Campaign, c: Campaign) -> Campaign:
    for record in list(c.records):
        if (old := before.records.get(record.id)) is None:
            continue
        was_theirs, is_theirs = is_owned_by_a_player(before, old), is_owned_by_a_player(c, record)
        if was_theirs and not is_theirs:
            c = c.put(record.but(players_notes="\n".join([record.notes, *_motives(record)])))
        elif is_theirs and not was_theirs:
            c = c.put(_fit_for_a_player(c, record))
    return c


def _fit_for_a_player(c: Campaign, record: Record) -> Record:
    """Take the MC's secrets out of a record that has become a player's, since nothing on it is veiled."""
    (kept, moved), names = parted_notes(record), SecretNames(c)
    for typed in reversed(names.typed_in(kept)):
        if kept[typed.sentence_start : typed.sentence_end] not in record.players_notes:
            is_revealed = typed.record in c.records and not hider_of(c, c.records[typed.record])
            kept = (
                kept[: typed.start] + mention(typed.record + STAYS_VEILED * is_revealed) + kept[typed.end :]
            )

    def veiled(part: Value, field: str, text: str) -> str:
        is_kept = field in ("notes", "portrait") or text in record.players_notes
        told = text if is_kept else "" if field in MOTIVES else names.veiled(without_passages(text))
        moved.extend([f"{declarations(type(part))[field].label}: {text}"] * (told != text))
        return told

    fit = with_texts_changed(record, veiled)
    return fit.but(
        notes=kept, mc_notes="\n\n".join(filter(None, (record.mc_notes, *moved))), players_notes=""
    )


def _with_lines_kept_off_stage(before: Campaign, c: Campaign, changed: Iterable[str]) -> Campaign:
    """Mark the lines that were the MC's alone, and would pass for a player's now."""

    def was_the_mcs(id: str | None) -> bool:
        return id not in before.records or not is_held_by_a_player(before, before.records[id or ""])

    come = {
        id
        for id in changed
        if was_the_mcs(id) and (id not in c.records or is_held_by_a_player(c, c.records[id]))
    }

    def marked(line: L) -> L:
        is_told = isinstance(line, Handover | Plot) or (isinstance(line, Happening) and line.tie is not None)
        is_off = not is_told and not come.isdisjoint(line.links()) and all(map(was_the_mcs, line.links()))
        return line.but(off_stage=True) if is_off and line.id in written else line

    written = {line.id for id in come for line in (*before.log.about(id), *before.ledger.about(id))}
    return c.but(log=LineStore(map(marked, c.log)), ledger=LineStore(map(marked, c.ledger))) if written else c


def _with_veils_following(before: Campaign, c: Campaign, changed: Iterable[str]) -> Campaign:
    """Keep a name veiled in a sentence that the MC is correcting."""
    pairs = [(before.notes, c.notes)]
    for id in (id for id in changed if id in c.records):
        pairs += zip(before.records[id].all_notes, c.records[id].all_notes, strict=False)
    pairs = [(without_passages(old), without_passages(new)) for old, new in pairs if old != new]
    if not pairs or "veiled" not in c.records.index.secrets:
        return c
    names = SecretNames(before)
    for old, new in pairs:
        head, tail = shared_ends(old, new, len(new))
        for typed in names.typed_in(old):
            secret, shift = c.records.get(typed.record), 0 if typed.end <= head else len(new) - len(old)
            is_untouched = typed.end <= head or typed.start >= len(old) - tail
            if secret and is_untouched and typed.digest in secret.veiled_in:
                digest = in_its_sentence(new, secret.id, typed.start + shift, typed.end + shift).digest
                c = c.put(secret.but(veiled_in=with_item(secret.veiled_in, digest, True)))
    return c


def _with_borrowers_words_noted(before: Campaign, c: Campaign, changed: Iterable[str]) -> Campaign:
    for id in changed if c.receipts is not before.receipts else ():
        if (thing := c.records.find(Object, id)) and thing.owner is not None:
            old = set(before.records[id].notes.splitlines())
            new = (line for line in thing.notes.splitlines() if line not in old)
            withheld = [
                before.records[id].notes[one.start : one.end] for one in passages_in(before.records[id].notes)
            ]
            theirs = [line for line in new if line not in withheld]
            c = c.put(thing.but(players_notes="\n".join([thing.players_notes, *theirs]).strip()))
    return c


def parted_notes(record: Record) -> tuple[str, list[str]]:
    """The notes that go with a record to a player, and the MC's words that stay behind."""
    notes, moved = record.notes, list[str]()
    for passage in reversed(passages_in(notes)):
        if notes[passage.start : passage.end] not in record.players_notes:
            moved.insert(0, notes[passage.words_start : passage.words_end].strip())
            notes = f"{notes[: passage.start].rstrip(' ')}{notes[passage.end :]}"
    if not record.known:
        theirs = set(record.players_notes.splitlines())
        lines = notes.splitlines()
        kept = [_players_part(line, theirs) for line in lines]
        moved.insert(
            0, "\n".join(line.removeprefix(its) for line, its in zip(lines, kept, strict=True)).strip()
        )
        notes = re.sub(r"\n{3,}", "\n\n", "\n".join(kept))
    return notes.strip(), list(filter(None, moved))


def are_notes_left_behind(c: Campaign, id: str, to: str) -> bool:
    records = map(c.records.__getitem__, ids_with_members(c, c.records[id]))
    return not (c.copy or starts_hidden(c, to)) and any(
        parted_notes(one)[0] != without_passages(one.notes).strip()
        or any(text not in one.players_notes for text in _motives(one))
        for one in records
        if not is_owned_by_a_player(c, one) and not (one.notes and one.players_notes.startswith(one.notes))
    )


def _motives(record: Record) -> list[str]:
    return [text for field in MOTIVES if (text := getattr(record, field, ""))]


def _players_part(line: str, theirs: Collection[str]) -> str:
    """As much of a line as a player wrote. The MC may have gone on where they left off."""
    return max((one for one in theirs if line.startswith(one)), key=len, default="")


def with_notes_going_along(c: Campaign, id: str) -> Campaign:
    records = map(c.records.__getitem__, ids_with_members(c, c.records[id]))
    return c.put(
        *(
            one.but(
                players_notes="\n".join(
                    [one.players_notes, without_passages(one.notes), *map(without_passages, _motives(one))]
                )
            )
            for one in records
        )
    )


def moved_under_for_the_mc(c: Campaign, id: str, start: int, end: int) -> Campaign:
    record = c.record(id)
    mc_notes = "\n\n".join(filter(None, (record.mc_notes, record.notes[start:end].strip())))
    return edit(c, id, notes=record.notes[:start] + record.notes[end:], mc_notes=mc_notes)
