"""Styles the headings, emphasis and links in a note with a syntax highlighter.

No formatting is stored in the text itself, so newly typed text never inherits the style beside it.
"""

from collections.abc import Collection
from functools import cache
from itertools import accumulate, pairwise

from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from amber_sheet.presentation.notes.markup import NoteLine
from amber_sheet.text.spans import utf16_length
from amber_sheet.ui.forms.layout.palette import colour

MOST_ONE_BY_ONE = 20


class NoteHighlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.lines: list[NoteLine] = []
        self._look = cache(_look)

    def follow_theme(self) -> None:
        self._look.cache_clear()
        self.restyle(range(len(self.lines)))

    def restyle(self, numbers: Collection[int]) -> None:
        """Highlight the lines with these numbers again."""
        document = self.document()
        assert document
        # Qt would lay the rest of the note out again after each of them.
        document.setLayoutEnabled(len(numbers) <= MOST_ONE_BY_ONE)
        for number in numbers:
            self.rehighlightBlock(document.findBlockByNumber(number))
        document.setLayoutEnabled(True)

    def highlightBlock(self, text: str) -> None:
        number, look = self.currentBlock().blockNumber(), self._look
        # Qt asks as the text changes, before the lines have caught up. It is asked again when they have.
        for line in (line for line in self.lines[number : number + 1] if len(line.text) == len(text)):
            narrow = utf16_length(text) == len(text)
            starts = (
                line.starts if narrow else [0, *accumulate(utf16_length(piece.text) for piece in line.pieces)]
            )
            for (_, _, _, kind, bold, italic, record, secret), (start, end) in zip(
                line.pieces, pairwise(starts), strict=True
            ):
                if line.kind or bold or italic or kind != "text":
                    self.setFormat(
                        start,
                        end - start,
                        look(line.kind, line.ticked, kind, bold, italic, record is not None, secret),
                    )


def _look(
    line: str, ticked: bool, kind: str, bold: bool, italic: bool, link: bool, secret: bool
) -> QTextCharFormat:
    """Return the character format for a span of text in a note.

    `kind` is the type of the span, such as "text", and `line` is the type of its line, such as "heading".
    `ticked` says that the line's tick box is ticked, and `secret` that the span links to a hidden record.
    """
    look = QTextCharFormat()
    if bold or line == "heading" or kind == "opening":
        look.setFontWeight(QFont.Weight.Bold)
    if line == "heading":
        look.setProperty(QTextCharFormat.Property.FontSizeAdjustment, 1)
    look.setFontItalic(italic or (line == "quote" and kind != "opening"))
    if link:
        styles = QTextCharFormat.UnderlineStyle
        look.setUnderlineStyle(styles.DotLine if secret else styles.SingleUnderline)
        look.setForeground(colour("danger" if secret else "amber"))
    elif kind != "text" or ticked:
        look.setForeground(colour("amber" if kind == "opening" else "muted"))
    return look
