"""Styles a note while it is edited. The styles are never in the text, so typing cannot inherit one."""

import re
from collections.abc import Collection, Iterator
from itertools import accumulate, pairwise

from PySide6.QtCore import QObject
from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat

from amber_sheet.presentation.notes.editing import OPENING, NoteLine
from amber_sheet.presentation.notes.links import Link
from amber_sheet.text.spans import utf16_length
from amber_sheet.ui.forms.layout.palette import colour

MOST_ONE_BY_ONE = 20
# Only a hint of how it will read.
EMPHASIS = re.compile(r"(\*{1,3})(?=[^\s*])[^*]{1,500}(?<=\S)\1")


def mention_look(link: Link) -> QTextCharFormat:
    look, styles = QTextCharFormat(), QTextCharFormat.UnderlineStyle
    if link.record is not None:
        look.setUnderlineStyle(styles.DotLine if link.secret else styles.SingleUnderline)
    look.setForeground(colour("muted" if link.record is None else "amber"))
    return look


class NoteHighlighter(QSyntaxHighlighter):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lines: list[NoteLine] = []

    def restyle(self, numbers: Collection[int]) -> None:
        document = self.document()
        assert document
        if len(numbers) > MOST_ONE_BY_ONE:
            # Qt would lay the rest of the note out again after each line.
            document.setLayoutEnabled(False)
            self.rehighlight()
            document.setLayoutEnabled(True)
            return
        for number in numbers:
            self.rehighlightBlock(document.findBlockByNumber(number))

    def highlightBlock(self, text: str) -> None:
        number = self.currentBlock().blockNumber()
        # Qt asks as the text changes, before the lines have caught up. It is asked again when they have.
        for line in (line for line in self.lines[number : number + 1] if len(line.text) == len(text)):
            is_narrow = utf16_length(text) == len(text)
            places = range(len(text) + 1) if is_narrow else [0, *accumulate(map(utf16_length, text))]
            for start, end, look in _looks(line):
                (merged := self.format(places[start])).merge(look)
                self.setFormat(places[start], places[end] - places[start], merged)


def _looks(line: NoteLine) -> Iterator[tuple[int, int, QTextCharFormat]]:
    if opening := OPENING.match(line.text):
        yield 0, len(line.text) if opening.lastgroup == "heading" else opening.end(), _weight(bold=True)
    for found in EMPHASIS.finditer(line.text):
        yield *found.span(), _weight(bold=found[1] != "*", italic=found[1] != "**")
    for piece, (start, end) in zip(line.pieces, pairwise(line.starts), strict=True):
        if piece.link:
            yield start, end, mention_look(piece.link)


def _weight(*, bold: bool, italic: bool = False) -> QTextCharFormat:
    look = QTextCharFormat()
    if bold:
        look.setFontWeight(QFont.Weight.Bold)
    look.setFontItalic(italic)
    return look
