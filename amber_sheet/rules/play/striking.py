"""Taking a mistaken line out of the log, with what it gave."""

from collections.abc import Collection

from amber_sheet.rules.building.characters import with_experience, with_hold
from amber_sheet.rules.building.editing import removed
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Act, Answer, Carried, Event, Line, Roll
from amber_sheet.rules.model.records import Character, Object
from amber_sheet.rules.model.values import with_item


def why_not_strike(line: Line) -> str:
    return "The passing of time cannot be struck, only undone." if isinstance(line, Event | Carried) else ""


def with_followers(c: Campaign, line: Line) -> list[Line]:
    """A line, then the choices, answers and ledger entries that came of it."""
    found = [line]
    for earlier in found:
        later: list[Line] = [*c.log.about(earlier.id), *c.ledger.about(earlier.id)]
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


def _taken_back(c: Campaign, line: Line) -> Campaign:
    if not isinstance(line, Roll | Answer | Act):
        return c
    if who := c.records.find(Character, line.character):
        if isinstance(line, Act):
            who = with_hold(who, line.detail, line.cancelled) if line.cancelled else who
        else:
            who = with_experience(who, -line.experience)
        if isinstance(line, Roll) and line.hold:
            who = with_hold(who, line.move_name, -line.hold)
        if isinstance(line, Answer) and line.harm:
            who = who.but(harm=with_item(who.harm, line.harm, False))
        c = c.put(who)
    if isinstance(line, Act):
        if "through" in line.options and (thing := c.records.find(Object, line.object)):
            c = c.put(thing.but(harm=max(0, thing.harm - 1)))
        # A likely object that someone has since worked on is theirs to delete.
        made = c.records.find(Object, line.made)
        if made and made == Object(
            id=made.id, name=made.name, holder=made.holder, hidden=made.hidden, allowance=1
        ):
            c = removed(c, [made.id])
    return c
