"""Cutting a value down to its fields that are declared `Open`."""

from functools import cache
from typing import Any, TypeVar

from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.values import Value, declarations

V = TypeVar("V", bound=Value)


def public_only(value: V) -> V:
    """Cuts at every depth. Unknown keys go too, as any of them may be a mistyped secret."""
    return value if all(map(_holds_only_open_fields, value.parts())) else type(value).of(**open_fields(value))


def _holds_only_open_fields(value: Value) -> bool:
    return not value.model_extra and all(
        getattr(value, name) == empty for name, empty in _secret_fields(type(value))
    )


@cache
def _secret_fields(kind: type[Value]) -> list[tuple[str, object]]:
    secret = (name for name, said in declarations(kind).items() if not isinstance(said, Open))
    return [(name, kind.model_fields[name].default) for name in secret]


def open_fields(value: Value) -> dict[str, Any]:

    def inner(field: Any) -> Any:
        if isinstance(field, Value):
            return public_only(field)
        return tuple(map(inner, field)) if isinstance(field, tuple) else field

    said = declarations(type(value))
    return {name: inner(getattr(value, name)) for name in said if isinstance(said[name], Open)}
