"""The tick list in a session's prep, which is the MC's notes on that session's page."""

import re
from typing import NamedTuple

from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import NotePage
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.text.grammar import one_line

TICK = re.compile(r"^[ \t]*[-*] \[([ xX])\] (.*?\S)[ \t\r]*$", re.MULTILINE)


class PrepLine(NamedTuple):
    # A note of one line.
    text: str
    done: bool
    # Where its mark is in the prep.
    mark_at: int


def session_pages(c: Campaign) -> dict[int, NotePage]:
    """The first page that the MC wrote for each session, by its number."""
    pages = c.records.of_kind(NotePage) if c.copy else c.records.every(NotePage)
    return {
        page.session: page for page in reversed(pages) if page.author is None and page.session is not None
    }


def ticks_in(prep: str) -> list[PrepLine]:
    return [PrepLine(found[2], found[1] != " ", found.start(1)) for found in TICK.finditer(prep)]


def tonights_prep(c: Campaign) -> list[PrepLine]:
    page = session_pages(c).get(c.clock.session)
    return ticks_in(page.mc_notes) if page else []


def tick_off(c: Campaign, line: PrepLine, done: bool) -> Campaign:
    page, at = session_pages(c)[c.clock.session], line.mark_at
    return editing.edit(
        c, page.id, mc_notes=page.mc_notes[:at] + ("x" if done else " ") + page.mc_notes[at + 1 :]
    )


def jot(c: Campaign, *texts: str) -> Campaign:
    require(c, McOnly.KEEP_SECRETS)
    if not texts:
        return c
    page = session_pages(c).get(c.clock.session) or NotePage(id=new_id(), name="", session=c.clock.session)
    lines = (page.mc_notes.rstrip("\r\n"), *(f"- [ ] {one_line(text).strip()}" for text in texts))
    return editing.edit(c.put(page), page.id, mc_notes="\n".join(filter(None, lines)))


def left_over(c: Campaign) -> list[str]:
    page, tonight = session_pages(c).get(c.clock.session - 1), {line.text for line in tonights_prep(c)}
    unused = (line.text for line in ticks_in(page.mc_notes if page else "") if not line.done)
    return [text for text in dict.fromkeys(unused) if text not in tonight]


def with_prep_carried_over(c: Campaign) -> Campaign:
    return jot(c, *unused) if (unused := left_over(c)) else c
