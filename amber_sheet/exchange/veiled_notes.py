"""Mentions of what players may not know of: veiled on the way out, and restored on the way back."""

from collections.abc import Collection, Iterable
from functools import cache, partial

from amber_sheet.exchange.hashing import token
from amber_sheet.rules.building.mentions import Mentions
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import VEIL, keys_in, rekeyed

STEM = 9


def _veil(c: Campaign, id: str, key: str) -> str:
    """Its stem tells the record, and the rest the spelling. No name can be guessed from it."""
    return f"?{token(c.id, id, 'mention')}"[:STEM] + token(c.id, id, key)[:4]


class NoteVeiler:
    def __init__(self, c: Campaign, unseen: Collection[str]) -> None:
        self._campaign, self._unseen, self._mentions = c, unseen, Mentions(c)
        # The records that are mentioned openly, whose names the reader will need.
        self.named: dict[str, None] = {}

    def veiled(self, note: str) -> str:
        return rekeyed(note, self._key)

    def _key(self, key: str) -> str:
        mentions = self._mentions
        ids = [key] if mentions.is_id(key) else mentions.namesakes(key)
        if secret := [id for id in ids if id in self._unseen]:
            return _veil(self._campaign, secret[0], key)
        if (id := mentions.meant(key)) is not None:
            self.named[id] = None
        return key


def unveiled(c: Campaign, note: str) -> str:
    """A player's note, with each mention spelled as it was in the MC's campaign."""
    if not any(map(VEIL.fullmatch, keys_in(note))):
        return note
    mentions = Mentions(c)
    ids = {_veil(c, id, id)[:STEM]: id for id in (*c.records.ids(), *c.names)}
    keys: dict[str, str] = {}
    typed = {key for text in (c.notes, *(record.notes for record in c.records)) for key in keys_in(text)}
    for key in typed:
        keys |= {_veil(c, id, key): key for id in mentions.namesakes(key)}
    return rekeyed(note, lambda key: keys.get(key) or ids.get(key[:STEM], key))


def spelled_alike(file: Campaign, other: Campaign, ids: Iterable[str], whole: Campaign) -> Campaign:
    """`file`, with each mention in these records' notes veiled or bare as it is in `other`.

    Hiding or revealing what a note mentions is no edit to that note, so it must not clash with one.
    """
    readers = [Mentions(c) for c in (whole, file, other)]

    def veils_of(key: str) -> set[str]:
        meant = {key, *(id for mentions in readers for id in mentions.namesakes(key))}
        return {_veil(whole, id, key) for id in meant}

    def like(keys: Collection[str], key: str) -> str:
        twins = (twin for twin in keys if twin in veils_of(key) or key in veils_of(twin))
        return key if key in keys else next(twins, key)

    for id in ids:
        here, there = file.records.get(id), other.records.get(id)
        if here and there and here.notes != there.notes:
            keys = dict.fromkeys(keys_in(there.notes))
            file = file.put(here.but(notes=rekeyed(here.notes, cache(partial(like, keys)))))
    return file
