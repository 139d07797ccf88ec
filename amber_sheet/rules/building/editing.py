"""Making, changing, duplicating and deleting records."""

from collections.abc import Collection
from typing import Any

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.basic_moves import basic_moves
from amber_sheet.rules.model.campaign import UNKNOWN_PERSON, Campaign, Name
from amber_sheet.rules.model.exchange_history import Copy
from amber_sheet.rules.model.field_types import MAX_TEXT, FrozenMap
from amber_sheet.rules.model.kinds import Home, Readers
from amber_sheet.rules.model.records import (
    RECORD_KINDS,
    Character,
    Faction,
    Location,
    Member,
    NotePage,
    Object,
    Place,
    Record,
    Scheme,
    Shadow,
    Tie,
)
from amber_sheet.rules.model.values import new_id, referring_fields
from amber_sheet.rules.permissions import McOnly, may_edit, require, require_may_add
from amber_sheet.rules.sheets.characters import rarest_colour
from amber_sheet.rules.sheets.holdings import holder_of, is_held_by_a_player, places_with, proxied_by, ties_of
from amber_sheet.rules.sheets.mentions import with_mentions_by_id, with_names_reserved
from amber_sheet.rules.sheets.realm_yield import members_of
from amber_sheet.rules.sheets.visibility import concealed, hider_of, is_personal, with_exposed_records_hidden
from amber_sheet.text.direction import unisolated


def new_campaign() -> Campaign:
    return Campaign(id=new_id(), name="New campaign", moves=basic_moves())


def lone_character() -> Campaign:
    who = Character(id=new_id(), name="")
    return Campaign(id=new_id(), copy=Copy(id=new_id(), character=who.id), moves=basic_moves()).put(who)


def create(c: Campaign, kind: str, id: str, holder: str | None = None) -> Campaign:
    """Add a blank record. A shadow or location with a `holder` is put in a new realm."""
    record = RECORD_KINDS[kind](id=id, name="")
    require_may_add(c, type(record))
    if isinstance(record, Character):
        return c.put(record.but(colour=rarest_colour(c)))
    if isinstance(record, NotePage):
        return c.put(record.but(author=c.copy.character if c.copy else None))
    record = record.but(hidden=record.declared.seen_by is Readers.TABLE and starts_hidden(c, holder))
    return (
        c.put(record)
        if holder is None or not can_be_given(record)
        else _with_holder(c.put(record), id, holder)
    )


def starts_hidden(c: Campaign, holder: str | None) -> bool:
    who = c.records.find(Character, holder)
    return c.copy is None and (who is None or who.npc)


def receiver_of_new(c: Campaign, in_view: str | None) -> str | None:
    """Who gets a new thing. What the MC makes is secret, even with a player's sheet in view."""
    return in_view if c.copy or starts_hidden(c, in_view) else None


def create_named(c: Campaign, kind: str, id: str, name: str, *, secret: bool = True) -> Campaign:
    """Without `secret` it is known by name, as befits what players read of."""
    c = rename(create(c, kind, id), id, name)
    return c if secret else c.put(c.records[id].but(hidden=False))


def may_add_npc(c: Campaign) -> bool:
    return may_edit(c, Character, "npc")


def create_npc(c: Campaign, id: str, name: str = "", *, secret: bool = True) -> Campaign:
    return edit(create_named(c, Character.kind, id, name), id, npc=True, hidden=secret)


def edit_campaign(c: Campaign, field: str, text: str) -> Campaign:
    if field == "mc_notes":
        require(c, McOnly.KEEP_SECRETS)
    require(c, McOnly.CHANGE_RULES)
    if len(text) > MAX_TEXT:
        raise RuleError(f"That is longer than the limit of {MAX_TEXT:,} letters.")
    return c.but(**{field: text})


def edit(c: Campaign, id: str, **changes: Any) -> Campaign:
    """Change a record's fields, or raise RuleError if a player sets one of the MC's.

    Any other secret that this would give away becomes hidden, except the members of an edited realm.
    """
    record = c.record(id)
    if not all(may_edit(c, type(record), field) for field in changes):
        raise RuleError(McOnly.KEEP_SECRETS.value)
    if "name" in changes:
        c = rename(c, id, changes["name"])
        record = c.records[id]
    if changes.get("hidden") or changes.get("known"):
        # A record is one or the other.
        changes = {"hidden": False, "known": False} | changes
    if isinstance(record, Location) and record.new_shadow and changes.get("new_shadow") is False:
        # What it gave its shadow goes too, as the rungs above a dropped one do.
        gifts = {feature.id for feature in c.catalog.features(record.kind).values() if feature.grants}
        changes = {"features": tuple(one for one in record.features if one not in gifts)} | changes
    after = c.put(record.but(**changes))
    # Only these can undo what kept another record secret, and the search for that is too slow for typing.
    bears_on_secrets = changes.keys() & {"hidden", "known", "new_shadow", *referring_fields(type(record))}
    return with_exposed_records_hidden(c, after, ids_with_members(c, record)) if bears_on_secrets else after


def ids_with_members(c: Campaign, record: Record) -> list[str]:
    return [record.id, *(record.members if isinstance(record, Place) else ())]


def rename(c: Campaign, id: str, name: str, since: Campaign | None = None) -> Campaign:
    """Rename a record. Mentions go on meaning the same records.

    Where they shared a name, a realm follows its first member, and an only member follows its realm. Names
    are compared in `since`, the campaign before the typing began, because a half-typed name may match by
    chance.
    """
    record, since = c.record(id), since or c
    old = since.records[id]
    led = [place for place in places_with(since, id) if lead_member(since, place) is old]
    namesakes = [
        c.records[other.id] for other in (*led, *_renamed_with(since, old)) if other.may_draw_on(old)
    ]
    ids = [named.id for named in (record, *namesakes)]
    c = with_mentions_by_id(c, ids) if record.name == old.name != name else c
    c = with_names_reserved(c, [name], ids)
    return c.put(*(c.records[id].but(name=name) for id in ids))


def can_be_given(record: Record) -> bool:
    return record.declared.held_by is not None and record.declared.home is Home.OWN_SHEET


def give(c: Campaign, id: str, holder: str | None) -> Campaign:
    """None gives it to nobody. This may reveal the record, but every other secret stays secret."""
    record = c.record(id)
    given = [*ids_with_members(c, record), *(p.id for p in places_with(c, id) if p.members == (id,))]
    return with_exposed_records_hidden(c, _with_holder(c, id, holder), given)


def _with_holder(c: Campaign, id: str, holder: str | None) -> Campaign:
    record = c.record(id)
    if holder is not None and not (
        isinstance(record, Scheme) and c.records.find(Faction, holder) and not c.copy
    ):
        c.the(Character, holder)
    if not (can_be_given(record) and record.declared.held_by):
        raise RuleError(f"A {record.noun} cannot be given to anyone.")
    if (field := record.declared.held_by.field) is None:
        return _give_member(c, record, holder)
    # What is given is no longer lent.
    record = record.but(owner=None) if isinstance(record, Object) else record
    return c.put(record.but(**{field: holder}))


def _give_member(c: Campaign, member: Record, holder: str | None) -> Campaign:
    """An only member takes its realm along. Any other leaves for a new realm, if it has a `holder`."""
    now = holder_of(c, member)
    if (now.id if now else None) == holder:
        return c
    places = places_with(c, member.id)
    if len(places) == 1 and places[0].members == (member.id,):
        return c.put(places[0].but(ruler=holder))
    c = c.put(*(place.unlinked({member.id}) for place in places))
    return c if holder is None else c.put(own_place(member, holder))


def introduce_shadow(c: Campaign, location: str, id: str) -> Campaign:
    inside = c.the(Location, location)
    # Not named after the location, whose name may become a secret.
    holder = holder_of(c, inside)
    secret = hider_of(c, inside) is None and starts_hidden(c, holder.id if holder else None)
    return edit(c.put(Shadow(id=id, name="", hidden=secret)), inside.id, shadow=id, new_shadow=True)


def own_place(member: Record, ruler: str | None) -> Place:
    return Place(id=new_id(), name=member.name, members=(member.id,), ruler=ruler, hidden=member.hidden)


def duplicate(c: Campaign, id: str, new: str) -> Campaign:
    """A realm's members are duplicated too, since each can be in only one realm."""
    record = c.record(id)
    require_may_add(c, type(record))
    members = members_of(c, record) if isinstance(record, Place) else []
    ids = {id: new, **{member.id: new_id() for member in members}}
    copies = (old.relinked(ids).with_new_part_ids() for old in (record, *members))
    c = c.put(*(copy.but(name=f"{unisolated(copy.title)} (copy)") for copy in copies))
    if isinstance(record, NotePage):
        # Only the original follows its file.
        c = c.put(c.records[new].but(to=None, came_from="", file_place="", file_text="", came_as=""))
    holder = holder_of(c, record)
    is_the_mcs = (
        c.copy is None and not is_held_by_a_player(c, record) and record.declared.seen_by is Readers.TABLE
    )
    for old, twin in ids.items():
        # Nobody has read a copy yet, so it is never shared.
        secret = is_the_mcs or hider_of(c, c.records[old]) is not None
        c = c.put(c.records[twin].but(hidden=secret, known=False, seen=False, open_until="", veiled_in=()))
    return give(c, new, holder.id) if holder and isinstance(record, Shadow | Location) else c


def delete(c: Campaign, id: str) -> Campaign:
    """Delete a record, and a realm that only wraps it and has no notes or portrait.

    Whatever it held is left with no holder, and its name is kept for old lines.
    """
    record = c.record(id)
    if c.copy and c.copy.character == id:
        raise RuleError("This file is this character's own, so they cannot be deleted from it.")
    bare = [
        place for place in realm_wrappers(c, record) if not (place.notes or place.mc_notes or place.portrait)
    ]
    return removed(c, [id, *(place.id for place in bare)])


def delete_with_member(c: Campaign, id: str) -> Campaign:
    """Delete a realm's only member with it, since players see the two as one."""
    only = sole_member(c, c.record(id))
    return removed(c, [id, only.id]) if only else delete(c, id)


def removed(c: Campaign, ids: Collection[str]) -> Campaign:
    """Remove these records and all references to them. Their names are kept, and secrets stay secret."""
    secret = concealed(c)
    c, loose = _with_links_as_names(c, ids, secret)
    ids = [*ids, *loose]
    gone = [c.records[id] for id in ids]
    names = {
        record.id: name_after_deletion(c, record, hidden=record.id in secret)
        for record in gone
        if record.name or not isinstance(record, Tie)
    }
    for who in (record for record in gone if isinstance(record, Character)):
        # Their grants stay with the things, which go on saying where they came from.
        givers = (advance for advance in who.advances if advance.id in c.records.index.granted)
        names |= {a.id: Name(id=a.id, name=unisolated(a.title), hidden=who.id in secret) for a in givers}
    referrers = [other.unlinked(ids) for id in ids for other in c.records.referrers(id)]
    left = c.but(records=c.records.put(*referrers).without(*ids))
    return c.but(
        records=with_exposed_records_hidden(c, left).records,
        names=FrozenMap({**c.names, **names}),
        waivers=tuple(waiver for waiver in c.waivers if waiver.record not in ids),
    )


def name_after_deletion(c: Campaign, record: Record, *, hidden: bool) -> Name:
    """A personal record's name is kept for its one character or, if it has none, is hidden."""
    veiled = hidden and bool(record.name) and not isinstance(record, Tie | NotePage)
    name = Name(
        id=record.id,
        name=unisolated(record.title),
        hidden=hidden,
        veiled=veiled,
        veiled_in=() if hidden else record.veiled_in,
    )
    if is_personal(record):
        ends = (c.records.find(Character, id) for id in record.links())
        keeper = next(filter(None, ends), None)
        return name.but(keeper=keeper.id) if keeper else name.but(hidden=True)
    return name


def _with_links_as_names(
    c: Campaign, ids: Collection[str], secret: Collection[str]
) -> tuple[Campaign, list[str]]:
    """Put plain names for these records in ties and proxies. A secret proxy becomes someone unknown.

    Also return the ids of the ties that would be left with no record at either end.
    """
    loose: list[str] = []
    for id in ids:
        name = unisolated(c.records[id].title)
        for tie in ties_of(c, id):
            if len(set(tie.links()) - set(ids)) == 1:
                c = c.put(tie.but(name=name))
            elif tie.id not in (*ids, *loose):
                loose.append(tie.id)
        for place in proxied_by(c, id) if isinstance(c.records[id], Character) else ():
            c = c.put(place.but(proxy=UNKNOWN_PERSON if id in secret else name))
    return c, loose


def sole_member(c: Campaign, record: Record) -> Member | None:
    members = members_of(c, record) if isinstance(record, Place) else []
    return members[0] if len(members) == 1 else None


def lead_member(c: Campaign, record: Record) -> Member | None:
    """A realm's first member, if it has the realm's name."""
    members = members_of(c, record) if isinstance(record, Place) else []
    return members[0] if members and members[0].name == record.name else None


def realm_wrappers(c: Campaign, member: Record) -> list[Place]:
    return [p for p in places_with(c, member.id) if p.members == (member.id,) and p.name == member.name]


def _renamed_with(c: Campaign, record: Record) -> list[Record]:
    members = members_of(c, record) if isinstance(record, Place) else []
    return [
        *realm_wrappers(c, record),
        *(member for member in members if record in realm_wrappers(c, member)),
    ]
