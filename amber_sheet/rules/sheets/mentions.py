"""Resolving, finding and rewriting the mentions in notes."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, cached_property, partial
from typing import NamedTuple

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import feature_key, move_key
from amber_sheet.rules.model.mention_syntax import MENTION, PIN, STAYS_VEILED, keys_in, mention, rekeyed
from amber_sheet.rules.model.records import Place, Record, Tie
from amber_sheet.text.name_matching import plain_name


class Key(NamedTuple):
    folder: str
    # An id or a name.
    target: str
    # "#part", "|words", both or neither.
    rest: str = ""
    # The id that it was pinned to.
    pin: str = ""

    @property
    def words(self) -> str:
        return self.rest.partition("|")[2].strip()

    @property
    def part(self) -> str:
        return self.rest.partition("|")[0].removesuffix("\\")

    @property
    def stays_veiled(self) -> bool:
        return self.part == STAYS_VEILED


def _readings(key: str) -> Iterator[Key]:
    """Each way to split a key, longest target first, since a name may itself contain "|", "#" or "/"."""
    aliased = key.partition("|")[0].removesuffix("\\")
    for path in dict.fromkeys((key, aliased, aliased.partition("#")[0])):
        yield Key("", path, key.removeprefix(path))
        folder, slash, name = path.rpartition("/")
        if slash and "|" not in folder and "#" not in folder:
            yield Key(folder + slash, name, key.removeprefix(path))


class Mentions:
    def __init__(self, c: Campaign) -> None:
        self._campaign = c

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        c, found = self._campaign, dict[str, list[str]]()
        for record in c.records:
            if not isinstance(record, Tie):
                found.setdefault(plain_name(record.name), []).append(record.id)
        for name in c.names.values():
            if name.id not in c.records and not name.id.startswith((feature_key(""), move_key(""))):
                found.setdefault(plain_name(name.name), []).append(name.id)
        return found

    def namesakes(self, name: str) -> list[str]:
        """The ids of the records that have this name, deleted ones included."""
        return self._by_name.get(plain, []) if (plain := plain_name(name)) else []

    def is_id(self, key: str) -> bool:
        return key in self._campaign.records or key in self._campaign.names

    def parts_of(self, key: str) -> Key:
        typed, _, id = key.rpartition(PIN)
        if typed and self.is_id(id) and not self.is_id(key):
            return self.parts_of(typed)._replace(pin=id)
        readings = list(_readings(key))
        fitting = (one for one in readings if self.is_id(one.target) or self.namesakes(one.target))
        return next(fitting, readings[-1])

    def candidates(self, key: str) -> list[str]:
        """The ids that a key could mean. A realm wins over its members, and any record over a deleted one."""
        parts, records = self.parts_of(key), self._campaign.records
        if parts.pin or self.is_id(parts.target):
            return [parts.pin or parts.target]
        ids = self.namesakes(parts.target)
        members = {member for id in ids if (place := records.find(Place, id)) for member in place.members}
        return [id for id in ids if id in records and id not in members] or ids

    def meant(self, key: str) -> str | None:
        """The id that a key means, or None if none or several fit."""
        ids = self.candidates(key)
        return ids[0] if len(ids) == 1 else None

    def by_name(self, id: str) -> str:
        """A key for the record that a person can read: its name, pinned if others share it."""
        if (record := self._campaign.records.get(id)) is None:
            return id
        is_clear = self.meant(record.name) == id and MENTION.fullmatch(mention(record.name))
        return record.name if is_clear else pinned_key(record.name, id)

    def with_links_fixed(self, text: str) -> str:
        """Turn each mention into an id or, if it leads nowhere, into plain text for good."""

        def settle(found: re.Match[str]) -> str:
            id = self.meant(found[1])
            return "\\" + found[0] if id is None else mention(id + self.parts_of(found[1]).rest)

        return MENTION.sub(settle, text)

    def in_note(self, note: str) -> list[str]:
        return [id for key in keys_in(note) if (id := self.meant(key)) is not None]


def pinned_key(key: str, id: str) -> str:
    """`key::id`, or just `id` if that would be no valid key, as when it is too long."""
    return pinned if MENTION.fullmatch(mention(pinned := f"{key}{PIN}{id}")) else id


def mentioning(c: Campaign, ids: set[str]) -> list[tuple[Record | None, str]]:
    """Each note that mentions one of `ids`, with its record, or None for the campaign's own.

    The notes of the records in `ids` are left out.
    """
    mentions = Mentions(c)
    notes: list[tuple[Record | None, str]] = [(None, c.notes), (None, c.mc_notes)]
    notes += [(r, note) for r in c.records for note in r.all_notes if "[[" in note and r.id not in ids]
    # Notes share most of their keys, and each is looked up once.
    means_one = cache(lambda key: mentions.meant(key) in ids)
    return [(record, note) for record, note in notes if any(map(means_one, keys_in(note)))]


def with_mentions_by_id(c: Campaign, ids: Collection[str]) -> Campaign:
    """Rewrite the mentions of these records as `[[id]]`, so that they outlast a rename."""
    mentions = Mentions(c)

    def by_id(key: str) -> str:
        id = mentions.meant(key)
        return id + mentions.parts_of(key).rest if id is not None and id in ids else key

    return _with_notes_rekeyed(c, by_id)


def with_names_reserved(c: Campaign, names: Iterable[str], newcomers: Collection[str]) -> Campaign:
    """Pin each mention by one of these names to what it means now.

    `newcomers` are the ids of records about to take such a name, which would otherwise capture the mentions.
    """
    mentions = Mentions(c)
    if not (holders := {id for name in names for id in mentions.namesakes(name)}.difference(newcomers)):
        return c

    def pinned(key: str) -> str:
        parts, id = mentions.parts_of(key), mentions.meant(key)
        by_name = id is not None and id in holders and not parts.pin and parts.target != id
        return pinned_key(parts.target + parts.rest, id) if id and by_name else key

    return _with_notes_rekeyed(c, pinned)


def with_links_kept(before: Campaign, after: Campaign) -> Campaign:
    """Pin each mention in `after` whose meaning a new or changed name has altered."""
    changed = after.records.changed_since(before.records)
    if all(before.name_of(id) == after.name_of(id) for id in changed):
        return after
    was, now = Mentions(before), Mentions(after)

    def pinned(key: str) -> str:
        parts, id = was.parts_of(key), was.meant(key)
        is_lost = id and id != now.meant(key) and not (now.parts_of(key).pin or now.is_id(parts.target))
        return pinned_key(parts.target + parts.rest, id) if id and is_lost else key

    return _with_notes_rekeyed(after, cache(pinned))


def _with_notes_rekeyed(c: Campaign, new_key: Callable[[str], str]) -> Campaign:
    rekey = partial(rekeyed, new_key=new_key)
    noted = (record for record in c.records if "[[" in "".join(record.all_notes) and not record.stub)
    c = c.put(*(record.with_notes_changed(rekey) for record in noted))
    return c if c.copy else c.but(notes=rekey(c.notes), mc_notes=rekey(c.mc_notes))
