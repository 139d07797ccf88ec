"""The emblems that a card can bear, and the words that find them."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from amber_sheet.program.bundled import resource

COUNTING_WORDS = [
    "a",
    "an",
    "the",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "twelve",
    "many",
]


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


def emblem_named_in(text: str) -> str | None:
    return _emblems_by_word().get(_noun_in(text) or "")


def noun_of(name: str, form: str, function: str, purpose: str) -> str | None:
    """The word for what an object is, if we have an emblem for it.

    A form such as "a grey wolf" says so outright. One such as "a rose-thorn hilt" tells only of a part.
    """
    head = words_in(next(iter(_phrases(form))))
    outright = head[-1] if head and head[0] in COUNTING_WORDS else ""
    return _noun_in(outright, function, name, form, purpose)


def _phrases(text: str) -> list[str]:
    return re.split(r"[,.;:]|\b(?:of|with|in|on|from|that|which|and)\b(?!-)", text[:400].lower())


def _noun_in(*texts: str) -> str | None:
    """The noun of "a rose sword" is its last word, and that of "the sword of the sun" stands before "of"."""
    words = (word for text in texts for phrase in _phrases(text) for word in reversed(words_in(phrase)))
    forms = (form for word in words for form in (word, word.removesuffix("s")))
    return next((form for form in forms if form in _emblems_by_word()), None)


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


@cache
def _emblems_by_word() -> Mapping[str, str]:
    return {word: name for name, words in reversed(list(emblems().words.items())) for word in words}
