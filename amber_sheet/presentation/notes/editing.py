"""Applies the changes made in the note editor to a note's stored text.

Only the edited range is replaced. The rest stays exactly as stored, including line endings and the way each
link to a record is written.
"""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from amber_sheet.presentation.notes.markup import LINE_END, OPENING, NoteLine, Piece
from amber_sheet.text.name_matching import SPACED_LETTER
from amber_sheet.text.spans import shared_ends

BULLET, UNTICKED, TICKED, QUOTED = "•  ", "☐  ", "☑  ", "▎ "
OPENINGS = {"heading": "## ", "bullet": "- ", "tick": "- [ ] ", "quote": "> "}


class Edit(NamedTuple):
    """Holds a note's text and the range that is selected in it."""

    note: str
    start: int
    end: int


def rendered(line: NoteLine) -> NoteLine:
    """Return the line as it reads when not being edited: bullets and boxes drawn, and markup hidden."""
    signs = {"heading": "", "bullet": BULLET, "quote": QUOTED, "tick": TICKED if line.ticked else UNTICKED}

    def shown(piece: Piece) -> Piece:
        if piece.kind == "opening" and line.kind in signs:
            return piece._replace(text=piece.text.removesuffix(piece.text.lstrip()) + signs[line.kind])
        return piece._replace(text="") if piece.kind == "mark" else piece

    return NoteLine(line.kind, tuple(map(shown, line.pieces)))


class ShownNote:
    """Converts positions between a note's stored text (`note`) and the editor's displayed text (`text`)."""

    def __init__(self, note: str, lines: list[NoteLine]) -> None:
        self.note, self.lines = note, lines
        texts = [line.text for line in lines]
        self.text = "\n".join(texts)
        self._text_starts = [0, *accumulate(len(text) + 1 for text in texts[:-1])]
        self._note_starts = [0, *(found.end() for found in LINE_END.finditer(note))]

    def _locate(self, at: int) -> tuple[Piece | None, int, int]:
        """Find the piece of a line (text, link or markup) at position `at` of the displayed text.

        Returns the piece, the position where its line starts in the stored note, and the offset of `at`
        within the piece. At the end of a line the piece is None, and the offset is the stored line's length.
        """
        n = bisect_right(self._text_starts, at) - 1
        line, into = self.lines[n], at - self._text_starts[n]
        if (k := bisect_right(line.starts, into) - 1) < len(line.pieces):
            return line.pieces[k], self._note_starts[n], into - line.starts[k]
        return None, self._note_starts[n], line.pieces[-1].end if line.pieces else 0

    def piece_at(self, at: int) -> Piece | None:
        return self._locate(at)[0]

    def in_note(self, at: int) -> int:
        """Convert a position in the displayed text to the matching position in the stored note.

        A position inside a link to a record maps to the end of that link.
        """
        piece, line, into = self._locate(at)
        if piece is None:
            return line + into
        return line + (piece.end if into and piece.kind == "mention" else min(piece.end, piece.start + into))

    def in_text(self, at: int) -> int:
        """Convert a position in the stored note to the matching position in the displayed text.

        A position inside a link to a record maps to the end of that link.
        """
        n = bisect_right(self._note_starts, at) - 1
        line, at = self.lines[n], at - self._note_starts[n]
        k = bisect_right(line.pieces, at, key=lambda piece: piece.end)
        before = self._text_starts[n] + line.starts[k]
        for piece in line.pieces[k : k + 1]:
            inside = piece.kind == "mention" and at > piece.start
            before += len(piece.text) if inside else min(at - piece.start, len(piece.text))
        return before

    def selection(self, start: int, end: int) -> Edit:
        """Convert a range of the displayed text to a selection in the stored note.

        The selection is widened to cover any link to a record that it cuts through. A cut link would leave
        the record's name as plain text, which could not be hidden from players.
        """
        piece, line, _ = self._locate(start)
        inside = start < end and piece is not None and piece.kind == "mention"
        return Edit(
            self.note, line + piece.start if piece and inside else self.in_note(start), self.in_note(end)
        )

    def typed(self, text: str, caret: int) -> Edit:
        """Apply the user's typing to the stored note, and return the new note with its caret position.

        `text` is the displayed text after the typing, and `caret` is where in `text` the change ends.
        """
        start, tail = shared_ends(self.text, text, len(text) - caret)
        return inserted(self.selection(start, len(self.text) - tail), text[start : len(text) - tail])


def _spliced(note: str, start: int, end: int, added: str) -> Edit:
    return Edit(note[:start] + added + note[end:], start + len(added), start + len(added))


def inserted(edit: Edit, text: str) -> Edit:
    """Replace the selection with `text`, and put the caret after it."""
    return _spliced(*edit, text)


def line_around(note: str, at: int) -> tuple[int, int]:
    """Return the start and end of the line that contains this position."""
    end = LINE_END.search(note, at)
    return max(
        (found.end() for found in LINE_END.finditer(note, 0, at)), default=0
    ), end.start() if end else len(note)


def with_emphasis_toggled(edit: Edit, stars: str) -> Edit:
    """Put `stars` ("*" for italic, "**" for bold) around the selection, or remove them if already there.

    The selection is first limited to one line and widened to whole words, since an asterisk inside a word is
    not read as markup.
    """
    note, start, end = edit
    first, last = line_around(note, start)
    first += opening.end() if (opening := OPENING.match(note[first:last])) else 0
    start, end = max(start, first), max(first, min(end, last))
    if start == end and start > first and note[start - 1] not in " *" and note.startswith(stars, start):
        # The second press, after typing the words.
        return Edit(note, start + len(stars), start + len(stars))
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
        return Edit(note[: start - n] + note[start:end] + note[end + n :], start - n, end - n)
    return Edit(note[:start] + stars + note[start:end] + stars + note[end:], start + n, end + n)


def with_line_kind_toggled(edit: Edit, kind: str) -> Edit:
    """Return `edit` with the selected lines turned into `kind`: a heading, a quote or a list item.

    If all the selected lines are already of that kind, they become plain text instead.
    """
    note = edit.note
    first, last = line_around(note, edit.start)[0], line_around(note, edit.end)[1]
    parts = re.split(f"({LINE_END.pattern})", note[first:last])
    openings = [OPENING.match(line) for line in parts[::2]]
    new = "" if all(found and found.lastgroup == kind for found in openings) else OPENINGS[kind]
    parts[::2] = [
        new + line[found.end() if found else 0 :] for line, found in zip(parts[::2], openings, strict=True)
    ]
    return _spliced(note, first, last, "".join(parts))


def with_tick_toggled(edit: Edit) -> Edit:
    """Toggle the tick box on the caret's line, if that line has one."""
    first, last = line_around(edit.note, edit.start)
    found = OPENING.match(edit.note[first:last])
    if not found or found.lastgroup != "tick":
        return edit
    at = first + found.end() - 3
    return edit._replace(note=edit.note[:at] + ("x" if edit.note[at] == " " else " ") + edit.note[at + 1 :])
