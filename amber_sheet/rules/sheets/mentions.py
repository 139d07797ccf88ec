"""Works out which record a mention means and where a record is mentioned, and rewrites mentions."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property, partial
from typing import NamedTuple

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import feature_key, move_key
from amber_sheet.rules.model.mention_syntax import MENTION, PIN, keys_in, mention, rekeyed
from amber_sheet.rules.model.records import Place, Record, Tie
from amber_sheet.text.name_matching import plain_name


class Key(NamedTuple):
    """Holds a mention's key, split into its parts."""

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


def _readings(key: str) -> Iterator[Key]:
    """Yield the ways to split a key, the longest target first, since a name may hold any of the marks."""
    aliased = key.partition("|")[0].removesuffix("\\")
    for path in dict.fromkeys((key, aliased, aliased.partition("#")[0])):
        yield Key("", path, key.removeprefix(path))
        folder, slash, name = path.rpartition("/")
        if slash and "|" not in folder and "#" not in folder:
            yield Key(folder + slash, name, key.removeprefix(path))


class Mentions:
    """Resolves mentions in one version of a campaign. Names are indexed once, when first needed."""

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
        """Split a key so that its target is a record's id or name, if any way of splitting it does."""
        typed, _, id = key.rpartition(PIN)
        if typed and self.is_id(id) and not self.is_id(key):
            return self.parts_of(typed)._replace(pin=id)
        readings = list(_readings(key))
        fitting = (one for one in readings if self.is_id(one.target) or self.namesakes(one.target))
        return next(fitting, readings[-1])

    def candidates(self, key: str) -> list[str]:
        """Return the ids that a key could mean. A realm wins over its members, and any over the deleted."""
        parts, records = self.parts_of(key), self._campaign.records
        if parts.pin or self.is_id(parts.target):
            return [parts.pin or parts.target]
        ids = self.namesakes(parts.target)
        members = {member for id in ids if (place := records.find(Place, id)) for member in place.members}
        return [id for id in ids if id in records and id not in members] or ids

    def meant(self, key: str) -> str | None:
        """Return the id that a key means, or None if it fits no record or several."""
        ids = self.candidates(key)
        return ids[0] if len(ids) == 1 else None

    def in_note(self, note: str) -> list[str]:
        """Return the ids that a note mentions, skipping mentions that fit no record or several."""
        return [id for key in keys_in(note) if (id := self.meant(key)) is not None]


def pinned_key(key: str, id: str) -> str:
    """Return a key that means this record and keeps its spelling, if the brackets have room for both."""
    return pinned if MENTION.fullmatch(mention(pinned := f"{key}{PIN}{id}")) else id


def mentioning(c: Campaign, ids: set[str]) -> list[tuple[Record | None, str]]:
    """Return each note that mentions a record in `ids`, paired with the record that has the note.

    None stands for the campaign itself. The notes of the records in `ids` are left out.
    """
    mentions = Mentions(c)
    notes: list[tuple[Record | None, str]] = [(None, c.notes), (None, c.mc_notes)]
    notes += [
        (r, note) for r in c.records for note in (r.notes, r.mc_notes) if "[[" in note and r.id not in ids
    ]
    # Notes share most of their keys, and each is looked up once.
    means_one = cache(lambda key: mentions.meant(key) in ids)
    return [(record, note) for record, note in notes if any(map(means_one, keys_in(note)))]


def with_mentions_by_id(c: Campaign, ids: Collection[str]) -> Campaign:
    """Turn mentions of these records by name into mentions by id, so that they outlast a new name."""
    mentions = Mentions(c)

    def by_id(key: str) -> str:
        id = mentions.meant(key)
        return id + mentions.parts_of(key).rest if id is not None and id in ids else key

    return _with_notes_rekeyed(c, by_id)


def with_name_reserved(c: Campaign, name: str, newcomers: Collection[str]) -> Campaign:
    """Pin the mentions of whatever has this name now, so that the newcomers do not take them over."""
    mentions = Mentions(c)
    if not (holders := set(mentions.namesakes(name)).difference(newcomers)):
        return c

    def pinned(key: str) -> str:
        parts, id = mentions.parts_of(key), mentions.meant(key)
        by_name = id is not None and id in holders and not parts.pin and parts.target != id
        return pinned_key(parts.target + parts.rest, id) if id and by_name else key

    return _with_notes_rekeyed(c, pinned)


def _with_notes_rekeyed(c: Campaign, new_key: Callable[[str], str]) -> Campaign:
    rekey = partial(rekeyed, new_key=new_key)
    noted = (record for record in c.records if "[[" in record.notes + record.mc_notes and not record.stub)
    c = c.put(*(record.but(notes=rekey(record.notes), mc_notes=rekey(record.mc_notes)) for record in noted))
    return c if c.copy else c.but(notes=rekey(c.notes), mc_notes=rekey(c.mc_notes))
