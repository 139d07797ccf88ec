"""Splices the editor's changes into a note's source.

The rest stays exactly as stored, including line endings and the way each mention is written.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from amber_sheet.presentation.notes.links import LINE_END, Link, Linker
from amber_sheet.rules.model.mention_syntax import MENTION
from amber_sheet.rules.model.secret_passages import made_secret, passages_in
from amber_sheet.rules.sheets.secret_names import sentence_around
from amber_sheet.text.name_matching import SPACED_LETTER
from amber_sheet.text.spans import shared_ends

OPENING = re.compile(
    r"(?P<heading>#{1,6} )|(?P<quote>>(?: |\Z))"
    r"|[ \t]*(?:(?P<tick>[-*+] \[[ xX]\] )|(?P<bullet>[-*+] )|(?P<number>[0-9]{1,3}[.)] ))"
)
# What is typed, but is not read: a link's address, a callout's kind, and a list's number or box.
UNREAD = re.compile(
    r"\]\([^()\n]{0,999}\)|\[![^\]\n]{1,99}\]|^[ \t>]*+(?:\d++[.)]|[-*+]) (?:\[[xX]\])?", re.MULTILINE
)
TICK_BOX = re.compile(r"(?:\ufeff|%%|<!--)?(?:[\s>]*+(?:[-*+]|\d++[.)])(?=\s))++\s++\[([ xX])\]")
OPENINGS = {"heading": "## ", "bullet": "- ", "tick": "- [ ] ", "quote": "> "}


class Selection(NamedTuple):
    """A note's source, and the range that is selected in it."""

    note: str
    start: int
    end: int


class Piece(NamedTuple):
    # In its line of the source.
    start: int
    end: int
    text: str
    link: Link | None = None


@dataclass(frozen=True)
class NoteLine:
    pieces: tuple[Piece, ...]

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @cached_property
    def starts(self) -> list[int]:
        """The offset of each piece in the shown line, and then the line's length."""
        return [0, *accumulate([len(piece.text) for piece in self.pieces])]


def read_line(line: str, link: Linker) -> NoteLine:
    pieces, start = [], 0
    for found in MENTION.finditer(line):
        if linked := link(found[1]):
            pieces += [
                Piece(start, found.start(), line[start : found.start()]),
                Piece(*found.span(), linked.name, linked),
            ]
            start = found.end()
    return NoteLine(tuple(piece for piece in (*pieces, Piece(start, len(line), line[start:])) if piece.text))


class ShownNote:
    """Converts positions between a note's source, `note`, and what the editor shows, `text`."""

    def __init__(self, note: str, lines: list[NoteLine]) -> None:
        self.note, self.lines = note, lines
        texts = [line.text for line in lines]
        self.text = "\n".join(texts)
        self._text_starts = [0, *accumulate(len(text) + 1 for text in texts[:-1])]
        self._note_starts = [0, *(found.end() for found in LINE_END.finditer(note))]

    def _locate(self, at: int) -> tuple[Piece | None, int, int]:
        """The piece at `at` in the text, where its line starts in the source, and the offset into it.

        At the end of a line the piece is None, and the offset is the line's length in the source.
        """
        n = bisect_right(self._text_starts, at) - 1
        line, into = self.lines[n], at - self._text_starts[n]
        if (k := bisect_right(line.starts, into) - 1) < len(line.pieces):
            return line.pieces[k], self._note_starts[n], into - line.starts[k]
        return None, self._note_starts[n], line.pieces[-1].end if line.pieces else 0

    def piece_at(self, at: int) -> Piece | None:
        return self._locate(at)[0]

    def in_note(self, at: int) -> int:
        """From the shown text to the source. A position inside a mention goes to its end."""
        piece, line, into = self._locate(at)
        if piece is None:
            return line + into
        return line + (piece.end if into and piece.link is not None else min(piece.end, piece.start + into))

    def in_text(self, at: int) -> int:
        """From the source to the shown text. A position inside a mention goes to its end."""
        n = bisect_right(self._note_starts, at) - 1
        line, at = self.lines[n], at - self._note_starts[n]
        k = bisect_right(line.pieces, at, key=lambda piece: piece.end)
        before = self._text_starts[n] + line.starts[k]
        for piece in line.pieces[k : k + 1]:
            inside = piece.link is not None and at > piece.start
            before += len(piece.text) if inside else min(at - piece.start, len(piece.text))
        return before

    @cached_property
    def _readable(self) -> str:
        return UNREAD.sub(lambda found: "\0" * len(found[0]), self.text)

    def _past(self, line: int, read: str) -> int:
        text, at = self._readable, self._text_starts[min(line, len(self.lines) - 1)]
        for letter in read:
            # The marks lie between the letters. What is not found nearby was never typed.
            reach = at + (1500 if letter.isalnum() or letter == "\n" else 4)
            at = text.find(letter, at, reach) + 1 or at
        return at

    def near(self, line: int, read: str) -> int:
        """Roughly where a reader is in the source, after reading `read` from this line's start."""
        return self.in_note(self._past(line, read))

    def read_selection(self, start: tuple[int, str], end: tuple[int, str], words: str) -> Selection | None:
        """The source of words that were selected while reading, or None if that is in doubt.

        Each end is given as for `near`.
        """
        first, last = max(0, self._past(start[0], start[1] + words[0]) - 1), self._past(*end)
        typed, read = ("".join(filter(str.isalpha, text)) for text in (self._readable[first:last], words))
        return self.selection(first, last) if first < last and typed == read else None

    def selection(self, start: int, end: int) -> Selection:
        """From a shown range to the source, widened to cover any mention that it cuts.

        A cut mention would leave the name as plain text, which could not be veiled.
        """
        piece, line, _ = self._locate(start)
        inside = start < end and piece is not None and piece.link is not None
        return Selection(
            self.note, line + piece.start if piece and inside else self.in_note(start), self.in_note(end)
        )

    def typed(self, text: str, caret: int) -> Selection:
        """The source after typing. `text` is what is now shown, and the change ends at `caret`."""
        start, tail = shared_ends(self.text, text, len(text) - caret)
        return inserted(self.selection(start, len(self.text) - tail), text[start : len(text) - tail])


def _spliced(note: str, start: int, end: int, added: str) -> Selection:
    return Selection(note[:start] + added + note[end:], start + len(added), start + len(added))


def inserted(edit: Selection, text: str) -> Selection:
    return _spliced(*edit, text)


def line_around(note: str, at: int) -> tuple[int, int]:
    end = LINE_END.search(note, at)
    return max(
        (found.end() for found in LINE_END.finditer(note, 0, at)), default=0
    ), end.start() if end else len(note)


def with_emphasis_toggled(edit: Selection, stars: str) -> Selection:
    note, start, end = edit
    first, last = line_around(note, start)
    first += opening.end() if (opening := OPENING.match(note[first:last])) else 0
    start, end = max(start, first), max(first, min(end, last))
    if start == end and start > first and note[start - 1] not in " *" and note.startswith(stars, start):
        # The second press, after typing the words.
        return Selection(note, start + len(stars), start + len(stars))
    while start < end and note[start] in " *":
        start += 1
    while start < end and note[end - 1] in " *":
        end -= 1
    while start > first and SPACED_LETTER.match(note[start - 1]):
        start -= 1
    while end < last and SPACED_LETTER.match(note[end]):
        end += 1
    before, after = note[first:start], note[end:last]
    around = min(len(before) - len(before.rstrip("*")), len(after) - len(after.lstrip("*")))
    n = len(stars)
    if around in (n, 3):
        return Selection(note[: start - n] + note[start:end] + note[end + n :], start - n, end - n)
    return Selection(note[:start] + stars + note[start:end] + stars + note[end:], start + n, end + n)


def with_line_kind_toggled(edit: Selection, kind: str) -> Selection:
    note = edit.note
    first, last = line_around(note, edit.start)[0], line_around(note, edit.end)[1]
    parts = re.split(f"({LINE_END.pattern})", note[first:last])
    openings = [OPENING.match(line) for line in parts[::2]]
    new = "" if all(found and found.lastgroup == kind for found in openings) else OPENINGS[kind]
    parts[::2] = [
        new + line[found.end() if found else 0 :] for line, found in zip(parts[::2], openings, strict=True)
    ]
    return _spliced(note, first, last, "".join(parts))


def with_tick_toggled(edit: Selection) -> Selection:
    first, last = line_around(edit.note, edit.start)
    if not (found := TICK_BOX.match(edit.note, first, last)):
        return edit
    at = found.start(1)
    return edit._replace(note=edit.note[:at] + ("x" if edit.note[at] == " " else " ") + edit.note[at + 1 :])


def with_new_table(edit: Selection) -> Selection:
    end = line_around(edit.note, edit.end)[1]
    gap = "\n\n" if edit.note[:end].strip() else ""
    return _spliced(edit.note, end, end, f"{gap}| Roll | Result |\n|---|---|\n| 1 | ")


def at_next_cell(edit: Selection) -> Selection | None:
    """Move to the next cell of a table's row, opening one if need be. None outside a table."""
    first, last = line_around(edit.note, edit.end)
    if not edit.note.startswith("|", first):
        return None
    if (bar := edit.note.find("|", edit.end, last)) < 0:
        return _spliced(edit.note, last, last, " | ")
    at = bar + 1 + edit.note.startswith(" ", bar + 1)
    return Selection(edit.note, at, at)


def secret_stretch(edit: Selection) -> Selection:
    return edit if edit.start < edit.end else Selection(edit.note, *sentence_around(*edit))


def with_secret_toggled(edit: Selection) -> Selection:
    note, start, end = edit
    for one in passages_in(note):
        if start == end == one.words_end < one.end and one.words_start < start:
            # The second press, after typing the words.
            return Selection(note, one.end, one.end)
        if one.start <= start and end <= one.end and start < one.end and end > one.start:
            words = note[one.words_start : one.words_end].strip("\n")
            return _spliced(note, one.start, one.end, words) if one.start < one.words_start else edit
    _, start, end = secret_stretch(edit)
    if not note[start:end].strip():
        return Selection(f"{note[:end]}%%%%{note[end:]}", end + 2, end + 2)
    secret = made_secret(note, start, end)
    return Selection(secret, *[end + len(secret) - len(note)] * 2)
