"""The rows of a form, each of which is what one control shows, and the roles by which they are read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt

from amber_sheet.text.explanation import Explanation

Index = QModelIndex | QPersistentModelIndex
ItemRole = Qt.ItemDataRole
ItemFlag = Qt.ItemFlag
ROOT = QModelIndex()


class FormRole(IntEnum):
    KIND = ItemRole.UserRole
    HELP = auto()
    LOOK = auto()
    NOTE = auto()
    SHOWN = auto()
    TYPING = auto()


V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)

# What a row does with the user's input. False means that it was refused.
Setter = Callable[[V], object]


class MenuItem(NamedTuple, Generic[V_co]):
    value: V_co
    # A second line says what choosing it does.
    label: str


class ChosenItem(MenuItem[V_co]):
    """The current choice in a menu of items that exclude each other."""


@dataclass(slots=True)
class Row:
    """Read-only text. Every other row derives from it, so any row can be shown as text."""

    key: str
    text: str
    _: KW_ONLY
    # For screen readers and tooltips, where the text alone would not do.
    spoken: str = ""
    # Why it is disabled.
    reason: str = ""
    help: Explanation | None = None
    look: str = ""
    # A few words under the text, for a control that has room for them.
    note: str = ""
    shown: bool = True

    def content(self) -> object:
        return None

    def setter(self) -> Setter[Any] | None:
        """None if the row is read-only."""
        return None


@dataclass(slots=True)
class ButtonRow(Row):
    press: Callable[[], object] = field(compare=False)

    def setter(self) -> Setter[Any]:
        return lambda _: self.press()


@dataclass(slots=True)
class ValueRow(Row, Generic[V]):
    value: V
    set: Setter[V] | None = field(default=None, compare=False)

    def content(self) -> V:
        return self.value

    def setter(self) -> Setter[V] | None:
        return self.set


class TickRow(ValueRow[bool]):
    pass


class TextRow(ValueRow[str]):
    pass


class MarkedRow(ValueRow[Sequence[tuple[str, bool]]]):
    """Pieces of text, each with whether it is highlighted."""


class LinkedRow(ValueRow[Sequence[tuple[str, str | None]]]):
    """Pieces of text, each with its link's target or None. A click passes the target to `set`."""


class NumberRow(ValueRow[int]):
    pass


class GroupRow(ValueRow[tuple[str, ...]]):
    """The keys of members that come and go, each of which gets a widget."""


@dataclass(slots=True)
class MenuRow(Row, Generic[V]):
    # Worked out only when the menu opens, since there may be thousands.
    items: Callable[[], Sequence[MenuItem[V]]] = field(compare=False)
    choose: Setter[V] = field(compare=False)

    def content(self) -> object:
        return self.items

    def setter(self) -> Setter[V]:
        return self.choose


@dataclass(slots=True)
class EntryRow(ValueRow[str]):
    """Text that is submitted only on Enter.

    The value is not the text but its subject, such as a character. When that changes, the field drops what
    was typed.
    """

    # Told of the text as it is typed.
    typing: Setter[str] | None = field(default=None, compare=False)


def one_of(
    key: str,
    text: str,
    chosen: bool,
    choose: Callable[[], object],
    reason: str = "",
    help: Explanation | None = None,
) -> TickRow:
    """A tick that acts as a radio button: every click calls `choose`, and none unticks."""
    return TickRow(key, text, chosen, lambda _: choose(), reason=reason, help=help)


def group(key: str, members: Iterable[str]) -> GroupRow:
    keys = tuple(members)
    return GroupRow(key, "", keys, shown=bool(keys))


def part(key: str, present: object) -> GroupRow:
    """A section of a form that comes and goes: a group whose only member is `key`, if `present`."""
    return group(key, [key] if present else [])


def remark(key: str, text: str, look: str = "") -> Row:
    return Row(key, text, look=look, shown=bool(text))
