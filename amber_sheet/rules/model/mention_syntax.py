"""Defines the syntax for linking to a record from a note: `[[id]]`, or `[[Name]]` typed by hand.

Such a link is called a mention, and the text between the brackets is its key. A key may also be `Name|text to
show`, `Name#section` or `Folder/Name`. A key that ends in `::id` always means the record with that id, even
if other records share the name. A backslash before the brackets makes them plain text.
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
# After the name in a key: players go on reading the mention as they did while its record was a secret.
STAYS_VEILED = "#?"


def mention(key: str) -> str:
    return f"[[{key}]]"


def keys_in(note: str) -> list[str]:
    return MENTION.findall(note)


def rekeyed(note: str, new_key: Callable[[str], str]) -> str:
    """Return the note with the text inside each `[[...]]` link replaced by `new_key(text)`."""
    return MENTION.sub(lambda found: mention(new_key(found[1])), note)


def with_ids_replaced(note: str, ids: Mapping[str, str | None]) -> str:
    """Return the note with the record ids in its `[[...]]` links replaced. `ids` maps old ids to new ones."""

    def new_key(key: str) -> str:
        typed, pin, pinned = key.rpartition(PIN)
        if ids.get(pinned):
            return f"{typed}{pin}{ids[pinned]}"
        id = re.split(r"[|#]", key)[0]
        return (ids.get(id) or id) + key.removeprefix(id)

    return rekeyed(note, new_key)
