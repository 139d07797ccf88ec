"""The types of fields. Each forgives how people type it, and checks shape only."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NoReturn, Self, TypeVar

from pydantic import BeforeValidator, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema
from pydantic_core.core_schema import no_info_after_validator_function as after
from pydantic_core.core_schema import no_info_before_validator_function as before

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


def _checked_as(schema: CoreSchema) -> GetPydanticSchema:
    """Ready made: pydantic would work the same out again for each of some 450 fields, at every start."""
    return GetPydanticSchema(lambda kind, handler: schema)


def _whole(least: int, most: int) -> CoreSchema:
    return before(as_whole_number, core_schema.int_schema(strict=True, ge=least, le=most))


def _several(item: CoreSchema) -> CoreSchema:
    return core_schema.tuple_schema([item], variadic_item_index=0, fail_fast=True)


def _map_of(value: CoreSchema, frozen: Callable[[Any], object]) -> CoreSchema:
    return after(frozen, before(_without_nulls, core_schema.dict_schema(TEXT, value)))


TYPED_WORD = BeforeValidator(as_word)
NUMBER = _whole(-MAX_NUMBER, MAX_NUMBER)
TEXT = core_schema.str_schema(max_length=MAX_TEXT)
WORD = core_schema.str_schema(max_length=MAX_TEXT, strip_whitespace=True, to_lower=True)

Number = Annotated[int, _checked_as(NUMBER)]
Count = Annotated[int, _checked_as(_whole(0, 2**53 - 1))]
Die = Annotated[int, _checked_as(_whole(1, 6))]
Flag = Annotated[bool, _checked_as(core_schema.bool_schema(strict=True))]
Text = Annotated[str, _checked_as(TEXT)]
Id = Annotated[str, _checked_as(core_schema.str_schema(min_length=1, max_length=MAX_TEXT))]
Word = Annotated[str, _checked_as(WORD)]
Texts = Annotated[tuple[str, ...], _checked_as(_several(TEXT))]
TextSet = Annotated[tuple[str, ...], _checked_as(after(_once_each, _several(TEXT)))]
WordSet = Annotated[tuple[str, ...], _checked_as(after(_once_each, _several(WORD)))]

NumberByWord = Annotated[dict[str, int], _checked_as(_map_of(NUMBER, _by_word))]
TextByWord = Annotated[dict[str, str], _checked_as(_map_of(TEXT, _by_word))]
NumberByText = Annotated[dict[str, int], _checked_as(_map_of(NUMBER, FrozenMap))]
TextByText = Annotated[dict[str, str], _checked_as(_map_of(TEXT, FrozenMap))]

EMPTY: FrozenMap[Any] = FrozenMap()


def with_count(counts: Mapping[str, int], key: str, count: int) -> dict[str, int]:
    """`counts` with `key` set; zeros are left out."""
    return {k: n for k, n in {**counts, key: count}.items() if n or k != key}


def with_item(items: tuple[str, ...], item: str, present: bool) -> tuple[str, ...]:
    if present:
        return items if item in items else (*items, item)
    return tuple(other for other in items if other != item)
