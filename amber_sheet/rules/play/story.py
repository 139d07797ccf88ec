"""Logging the happenings that edits to sheets imply, such as taking harm or gaining an object."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import Any

from amber_sheet.rules.building.editing import lead_member
from amber_sheet.rules.building.keeping_secrets import with_secrets_kept
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Act, Answer, Boon, Happening, LogLine
from amber_sheet.rules.model.records import Character, Location, Object, Place, Record, Scheme, Thing, Tie
from amber_sheet.rules.play.tallies import reversed_tallies, tallies
from amber_sheet.rules.plot.turns import with_plot_logged
from amber_sheet.rules.sheets.creation import has_played
from amber_sheet.rules.sheets.holdings import holder_of

PAIRS = (
    ("harmed", "healed"),
    ("challenged", "unchallenged"),
    ("insecure", "secure"),
    ("tied", "untied"),
    ("happened", "awaited"),
    ("joined", "left"),
)
OPPOSITE = dict(PAIRS) | {second: first for first, second in PAIRS} | {"experience": "experience"}
# So many of the last lines can still be taken back by the opposite edit.
CANCELLABLE_LINES = 3

HappeningFields = dict[str, Any]


def chronicled(before: Campaign, after: Campaign) -> Campaign:
    """Finish a step from `before` to `after`: log what it did to the story, and keep the secrets.

    The window and the public API both pass each verb's result through this, once.
    """
    return with_secrets_kept(before, with_plot_logged(before, with_story_logged(before, after)))


def with_story_logged(before: Campaign, after: Campaign) -> Campaign:
    if not after.clock.number or after.records is before.records or after.copy is not before.copy:
        # A hand-out brings the MC's lines with it.
        return after
    lines = after.log.differing(before.log)
    lost = [line for line in lines if not after.log.has(line.id)]
    if lost and after.receipts is before.receipts:
        # A line was struck, and what it gave went with it.
        return after
    lines = [line for line in lines if after.log.has(line.id)]
    c = after
    for id in after.records.changed_since(before.records):
        old, new = before.records.get(id), after.records.get(id)
        if new is None:
            c = (
                c.but(log=c.log.without(made))
                if (made := [n for n in _recent_story_lines(c) if n.subject == id])
                else c
            )
        for said in (*_happenings(after, old, new), *_changes_of_members(before, after, id)):
            line = _unreported_part(Happening.of(**c.clock.stamp(), kind="story", **said), lines, lost)
            c = _logged_or_cancelled(c, line) if line and _is_story(before, after, line) else c
    return c


def _is_story(before: Campaign, after: Campaign, line: Happening) -> bool:
    """Whether a change happened in play, and not while sheets were being prepared.

    Between sessions it must concern a player's character who has played. It never counts if it concerns a
    character who is new since `before`.
    """
    records = filter(None, map(after.records.get, line.links()))
    people = [r if isinstance(r, Character) else holder_of(after, r) for r in records]
    known = [before.records.find(Character, who.id) for who in people if who]
    played = any(who and not who.npc and has_played(before, who) for who in known)
    return None not in known and (after.clock.running or played)


def _unreported_part(
    happening: Happening, lines: Sequence[LogLine], lost: Sequence[LogLine]
) -> Happening | None:
    """The part of a happening that other lines do not report, or None if they report it all.

    `lines` were just added to the log, and `lost` just removed. Only experience can be partly reported.
    """
    who = happening.subject
    if happening.what == "experience":
        counted = [*(tally for line in lines for tally in tallies(line)), *reversed_tallies(lost)]
        rest = happening.amount - sum(
            tally.amount for tally in counted if tally[:2] == (who, ("experience",))
        )
        # The boxes can be too few for what a line brought.
        return happening.but(amount=rest) if rest * happening.amount > 0 else None
    said: set[tuple[str, str | None, str | None]] = set()
    for line in lines:
        if isinstance(line, Answer):
            said.add(("harmed", line.character, line.harm))
        if isinstance(line, Boon):
            said |= {("healed", line.character, harm) for harm in line.cleared}
        if isinstance(line, Happening) and line.what == "vouched":
            said |= {("secure", line.subject, ""), ("unchallenged", line.subject, "")}
        if isinstance(line, Act | Boon):
            said.add(("made", line.made, ""))
    return None if (happening.what, who, happening.word) in said else happening


def _recent_story_lines(c: Campaign) -> list[Happening]:
    lines = takewhile(lambda line: isinstance(line, Happening), islice(reversed(c.log), CANCELLABLE_LINES))
    return [line for line in lines if isinstance(line, Happening)]


def _logged_or_cancelled(c: Campaign, line: Happening) -> Campaign:
    """Log a happening, or remove a recent one that it undoes. Changes of experience are summed."""
    for earlier in _recent_story_lines(c):
        same = all(
            getattr(earlier, field) == getattr(line, field) for field in ("subject", "other", "word", "tie")
        )
        if same and earlier.what == OPPOSITE.get(line.what):
            c, amount = c.but(log=c.log.without([earlier])), earlier.amount + line.amount
            return c.logged(line.but(amount=amount)) if amount else c
    return c.logged(line)


def _happenings(c: Campaign, old: Record | None, new: Record | None) -> Iterator[HappeningFields]:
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
                "hidden": tie.hidden,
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
        case Location() as then, Location() as now if now.happened != then.happened and now.has_event:
            what = "happened" if now.happened else "awaited"
            yield {"what": what, "subject": now.id, "name": now.details.get("event", "")}
        case Scheme(state="open"), Scheme(state="dropped") as scheme:
            yield {"what": "dropped", "subject": scheme.id, "other": scheme.schemer}


def _changes_of_members(before: Campaign, after: Campaign, id: str) -> Iterator[HappeningFields]:
    """A member that is new or deleted is left out, since it neither came from anywhere nor went there."""
    if (was := before.records.find(Place, id)) and (now := after.records.find(Place, id)):
        for what, here, there in (("joined", now, was), ("left", was, now)):
            for member in here.members:
                if member not in there.members and member in before.records and member in after.records:
                    yield {"what": what, "subject": id, "other": member}
