"""A table whose text wraps. Only visible rows are measured, so a long table is still fast."""

from typing import Any

from PySide6.QtCore import QModelIndex, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from amber_sheet.ui.forms.binding.rows import Index, ItemRole
from amber_sheet.ui.forms.binding.table_model import Cell, TableModel
from amber_sheet.ui.forms.controls.labels import breakable
from amber_sheet.ui.forms.controls.tick import WRAPPED, paint_check
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.palette import colour, smaller

PAD = 5
# Columns keep at least this many lines' width for each share; past that the table scrolls sideways.
SHARE = 0.85


MOST_REMEMBERED = 500

# Text, its font, its colour, and its place in the cell.
PlacedText = tuple[str, QFont, str, QRect]


class Cells(QStyledItemDelegate):
    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._table = table
        self._cached_parts: dict[tuple[Cell, int, float], list[PlacedText]] = {}

    def _parts(self, cell: Cell, rect: QRect) -> list[PlacedText]:
        font = self._table.font()
        lead = 0 if cell.checked is None else int(em(self._table) * 1.15)
        room, parts = rect.adjusted(PAD + lead, PAD, -PAD, 0), []
        for text, face, shade in ((cell.text or " ", font, cell.colour), (cell.note, smaller(font), "muted")):
            if text := breakable(text):
                metrics = QFontMetrics(face)
                size = metrics.boundingRect(room, WRAPPED, text)
                if size.width() > room.width():
                    # A word is wider than its column.
                    text = " ".join(
                        "\u200b".join(w) if metrics.horizontalAdvance(w) > room.width() else w
                        for w in text.split(" ")
                    )
                    size = metrics.boundingRect(room, WRAPPED, text)
                height = size.height()
                parts.append((text, face, shade, QRect(room.left(), room.top(), room.width(), height)))
                room.translate(0, height)
        return parts

    def height_of(self, cell: Cell, width: int) -> int:
        return self._laid_out(cell, width)[-1][3].bottom() + PAD + 2

    def _laid_out(self, cell: Cell, width: int) -> list[PlacedText]:
        key = cell, width, self._table.font().pointSizeF()
        if key not in self._cached_parts:
            if len(self._cached_parts) > MOST_REMEMBERED:
                self._cached_parts.clear()
            self._cached_parts[key] = self._parts(cell, QRect(0, 0, width, 0))
        return self._cached_parts[key]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, rect = self._table.source.cell_at(index.row(), index.column()), option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colour("tint"))
        painter.setPen(colour("line"))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        for text, font, shade, place in self._laid_out(cell, rect.width()):
            painter.setFont(font)
            painter.setPen(colour(shade))
            painter.drawText(place.translated(rect.topLeft()), WRAPPED, text)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(colour("amber"), 1))
            painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -1.5), 3, 3)
        if cell.checked is not None:
            painter.setPen(QPen(colour("amber" if cell.checked else "muted"), 1.2))
            painter.setBrush(colour("amber" if cell.checked else "card"))
            paint_check(painter, QPointF(rect.left() + PAD, rect.top() + PAD), em(self._table), cell.checked)
        painter.restore()

    def editorEvent(self, *arguments: Any) -> bool:
        """`Table` toggles a cell's tick itself, on a click anywhere in the cell."""
        return False


class Table(QTableView):
    def __init__(self, model: TableModel[Any], name: str, empty: str, *, most_lines: int = 0) -> None:
        """`empty` is the message for when there are no items.

        With `most_lines`, the table is as tall as its rows, up to that many ems. Otherwise it fills the room.
        """
        super().__init__()
        self.source, self._empty, self._most_lines = model, empty, most_lines
        self._fitting = False
        self._cells = Cells(self)
        self.setModel(model)
        self.setItemDelegate(self._cells)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setEditTriggers(
            QAbstractItemView.EditTrigger.EditKeyPressed | QAbstractItemView.EditTrigger.AnyKeyPressed
        )
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setVisible(len(model.columns) > 1)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setHighlightSections(False)
        if most_lines:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        for signal in (
            model.dataChanged,
            model.rowsInserted,
            model.rowsRemoved,
            model.layoutChanged,
            self.verticalScrollBar().valueChanged,
        ):
            signal.connect(self._fit)
        self.clicked.connect(self._activate_cell)

    def current(self) -> Any:
        """Return the selected item, or None."""
        index = self.currentIndex()
        return (
            self.source.items[index.row()]
            if index.isValid() and self.selectionModel().hasSelection()
            else None
        )

    def finish_editing(self) -> None:
        if self.state() == QAbstractItemView.State.EditingState and (
            editor := self.indexWidget(self.currentIndex())
        ):
            self.commitData(editor)

    def _activate_cell(self, index: QModelIndex) -> None:
        checked = self.source.cell_at(index.row(), index.column()).checked
        if checked is not None:
            self.source.setData(
                index, Qt.CheckState.Unchecked if checked else Qt.CheckState.Checked, ItemRole.CheckStateRole
            )
        elif index.column() == self.source.editable_column:
            self.edit(index)
        else:
            self.source.activate(self.source.items[index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QAbstractItemView.State.EditingState
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            if self.currentIndex().isValid() and not editing:
                self._activate_cell(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing. Qt's search would make the model work out every cell."""

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        if self._fitting or not self.isVisible():
            return
        self._fitting = True
        shares, line = list(self.source.columns.values()), em(self)
        unit = max(self.viewport().width() / sum(shares), SHARE * line * (len(shares) > 1))
        needed = QFontMetrics(smaller(self.font())).horizontalAdvance
        widths = [
            max(int(unit * share), needed(name) + 2 * PAD + 2) for name, share in self.source.columns.items()
        ]
        for n, width in enumerate(widths):
            self.setColumnWidth(n, width)
        row, top = max(0, self.rowAt(0)), 0
        while (
            row < self.source.rowCount()
            and top < max(self.viewport().height(), self._most_lines * line) + 3 * line
        ):
            height = max(
                self._cells.height_of(self.source.cell_at(row, n), width) for n, width in enumerate(widths)
            )
            self.setRowHeight(row, height)
            row, top = row + 1, self.rowViewportPosition(row) + height
        self._fitting = False
        if self._most_lines and self.sizeHint().height() != self.height():
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        line = em(self)
        if not self._most_lines:
            return QSize(12 * line, 3 * line)
        header = self.horizontalHeader().sizeHint().height() * (len(self.source.columns) > 1)
        rows = max(
            2 * line * (not self.source.items), min(self._most_lines * line, self.verticalHeader().length())
        )
        sideways = self.horizontalScrollBar().sizeHint().height() * (self.horizontalScrollBar().maximum() > 0)
        return QSize(12 * line, header + rows + sideways + 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(6 * em(self), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.source.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                painter.drawText(self.viewport().rect().adjusted(PAD, PAD, -PAD, 0), WRAPPED, self._empty)
