"""The emblems that a card can bear, and the words that find them."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from amber_sheet.program.bundled import resource


class Emblems(NamedTuple):
    # Those that suit a character or a faction.
    heraldic: tuple[str, ...]
    # Those on offer, each with the words that find it.
    words: Mapping[str, list[str]]
    # The outlines of those that the font lacks.
    drawn: Mapping[str, str]


@cache
def emblems() -> Emblems:
    listed = tomllib.loads(resource("pictures/emblems.toml").read_text(encoding="utf-8"))
    words = {name: words.split() for name, words in listed["words"].items()}
    return Emblems(tuple(listed["heraldic"]), words, listed["drawn"])


def emblems_found_by(typed: str) -> list[str]:
    return [
        name
        for name, words in emblems().words.items()
        if all(
            any(word.startswith(start) for word in (*words, *name.split("-"))) for start in words_in(typed)
        )
    ]


def emblem_named_in(*texts: str) -> str | None:
    """The emblem from the first text that names one.

    The noun of "a rose sword" is its last word, and that of "the sword of the sun" stands before "of". So
    each text is read a phrase at a time, and each phrase from its end.
    """
    by_word = _emblems_by_word()
    for text in texts:
        for phrase in re.split(r"[,.;:]|\b(?:of|with|in|on|from|that|which|and)\b(?!-)", text[:400].lower()):
            for word in reversed(words_in(phrase)):
                if found := by_word.get(word) or by_word.get(word.removesuffix("s")):
                    return found
    return None


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


@cache
def _emblems_by_word() -> Mapping[str, str]:
    return {word: name for name, words in reversed(list(emblems().words.items())) for word in words}
