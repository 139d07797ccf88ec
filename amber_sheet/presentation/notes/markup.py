"""Parses the small subset of Markdown that notes use, for the window and the PDF alike.

A Markdown library gives no positions within a line, and the editor needs each piece's position in the note.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import accumulate
from typing import Literal, NamedTuple

from amber_sheet.rules.model.campaign import UNKNOWN_NAME, Campaign
from amber_sheet.rules.model.mention_syntax import BRACKETED, ESCAPE, MENTION, VEIL
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.visibility import hider_of, is_personal
from amber_sheet.text.direction import unisolated
from amber_sheet.text.grammar import folded
from amber_sheet.text.name_matching import SPACED_LETTER

# All that Qt takes for the end of a line.
LINE_END = re.compile("\r\n|[\r\n\u2029\ufdd0\ufdd1]")
OPENING = re.compile(
    r"(?P<heading>#{1,6} )|(?P<quote>>(?: |\Z))"
    r"|[ \t]*(?:(?P<tick>[-*+] \[[ xX]\] )|(?P<bullet>[-*+] )|(?P<number>[0-9]{1,3}[.)] ))"
)
# A star inside a word is no mark, but for the scripts that put no space between words.
EMPHASIS = re.compile(
    rf"(?<!\*|{SPACED_LETTER.pattern})(\*{{1,3}})(?=[^\s*])"
    r"((?:[^*]++|\*\*[^*]++\*\*|\*[^*]++\*){1,200}?)"
    rf"(?<=\S)\1(?!\*|{SPACED_LETTER.pattern})"
)


class Link(NamedTuple):
    """A note's link to a record: the name to show, and the id of the record to open."""

    name: str
    # The record that it opens, if that is there.
    record: str | None
    # Players would read "something unknown".
    secret: bool = False


# What a mention's key reads as. With None, it stays as it was typed.
Linker = Callable[[str], Link | None]


class Piece(NamedTuple):
    """A stretch of a note's line that has one style.

    It is plain text, a link to a record, a markup sign such as "**", or the line's prefix, such as a bullet.
    """

    # In its line.
    start: int
    end: int
    text: str
    kind: Literal["text", "mark", "opening", "mention"] = "text"
    bold: bool = False
    italic: bool = False
    record: str | None = None
    secret: bool = False


@dataclass(frozen=True)
class NoteLine:
    # A group of `OPENING`, or "".
    kind: str
    pieces: tuple[Piece, ...]

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @cached_property
    def starts(self) -> list[int]:
        """Return the offset at which each piece begins in the line, followed by the line's length."""
        return [0, *accumulate([len(piece.text) for piece in self.pieces])]

    @property
    def ticked(self) -> bool:
        return self.kind == "tick" and "[ ]" not in self.pieces[0].text

    @property
    def words(self) -> list[Piece]:
        """Return the line's pieces that are plain text or links to records, leaving out the markup."""
        return [piece for piece in self.pieces if piece.kind in ("text", "mention")]


def linker(c: Campaign) -> Linker:
    """Return a cached function that resolves the text inside a note's `[[…]]` to a `Link` to a record."""
    return cache(partial(_link, c, Mentions(c)))


def _link(c: Campaign, mentions: Mentions, key: str) -> Link | None:
    if VEIL.fullmatch(key) and not mentions.is_id(key):
        return Link(UNKNOWN_NAME, None)
    if (id := mentions.meant(key)) is None:
        return None
    record = c.records.get(id)
    secret = record is not None and not c.copy and (hider_of(c, record) is not None or is_personal(record))
    name = mentions.parts_of(key).words or LINE_END.sub(" ", unisolated(c.name_of(id)))
    return Link(name, id if record else None, secret)


def read_line(line: str, link: Linker) -> NoteLine:
    opening = OPENING.match(line)
    start = opening.end() if opening else 0
    # A star in a key is no emphasis.
    masked = MENTION.sub(lambda found: found[0].replace("*", "x"), line)
    pieces = [Piece(0, start, line[:start], "opening")] if opening else []
    pieces += _split_at_emphasis(line, masked, start, len(line), link, False, False)
    return NoteLine((opening and opening.lastgroup) or "", tuple(piece for piece in pieces if piece.text))


def _split_at_emphasis(
    line: str, masked: str, start: int, end: int, link: Linker, bold: bool, italic: bool
) -> Iterator[Piece]:
    """Yield the pieces of `line[start:end]`, split at bold and italic asterisks and at links to records."""
    for found in EMPHASIS.finditer(masked, start, end):
        stars = found[1]
        yield from _split_at_mentions(line, start, found.start(), link, bold, italic)
        yield Piece(*found.span(1), stars, "mark")
        yield from _split_at_emphasis(
            line, masked, *found.span(2), link, bold or stars != "*", italic or stars != "**"
        )
        yield Piece(found.end(2), start := found.end(), stars, "mark")
    yield from _split_at_mentions(line, start, end, link, bold, italic)


def _split_at_mentions(
    line: str, start: int, end: int, link: Linker, bold: bool, italic: bool
) -> Iterator[Piece]:
    for found in BRACKETED.finditer(line, start, end):
        if found[1]:
            yield Piece(start, found.start(), line[start : found.start()], "text", bold, italic)
            yield Piece(found.start(), start := found.end(1), found[1], "mark")
        elif linked := link(found[2]):
            yield Piece(start, found.start(), line[start : found.start()], "text", bold, italic)
            yield Piece(
                found.start(), start := found.end(), linked.name, "mention", bold, italic, *linked[1:]
            )
    yield Piece(start, end, line[start:end], "text", bold, italic)


def read_note(c: Campaign, note: str) -> list[NoteLine]:
    link = linker(c)
    return [read_line(line, link) for line in LINE_END.split(note)]


def with_names(c: Campaign, note: str, other: Campaign | None = None) -> str:
    """Return the note's text with each link to a record replaced by that record's name. Markdown is kept.

    A record that is not in the campaign `c` is looked up in the campaign `other`, if that is given.
    """
    for link in (linker(file) for file in (c, other) if file):
        note = MENTION.sub(partial(_name_in, link), note)
    return ESCAPE.sub("", note)


def _name_in(link: Linker, found: re.Match[str]) -> str:
    return linked.name if (linked := link(found[1])) else found[0]


def excerpt(c: Campaign, note: str, ids: set[str], reach: int = 50) -> str:
    """Return the text around the note's first link to any of the records `ids`; "" if there is no such link.

    Up to `reach` characters are included on each side.
    """
    for line in read_note(c, note):
        texts = [piece.text for piece in line.words]
        for n, piece in enumerate(line.words):
            if piece.record in ids:
                before, after = "".join(texts[:n]), "".join(texts[n + 1 :])
                before = "…" + before[-reach:].partition(" ")[2] if len(before) > reach else before
                after = after[:reach].rpartition(" ")[0] + "…" if len(after) > reach else after
                return before + piece.text + after
    return ""


def linked_words(c: Campaign, note: str) -> list[tuple[str, str | None]]:
    """Return a short note on one line with no markup, as pieces of text and the records that they open."""
    if not note:
        return []
    line = read_line(f"- {LINE_END.sub(' ', note)}", linker(c))
    return [(piece.text, piece.record) for piece in line.words]


def plain_words(c: Campaign, note: str) -> str:
    return "".join(text for text, _ in linked_words(c, note)).strip()


def find_words(shown: str, words: str) -> tuple[int, int] | None:
    """Return where `words` first stand in a note as it is shown, whatever their case and accents."""
    if (at := folded(shown).find(words := folded(words))) < 0 or not words:
        return None
    ends = list(accumulate(len(folded(letter)) for letter in shown))
    return bisect_right(ends, at), bisect_left(ends, at + len(words)) + 1
