"""Gives a note's pieces their look. The text itself holds no format, so typing inherits none."""

from functools import cache

from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from amber_sheet.presentation.markup import NoteLine, Piece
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
        number, at = self.currentBlock().blockNumber(), 0
        look = cache(_look)
        for line in self.lines[number : number + 1]:
            # Qt asks as the text changes, before the lines have caught up. It is asked again when they have.
            for piece in line.pieces if len(text) == len(line.text) else ():
                length = units(piece.text)
                if line.kind or piece.bold or piece.italic or piece.kind != "text":
                    self.setFormat(
                        at, length, look(line.kind, line.ticked, piece._replace(start=0, end=0, text=""))
                    )
                at += length


def _look(kind: str, ticked: bool, piece: Piece) -> QTextCharFormat:
    look = QTextCharFormat()
    if piece.bold or kind == "heading" or piece.kind == "opening":
        look.setFontWeight(QFont.Weight.Bold)
    if kind == "heading":
        look.setProperty(QTextCharFormat.Property.FontSizeAdjustment, 1)
    look.setFontItalic(piece.italic)
    if piece.record is not None:
        styles = QTextCharFormat.UnderlineStyle
        look.setUnderlineStyle(styles.DotLine if piece.secret else styles.SingleUnderline)
        look.setForeground(colour("danger" if piece.secret else "amber"))
    elif piece.kind != "text" or ticked:
        look.setForeground(colour("amber" if piece.kind == "opening" else "muted"))
    return look
