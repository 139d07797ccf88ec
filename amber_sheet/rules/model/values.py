"""The base class of everything in a campaign, and the reading of its fields' declarations."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Self, TypeVar, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    model_validator,
)

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.declarations import Declaration, Open, Secret
from amber_sheet.text.grammar import capital

V = TypeVar("V", bound="Value")


class Value(BaseModel):
    """Validation checks shape only, and keeps unknown keys. `problems.py` reports broken rules."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_null_fields(cls, typed: Any) -> Any:
        if isinstance(typed, dict) and None in typed.values():
            known = cls.__pydantic_fields__
            return {key: value for key, value in typed.items() if value is not None or key not in known}
        return typed

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """Make one, raising RuleError if a field is invalid."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            field = str(first["loc"][0]).replace("_", " ") if first["loc"] else "value"
            raise RuleError(f"That {field} cannot be kept. {first['msg']}.") from None

    def but(self, **changes: Any) -> Self:
        """Return a validated copy with `changes`, or the same object if they change nothing."""
        if typos := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {sorted(typos)}")
        if all(self.__dict__[field] == value for field, value in changes.items()):
            return self
        changed = self.of(**{**self.__dict__, **changes})
        if self.__pydantic_extra__:
            object.__setattr__(changed, "__pydantic_extra__", self.__pydantic_extra__)
        return changed

    def items_of(self, field: str) -> tuple[Any, ...]:
        value = self.__dict__[field]
        return value if isinstance(value, tuple) else () if value is None else (value,)

    def parts(self) -> Iterator["Value"]:
        """This value, and every value nested in it."""
        yield self
        for field in _nesting_fields(type(self)):
            for inner in self.items_of(field):
                yield from inner.parts()

    def has_unknown_keys(self) -> bool:
        return any(part.__pydantic_extra__ for part in self.parts())

    def links(self) -> tuple[str, ...]:
        """The ids of the records that this value, or any value nested in it, refers to."""
        ids: tuple[str, ...] = ()
        for field in referring_fields(type(self)):
            ids += self.items_of(field)
        for field in _nesting_fields(type(self)):
            for inner in self.items_of(field):
                ids += inner.links()
        return ids

    def relinked(self, ids: Mapping[str, str | None]) -> Self:
        """`ids` maps old ids to new ones. A reference that maps to None is removed."""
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
    """Every field has one, with a label. A field that declares nothing is `Secret`."""
    found = {}
    for name, info in kind.model_fields.items():
        said = next((mark for mark in info.metadata if isinstance(mark, Declaration)), Secret())
        found[name] = replace(said, label=said.label or capital(name.replace("_", " ")))
    return found


@cache
def referring_fields(kind: type[Value]) -> Mapping[str, tuple[str, ...]]:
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
    items = getattr(value, field)
    return (
        items
        if isinstance(items, dict)
        else {item if isinstance(item, str) else item.id: item for item in items}
    )


@cache
def typed_fields(kind: type[Value]) -> tuple[str, ...]:
    said = declarations(kind)
    texts = (
        name for name, info in kind.model_fields.items() if _is_text(info.annotation) or said[name].is_a_name
    )
    return tuple(
        name for name in texts if isinstance(said[name], Open) and name != "id" and not said[name].words
    )


def _is_text(annotation: object) -> bool:
    if get_origin(annotation) is Annotated:
        return _is_text(get_args(annotation)[0])
    return annotation is str or (get_origin(annotation) is dict and _is_text(get_args(annotation)[1]))


def with_texts_changed(value: V, change: Callable[[Value, str, str], str]) -> V:
    """Change each open free text, in parts too. `change` gets the part, its field and the text."""
    changes: dict[str, Any] = {}
    for field in typed_fields(type(value)):
        held = getattr(value, field)
        if isinstance(held, dict):
            changes[field] = {key: new for key, text in held.items() if (new := change(value, field, text))}
        elif held:
            changes[field] = change(value, field, held)
    for field in _nesting_fields(type(value)):
        if isinstance(held := getattr(value, field), tuple):
            changes[field] = tuple(with_texts_changed(inner, change) for inner in held)
    return value.but(**changes)
