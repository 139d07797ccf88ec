"""The list model behind every form. A change signals only the rows that differ."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt, Signal

from amber_sheet.ui.forms.binding.rows import (
    ROOT,
    EntryRow,
    FormRole,
    Index,
    ItemFlag,
    ItemRole,
    Row,
    TickRow,
)


def _check_state(row: Row) -> Qt.CheckState | None:
    if not isinstance(row, TickRow):
        return None
    return Qt.CheckState.Checked if row.value else Qt.CheckState.Unchecked


READERS: dict[int, Callable[[Row], object]] = {
    ItemRole.DisplayRole: lambda row: row.text,
    ItemRole.EditRole: lambda row: row.content(),
    ItemRole.CheckStateRole: _check_state,
    ItemRole.AccessibleTextRole: lambda row: row.spoken,
    ItemRole.AccessibleDescriptionRole: lambda row: row.reason,
    FormRole.KIND: type,
    FormRole.HELP: lambda row: row.help,
    FormRole.LOOK: lambda row: row.look,
    FormRole.NOTE: lambda row: row.note,
    FormRole.SHOWN: lambda row: row.shown,
    FormRole.TYPING: lambda row: row.typing if isinstance(row, EntryRow) else None,
}
READ_ONLY = ItemFlag.ItemIsEnabled | ItemFlag.ItemIsSelectable
EDITABLE, CHECKABLE = READ_ONLY | ItemFlag.ItemIsEditable, READ_ONLY | ItemFlag.ItemIsUserCheckable


class Keystroke(NamedTuple):
    # The key of the field's row, and the window that it is in.
    key: str
    window: QObject
    # Keystrokes that share this are undone together.
    step: object
    caret_before: int
    caret_after: int


class FormModel(QAbstractListModel):
    # After any change, once the model is whole again: the keys of the rows that differ.
    refreshed = Signal(object)
    # What is half typed no longer belongs to anything.
    abandoned = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._rows: list[Row] = []
        self._positions: dict[str, int] = {}

    def rows(self) -> Iterable[Row]:
        """Each row needs a unique key. This may be called at any time, so it must change nothing."""
        raise NotImplementedError

    def refresh(self) -> None:
        rows = list(self.rows())
        old, new = {row.key: row for row in self._rows}, {row.key: row for row in rows}
        if len(new) < len(rows):
            raise ValueError(f"{type(self).__name__} has two rows with one key.")
        if list(old) != list(new):
            self._reshape(old, new)
            self._positions = {key: n for n, key in enumerate(new)}
        self._rows = rows
        differing = {key for key in old if key not in new}
        for n, row in enumerate(rows):
            if row != old.get(row.key):
                differing.add(row.key)
                self.dataChanged.emit(index := self.createIndex(n, 0), index)
        if differing:
            self.refreshed.emit(differing)

    def _reshape(self, old: dict[str, Row], new: dict[str, Row]) -> None:
        if not old or [key for key in old if key in new] != [key for key in new if key in old]:
            self.beginResetModel()
            self._rows = list(new.values())
            self.endResetModel()
            return
        for n in reversed(range(len(self._rows))):
            if self._rows[n].key not in new:
                self.beginRemoveRows(ROOT, n, n)
                del self._rows[n]
                self.endRemoveRows()
        for n, row in enumerate(new.values()):
            if row.key not in old:
                self.beginInsertRows(ROOT, n, n)
                self._rows.insert(n, row)
                self.endInsertRows()

    def keep_in_history(self, keystroke: Keystroke, write: Callable[[], object]) -> bool:
        """Call `write`, and return whether an undo history recorded the keystroke."""
        write()
        return False

    def undo_or_redo_typing_in(self, window: QObject, *, back: bool) -> None:
        """Undo (`back`) or redo typing in a dialog, where the window's shortcuts do not work."""

    def index_of(self, key: str) -> QModelIndex:
        return self.createIndex(self._positions[key], 0) if key in self._positions else ROOT

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def flags(self, index: Index) -> ItemFlag:
        if not index.isValid() or (row := self._rows[index.row()]).reason:
            return ItemFlag.NoItemFlags
        if row.setter() is None:
            return READ_ONLY
        return CHECKABLE if isinstance(row, TickRow) else EDITABLE

    def data(self, index: Index, role: int = ItemRole.DisplayRole) -> Any:
        read = READERS.get(role)
        return read(self._rows[index.row()]) if read and index.isValid() else None

    def setData(self, index: Index, value: Any, role: int = ItemRole.EditRole) -> bool:
        row = self._rows[index.row()] if index.isValid() else None
        if row is None or row.reason or not row.shown or (setter := row.setter()) is None:
            return False
        if role == ItemRole.CheckStateRole:
            value = Qt.CheckState(value) == Qt.CheckState.Checked
        return setter(value) is not False
