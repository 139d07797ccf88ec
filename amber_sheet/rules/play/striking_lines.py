"""Striking a mistaken line from the log, and reversing its effects."""

from collections.abc import Collection
from typing import assert_never

from amber_sheet.rules.building.advances import remove_advance
from amber_sheet.rules.building.editing import removed
from amber_sheet.rules.building.grants import with_gifts
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import FrozenMap, with_item
from amber_sheet.rules.model.lines import (
    Act,
    Advancement,
    Answer,
    AnyLine,
    Boon,
    Carried,
    Choice,
    Dealing,
    Entry,
    Event,
    Feat,
    Handover,
    Happening,
    HoldSpent,
    Line,
    LogLine,
    Note,
    Plot,
    Roll,
    Struck,
)
from amber_sheet.rules.model.records import Character, Object, Scheme, Threat
from amber_sheet.rules.play.tallies import reversed_tallies, with_tallies_applied
from amber_sheet.rules.plot.threats import edit_stage


def why_not_strike(line: Line) -> str:
    if isinstance(line, Struck):
        return "This only says that a line was struck. Undo brings that line back."
    return "The passing of time cannot be struck, only undone." if isinstance(line, Event | Carried) else ""


def with_followers(c: Campaign, line: AnyLine) -> list[AnyLine]:
    """`line`, then all in the log and the ledger that follows from it, directly or not."""
    found = [line]
    for earlier in found:
        later: list[AnyLine] = [*c.log.about(earlier.id), *c.ledger.about(earlier.id)]
        found += [other for other in later if other.follows == earlier.id and other not in found]
    return found


def without_lines(c: Campaign, lines: Collection[AnyLine]) -> Campaign:
    """Remove lines, and remember their ids so that no merge brings them back."""
    if not lines:
        return c
    struck = FrozenMap({**c.struck, **{line.id: line.character_id or "" for line in lines}})
    return c.but(log=c.log.without(lines), ledger=c.ledger.without(lines), struck=struck)


def strike(c: Campaign, line: LogLine) -> Campaign:
    """Take a line back, and log the strike unless the line was a note or concerned no character.

    Forwards and penalties that it used up apply again, but later rolls are not worked out again.
    """
    if not any(other is line for other in reversed(c.log)):
        raise RuleError("That line is no longer in the log.")
    if reason := why_not_strike(line):
        raise RuleError(reason)
    c = taken_back(c, line)
    if line.character_id is None or isinstance(line, Note):
        return c
    return c.logged(
        Struck.of(**c.clock.stamp(), kind="struck", line=line.id, what=line.kind, character=line.character_id)
    )


def taken_back(c: Campaign, line: AnyLine) -> Campaign:
    lines = with_followers(c, line)
    c = with_tallies_applied(c, reversed_tallies(lines))
    for gone in reversed(lines):
        c = _with_effects_reversed(c, gone)
    return without_lines(c, lines)


def _with_effects_reversed(c: Campaign, line: AnyLine) -> Campaign:
    """Tallies are left to the caller."""
    match line:
        case Answer():
            hurt = line.harm and c.records.find(Character, line.character)
            return c.put(hurt.but(harm=with_item(hurt.harm, line.harm or "", False))) if hurt else c
        case Boon() if line.cleared and (who := c.records.find(Character, line.character)):
            return c.put(who.but(harm=(*who.harm, *line.cleared)))
        case Advancement():
            there = c.records.find(Character, line.character)
            return remove_advance(c, there.id, line.advance) if there and not there.stub else c
        case Feat():
            scheme = c.records.find(Scheme, line.scheme)
            return with_gifts(c.put(scheme.but(state="open")), scheme.id, None, ()) if scheme else c
        case Plot(subject=str(threat), stage=str(stage)) if c.records.find(Threat, threat) and not c.copy:
            return edit_stage(c, threat, stage, done=False)
        case Act() | Boon():
            # A likely object that someone has since worked on is theirs to delete.
            made = c.records.find(Object, line.made)
            if made and made == Object(
                id=made.id, name=made.name, holder=made.holder, hidden=made.hidden, allowance=1
            ):
                return removed(c, [made.id])
            return c
        case (
            Roll()
            | Choice()
            | Dealing()
            | Entry()
            | Note()
            | Event()
            | Carried()
            | Struck()
            | HoldSpent()
            | Handover()
            | Happening()
            | Plot()
        ):
            return c
        case _:
            assert_never(line)
