"""Qt's names for the parts of an item, and ours."""

from enum import IntEnum, auto

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ItemFlag = Qt.ItemFlag
ROOT = QModelIndex()


class FormRole(IntEnum):
    KIND = Role.UserRole
    HELP = auto()
    LOOK = auto()
    SHOWN = auto()
    TYPING = auto()
