"""The kinds of row that a form is made of. Each control shows one row, of the kind that it asks for."""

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
    """The one that is in force, in a menu of items that exclude each other."""


@dataclass(slots=True)
class Row:
    """Text to read. Any other kind of row can be read as one too."""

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
        return None

    def setter(self) -> Setter[Any] | None:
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
    """Pieces of text, and whether each is picked out."""


class LinkedRow(ValueRow[Sequence[tuple[str, str | None]]]):
    """Pieces of text, and what each leads to. That is what the row is set to, at a click."""


class NumberRow(ValueRow[int]):
    pass


class GroupRow(ValueRow[tuple[str, ...]]):
    """The keys of things that come and go. Each has controls of its own while it is listed here."""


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
    """Text that waits for Enter. Its value says whose it is: when that changes, the text is dropped."""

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
    """One of several that exclude each other, so a click on it always chooses it."""
    return TickRow(key, text, chosen, lambda _: choose(), reason=reason, help=help)


def group(key: str, members: Iterable[str]) -> GroupRow:
    keys = tuple(members)
    return GroupRow(key, "", keys, shown=bool(keys))


def part(key: str, present: object) -> GroupRow:
    """A part of a form whose rows are there only while it is `present`."""
    return group(key, [key] if present else [])


def remark(key: str, text: str, look: str = "") -> Row:
    """Text that is shown only while there is some."""
    return Row(key, text, look=look, shown=bool(text))
