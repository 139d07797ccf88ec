"""Resolves, finds and rewrites mentions, which are the `[[...]]` links to records in notes."""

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
    """Holds the text inside a `[[...]]` link, split into folder, target, suffix and any `::id` ending."""

    folder: str
    # An id or a name.
    target: str
    # "#part", "|words", both or neither.
    rest: str = ""
    # The id that it was pinned to.
    pin: str = ""

    @property
    def words(self) -> str:
        """Return the text that is shown in place of the record's name, or "" if there is none."""
        return self.rest.partition("|")[2].strip()

    @property
    def part(self) -> str:
        """Return the "#part" that it has, if any."""
        return self.rest.partition("|")[0].removesuffix("\\")

    @property
    def stays_veiled(self) -> bool:
        return self.part == STAYS_VEILED


def _readings(key: str) -> Iterator[Key]:
    """Yield each way to parse the text of a `[[...]]` link, with the longest target name first.

    There can be several, because a record's name may itself contain "|", "#" or "/".
    """
    aliased = key.partition("|")[0].removesuffix("\\")
    for path in dict.fromkeys((key, aliased, aliased.partition("#")[0])):
        yield Key("", path, key.removeprefix(path))
        folder, slash, name = path.rpartition("/")
        if slash and "|" not in folder and "#" not in folder:
            yield Key(folder + slash, name, key.removeprefix(path))


class Mentions:
    """Finds the records that `[[...]]` links in notes refer to, for one version of a campaign."""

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
        """Return the ids of the records that have this name, deleted ones included."""
        return self._by_name.get(plain, []) if (plain := plain_name(name)) else []

    def is_id(self, key: str) -> bool:
        return key in self._campaign.records or key in self._campaign.names

    def parts_of(self, key: str) -> Key:
        """Parse the text of a `[[...]]` link, preferring a parse whose target is a known id or name."""
        typed, _, id = key.rpartition(PIN)
        if typed and self.is_id(id) and not self.is_id(key):
            return self.parts_of(typed)._replace(pin=id)
        readings = list(_readings(key))
        fitting = (one for one in readings if self.is_id(one.target) or self.namesakes(one.target))
        return next(fitting, readings[-1])

    def candidates(self, key: str) -> list[str]:
        """Return the ids of the records that a `[[...]]` link with the text `key` could refer to.

        Among records with the same name, a realm is preferred to the shadows and locations inside it, and
        existing records are preferred to deleted ones.
        """
        parts, records = self.parts_of(key), self._campaign.records
        if parts.pin or self.is_id(parts.target):
            return [parts.pin or parts.target]
        ids = self.namesakes(parts.target)
        members = {member for id in ids if (place := records.find(Place, id)) for member in place.members}
        return [id for id in ids if id in records and id not in members] or ids

    def meant(self, key: str) -> str | None:
        """Return the id of the record that the link `[[key]]` refers to, or None if none or several match."""
        ids = self.candidates(key)
        return ids[0] if len(ids) == 1 else None

    def by_name(self, id: str) -> str:
        """Return a key for the record `id` that a person can read: its name, pinned if others share it."""
        if (record := self._campaign.records.get(id)) is None:
            return id
        is_clear = self.meant(record.name) == id and MENTION.fullmatch(mention(record.name))
        return record.name if is_clear else pinned_key(record.name, id)

    def with_links_fixed(self, text: str) -> str:
        """Return a text with each link as an id, or as plain text if it leads nowhere, for good."""

        def settle(found: re.Match[str]) -> str:
            id = self.meant(found[1])
            return "\\" + found[0] if id is None else mention(id + self.parts_of(found[1]).rest)

        return MENTION.sub(settle, text)

    def in_note(self, note: str) -> list[str]:
        """Return the ids that a note mentions, skipping mentions that fit no record or several."""
        return [id for key in keys_in(note) if (id := self.meant(key)) is not None]


def pinned_key(key: str, id: str) -> str:
    """Return the link text `key::id`, which keeps the typed wording but always refers to the record `id`.

    If that text is not valid in a link, for example because it is too long, return just `id`.
    """
    return pinned if MENTION.fullmatch(mention(pinned := f"{key}{PIN}{id}")) else id


def mentioning(c: Campaign, ids: set[str]) -> list[tuple[Record | None, str]]:
    """Return each note that mentions a record in `ids`, paired with the record that has the note.

    None stands for the campaign itself. The notes of the records in `ids` are left out.
    """
    mentions = Mentions(c)
    notes: list[tuple[Record | None, str]] = [(None, c.notes), (None, c.mc_notes)]
    notes += [(r, note) for r in c.records for note in r.all_notes if "[[" in note and r.id not in ids]
    # Notes share most of their keys, and each is looked up once.
    means_one = cache(lambda key: mentions.meant(key) in ids)
    return [(record, note) for record, note in notes if any(map(means_one, keys_in(note)))]


def with_mentions_by_id(c: Campaign, ids: Collection[str]) -> Campaign:
    """Rewrite the campaign's `[[Name]]` links to these records as `[[id]]`, to survive a rename."""
    mentions = Mentions(c)

    def by_id(key: str) -> str:
        id = mentions.meant(key)
        return id + mentions.parts_of(key).rest if id is not None and id in ids else key

    return _with_notes_rekeyed(c, by_id)


def with_names_reserved(c: Campaign, names: Iterable[str], newcomers: Collection[str]) -> Campaign:
    """Return the campaign with each link by one of these names tied by id to what it refers to now.

    `newcomers` are the ids of records about to be given such a name, which would otherwise capture the links.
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
    """Return `after` with each link by name pinned, if a new or changed name has altered what it means."""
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
