"""Taking a mistaken line out of the log, with what it gave."""

from collections.abc import Collection
from typing import assert_never

from amber_sheet.rules.building.characters import with_experience, with_hold
from amber_sheet.rules.building.editing import removed
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.lines import (
    Act,
    Answer,
    AnyLine,
    Carried,
    Choice,
    Dealing,
    Entry,
    Event,
    Line,
    Note,
    Roll,
)
from amber_sheet.rules.model.records import Character, Object


def why_not_strike(line: Line) -> str:
    return "The passing of time cannot be struck, only undone." if isinstance(line, Event | Carried) else ""


def with_followers(c: Campaign, line: AnyLine) -> list[AnyLine]:
    """A line, then the choices, answers and ledger entries that came of it."""
    found = [line]
    for earlier in found:
        later: list[AnyLine] = [*c.log.about(earlier.id), *c.ledger.about(earlier.id)]
        found += [other for other in later if other.follows == earlier.id and other not in found]
    return found


def without_lines(c: Campaign, ids: Collection[str]) -> Campaign:
    return c.but(log=c.log.without(ids), ledger=c.ledger.without(ids)) if ids else c


def strike(c: Campaign, id: str) -> Campaign:
    """Rolls made since stay as they were. Forwards and penalties that it used up come back."""
    line = next((line for line in reversed(c.log) if line.id == id), None)
    if line is None:
        raise RuleError("That line is no longer in the log.")
    if reason := why_not_strike(line):
        raise RuleError(reason)
    struck = with_followers(c, line)
    for gone in reversed(struck):
        c = _taken_back(c, gone)
    return without_lines(c, {gone.id for gone in struck})


def _taken_back(c: Campaign, line: AnyLine) -> Campaign:
    """Without what the line did to the sheets."""
    match line:
        case Roll():
            return _roll_taken_back(c, line)
        case Answer():
            return _answer_taken_back(c, line)
        case Act():
            return _act_taken_back(c, line)
        case Choice() | Dealing() | Entry() | Note() | Event() | Carried():
            return c
        case _:
            assert_never(line)


def _roll_taken_back(c: Campaign, roll: Roll) -> Campaign:
    if (who := c.records.find(Character, roll.character)) is None:
        return c
    who = with_experience(who, -roll.experience)
    return c.put(with_hold(who, roll.move_name, -roll.hold) if roll.hold else who)


def _answer_taken_back(c: Campaign, answer: Answer) -> Campaign:
    if (who := c.records.find(Character, answer.character)) is None:
        return c
    who = with_experience(who, -answer.experience)
    return c.put(who.but(harm=with_item(who.harm, answer.harm, False)) if answer.harm else who)


def _act_taken_back(c: Campaign, act: Act) -> Campaign:
    if act.cancelled and (who := c.records.find(Character, act.character)):
        c = c.put(with_hold(who, act.detail, act.cancelled))
    if "through" in act.options and (thing := c.records.find(Object, act.object)):
        c = c.put(thing.but(harm=max(0, thing.harm - 1)))
    # A likely object that someone has since worked on is theirs to delete.
    made = c.records.find(Object, act.made)
    if made and made == Object(
        id=made.id, name=made.name, holder=made.holder, hidden=made.hidden, allowance=1
    ):
        c = removed(c, [made.id])
    return c
