"""The base of everything in a campaign, and what follows from its fields' declarations."""

import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    model_validator,
)

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.declarations import Declaration, Secret
from amber_sheet.text.grammar import capital


class Value(BaseModel):
    """Checks shape only: a broken game rule is a problem, and unknown keys are kept."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_left_out(cls, typed: Any) -> Any:
        if isinstance(typed, dict) and None in typed.values():
            known = cls.__pydantic_fields__
            return {key: value for key, value in typed.items() if value is not None or key not in known}
        return typed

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

    def items_of(self, field: str) -> tuple[Any, ...]:
        """What a field holds, whether that is none, one or a list."""
        value = self.__dict__[field]
        return value if isinstance(value, tuple) else () if value is None else (value,)

    def parts(self) -> Iterator["Value"]:
        """This value, and all the values inside it."""
        yield self
        for field in _nesting_fields(type(self)):
            for inner in self.items_of(field):
                yield from inner.parts()

    def has_unknown_keys(self) -> bool:
        return any(part.__pydantic_extra__ for part in self.parts())

    def links(self) -> tuple[str, ...]:
        """The ids of the records that it refers to."""
        ids: tuple[str, ...] = ()
        for field in referring_fields(type(self)):
            ids += self.items_of(field)
        for field in _nesting_fields(type(self)):
            for inner in self.items_of(field):
                ids += inner.links()
        return ids

    def relinked(self, ids: Mapping[str, str | None]) -> Self:
        """With its references changed as `ids` says. None removes a reference."""
        if not any(id in ids for id in self.links()):
            return self
        changes = {
            field: [new for old in self.items_of(field) if (new := ids.get(old, old)) is not None]
            for field in referring_fields(type(self))
        }
        for field in _nesting_fields(type(self)):
            changes[field] = [inner.relinked(ids) for inner in self.items_of(field)]
        return self.but(
            **{
                field: tuple(items) if isinstance(self.__dict__[field], tuple) else next(iter(items), None)
                for field, items in changes.items()
            }
        )

    def unlinked(self, ids: Collection[str]) -> Self:
        return self.relinked({id: None for id in self.links() if id in ids})


@cache
def declarations(kind: type[Value]) -> Mapping[str, Declaration]:
    """What each field says about itself. Every one has a label."""
    found = {}
    for name, info in kind.model_fields.items():
        said = next((mark for mark in info.metadata if isinstance(mark, Declaration)), Secret())
        found[name] = replace(said, label=said.label or capital(name.replace("_", " ")))
    return found


@cache
def referring_fields(kind: type[Value]) -> Mapping[str, tuple[str, ...]]:
    """The fields that name records, each with the kinds that it may name."""
    return {name: said.refers_to for name, said in declarations(kind).items() if said.refers_to}


@cache
def _nesting_fields(kind: type[Value]) -> tuple[str, ...]:
    def holds_values(annotation: object) -> bool:
        is_value = isinstance(annotation, type) and issubclass(annotation, Value)
        return is_value or any(map(holds_values, get_args(annotation)))

    return tuple(name for name, info in kind.model_fields.items() if holds_values(info.annotation))


def new_id() -> str:
    return os.urandom(6).hex()


def items_by_key(value: Value, field: str) -> Mapping[str, Any]:
    """A map as it is; a set by its elements; a list of values by their ids."""
    items = getattr(value, field)
    return (
        items
        if isinstance(items, dict)
        else {item if isinstance(item, str) else item.id: item for item in items}
    )
