"""A session's prep, which is the MC's notes on that session's page, and its tick list."""

import re
from typing import NamedTuple

from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import NotePage
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, require

TICK = re.compile(r"^[ \t]*[-*] \[([ xX])\] (.*?\S)[ \t\r]*$", re.MULTILINE)


class PrepLine(NamedTuple):
    # A note of one line.
    text: str
    done: bool


def session_pages(c: Campaign) -> dict[int, NotePage]:
    """The first page that the MC wrote for each session, by its number."""
    pages = c.records.of_kind(NotePage) if c.copy else c.records.every(NotePage)
    return {
        page.session: page for page in reversed(pages) if page.author is None and page.session is not None
    }


def ticks_in(prep: str) -> list[PrepLine]:
    return [PrepLine(found[2], found[1] != " ") for found in TICK.finditer(prep)]


def tonights_prep(c: Campaign) -> str:
    page = session_pages(c).get(c.clock.session)
    return page.mc_notes if page else ""


def write_prep(c: Campaign, prep: str) -> Campaign:
    require(c, McOnly.KEEP_SECRETS)
    page = session_pages(c).get(c.clock.session) or NotePage(id=new_id(), name="", session=c.clock.session)
    return editing.edit(c.put(page), page.id, mc_notes=prep)


def left_over(c: Campaign) -> list[str]:
    page, tonight = (
        session_pages(c).get(c.clock.session - 1),
        {line.text for line in ticks_in(tonights_prep(c))},
    )
    unused = (line.text for line in ticks_in(page.mc_notes if page else "") if not line.done)
    return [text for text in dict.fromkeys(unused) if text not in tonight]


def with_prep_carried_over(c: Campaign) -> Campaign:
    lines = [f"- [ ] {text}" for text in left_over(c)]
    return write_prep(c, "\n".join([tonights_prep(c).rstrip(), *lines]).lstrip("\n")) if lines else c
