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
    """Marks the current choice in a menu of items that exclude each other."""


@dataclass(slots=True)
class Row:
    """Holds read-only text. It is the base of every other kind of row, so any row can be shown as text."""

    key: str
    text: str
    _: KW_ONLY
    # For screen readers and tooltips, where the text alone would not do.
    spoken: str = ""
    # Why it is disabled.
    reason: str = ""
    help: Explanation | None = None
    look: str = ""
    shown: bool = True

    def content(self) -> object:
        """Return the value that the model gives for Qt's edit role."""
        return None

    def setter(self) -> Setter[Any] | None:
        """Return the function that takes the user's input, or None if the row is read-only."""
        return None


@dataclass(slots=True)
class ButtonRow(Row):
    press: Callable[[], object] = field(compare=False)

    def setter(self) -> Setter[Any]:
        return lambda _: self.press()


@dataclass(slots=True)
class ValueRow(Row, Generic[V]):
    """Holds a value, which the user can edit if `set` is given."""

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
    """Holds partly highlighted text, as a sequence of (piece of text, is highlighted) pairs."""


class LinkedRow(ValueRow[Sequence[tuple[str, str | None]]]):
    """Holds text with links, as a sequence of (piece of text, link target or None) pairs.

    Clicking a link passes the link's target to the row's `set` function.
    """


class NumberRow(ValueRow[int]):
    pass


class GroupRow(ValueRow[tuple[str, ...]]):
    """Holds the keys of a changing list of items. The form shows one widget for each key in the list."""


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
    """Backs a text field whose text is submitted only when the user presses Enter.

    The row's value is not the text. It identifies the subject of the text, such as a character, and the field
    discards any unsubmitted text when that value changes.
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
    """Return a check box row that acts as a radio button: every click calls `choose`, and none unticks."""
    return TickRow(key, text, chosen, lambda _: choose(), reason=reason, help=help)


def group(key: str, members: Iterable[str]) -> GroupRow:
    """Return a `GroupRow` that holds the keys in `members`, and is hidden if `members` is empty."""
    keys = tuple(members)
    return GroupRow(key, "", keys, shown=bool(keys))


def part(key: str, present: object) -> GroupRow:
    """Return a `GroupRow` that switches an optional section of a form on or off.

    The row lists the single item `key` if `present` is true, and is otherwise empty and hidden.
    """
    return group(key, [key] if present else [])


def remark(key: str, text: str, look: str = "") -> Row:
    """Return a text row that is hidden while its text is empty."""
    return Row(key, text, look=look, shown=bool(text))
