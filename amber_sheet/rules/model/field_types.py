"""The types of the model's fields. They check shape only, and take loose input such as "+2"."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, NoReturn, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, FailFast, Field, StrictBool, StringConstraints

MAX_NUMBER = 1_000_000
MAX_TEXT = 4_000_000
WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,18})(\.0*)?\s*")

V = TypeVar("V")


class FrozenMap(dict[str, V]):
    """A read-only dict. Versions of a campaign share their dicts, so a change would corrupt undo."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("A campaign cannot be changed in place.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, V]]]:
        return type(self), (dict(self),)


def _once_each(items: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))


def _frozen(given: Mapping[str, V]) -> FrozenMap[V]:
    return FrozenMap(given)


def _with_word_keys(given: Mapping[str, V]) -> FrozenMap[V]:
    tidy = FrozenMap({key.strip().lower(): value for key, value in given.items()})
    if len(tidy) < len(given):
        raise ValueError("gives the same word twice")
    return tidy


def as_whole_number(typed: object) -> object:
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


TYPED_WORD = BeforeValidator(as_word)
_TYPED_NUMBER, _NULLS_LEFT_OUT = BeforeValidator(as_whole_number), BeforeValidator(_without_nulls)
_ONCE_EACH, _BY_WORD, _FROZEN = (
    AfterValidator(_once_each),
    AfterValidator(_with_word_keys),
    AfterValidator(_frozen),
)

Number = Annotated[int, Field(strict=True, ge=-MAX_NUMBER, le=MAX_NUMBER), _TYPED_NUMBER]
Count = Annotated[int, Field(strict=True, ge=0, lt=2**53), _TYPED_NUMBER]
Die = Annotated[int, Field(strict=True, ge=1, le=6), _TYPED_NUMBER]
Flag = StrictBool
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
Id = Annotated[str, StringConstraints(min_length=1, max_length=MAX_TEXT)]
Word = Annotated[str, StringConstraints(max_length=MAX_TEXT, strip_whitespace=True, to_lower=True)]
# Failing fast keeps a huge list of wrong values from making as many errors.
Texts = Annotated[tuple[Text, ...], FailFast()]
TextSet = Annotated[Texts, _ONCE_EACH]
WordSet = Annotated[tuple[Word, ...], FailFast(), _ONCE_EACH]

NumberByWord = Annotated[dict[Text, Number], _NULLS_LEFT_OUT, _BY_WORD]
TextByWord = Annotated[dict[Text, Text], _NULLS_LEFT_OUT, _BY_WORD]
NumberByText = Annotated[dict[Text, Number], _NULLS_LEFT_OUT, _FROZEN]
TextByText = Annotated[dict[Text, Text], _NULLS_LEFT_OUT, _FROZEN]

EMPTY: FrozenMap[Any] = FrozenMap()


def with_count(counts: Mapping[str, int], key: str, count: int) -> dict[str, int]:
    """A `count` of zero removes the key."""
    return {k: n for k, n in {**counts, key: count}.items() if n or k != key}


def with_item(items: tuple[str, ...], item: str, present: bool) -> tuple[str, ...]:
    if present:
        return items if item in items else (*items, item)
    return tuple(other for other in items if other != item)
