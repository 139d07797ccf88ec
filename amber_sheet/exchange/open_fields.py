"""Strips a value of its secret fields, keeping those declared `Open` (fit for players to see)."""

from functools import cache
from typing import Any, TypeVar

from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.values import Value, declarations

V = TypeVar("V", bound=Value)


def public_only(value: V) -> V:
    """Return `value` with only the fields that players may see (those declared `Open`), at every depth.

    Unknown keys are dropped too, as any of them may be a mistyped secret.
    """
    return value if all(map(_holds_only_open_fields, value.parts())) else type(value).of(**open_fields(value))


def _holds_only_open_fields(value: Value) -> bool:
    return not value.model_extra and all(
        getattr(value, name) == empty for name, empty in _secret_fields(type(value))
    )


@cache
def _secret_fields(kind: type[Value]) -> list[tuple[str, object]]:
    """Return the name and default of each field of `kind` that players may not see."""
    secret = (name for name, said in declarations(kind).items() if not isinstance(said, Open))
    return [(name, kind.model_fields[name].default) for name in secret]


def open_fields(value: Value) -> dict[str, Any]:
    """Return, by name, the fields of `value` that players may see, with no secrets in nested values."""

    def inner(field: Any) -> Any:
        if isinstance(field, Value):
            return public_only(field)
        return tuple(map(inner, field)) if isinstance(field, tuple) else field

    said = declarations(type(value))
    return {name: inner(getattr(value, name)) for name in said if isinstance(said[name], Open)}
