"""What a note's mentions read as."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from amber_sheet.rules.model.campaign import UNKNOWN_NAME, Campaign
from amber_sheet.rules.model.mention_syntax import ESCAPE, MENTION, VEIL
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.visibility import hider_of, is_personal
from amber_sheet.text.direction import unisolated

# All that Qt takes for the end of a line.
LINE_END = re.compile("\r\n|[\r\n\u2029\ufdd0\ufdd1]")
# A block of code, for a pattern that must pass over it. It may stand in a quote or a list.
FENCED = (
    r"^[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?(?P<fence>```|~~~)`*+[^`\n]*$"
    r"(?s:.*?)(?:\n[ \t>]*+(?P=fence)|\Z)"
)


class Link(NamedTuple):
    name: str
    # The record that it opens, if that is there.
    record: str | None
    # Players would read "something unknown".
    secret: bool = False


# What a mention's key reads as. With None, it stays as it was typed.
Linker = Callable[[str], Link | None]


def linker(c: Campaign) -> Linker:
    return cache(partial(_link, c, Mentions(c)))


def _link(c: Campaign, mentions: Mentions, key: str) -> Link | None:
    if VEIL.fullmatch(key) and not mentions.is_id(key):
        return Link(UNKNOWN_NAME, None)
    if (id := mentions.meant(key)) is None:
        return None
    record = c.records.get(id)
    secret = record is not None and not c.copy and (hider_of(c, record) is not None or is_personal(record))
    secret |= mentions.parts_of(key).stays_veiled
    name = mentions.parts_of(key).words or LINE_END.sub(" ", unisolated(c.name_of(id)))
    return Link(name, id if record else None, secret)


def with_names(c: Campaign, note: str, other: Campaign | None = None) -> str:
    """The note with names for its mentions, and its Markdown kept. What `c` lacks is sought in `other`."""
    for link in (linker(file) for file in (c, other) if file):
        note = MENTION.sub(partial(_name_in, link), note)
    return ESCAPE.sub("", note)


def _name_in(link: Linker, found: re.Match[str]) -> str:
    return linked.name if (linked := link(found[1])) else found[0]
