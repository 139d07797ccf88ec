"""The links in a vault's notes, and what each leads to."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from amber_sheet.presentation.notes.links import FENCED
from amber_sheet.text.name_matching import plain_name

T = TypeVar("T")

# Code comes first, so that the brackets inside it are passed over.
LINK = re.compile(
    rf"(?P<code>{FENCED}|`[^`\n]{{1,500}}`)"
    r"|(?<!\\)(?P<embed>!?)(?:\[\[(?P<key>[^\[\]\n]{1,200})\]\]"
    r"|\[(?P<words>[^\[\]\n]{0,150})\]\((?:<(?P<spaced>[^<>\n]{1,300})>|"
    r"(?P<address>(?:[^()\s]|\([^()\s]{0,99}\)){1,300}))"
    r"(?: \"[^\"\n]{0,200}\")?\))",
    re.MULTILINE,
)
PICTURE = re.compile(r"\.(png|jpe?g|gif|webp|bmp)\Z", re.IGNORECASE)
ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


class VaultLink(NamedTuple):
    # A name or a path. It is "" in a link to a heading of the same note.
    target: str
    # Each with the "#" or "|" before it, or "".
    part: str
    words: str
    is_embed: bool

    @property
    def is_a_picture(self) -> bool:
        return self.is_embed and PICTURE.search(self.target) is not None


def link_at(found: re.Match[str]) -> VaultLink | None:
    """Take apart a match of `LINK`. None for code, and for an address outside the vault."""
    if found["key"]:
        # In a table, the bar has a backslash before it.
        where, *rest = re.split(r"(\\?\|)", found["key"], maxsplit=1)
        words = "".join(rest)
    elif found["code"] or ELSEWHERE.match(address := found["spaced"] or found["address"]):
        return None
    else:
        where, words = unquote(address), found["words"] and f"|{found['words']}"
    target, sign, part = where.partition("#")
    return VaultLink(target.strip(), sign + part, words, bool(found["embed"]))


def links_in(note: str) -> Iterator[VaultLink]:
    return filter(None, map(link_at, LINK.finditer(note)))


class PathIndex(Generic[T]):
    """Finds what a link means, as Obsidian does: by a whole path, or by the end of one, such as a name.

    Of several that fit, the one beside the linking note wins, and then the one that was added first.
    """

    def __init__(self) -> None:
        self._by_path: dict[str, T] = {}
        self._by_ending: dict[str, T] = {}

    def add(self, path: PurePosixPath, value: T) -> None:
        self._by_path.setdefault(_spelled(str(path)), value)
        for n in range(len(path.parts)):
            ending = "/".join(path.parts[n:])
            self._by_ending.setdefault(_spelled(ending), value)
            self._by_ending.setdefault(plain_name(ending), value)

    def find(self, target: str, folder: PurePosixPath) -> T | None:
        beside = _spelled(posixpath.normpath(folder / target))
        whole = _spelled(target.lstrip("/"))
        paths = (whole, beside) if "/" in target else (beside, whole)
        found = [*map(self._by_path.get, paths), *map(self._by_ending.get, (whole, plain_name(target)))]
        # A part of a vault may be brought in, whose links still have the folders above it.
        found += [self._by_path.get(whole.split("/", n)[-1]) for n in range(1, whole.count("/") + 1)]
        return next((one for one in found if one is not None), None)


def _spelled(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
