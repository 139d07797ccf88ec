"""The immutable shapes that everything in a campaign is made of."""

import os
from collections.abc import Mapping
from typing import Annotated, Any, NoReturn, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from amber_sheet.rules.errors import RuleError

MAX_NUMBER = 1_000_000
MAX_TEXT = 4_000_000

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


Number = Annotated[int, Field(strict=True, ge=-MAX_NUMBER, le=MAX_NUMBER)]
Flag = Annotated[bool, Field(strict=True)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
Id = Annotated[str, StringConstraints(min_length=1, max_length=MAX_TEXT)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=MAX_TEXT)]
Texts = Annotated[tuple[Text, ...], Field(fail_fast=True)]
TextSet = Annotated[Texts, AfterValidator(_once_each)]
WordSet = Annotated[tuple[Word, ...], Field(fail_fast=True), AfterValidator(_once_each)]
NumberByWord = Annotated[dict[Text, Number], AfterValidator(_by_word)]
TextByWord = Annotated[dict[Text, Text], AfterValidator(_by_word)]
NumberByText = Annotated[dict[Text, Number], AfterValidator(FrozenMap)]
TextByText = Annotated[dict[Text, Text], AfterValidator(FrozenMap)]

EMPTY: FrozenMap[Any] = FrozenMap()


class Value(BaseModel):
    """Checks shape only: a broken game rule is a problem, and unknown keys are kept."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """A new value, or a RuleError where a file could not hold it."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            field = str(first["loc"][0]).replace("_", " ") if first["loc"] else "value"
            raise RuleError(f"That {field} cannot be kept. {first['msg']}.") from None

    def but(self, **changes: Any) -> Self:
        """This value with `changes`, checked. The same object if they change nothing."""
        if typos := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {sorted(typos)}")
        if all(self.__dict__[field] == value for field, value in changes.items()):
            return self
        changed = self.of(**{**self.__dict__, **changes})
        if self.__pydantic_extra__:
            object.__setattr__(changed, "__pydantic_extra__", self.__pydantic_extra__)
        return changed


def new_id() -> str:
    return os.urandom(6).hex()


def with_count(counts: Mapping[str, int], key: str, count: int) -> dict[str, int]:
    """`counts` with `key` set; zeros are left out."""
    return {k: n for k, n in {**counts, key: count}.items() if n or k != key}


def with_item(items: tuple[str, ...], item: str, present: bool) -> tuple[str, ...]:
    if present:
        return items if item in items else (*items, item)
    return tuple(other for other in items if other != item)
