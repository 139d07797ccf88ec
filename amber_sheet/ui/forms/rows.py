"""The list model behind every form. Each row is one control; a change signals only the rows that differ."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.ui.document.document import Document, Verb

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ItemFlag = Qt.ItemFlag
ROOT = QModelIndex()
REASON_ROLE = Role.UserRole + 1


class MenuItem(NamedTuple):
    value: Any
    label: str


@dataclass(slots=True)
class Row:
    key: str
    text: str = ""
    value: Any = None
    checked: bool | None = None
    # Why it is disabled.
    reason: str = ""
    note: str = ""
    look: str = ""
    # Rows of a group come and go, each with a widget of its own.
    group: str = ""
    write: Callable[[Any], object] | None = field(default=None, compare=False)
    # Worked out only when a menu opens, since there may be thousands.
    options: Callable[[], Sequence[MenuItem]] = field(default=tuple, compare=False)
    # For text that waits for Enter: what it would do, so that the recovery file can hold it meanwhile.
    draft: Callable[[str], Verb] | None = field(default=None, compare=False)


def button(key: str, text: str, press: Callable[[], object], **more: Any) -> Row:
    return Row(key, text, write=lambda _: press(), **more)


class RowsModel(QAbstractListModel):
    """A row that `build` leaves out is not shown. While asleep, the model does no work."""

    # After rows came or went, and then after any change: the keys that differ.
    regrouped = Signal()
    refreshed = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self._rows: list[Row] = []
        self._by_key: dict[str, Row] = {}
        self._awake = True
        self._built_from: Campaign | None = None
        document.changed.connect(self._campaign_changed)

    def build(self, c: Campaign) -> Iterable[Row]:
        raise NotImplementedError

    def matters(self, before: Campaign, after: Campaign) -> bool:
        return True

    def set_awake(self, awake: bool) -> None:
        self._awake = awake
        self._campaign_changed()

    def _campaign_changed(self) -> None:
        before, after = self._built_from, self.document.campaign
        if self._awake and before is not after:
            if before is None or self.matters(before, after):
                self.refresh()
            self._built_from = after

    def refresh(self) -> None:
        self._built_from = self.document.campaign
        old, new = self._by_key, {row.key: row for row in self.build(self.document.campaign)}
        self._by_key = new
        regrouped = list(old) != list(new)
        if regrouped:
            self._reshape(old, new)
        self._rows = list(new.values())
        differing = [key for key in old if key not in new]
        for n, row in enumerate(self._rows):
            if row != old.get(row.key):
                differing.append(row.key)
                self.dataChanged.emit(self.index(n), self.index(n))
        if regrouped:
            self.regrouped.emit()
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

    def row(self, key: str) -> Row | None:
        return self._by_key.get(key)

    def set_draft(self, key: str, text: str) -> None:
        row = self.row(key)
        self.document.draft((self, key), row.draft(text) if row and row.draft and text else None)

    def keys_in(self, group: str) -> list[str]:
        return [row.key for row in self._rows if row.group == group]

    def index_of(self, key: str) -> QModelIndex:
        return next((self.index(n) for n, row in enumerate(self._rows) if row.key == key), ROOT)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def flags(self, index: Index) -> ItemFlag:
        if not index.isValid() or self._rows[index.row()].reason:
            return ItemFlag.NoItemFlags
        row = self._rows[index.row()]
        changeable = ItemFlag.ItemIsEditable if row.checked is None else ItemFlag.ItemIsUserCheckable
        return (
            ItemFlag.ItemIsEnabled
            | ItemFlag.ItemIsSelectable
            | (changeable if row.write else ItemFlag.NoItemFlags)
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row = self._rows[index.row()]
        if role == Role.CheckStateRole and row.checked is not None:
            return Qt.CheckState.Checked if row.checked else Qt.CheckState.Unchecked
        roles: dict[int, Any] = {
            Role.DisplayRole: row.text,
            Role.EditRole: row.value,
            REASON_ROLE: row.reason,
        }
        return roles.get(role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row = self._rows[index.row()] if index.isValid() else None
        if row is None or row.write is None or row.reason:
            return False
        if role == Role.CheckStateRole:
            value = Qt.CheckState(value) == Qt.CheckState.Checked
        return row.write(value) is not False
