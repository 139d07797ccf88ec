"""The types of fields. Each forgives how people type it, and checks shape only."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, NoReturn, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

MAX_NUMBER = 1_000_000
MAX_TEXT = 4_000_000
WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,18})(\.0*)?\s*")

V = TypeVar("V")


class FrozenMap(dict[str, V]):
    """A dict that refuses changes, which would otherwise rewrite the undo history that shares it."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("A campaign cannot be changed in place.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, V]]]:
        return type(self), (dict(self),)


def _once_each(items: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))


def _by_word(given: Mapping[str, V]) -> FrozenMap[V]:
    tidy = FrozenMap({key.strip().lower(): value for key, value in given.items()})
    if len(tidy) < len(given):
        raise ValueError("gives the same word twice")
    return tidy


def as_whole_number(typed: object) -> object:
    """2 from "+2", "2" or 2.0. Anything else is left to be refused."""
    if type(typed) is int or not isinstance(typed, str | float):
        return typed
    match = WHOLE_NUMBER.fullmatch(str(typed).replace("−", "-"))
    return int(match[1]) if match else typed


def as_word(typed: object) -> object:
    return typed.strip().lower() if isinstance(typed, str) else typed


def _without_nulls(typed: object) -> object:
    return (
        {key: value for key, value in typed.items() if value is not None}
        if isinstance(typed, dict)
        else typed
    )


TYPED_NUMBER = BeforeValidator(as_whole_number)
TYPED_WORD = BeforeValidator(as_word)
TYPED_MAP = BeforeValidator(_without_nulls)

Number = Annotated[int, Field(strict=True, ge=-MAX_NUMBER, le=MAX_NUMBER), TYPED_NUMBER]
Count = Annotated[int, Field(strict=True, ge=0, lt=2**53), TYPED_NUMBER]
Die = Annotated[int, Field(strict=True, ge=1, le=6), TYPED_NUMBER]
Flag = Annotated[bool, Field(strict=True)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
Id = Annotated[str, StringConstraints(min_length=1, max_length=MAX_TEXT)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=MAX_TEXT)]
Texts = Annotated[tuple[Text, ...], Field(fail_fast=True)]
TextSet = Annotated[Texts, AfterValidator(_once_each)]
WordSet = Annotated[tuple[Word, ...], Field(fail_fast=True), AfterValidator(_once_each)]

NumberByWord = Annotated[dict[Text, Number], TYPED_MAP, AfterValidator(_by_word)]
TextByWord = Annotated[dict[Text, Text], TYPED_MAP, AfterValidator(_by_word)]
NumberByText = Annotated[dict[Text, Number], TYPED_MAP, AfterValidator(FrozenMap)]
TextByText = Annotated[dict[Text, Text], TYPED_MAP, AfterValidator(FrozenMap)]

EMPTY: FrozenMap[Any] = FrozenMap()


def with_count(counts: Mapping[str, int], key: str, count: int) -> dict[str, int]:
    """`counts` with `key` set; zeros are left out."""
    return {k: n for k, n in {**counts, key: count}.items() if n or k != key}


def with_item(items: tuple[str, ...], item: str, present: bool) -> tuple[str, ...]:
    if present:
        return items if item in items else (*items, item)
    return tuple(other for other in items if other != item)
