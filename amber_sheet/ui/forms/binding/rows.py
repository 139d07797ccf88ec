"""Defines the kinds of row that a form is made of.

Each control shows one row, of the kind that it asks for.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from amber_sheet.text.explanation import Explanation

V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)

# What a row does with the user's input. False means that it was refused.
Setter = Callable[[V], object]


class MenuItem(NamedTuple, Generic[V_co]):
    value: V_co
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
    """Holds pieces of text, each with whether it is highlighted."""


class LinkedRow(ValueRow[Sequence[tuple[str, str | None]]]):
    """Holds pieces of text, each with a link target or None. A click sets the row to that target."""


class NumberRow(ValueRow[int]):
    pass


class GroupRow(ValueRow[tuple[str, ...]]):
    """Lists the keys of a changing set of members. Each has controls of its own while it is listed."""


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
    """Takes text that is submitted only on Enter.

    Its value identifies whom the text is for: when the value changes, half-typed text is dropped.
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
    """Return a tick row that acts as a radio button: a click always chooses it and never clears it."""
    return TickRow(key, text, chosen, lambda _: choose(), reason=reason, help=help)


def group(key: str, members: Iterable[str]) -> GroupRow:
    """Return a row that lists the members' keys, and is hidden when there are none."""
    keys = tuple(members)
    return GroupRow(key, "", keys, shown=bool(keys))


def part(key: str, present: object) -> GroupRow:
    """Return the group row for an optional part of a form, which has one member only while `present`."""
    return group(key, [key] if present else [])


def remark(key: str, text: str, look: str = "") -> Row:
    """Return a text row that is hidden while its text is empty."""
    return Row(key, text, look=look, shown=bool(text))
