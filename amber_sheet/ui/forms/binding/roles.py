"""Gives short names to Qt's item types, and defines the extra data roles that forms use."""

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
