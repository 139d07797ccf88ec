"""The names of secrets, where they are typed as plain text."""

import hashlib
import re
import tomllib
import unicodedata
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from amber_sheet.program.bundled import resource
from amber_sheet.rules.model.campaign import UNKNOWN_NAME, Campaign, Name
from amber_sheet.rules.model.mention_syntax import MENTION
from amber_sheet.rules.model.records import Character, NotePage, Record, Tie
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.visibility import concealed, is_personal
from amber_sheet.text.name_matching import UNSPACED

SENTENCE_END = re.compile(r"(?<=[.!?])\s|[\n。]")
LONGEST_SENTENCE = 300
THE = re.compile(r"\Athe\s+", re.IGNORECASE)
# Marks of emphasis, and letters that take no room, can stand inside a name.
MARKS = r"[*_~=`\u00ad\u200b-\u200f\u2060-\u2069]*+"
APOSTROPHE = "['\u2018\u2019\u02bc\u00b4]"


class TypedName(NamedTuple):
    # The id of the secret.
    record: str
    start: int
    end: int
    # The sentence that it stands in.
    sentence_start: int
    sentence_end: int
    # Of that sentence, by which the MC's answer is remembered.
    digest: str


@cache
def _titles() -> frozenset[str]:
    return frozenset(tomllib.loads(resource("rules/names.toml").read_text(encoding="utf-8"))["titles"])


def _bare(name: str) -> str:
    return THE.sub("", " ".join(unicodedata.normalize("NFC", name).split()))


def _words(name: str) -> list[str]:
    return re.findall(r"\w+(?:-\w+)*", _bare(name))


@lru_cache(maxsize=4096)
def _pattern(name: str) -> re.Pattern[str]:
    def letter(one: str) -> str:
        if re.fullmatch(APOSTROPHE, one):
            return APOSTROPHE
        return (
            r"\s+" if one == " " else f"(?:{re.escape(one)}|{re.escape(unicodedata.normalize('NFD', one))})"
        )

    edge = rf"[^\W_{UNSPACED}]"
    before, after = (
        f"(?{look}{edge})" * bool(re.match(edge, one)) for look, one in (("<!", name[0]), ("!", name[-1]))
    )
    return re.compile(rf"(?:\b[Tt]he\s+)?{before}{MARKS.join(map(letter, name))}{after}")


class SecretNames:
    """A secret goes by its whole name, and a character by each telling word of it too."""

    def __init__(self, c: Campaign) -> None:
        self._campaign, self._secret = c, concealed(c)
        named = [one for one in c.records if one.name and not isinstance(one, Tie | NotePage)]
        told = [one.name for one in named if one.id not in self._secret and not is_personal(one)]
        open_names = {_bare(name).casefold() for name in told}
        open_words = {word.casefold() for name in told for word in _words(name)} | _titles()
        gone = [one for one in c.names.values() if (one.veiled or one.veiled_in) and one.id not in c.records]
        self._names: list[tuple[str, str]] = []
        veiled: list[Record | Name] = [one for one in named if one.id in self._secret or one.veiled_in]
        for one in veiled + gone:
            # One that has been revealed is still veiled in the sentences that were written before.
            is_revealed = one.id in c.records and one.id not in self._secret
            name, words = _bare(one.name), _words(one.name) if isinstance(one, Character) else []
            names = [name] if name and (is_revealed or name.casefold() not in open_names) else []
            barred = _titles() if is_revealed else open_words
            names += [
                word
                for word in words
                if len(word) > 1
                and not word.islower()
                and not word.isdigit()
                and word.casefold() not in barred
            ]
            self._names += [(name, one.id) for name in dict.fromkeys(names)]
        # "The Regency Council" does not tell of a secret called Regency, but "Quill's hound" tells of Quill.
        things = {name for name, id in self._names if not c.records.find(Character, id)}
        longer = (name for name in map(_bare, told) if any(one in name and one != name for one in things))
        self._names += [(name, "") for name in longer]
        # Longest first, so that a whole name is found before a word of it.
        self._names.sort(key=lambda pair: (-len(pair[0]), pair[1] not in self._secret))

    def typed_in(self, text: str) -> list[TypedName]:
        """The names in a text that are to be veiled, in order. What a mention names is left out."""
        if not self._names:
            return []
        masked = MENTION.sub(self._without_target, text)
        letters = _letters(masked)
        found: dict[int, TypedName] = {}
        for name, id in (pair for pair in self._names if _letters(pair[0]) in letters):
            for match in list(_pattern(name).finditer(masked)):
                typed = in_its_sentence(text, id, *match.span())
                if not id or self._is_veiled(typed):
                    found |= {typed.start: typed} if id else {}
                    masked = masked[: typed.start] + "\0" * len(match[0]) + masked[typed.end :]
        return [found[start] for start in sorted(found)]

    def _without_target(self, found: re.Match[str]) -> str:
        mentions = self._mentions
        if not mentions.candidates(found[1]):
            return found[0]
        words = mentions.parts_of(found[1]).words
        return (
            (words + "]]").rjust(len(found[0]), "\0")
            if found[0].endswith(f"{words}]]")
            else "\0" * len(found[0])
        )

    @cached_property
    def _mentions(self) -> Mentions:
        return Mentions(self._campaign)

    def _is_veiled(self, typed: TypedName) -> bool:
        if (record := self._campaign.records.get(typed.record)) is None:
            name = self._campaign.names[typed.record]
            return name.veiled or typed.digest in name.veiled_in
        return typed.digest not in record.sent_in and (
            record.id in self._secret or typed.digest in record.veiled_in
        )

    def veiled(self, text: str) -> str:
        for typed in reversed(self.typed_in(text)):
            text = text[: typed.start] + UNKNOWN_NAME + text[typed.end :]
        return text


def may_name_a_secret(c: Campaign, text: str) -> bool:
    """A quick test for each keystroke, which spares most of them the making of `SecretNames`."""
    ids = (*concealed(c), *c.records.index.secrets.get("veiled", ()))
    letters, secrets = (
        _letters(text),
        list[Record | Name]([*map(c.records.__getitem__, ids), *c.names.values()]),
    )
    names = (
        name
        for one in secrets
        for name in (_bare(one.name), *(_words(one.name) if isinstance(one, Character) else ()))
    )
    return any(name and _letters(name) in letters for name in names)


@lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text).replace("\u02bc", "")))


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    first = max(0, start - LONGEST_SENTENCE)
    first = max((found.end() for found in SENTENCE_END.finditer(text, first, start)), default=first)
    last = SENTENCE_END.search(text, end, end + LONGEST_SENTENCE)
    return first, last.start() if last else min(len(text), end + LONGEST_SENTENCE)


def in_its_sentence(text: str, record: str, start: int, end: int) -> TypedName:
    first, last = sentence_around(text, start, end)
    # A mention may be respelled with no edit of the MC's, and a stage or a box may be ticked.
    words = _letters(re.sub(r"\[[xX]\]", "", MENTION.sub("", text[first:last])))
    return TypedName(record, start, end, first, last, hashlib.sha256(words.encode()).hexdigest()[:12])
