"""Changing who sees a record, without giving other secrets away."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce

from amber_sheet.rules.building.editing import realm_wrappers
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.kinds import Readers
from amber_sheet.rules.model.records import NotePage, Object, Place, Record, Thing, Threat, Tie
from amber_sheet.rules.model.secret_passages import NoteSection, made_secret, sections_in, without_passages
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.sheets.holdings import held_by, holder_of, is_held_by_a_player, places_with
from amber_sheet.rules.sheets.realm_yield import members_of
from amber_sheet.rules.sheets.ties import starts_known
from amber_sheet.rules.sheets.visibility import (
    Audience,
    can_be_known,
    concealed,
    hider_of,
    is_personal,
    with_exposed_records_hidden,
)

MOST_SECTIONS = 40


def set_audience(c: Campaign, id: str, audience: Audience, also: Collection[str] = ()) -> Campaign:
    """Set who sees a record, and reveal those in `also`. Any other that it kept secret becomes hidden."""
    record = c.record(id)
    ends = [] if audience is Audience.HIDDEN or not isinstance(record, Tie) else record.links()
    after, meant = _with_audience(c, id, audience), _ids_revealed_together(c, record)
    for other in (c.records[other] for other in (*ends, *also) if other in c.records):
        if hider_of(c, other):
            after = _with_audience(after, other.id, audience_once_revealed(c, other))
            meant |= _ids_revealed_together(c, other)
    after = with_exposed_records_hidden(c, after, meant)
    # What is secret through its holder or its realm can be known while they stay secret.
    shown = (after.records[one] for one in sorted(meant - {id} if audience is Audience.HIDDEN else meant))
    held_back = [
        one for one in shown if not one.hidden and isinstance(one, Thing | Place) and hider_of(after, one)
    ]
    if audience is Audience.HIDDEN:
        return after
    # Who has a thing that players knew already is one more secret, which goes only if it is asked for.
    asked = [
        after.records[one] for one in (id, *also) if one in c.records and not hider_of(c, c.records[one])
    ]
    known = after.put(*(one.but(seen=True) for one in (*held_back, *_open_holdings(c, meant))))
    after = with_exposed_records_hidden(c, known, meant)
    return after.put(*(one.but(seen=False) for one in asked if not hider_of(after, one.but(seen=False))))


def _open_holdings(c: Campaign, ids: Iterable[str]) -> list[Record]:
    """What players know of, though one of these secret characters holds it."""
    held = (one for id in sorted(ids) if c.records[id].hidden for one in held_by(c, id))
    return [one for one in held if isinstance(one, Object | Place) and not hider_of(c, one)]


def with_revealed(c: Campaign, ids: Sequence[str]) -> Campaign:
    """Let the table know of each of these secrets, and no more."""
    return set_audience(c, ids[0], audience_once_revealed(c, c.record(ids[0])), ids[1:]) if ids else c


def address_page(c: Campaign, id: str, to: str | None) -> Campaign:
    """Let one player read a page of the MC's, or with None nobody."""
    require(c, McOnly.KEEP_SECRETS)
    return c.put(c.the(NotePage, id).but(to=to, known=False, hidden=False))


def _with_audience(c: Campaign, id: str, audience: Audience) -> Campaign:
    require(c, McOnly.KEEP_SECRETS)
    record, hidden = c.record(id), audience is Audience.HIDDEN
    if audience is Audience.SHARED and not can_be_known(record):
        raise RuleError(f"A {record.kind} cannot be shared.")
    # A realm and its only member are one thing. Members that are all hidden were hidden with their realm.
    others = [c.records[other] for other in _ids_revealed_together(c, record) - {id}]
    if hidden and not isinstance(record, Place):
        others = [place for place in places_with(c, id) if place.members == (id,)]
    if len(others) == 1 or not isinstance(record, Place) or all(other.hidden for other in others):
        c = c.put(*(other.but(hidden=hidden) for other in others if other.hidden == record.hidden))
    record = record.but(to=None) if isinstance(record, NotePage) else record
    return c.put(record.but(hidden=hidden, known=audience is Audience.SHARED))


def _ids_revealed_together(c: Campaign, record: Record) -> set[str]:
    others = members_of(c, record) if isinstance(record, Place) else realm_wrappers(c, record)
    return {record.id, *(other.id for other in others)}


def secrets_about(c: Campaign, id: str, audience: Audience) -> list[Record]:
    """The other secrets that could be revealed with a record: its holdings, schemes and ties."""
    after = set_audience(c, id, audience)
    revealed = concealed(c) - concealed(after)
    near = {other.id: other for one in sorted(revealed) for other in c.records.referrers(one)}
    near |= {
        one.id: one for one in c.records if one.id not in near and after.records[one.id].hidden > one.hidden
    }

    def is_on_offer(other: Record) -> bool:
        if isinstance(other, Tie):
            return (not other.notes or is_held_by_a_player(c, other)) and not any(
                hider_of(after, after.records[end]) for end in other.links() if end in after.records
            )
        is_held = (holder := holder_of(c, other)) is not None and holder.id in revealed
        is_with_a_realm = any(place.id in near for place in places_with(c, other.id))
        return not is_personal(other) and not is_with_a_realm and (is_held or not other.hidden)

    secrets = [one for one in near.values() if hider_of(after, after.records[one.id]) and is_on_offer(one)]
    return secrets + _open_holdings(c, revealed)


def audience_once_revealed(c: Campaign, record: Record) -> Audience:
    """The least that lets players know of a secret. A tie's notes are never shared by the way."""
    if isinstance(record, Tie):
        is_for_all = starts_known(record) or not (record.notes or is_held_by_a_player(c, record))
        return Audience.SHARED if is_for_all else Audience.NAMED
    return Audience.SHARED if isinstance(record, Threat) else Audience.NAMED


def secrets_to_reveal(c: Campaign) -> list[Record]:
    """The secrets that could be made known by name. A realm stands for its members."""
    secret = concealed(c)
    return [
        record
        for record in c.records.sheets()
        if record.id in secret
        and record.declared.seen_by in (Readers.TABLE, Readers.NOBODY_UNTIL_KNOWN)
        and not any(place.id in secret for place in places_with(c, record.id))
    ]


def has_notes_to_share(c: Campaign, record: Record) -> bool:
    return not is_held_by_a_player(c, record) and bool(without_passages(record.notes).strip())


def with_foster_parents(c: Campaign, ties: Iterable[Tie]) -> Campaign:
    return c.put(*(tie.but(foster=True) for tie in ties))


def sections_to_offer(c: Campaign, record: Record, audience: Audience) -> list[NoteSection]:
    """The parts of its notes that could be kept back as a record is shared, if any is likely the MC's own."""
    if audience is not Audience.SHARED:
        return []
    if isinstance(record, Tie) and record.hidden and (words := without_passages(record.notes).strip()):
        # Only a shared tie is in the players' tree, so sharing may be meant for the tie alone.
        return [NoteSection(words, 0, len(record.notes), is_for_the_mc=True)]
    sections = [] if record.known or is_held_by_a_player(c, record) else sections_in(record.notes)
    offered = [one for n, one in enumerate(sections) if n < MOST_SECTIONS or one.is_for_the_mc]
    return offered if any(one.is_for_the_mc for one in offered) else []


def with_sections_kept_back(c: Campaign, id: str, sections: Iterable[NoteSection]) -> Campaign:
    record, stretches = c.record(id), list[tuple[int, int]]()
    for section in sorted(sections, key=lambda one: one.start):
        # One may lie inside another.
        if not stretches or section.start >= stretches[-1][1]:
            stretches.append((section.start, section.end))
    return c.put(
        record.but(notes=reduce(lambda note, at: made_secret(note, *at), reversed(stretches), record.notes))
    )
