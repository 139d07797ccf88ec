"""Veiling mentions of secrets in the notes that players get, and restoring them on the way back.

A name is looked up only in the file where it was typed, so a player cannot learn of a secret by guessing its
name.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property

from amber_sheet.exchange.hashing import token
from amber_sheet.rules.model.campaign import UNKNOWN_NAME, Campaign
from amber_sheet.rules.model.mention_syntax import (
    BRACKETED,
    MENTION,
    STAYS_VEILED,
    VEIL,
    keys_in,
    mention,
    rekeyed,
)
from amber_sheet.rules.model.secret_passages import without_passages
from amber_sheet.rules.sheets.holdings import is_held_by_a_player
from amber_sheet.rules.sheets.mentions import Mentions, pinned_key
from amber_sheet.rules.sheets.secret_names import SecretNames
from amber_sheet.rules.sheets.visibility import hider_of, is_personal, secret_names
from amber_sheet.text.name_matching import NameIndex, names_within
from amber_sheet.text.spans import shared_ends

# So many of a veil's twelve letters are its salt.
SALT = 4
# A link to a file of the MC's, whose name the reader never sees.
LOCAL_LINK = re.compile(
    r"!?\[([^\[\]\n]{0,200})\]\((?!<?https?://)(?:[^()\n]|\([^()\n]{0,99}\)){1,300}\)", re.IGNORECASE
)
LOCAL_DEFINITION = re.compile(
    r"^\[[^\[\]\n]{1,99}\]: *(?!https?://)\S{1,300}\.md$", re.IGNORECASE | re.MULTILINE
)
PICTURE_EMBED = re.compile(
    r"!\[\[[^\[\]\n|]{1,200}\.(?:png|jpe?g|gif|webp|bmp)(?:\\?\|[^\[\]\n]{0,99})?\]\]", re.IGNORECASE
)
# So many letters on each side of some words are compared, to tell which place they had in a note.
CONTEXT = 60


def _veil(c: Campaign, id: str, salt: str) -> str:
    """Return the key that stands for one mention of a secret. No two salts give keys that look alike."""
    return f"?{salt}{token(c.id, id, salt)[: 12 - SALT]}"


def _unveiled(c: Campaign, veil: str, ids: Iterable[str]) -> str | None:
    """Return which of these ids a veil stands for. Before version 4, all of one secret's began alike."""
    salt = veil[1 : 1 + SALT]
    fits = (
        id for id in ids if _veil(c, id, salt) == veil or veil[1:].startswith(token(c.id, id, "mention")[:8])
    )
    return next(fits, None)


class NoteVeiler:
    """Rewrites notes so that they do not reveal the `unseen` records."""

    def __init__(self, c: Campaign, unseen: Collection[str]) -> None:
        self._campaign, self._unseen, self._mentions = c, unseen, Mentions(c)
        # The records that are mentioned openly, whose names the reader will need.
        self.named: dict[str, None] = {}

    @cached_property
    def _secret_names(self) -> NameIndex:
        return NameIndex(secret_names(self._campaign, self._unseen))

    @cached_property
    def _typed(self) -> SecretNames:
        return SecretNames(self._campaign)

    def plain(self, text: str) -> str:
        """Return a text of the MC's that is no note, with no secret passage, name or mention."""
        if self._campaign.copy or not text:
            return text

        def veiled(found: re.Match[str]) -> str:
            is_secret = any(id in self._unseen for id in self._mentions.candidates(found[1]))
            return UNKNOWN_NAME if is_secret else found[0]

        return self._typed.veiled(MENTION.sub(veiled, without_passages(text)))

    def veiled(
        self,
        note: str,
        where: str = "",
        *,
        readers_own: bool = False,
        players_own: bool = False,
        passages: bool = False,
        players_words: str = "",
    ) -> str:
        """Return a note as a player reads it. `where` tells it from other notes, whose veils must differ.

        What a player typed is never veiled, since that would confirm a guess. The reader's own guesses in
        brackets, which the MC's file stores escaped, go back as they were typed.
        """
        is_the_mcs = not (players_own or self._campaign.copy)
        note = note if passages or self._campaign.copy else without_passages(note, but=players_words)
        if is_the_mcs:
            lines = note.splitlines(keepends=True) if players_words else [note]
            note = "".join(line if line.strip() in players_words else self._the_mcs(line) for line in lines)
        so_far = Counter[str]()

        def outgoing(found: re.Match[str]) -> str:
            if found[1]:
                return mention(found[2]) if readers_own else found[0]
            return self._outgoing(found[2], where, so_far)

        return BRACKETED.sub(outgoing, note)

    def _the_mcs(self, note: str) -> str:
        note = MENTION.sub(self._without_filing, PICTURE_EMBED.sub("", note))
        return LOCAL_DEFINITION.sub("", LOCAL_LINK.sub(r"\1", self._typed.veiled(note)))

    def _without_filing(self, found: re.Match[str]) -> str:
        """Return a mention without what the reader is not shown: a heading, or a target that is no record."""
        parts, id = self._mentions.parts_of(found[1]), self._mentions.meant(found[1])
        if not self._mentions.candidates(found[1]):
            return parts.words or found[0]
        if id and not parts.stays_veiled and (parts.part or self._typed.typed_in(parts.target)):
            return mention(id + parts.rest.removeprefix(parts.part))
        return found[0]

    def with_ids_veiled(self, note: str) -> str:
        """Veil only the mentions by id. In a player's line, a name in brackets is just a guess."""
        so_far = Counter[str]()
        return MENTION.sub(
            lambda found: (
                self._outgoing(found[1], note, so_far)
                if self._mentions.is_id(re.split("[|#]", found[1])[0])
                else found[0]
            ),
            note,
        )

    def _gives_away(self, words: str, id: str) -> bool:
        """Whether `words`, which a mention of the secret `id` shows, have a secret name in them.

        For a player's own record only its own name is checked, or that player could test guesses at other
        names.
        """
        c, record = self._campaign, self._campaign.records.get(id)
        is_theirs = record and not hider_of(c, record) and is_held_by_a_player(c, record)
        own_name = names_within(words, secret_names(c, [id]), shortest=1)
        return bool(own_name or (not is_theirs and self._secret_names.has_one_in(words)))

    def _outgoing(self, key: str, where: str, so_far: Counter[str]) -> str:
        mentions = self._mentions
        parts, ids = mentions.parts_of(key), mentions.candidates(key)
        if secret := next((id for id in ids if id in self._unseen or parts.stays_veiled), None):
            if parts.words and UNKNOWN_NAME not in parts.words and not self._gives_away(parts.words, secret):
                return parts.words
            so_far[secret] += 1
            return mention(_veil(self._campaign, secret, token(where, secret, so_far[secret])[:SALT]))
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
    """Matches one note's mentions, each only once, with those in another version of the note."""

    def __init__(self, known: Campaign, mentions: Mentions, note: str) -> None:
        """`known` has the records that a veil may stand for."""
        self._known = known
        self.left = [(key, self._meaning(mentions, key)) for key in keys_in(note)]

    def _meaning(self, mentions: Mentions, key: str) -> tuple[str, str | None]:
        """Return a key's record, and what follows the name. A veil has None for that, which matches any."""
        if VEIL.fullmatch(key):
            return _unveiled(self._known, key, (*self._known.records.ids(), *self._known.names)) or "?", None
        ids = mentions.candidates(key)
        return (ids[0], mentions.parts_of(key).rest) if ids else (key, "")

    def claim(self, mentions: Mentions, key: str) -> str | None:
        """Return how this note spells what another, whose file `mentions` reads, spells as `key`."""
        id, rest = self._meaning(mentions, key)
        for n, (spelling, (its_id, its_rest)) in enumerate(self.left):
            if id == its_id and (rest == its_rest or None in (rest, its_rest)):
                del self.left[n]
                return spelling
        return None


class NoteUnveiler:
    """Rewrites a player's notes for the MC's file, so that each mention means the same record."""

    def __init__(self, campaign: Campaign, file: Campaign) -> None:
        self._campaign, self._here, self._there = campaign, Mentions(campaign), Mentions(file)

    def as_stored(self, note: str, stored: str = "") -> str:
        """`stored` is the MC's version of the note. Mentions that are in both keep its spelling."""
        spellings = _Spellings(self._campaign, self._here, stored)

        def incoming(found: re.Match[str]) -> str:
            key = None if found[1] else spellings.claim(self._there, found[2]) or self._new_key(found[2])
            return "\\" + found[0] if key is None else mention(key)

        note = BRACKETED.sub(incoming, note)
        for key, _ in spellings.left:
            note = self._with_words_linked(note, key, stored)
        return note

    def _new_key(self, key: str) -> str | None:
        """How the MC's file spells a mention that the player added.

        None if it matches no record in the player's file, and so can only be a guess.
        """
        if VEIL.fullmatch(key):
            c = self._campaign
            if (id := _unveiled(c, key, (*c.records.ids(), *c.names))) is None:
                return key
            # The player has moved or copied a veil, which must not lift it.
            is_open = (record := c.records.get(id)) and not (hider_of(c, record) or is_personal(record))
            return id + STAYS_VEILED * bool(is_open)
        if (id := self._there.meant(key)) is None:
            return None
        parts = self._there.parts_of(key)
        is_clear = set(self._here.candidates(key)) <= {id} and not parts.folder
        return key if is_clear or parts.pin else pinned_key(key, id)

    def _with_words_linked(self, note: str, key: str, stored: str) -> str:
        """Put the mention `key` back, if the player was sent only its words.

        Where they occur more than once, it goes where the text around it is most like that in `stored`.
        """
        words, id = self._here.parts_of(key).words, self._here.meant(key)
        went_as_link = id and self._there.is_id(id) and not self._here.parts_of(key).stays_veiled
        if not words or went_as_link or names_within(words, secret_names(self._campaign)):
            return note
        before, _, after = stored.partition(mention(key))
        masked = BRACKETED.sub(lambda found: "\0" * len(found[0]), note)

        def likeness(at: int) -> int:
            start, end = note[max(0, at - CONTEXT) : at], note[at + len(words) :][:CONTEXT]
            return shared_ends(before, start, CONTEXT)[1] + shared_ends(after, end, 0)[0]

        places = [found.start() for found in re.finditer(re.escape(words), masked)]
        at = max(places, key=likeness, default=None)
        return note if at is None else note[:at] + mention(key) + note[at + len(words) :]


def spelled_alike(file: Campaign, other: Campaign, ids: Iterable[str], known: Campaign) -> Campaign:
    """`file`, with the mentions in the notes of `ids` spelled as `other` spells them.

    Hiding or revealing a record changes how its mentions are spelled, but is no edit and must not clash.
    `known` has the records that a veil may stand for.
    """
    here, there = Mentions(file), Mentions(other)

    def respelled(note: str, model: str) -> str:
        spellings = _Spellings(known, there, model)
        return rekeyed(note, lambda key: spellings.claim(here, key) or key)

    pairs = [(file.records.get(id), other.records.get(id)) for id in ids]
    return file.put(
        *(a.but(notes=respelled(a.notes, b.notes)) for a, b in pairs if a and b and a.notes != b.notes)
    )
