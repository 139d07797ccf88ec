"""How a note mentions a record: `[[id]]`, or `[[Name]]` typed by hand. What is inside is its key."""

import re
from collections.abc import Callable

MENTION = re.compile(r"\[\[([^\[\]\r\n]{1,200})\]\]")
# In what players get, the key that stands for a record that they may not know of.
VEIL = re.compile(r"\?[0-9a-f]{12}")


def mention(key: str) -> str:
    return f"[[{key}]]"


def keys_in(note: str) -> list[str]:
    return MENTION.findall(note)


def rekeyed(note: str, new_key: Callable[[str], str]) -> str:
    return MENTION.sub(lambda found: mention(new_key(found[1])), note)
