"""The syntax of a mention: `[[id]]`, or `[[Name]]` typed by hand.

The text between the brackets is its key, which may also be `Name|text to show`, `Name#section` or
`Folder/Name`. A key that ends in `::id` is pinned: it means that record even if others share the name. A
backslash before the brackets makes them plain text.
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
    return MENTION.sub(lambda found: mention(new_key(found[1])), note)


def with_ids_replaced(note: str, ids: Mapping[str, str | None]) -> str:
    """`ids` maps old ids to new ones. A mention of an id that maps to None is left as it is."""

    def new_key(key: str) -> str:
        typed, pin, pinned = key.rpartition(PIN)
        if ids.get(pinned):
            return f"{typed}{pin}{ids[pinned]}"
        id = re.split(r"[|#]", key)[0]
        return (ids.get(id) or id) + key.removeprefix(id)

    return rekeyed(note, new_key)
