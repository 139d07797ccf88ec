"""Plain words for why a value in a file does not fit its field."""

import re

from pydantic_core import ErrorDetails

from amber_sheet.rules.model.field_types import MAX_NUMBER, MAX_TEXT
from amber_sheet.text.grammar import suggestion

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


def complaint(error: ErrorDetails) -> str:
    """The rest of a sentence that begins with the field, such as `is missing`."""
    kind, given = error["type"], error["input"]
    if kind == "missing":
        return "is missing." + _misspelling_hint(str(error["loc"][-1]), given)
    if kind in WANTED:
        return f"should be {WANTED[kind]}, not {_value_phrase(given)}."
    if kind in ("less_than_equal", "greater_than_equal") and abs(given) > MAX_NUMBER:
        return f"is beyond the limit of {MAX_NUMBER:,} for a number."
    if kind == "string_too_long":
        return f"is longer than the limit of {MAX_TEXT:,} letters."
    if kind == "string_too_short":
        return "is empty."
    if kind == "union_tag_invalid":
        word, known = error["ctx"]["tag"], re.findall(r"\w+", error["ctx"]["expected_tags"])
        return f"has the unknown kind {_value_phrase(word)}.{suggestion(word, known)}"
    if kind == "value_error":
        return f"{error['ctx']['error']}."
    return f"cannot be read. {error['msg'][:200]}."


def _misspelling_hint(key: str, group: object) -> str:
    near = [other for other in group if suggestion(other, [key])] if isinstance(group, dict) else []
    return f" Is “{near[0][:80]}” meant to be “{key}”?" if near else ""


def _value_phrase(value: object) -> str:
    if isinstance(value, dict | list):
        return "a group of keys" if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        return f"“{value[:60]}”"
    return "null" if value is None else str(value).lower()[:60]
