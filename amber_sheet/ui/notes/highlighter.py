"""Gives a note's pieces their look. The text itself holds no format, so typing inherits none."""

from functools import cache
from itertools import accumulate, pairwise

from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from amber_sheet.presentation.markup import NoteLine
from amber_sheet.ui.forms.palette import colour


def units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le")) // 2


def letters(text: str, position: int) -> int:
    return len(text.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "ignore"))


class NoteHighlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.lines: list[NoteLine] = []

    def highlightBlock(self, text: str) -> None:
        number, look = self.currentBlock().blockNumber(), cache(_look)
        # Qt asks as the text changes, before the lines have caught up. It is asked again when they have.
        for line in (line for line in self.lines[number : number + 1] if len(line.text) == len(text)):
            narrow = units(text) == len(text)
            starts = line.starts if narrow else [0, *accumulate(units(piece.text) for piece in line.pieces)]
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
    look = QTextCharFormat()
    if bold or line == "heading" or kind == "opening":
        look.setFontWeight(QFont.Weight.Bold)
    if line == "heading":
        look.setProperty(QTextCharFormat.Property.FontSizeAdjustment, 1)
    look.setFontItalic(italic)
    if link:
        styles = QTextCharFormat.UnderlineStyle
        look.setUnderlineStyle(styles.DotLine if secret else styles.SingleUnderline)
        look.setForeground(colour("danger" if secret else "amber"))
    elif kind != "text" or ticked:
        look.setForeground(colour("amber" if kind == "opening" else "muted"))
    return look
