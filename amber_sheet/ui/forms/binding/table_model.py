"""The model behind long lists. Cells are worked out only when they are looked at."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from amber_sheet.ui.forms.binding.rows import ROOT, Index, ItemFlag, ItemRole

T = TypeVar("T")


MOST_COMPARED = 18


class Cell(NamedTuple):
    text: str = ""
    # A smaller line below the text.
    note: str = ""
    colour: str = "ink"
    checked: bool | None = None
    spoken: str = ""


class TableModel(QAbstractTableModel, Generic[T]):
    # Each column's heading, and its share of the width.
    columns: ClassVar[dict[str, float]]
    editable_column = -1
    # Before and after the items are built again.
    refreshing = Signal()
    refreshed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.items: Sequence[T] = []
        self._cells: dict[tuple[int, int], Cell] = {}
        self._count = 0

    def cell(self, item: T, column: int) -> Cell:
        raise NotImplementedError

    def write(self, item: T, column: int, value: Any) -> bool:
        """Return whether the user's change was accepted."""
        return False

    def activate(self, item: T) -> None:
        """Respond to a click or Enter on the item."""

    def show_items(self, items: Sequence[T]) -> None:
        """Replace the items, adding or removing rows at the end so that selection and scroll stay put."""
        self.refreshing.emit()
        if len(items) < self._count:
            self.beginRemoveRows(ROOT, len(items), self._count - 1)
            self._count = len(items)
            self.endRemoveRows()
        seen = self._cells if items is self.items and len(self._cells) < MOST_COMPARED else None
        self.items, self._cells = items, {}
        # Where the rows are the same, only the cells that were looked at can need painting again.
        rows = (
            range(self._count)
            if seen is None
            else sorted({at[0] for at in seen if self.cell_at(*at) != seen[at]})
        )
        if rows:
            self.dataChanged.emit(self.index(rows[0], 0), self.index(rows[-1], len(self.columns) - 1))
        if len(items) > self._count:
            self.beginInsertRows(ROOT, self._count, len(items) - 1)
            self._count = len(items)
            self.endInsertRows()
        self.refreshed.emit()

    def cell_at(self, row: int, column: int) -> Cell:
        if (row, column) not in self._cells:
            self._cells[row, column] = self.cell(self.items[row], column)
        return self._cells[row, column]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = ItemRole.DisplayRole) -> Any:
        heading = role == ItemRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return list(self.columns)[section] if heading and 0 <= section < len(self.columns) else None

    def flags(self, index: Index) -> ItemFlag:
        if not index.isValid():
            return ItemFlag.NoItemFlags
        flags = ItemFlag.ItemIsEnabled | ItemFlag.ItemIsSelectable
        if self.cell_at(index.row(), index.column()).checked is not None:
            return flags | ItemFlag.ItemIsUserCheckable
        return flags | ItemFlag.ItemIsEditable if index.column() == self.editable_column else flags

    def data(self, index: Index, role: int = ItemRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        cell = self.cell_at(index.row(), index.column())
        if role in (ItemRole.DisplayRole, ItemRole.EditRole):
            return cell.text
        if role == ItemRole.AccessibleTextRole:
            return cell.spoken or f"{cell.text} {cell.note}".strip()
        if role == ItemRole.CheckStateRole and cell.checked is not None:
            return Qt.CheckState.Checked if cell.checked else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = ItemRole.EditRole) -> bool:
        if role == ItemRole.CheckStateRole:
            value = Qt.CheckState(value) == Qt.CheckState.Checked
        return index.isValid() and self.write(self.items[index.row()], index.column(), value)
