"""Respect and the ledger's lines, in words."""

from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.play.respect import Statement
from amber_sheet.text.direction import isolated


def spoken_respect(respect: Respect) -> str:
    """Without the ◆ and ◇ signs, for screen readers."""
    return f"{respect.real} real and {respect.ephemeral} ephemeral Respect"


def reason_for(c: Campaign, line: Statement) -> str:
    if not line.fading:
        return isolated(line.reason)
    if line.change.real:
        return "Spent but never had, so owed in real Respect"
    return "Faded as the session ended" if line.session < c.clock.session else "Waits for its session"


def source_and_reason(c: Campaign, line: Statement) -> str:
    reason = reason_for(c, line)
    return reason if line.source is None else f"{reason} {c.name_of(line.source)}".strip()
