"""Disguises links to hidden records in notes sent to players, and restores the links when notes come back.

A link, or "mention", is a name in brackets, and its disguise, or "veil", is an opaque key. A name is looked
up only in the file where it was typed, so a player cannot learn of a hidden record by guessing its name.
"""

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from amber_sheet.exchange.hashing import token
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import BRACKETED, MENTION, VEIL, keys_in, mention, rekeyed
from amber_sheet.rules.sheets.holdings import is_a_players
from amber_sheet.rules.sheets.mentions import Mentions, pinned_key
from amber_sheet.rules.sheets.visibility import hider_of, secret_names
from amber_sheet.text.name_matching import NameIndex, names_within
from amber_sheet.text.spans import shared_ends

# So many letters of a veil tell its record. Copies from version 2 vary in the rest.
STEM = 9
# So many letters on each side of some words are compared, to tell which place they had in a note.
CONTEXT = 60


def _veil(c: Campaign, id: str) -> str:
    """Return the opaque key that replaces a note's link to the record `id` while that record is hidden."""
    return f"?{token(c.id, id, 'mention')}"[:STEM] + token(c.id, id, id)[:4]


class NoteVeiler:
    """Rewrites notes so that their links do not reveal the `unseen` records, which the reader may not see."""

    def __init__(self, c: Campaign, unseen: Collection[str]) -> None:
        self._campaign, self._unseen, self._mentions = c, unseen, Mentions(c)
        # The records that are mentioned openly, whose names the reader will need.
        self.named: dict[str, None] = {}

    @cached_property
    def _secret_names(self) -> NameIndex:
        return NameIndex(secret_names(self._campaign, self._unseen))

    def veiled(self, note: str, *, readers_own: bool = False) -> str:
        """Return the note with each link to a hidden record replaced by an opaque key or by plain words.

        Set `readers_own` for the reader's own note. Links that the reader typed to unknown names, which the
        MC's file stores escaped, are then given back as typed.
        """

        def outgoing(found: re.Match[str]) -> str:
            if found[1]:
                return mention(found[2]) if readers_own else found[0]
            return self._outgoing(found[2])

        return BRACKETED.sub(outgoing, note)

    def with_ids_veiled(self, note: str) -> str:
        """Veil only the links by id. In a player's line of the log, a name in brackets is just a guess."""
        return MENTION.sub(
            lambda found: (
                self._outgoing(found[1]) if self._mentions.is_id(re.split("[|#]", found[1])[0]) else found[0]
            ),
            note,
        )

    def _gives_away(self, words: str, id: str) -> bool:
        """Say whether `words`, the display text of a link to the hidden record `id`, contain a secret name.

        If the record is a player's own, only its own name is checked. Otherwise that player could use such
        links to test guesses at other secret names.
        """
        c, record = self._campaign, self._campaign.records.get(id)
        is_theirs = record and not hider_of(c, record) and is_a_players(c, record)
        own_name = names_within(words, secret_names(c, [id]), shortest=1)
        return bool(own_name or (not is_theirs and self._secret_names.has_one_in(words)))

    def _outgoing(self, key: str) -> str:
        """Return the text that the reader gets in place of the link `key` in a note.

        A link to a visible record stays a link. A link to a hidden record becomes its plain display text if
        that is safe, or else a link with an opaque key.
        """
        mentions = self._mentions
        parts, ids = mentions.parts_of(key), mentions.candidates(key)
        if secret := [id for id in ids if id in self._unseen]:
            is_safe = parts.words and not self._gives_away(parts.words, secret[0])
            return parts.words if is_safe else mention(_veil(self._campaign, secret[0]))
        if not ids:
            return mention(key)
        self.named |= dict.fromkeys(ids if len(ids) == 1 else ())
        if not parts.pin:
            # The folder is the MC's filing, and may be a secret name.
            return mention(parts.target + parts.rest)
        visible = [id for id in mentions.namesakes(parts.target) if id not in self._unseen]
        # A deleted namesake does not compete for the name.
        visible = [id for id in visible if id in self._campaign.records] or visible
        return mention((parts.folder + parts.target if visible == ids else ids[0]) + parts.rest)


class _Spellings:
    """Holds one note's links as written, to match them with the links in another version of the note.

    Each link can be matched only once.
    """

    def __init__(self, c: Campaign, mentions: Mentions, note: str) -> None:
        self._campaign = c
        self.left = [(key, self._meaning(mentions, key)) for key in keys_in(note)]

    def _meaning(self, mentions: Mentions, key: str) -> tuple[str, str | None]:
        """Return a pair by which to compare the link `key` with links that are written differently.

        The pair is a hash prefix that identifies the linked record, and the link's text after the record's
        name. For a disguised link that text is unknown, and is given as None, which matches any text.
        """
        if VEIL.fullmatch(key):
            return key[:STEM], None
        ids = mentions.candidates(key)
        return (_veil(self._campaign, ids[0])[:STEM], mentions.parts_of(key).rest) if ids else (key, "")

    def claim(self, mentions: Mentions, key: str) -> str | None:
        """Return how this note writes the link that another note writes as `key`, or None if it lacks it.

        `mentions` resolves links in the other note's file. The link that is returned cannot be matched again.
        """
        stem, rest = self._meaning(mentions, key)
        for n, (spelling, (its_stem, its_rest)) in enumerate(self.left):
            if stem == its_stem and (rest == its_rest or None in (rest, its_rest)):
                del self.left[n]
                return spelling
        return None


class NoteReader:
    """Rewrites notes from a player's file for the MC's, so that each link points to the same record."""

    def __init__(self, campaign: Campaign, file: Campaign) -> None:
        self._campaign, self._here, self._there = campaign, Mentions(campaign), Mentions(file)

    @cached_property
    def _ids_by_stem(self) -> dict[str, str]:
        c = self._campaign
        return {_veil(c, id)[:STEM]: id for id in (*c.records.ids(), *c.names)}

    def as_stored(self, note: str, stored: str = "") -> str:
        """Return a player's `note` with its links rewritten for storing in the MC's file.

        `stored` is the MC's present version of the note. Links found in both are written as `stored` has
        them.
        """
        spellings = _Spellings(self._campaign, self._here, stored)

        def incoming(found: re.Match[str]) -> str:
            key = None if found[1] else spellings.claim(self._there, found[2]) or self._new_key(found[2])
            return "\\" + found[0] if key is None else mention(key)

        note = BRACKETED.sub(incoming, note)
        for key, _ in spellings.left:
            note = self._with_words_linked(note, key, stored)
        return note

    def _new_key(self, key: str) -> str | None:
        """Return how the MC's file should write a link that the player added as `key`.

        Return None if the link matches no record in the player's file, and so can only be a guess.
        """
        if VEIL.fullmatch(key):
            return self._ids_by_stem.get(key[:STEM], key)
        if (id := self._there.meant(key)) is None:
            return None
        parts = self._there.parts_of(key)
        is_clear = set(self._here.candidates(key)) <= {id} and not parts.folder
        return key if is_clear or parts.pin else pinned_key(key, id)

    def _with_words_linked(self, note: str, key: str, stored: str) -> str:
        """Return `note` with the link `key` put back, if the player was sent only its plain display text.

        If that text occurs more than once, the occurrence chosen is the one whose surroundings best match the
        link's surroundings in `stored`, the MC's version of the note.
        """
        words, id = self._here.parts_of(key).words, self._here.meant(key)
        if not words or (id and self._there.is_id(id)) or names_within(words, secret_names(self._campaign)):
            return note
        before, _, after = stored.partition(mention(key))
        masked = BRACKETED.sub(lambda found: "\0" * len(found[0]), note)

        def likeness(at: int) -> int:
            start, end = note[max(0, at - CONTEXT) : at], note[at + len(words) :][:CONTEXT]
            return shared_ends(before, start, CONTEXT)[1] + shared_ends(after, end, 0)[0]

        places = [found.start() for found in re.finditer(re.escape(words), masked)]
        at = max(places, key=likeness, default=None)
        return note if at is None else note[:at] + mention(key) + note[at + len(words) :]


def spelled_alike(file: Campaign, other: Campaign, ids: Iterable[str]) -> Campaign:
    """Return `file` with the links in the notes of the records `ids` written as the file `other` writes them.

    A link is disguised while its target is hidden. Hiding or revealing the target is not an edit to the note,
    so the different spelling must not cause a merge conflict.
    """
    here, there = Mentions(file), Mentions(other)

    def respelled(note: str, model: str) -> str:
        spellings = _Spellings(file, there, model)
        return rekeyed(note, lambda key: spellings.claim(here, key) or key)

    pairs = [(file.records.get(id), other.records.get(id)) for id in ids]
    return file.put(
        *(a.but(notes=respelled(a.notes, b.notes)) for a, b in pairs if a and b and a.notes != b.notes)
    )
