"""Which record a mention means, and where a record is mentioned."""

from collections.abc import Collection
from functools import cached_property, partial

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import keys_in, rekeyed
from amber_sheet.rules.model.records import AnyRecord, Tie


def plain_name(name: str) -> str:
    return " ".join(name.casefold().split())


class Mentions:
    """Of one version of a campaign. Only a name that was typed by hand costs a pass over it, once."""

    def __init__(self, c: Campaign) -> None:
        self._campaign = c

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        c, found = self._campaign, dict[str, list[str]]()
        for record in c.records:
            if not isinstance(record, Tie):
                found.setdefault(plain_name(record.name), []).append(record.id)
        for name in c.names.values():
            if name.id not in c.records:
                found.setdefault(plain_name(name.name), []).append(name.id)
        return found

    def namesakes(self, key: str) -> list[str]:
        """Deleted records are among them."""
        return self._by_name.get(plain_name(key), []) if key.strip() else []

    def is_id(self, key: str) -> bool:
        return key in self._campaign.records or key in self._campaign.names

    def meant(self, key: str) -> str | None:
        if self.is_id(key):
            return key
        ids = self.namesakes(key)
        ids = [id for id in ids if id in self._campaign.records] or ids
        return ids[0] if len(ids) == 1 else None

    def in_note(self, note: str) -> list[str]:
        return [id for key in keys_in(note) if (id := self.meant(key)) is not None]


def mentioning(c: Campaign, ids: set[str]) -> list[tuple[AnyRecord | None, str]]:
    """Each other record whose notes mention one of these, with that note. None is the campaign itself."""
    mentions = Mentions(c)
    notes: list[tuple[AnyRecord | None, str]] = [(None, c.notes), (None, c.mc_notes)]
    notes += [
        (r, note) for r in c.records for note in (r.notes, r.mc_notes) if "[[" in note and r.id not in ids
    ]
    # Reading a note costs far more than seeing that it has neither the id nor a word of the name.
    clues = {word for id in ids for word in (id.casefold(), *plain_name(c.records[id].name).split()[-1:])}
    notes = [(record, note) for record, note in notes if any(map(note.casefold().__contains__, clues))]
    return [(record, note) for record, note in notes if not ids.isdisjoint(mentions.in_note(note))]


def pinned(c: Campaign, ids: Collection[str]) -> Campaign:
    """Mentions of these records by name become mentions by id, so that they outlast a new name."""
    mentions = Mentions(c)

    def by_id(key: str) -> str:
        id = mentions.meant(key)
        return id if id is not None and id in ids else key

    pin = partial(rekeyed, new_key=by_id)
    noted = (record for record in c.records if "[[" in record.notes + record.mc_notes and not record.stub)
    c = c.put(*(record.but(notes=pin(record.notes), mc_notes=pin(record.mc_notes)) for record in noted))
    return c if c.copy else c.but(notes=pin(c.notes), mc_notes=pin(c.mc_notes))
