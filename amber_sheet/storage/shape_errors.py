"""Fits JSON data to a shape, forgiving how people type, or says which record and field will not fit."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from amber_sheet.grammar import suggestion
from amber_sheet.rules.model.values import MAX_NUMBER, MAX_TEXT
from amber_sheet.storage.errors import FileError

T = TypeVar("T")
Path = Sequence[str | int]

WHOLE = re.compile(r"\s*([+-]?\d{1,18})(\.0*)?\s*")
WANTED = {
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text in double quotes",
    "tuple_type": "a list in square brackets",
    "list_type": "a list in square brackets",
    "dict_type": "a group of keys in braces",
    "model_type": "a group of keys in braces",
    "model_attributes_type": "a group of keys in braces",
}


def whole_number(value: object) -> int | None:
    """2 from "+2", "2" or 2.0."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    match = WHOLE.fullmatch(str(value).replace("−", "-"))
    return int(match[1]) if match else None


def fitted(validate: Callable[[Any], T], data: Any, where: Callable[[Path], str]) -> T:
    """Clean data takes the quick way through. Anything else is mended in place and tried again."""
    while True:
        try:
            return validate(data)
        except ValidationError as failure:
            for error in failure.errors(include_url=False):
                if not _mend(data, error):
                    raise FileError(f"{where(error['loc'])} {_complaint(error)}") from None


def _mend(data: Any, error: ErrorDetails) -> bool:
    if not error["loc"] or error["type"] == "missing":
        return False
    *steps, last = error["loc"]
    for step in steps:
        # The kind of a log line shows up in the path, though it is no key.
        if isinstance(data, dict):
            data = data.get(step, data)
        elif isinstance(data, list):
            data = data[int(step)]
    if not _holds(data, last, error["input"]):
        return False
    if error["input"] is None and isinstance(data, dict):
        del data[last]
        return True
    if error["type"] == "int_type" and (number := whole_number(error["input"])) is not None:
        data[last] = number
        return True
    if error["type"] == "union_tag_invalid":
        data, last = data[last], "kind"
    elif error["type"] != "literal_error":
        return False
    word = data[last]
    data[last] = word.strip().lower() if isinstance(word, str) else word
    return bool(data[last] != word)


def _holds(data: Any, key: str | int, value: object) -> bool:
    if isinstance(data, dict):
        return key in data and data[key] is value
    return isinstance(data, list) and isinstance(key, int) and data[key] is value


def _complaint(error: ErrorDetails) -> str:
    kind, given = error["type"], error["input"]
    if kind == "missing":
        return "is missing." + _misspelling(str(error["loc"][-1]), given)
    if kind in WANTED:
        return f"should be {WANTED[kind]}, not {_shown(given)}."
    if kind in ("less_than_equal", "greater_than_equal") and abs(given) > MAX_NUMBER:
        return f"is beyond the limit of {MAX_NUMBER:,} for a number."
    if kind == "string_too_long":
        return f"is longer than the limit of {MAX_TEXT:,} letters."
    if kind == "string_too_short":
        return "is empty."
    if kind == "union_tag_invalid":
        word, known = error["ctx"]["tag"], re.findall(r"\w+", error["ctx"]["expected_tags"])
        return f"has the unknown kind {_shown(word)}.{suggestion(word, known)}"
    if kind == "value_error":
        return f"{error['ctx']['error']}."
    return f"cannot be read. {error['msg'][:200]}."


def _misspelling(key: str, group: object) -> str:
    near = [other for other in group if suggestion(other, [key])] if isinstance(group, dict) else []
    return f" Is “{near[0][:80]}” meant to be “{key}”?" if near else ""


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a group of keys" if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        return f"“{value[:60]}”"
    return "null" if value is None else str(value).lower()[:60]
