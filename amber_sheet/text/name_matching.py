"""Compares names as a reader would, whatever their case, Unicode form, apostrophes, spaces or markup."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

APOSTROPHES = re.compile("[\u2018\u2019\u201b\u02bc\u02b9\u2032\u00b4]")
# Marks of emphasis, and letters that take no room: soft hyphens, joiners and marks of direction.
UNSEEN = re.compile(r"[*_~`\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|==")
# Scripts that put no space round a name: Thai, Lao, Tibetan, Burmese, Khmer, Japanese, Chinese and Korean.
UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
SPACED_LETTER = re.compile(rf"[^\W{UNSPACED}]")
# A shorter name would be found in any text. One in a script without spaces may be a letter shorter.
SHORTEST = 3


@lru_cache(maxsize=1 << 15)
def plain_name(name: str) -> str:
    return _plain(name)


def names_within(text: str, names: Iterable[str], shortest: int = SHORTEST) -> list[str]:
    """The `names` that stand in `text` other than as part of a longer word, sorted.

    Names shorter than `shortest` are ignored. One letter fewer is enough in scripts without spaces.
    """
    readings = _readings(text)
    return sorted(
        {
            name.strip()
            for name in names
            for words in readings
            if _stands_in(words, plain_name(name), shortest)
        }
    )


class NameIndex:
    """Searches short phrases for any of many names, in a time that does not grow with their number."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {plain_name(name): name for name in names}
        self._lengths = set(map(len, self._names))

    def has_one_in(self, phrase: str) -> bool:
        pieces = {
            words[start : start + length]
            for words in _readings(phrase)
            for length in self._lengths
            for start in range(len(words) - length + 1)
        }
        return bool(names_within(phrase, (self._names[piece] for piece in pieces if piece in self._names)))


def _readings(text: str) -> set[str]:
    # A mark can stand inside a word, or between two.
    return {_plain(text), _plain(UNSEEN.sub(" ", text))}


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKC", UNSEEN.sub("", APOSTROPHES.sub("'", text)))
    return " ".join(letters.casefold().split())


def _stands_in(words: str, name: str, shortest: int) -> bool:
    if not name or name not in words or len(name) < shortest - (SPACED_LETTER.search(name) is None):
        return False
    before = f"(?<!{SPACED_LETTER.pattern})" if SPACED_LETTER.match(name) else ""
    after = f"(?!{SPACED_LETTER.pattern})" if SPACED_LETTER.match(name[-1]) else ""
    return re.search(before + re.escape(name) + after, words) is not None
