"""Describes amounts of Respect (the game's currency), and the ledger lines that record changes in it."""

from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.play.respect import Statement
from amber_sheet.text.direction import isolated


def spoken_respect(respect: Respect) -> str:
    """Spell out an amount of Respect in words, without the ◆ and ◇ signs."""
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
