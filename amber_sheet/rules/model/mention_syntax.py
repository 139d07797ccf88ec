"""Defines how a note mentions a record: `[[id]]`, or `[[Name]]` typed by hand. The text inside is the key.

A key may also be `Name|words`, `Name#part` or `Folder/Name`. A key that ends in `::id` means that record,
whatever else has the name. A backslash before the brackets makes them plain text.
"""

import re
from collections.abc import Callable, Mapping

_BRACKETS = r"\[\[([^\[\]\r\n]{1,200})\]\]"
MENTION = re.compile(rf"(?<!\\){_BRACKETS}")
BRACKETED = re.compile(rf"(\\?){_BRACKETS}")
ESCAPE = re.compile(rf"\\(?={_BRACKETS})")
# In what players get, the key that stands for a record that they may not know of.
VEIL = re.compile(r"\?[0-9a-f]{12}")
PIN = "::"


def mention(key: str) -> str:
    return f"[[{key}]]"


def keys_in(note: str) -> list[str]:
    return MENTION.findall(note)


def rekeyed(note: str, new_key: Callable[[str], str]) -> str:
    """Return the note with each mention's key replaced by `new_key(key)`."""
    return MENTION.sub(lambda found: mention(new_key(found[1])), note)


def with_ids_replaced(note: str, ids: Mapping[str, str | None]) -> str:
    """Point each mention by id at the id that `ids` gives in its place."""

    def new_key(key: str) -> str:
        typed, pin, pinned = key.rpartition(PIN)
        if ids.get(pinned):
            return f"{typed}{pin}{ids[pinned]}"
        id = re.split(r"[|#]", key)[0]
        return (ids.get(id) or id) + key.removeprefix(id)

    return rekeyed(note, new_key)
