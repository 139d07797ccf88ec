"""Lays a note's blocks out for reading, and finds what the reader points at.

The words are put in as text, never as HTML, so a note can load nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QPainter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextOption,
    QTextTableCellFormat,
    QTextTableFormat,
)
from PySide6.QtWidgets import QTextEdit

from amber_sheet.presentation.notes.links import Link, Linker
from amber_sheet.presentation.notes.parsing import Block, Span
from amber_sheet.text.spans import index_from_utf16
from amber_sheet.ui.forms.controls.labels import tooltip
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.notes.highlighter import mention_look

# Our properties of Qt's formats: what a click opens, a list's sign, and where a block's quotes begin.
RECORD, ADDRESS, SIGN, BARS, OPENS_QUOTE = (QTextFormat.Property.UserProperty + n for n in range(5))
# A list or a quote sets its blocks in by so many lines' heights.
INDENT, DEEPEST = 1.2, 8
CELLS_AT_ONCE = 900
SIZES = {1: 2, 2: 1, 3: 1}
ALIGNS = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}


def secret_shade() -> QColor:
    return colour("line")


class NoteWriter:
    def __init__(self, document: QTextDocument, link: Linker, line_height: int) -> None:
        self._cursor, self._link, self._em = QTextCursor(document), link, line_height
        # Whether the cursor stands in an empty block, as at the start and after a table.
        self._has_room = True

    def write_in_steps(self, stretches: Iterable[Iterable[Block]]) -> Iterator[None]:
        """Write a little each time that it is advanced. A long table is written as several."""
        for blocks in stretches:
            cells = 0
            self._cursor.beginEditBlock()
            for block in (part for one in blocks for part in _in_parts(one)):
                if cells >= CELLS_AT_ONCE:
                    self._cursor.endEditBlock()
                    yield
                    cells = 0
                    self._cursor.beginEditBlock()
                (self._table if block.kind == "table" else self._paragraph)(block)
                cells += len(block.rows) * len(block.aligns)
            self._cursor.endEditBlock()
            yield

    def _paragraph(self, block: Block) -> None:
        cursor, shape, step = self._cursor, QTextBlockFormat(), INDENT * self._em
        gap = 0.05 if block.is_close else 0.7 if block.kind == "heading" else 0.45
        shape.setTopMargin(0 if cursor.atStart() else gap * self._em)
        shape.setLeftMargin(min(block.indent, DEEPEST) * step)
        shape.setHeadingLevel(block.level)
        shape.setProperty(BARS, " ".join(str(bar) for bar in block.bars if bar < DEEPEST))
        shape.setProperty(OPENS_QUOTE, block.opens_quote)
        if block.sign:
            shape.setTextIndent(-step)
            shape.setTabPositions([QTextOption.Tab(step, QTextOption.TabType.LeftTab)])
        if block.kind == "rule":
            whole = QTextLength(QTextLength.Type.PercentageLength, 100)
            shape.setProperty(QTextFormat.Property.BlockTrailingHorizontalRulerWidth, whole)
        (cursor.setBlockFormat if self._has_room else cursor.insertBlock)(shape)
        cursor.block().setUserState(block.line)
        self._has_room = False
        look = QTextCharFormat()
        if block.sign:
            (sign := QTextCharFormat()).setForeground(colour("amber"))
            sign.setProperty(SIGN, block.sign)
            cursor.insertText(block.sign + ("\t" if len(block.sign) < 3 else " "), sign)
        if block.kind in ("heading", "title"):
            look.setFontWeight(QFont.Weight.Bold)
            look.setProperty(QTextFormat.Property.FontSizeAdjustment, SIZES.get(block.level, 0))
        if block.kind == "title" or block.sign == "☑":
            look.setForeground(colour("amber" if block.kind == "title" else "muted"))
        self._spans(block.spans, look)

    def _table(self, block: Block) -> None:
        shape = QTextTableFormat()
        shape.setBorderCollapse(True)
        shape.setBorder(0)
        shape.setBottomMargin(self._em / 2)
        shape.setCellPadding(self._em / 5)
        shape.setHeaderRowCount(1)
        shape.setTopMargin(self._em / 2)
        shape.setLeftMargin(min(block.indent, DEEPEST) * INDENT * self._em)
        table = self._cursor.insertTable(len(block.rows), len(block.aligns), shape)
        ruled = QTextTableCellFormat()
        ruled.setBottomBorder(1)
        ruled.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        ruled.setRightPadding(self._em * 0.7)
        for y, row in enumerate(block.rows):
            ruled.setBottomBorderBrush(colour("line" if y else "faint"))
            (look := QTextCharFormat()).setFontWeight(QFont.Weight.Normal if y else QFont.Weight.Bold)
            for x, (cell, side) in enumerate(zip(row.cells, block.aligns, strict=False)):
                table.cellAt(y, x).setFormat(ruled)
                self._cursor.setPosition(table.cellAt(y, x).firstPosition())
                self._cursor.block().setUserState(row.line)
                if side in ALIGNS:
                    (aligned := QTextBlockFormat()).setAlignment(ALIGNS[side])
                    self._cursor.setBlockFormat(aligned)
                self._spans(cell, look)
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._cursor.block().setUserState(block.rows[-1].line + 1)
        self._has_room = True

    def _spans(self, spans: Iterable[Span], plain: QTextCharFormat) -> None:
        for span in spans:
            link = span.link(self._link)
            look = _look(span, link, plain) if span.styles or span.key or span.address else plain
            self._cursor.insertText(link.name.replace("\n", "\u2028"), look)


def _in_parts(block: Block) -> Iterator[Block]:
    most = max(1, CELLS_AT_ONCE // max(1, len(block.aligns)))
    yield replace(block, rows=block.rows[: most + 1]) if len(block.rows) > most + 1 else block
    for first in range(most + 1, len(block.rows), most):
        head = block.rows[0]._replace(line=block.rows[first].line)
        yield replace(block, rows=[head, *block.rows[first : first + most]])


def _look(span: Span, link: Link, plain: QTextCharFormat) -> QTextCharFormat:
    look = QTextCharFormat(plain)
    if "bold" in span.styles:
        look.setFontWeight(QFont.Weight.Bold)
    look.setFontItalic("italic" in span.styles)
    look.setFontStrikeOut("struck" in span.styles)
    if "code" in span.styles:
        look.setFontFamilies(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families())
    if "marked" in span.styles:
        look.setBackground(colour("tint"))
    if "secret" in span.styles:
        look.setBackground(secret_shade())
    if span.key is not None:
        look.merge(mention_look(link))
        look.setProperty(RECORD, link.record or "")
    elif span.address:
        look.setFontUnderline(True)
        look.setForeground(colour("amber"))
        look.setProperty(ADDRESS, span.address)
        look.setToolTip(tooltip(span.address))
    return look


def look_after(cursor: QTextCursor) -> QTextCharFormat:
    probe = QTextCursor(cursor)
    probe.clearSelection()
    if not probe.atBlockEnd():
        probe.movePosition(QTextCursor.MoveOperation.NextCharacter)
    return probe.charFormat()


def read_so_far(cursor: QTextCursor) -> tuple[int, str]:
    """The source's line at which the cursor's block starts, and the words from there to the cursor."""
    block = cursor.block()
    words = block.text()[: index_from_utf16(block.text(), cursor.positionInBlock())]
    words = words.removeprefix(look_after(QTextCursor(block)).stringProperty(SIGN)).lstrip("\t")
    line = block.userState()
    while cursor.currentTable() and (block := block.previous()).isValid() and block.userState() == line:
        words = f"{block.text()}|{words}"
    return max(0, line), words.replace("\u2028", "" if cursor.currentTable() else "\n")


def cursor_at_line(document: QTextDocument, line: int) -> QTextCursor:
    block = document.firstBlock()
    while (following := block.next()).isValid() and following.userState() <= line:
        block = following
    return QTextCursor(block)


def paint_quotes(field: QTextEdit, line_height: int) -> None:
    layout, top = field.document().documentLayout(), field.verticalScrollBar().value()
    block = field.cursorForPosition(QPoint()).block()
    with QPainter(field.viewport()) as painter:
        while block.isValid() and (box := layout.blockBoundingRect(block)).top() - top < field.height():
            shape = block.blockFormat()
            above = 0 if shape.boolProperty(OPENS_QUOTE) else shape.topMargin()
            for bar in map(int, shape.stringProperty(BARS).split()):
                left = field.document().documentMargin() + (bar * INDENT + 0.25) * line_height
                painter.fillRect(
                    QRectF(left, box.top() - top - above, 3, box.height() + above), colour("faint")
                )
            block = block.next()
