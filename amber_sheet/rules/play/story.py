"""The story that a running session's edits tell, written into the log."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

from amber_sheet.rules.building.editing import lead_member
from amber_sheet.rules.building.holdings import holder_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Event, Happening
from amber_sheet.rules.model.records import AnyRecord, Character, Object, Place, Scheme, Thing, Tie

PAIRS = (("harmed", "healed"), ("challenged", "unchallenged"), ("insecure", "secure"), ("tied", "untied"))
OPPOSITE = dict(PAIRS) | {second: first for first, second in PAIRS} | {"experience": "experience"}
# So many of the last lines can still be taken back by the opposite edit.
AT_ONCE = 3

Said = dict[str, Any]


def told(before: Campaign, after: Campaign) -> Campaign:
    """`after`, with lines for what one step changed. A step that wrote its own lines has told itself."""
    merged = after.receipts is not before.receipts
    if after.copy or merged or not after.clock.running or after.records is before.records:
        return after
    if not all(isinstance(line, Event) for line in after.log.differing(before.log)):
        return after
    c = after
    for id in after.records.changed_since(before.records):
        old, new = before.records.get(id), after.records.get(id)
        if new is None:
            c = c.but(log=c.log.without(made)) if (made := [n for n in _latest(c) if n.subject == id]) else c
        for said in _happenings(after, old, new):
            c = _written(c, Happening.of(**c.clock.stamp(), kind="story", **said))
    return c


def _latest(c: Campaign) -> list[Happening]:
    lines = takewhile(lambda line: isinstance(line, Happening), islice(reversed(c.log), AT_ONCE))
    return [line for line in lines if isinstance(line, Happening)]


def _written(c: Campaign, line: Happening) -> Campaign:
    for earlier in _latest(c):
        same = (earlier.subject, earlier.word, earlier.tie) == (line.subject, line.word, line.tie)
        if same and earlier.what == OPPOSITE.get(line.what):
            c, amount = c.but(log=c.log.without([earlier])), earlier.amount + line.amount
            return c.logged(line.but(amount=amount)) if amount else c
    return c.logged(line)


def _happenings(c: Campaign, old: AnyRecord | None, new: AnyRecord | None) -> Iterator[Said]:
    match old, new:
        case (None, Tie() as tie) | (Tie() as tie, None) if ends := tie.links():
            yield {
                "what": "tied" if new else "untied",
                "subject": ends[0],
                "other": next(iter(ends[1:]), None),
                "word": tie.bond,
                "tie": tie.id,
                "name": "" if ends[1:] else tie.name,
                "at_start": tie.start is not None,
            }
        case None, Thing() | Scheme() | Place() as made if lead_member(c, made) is None:
            holder = holder_of(c, made)
            yield {"what": "made", "subject": made.id, "other": holder and holder.id}
        case Character() as was, Character() as who:
            for what, levels, others in (("harmed", who.harm, was.harm), ("healed", was.harm, who.harm)):
                yield from (
                    {"what": what, "subject": who.id, "word": one} for one in levels if one not in others
                )
            if who.experience != was.experience:
                yield {"what": "experience", "subject": who.id, "amount": who.experience - was.experience}
        case Object() | Place() as had, Object() | Place() as held:
            if held.unchallenged != had.unchallenged:
                yield {"what": "unchallenged" if held.unchallenged else "challenged", "subject": held.id}
            if held.secure != had.secure:
                yield {"what": "secure" if held.secure else "insecure", "subject": held.id}
        case Scheme(state="open"), Scheme(state="dropped") as scheme:
            yield {"what": "dropped", "subject": scheme.id, "other": scheme.schemer}
