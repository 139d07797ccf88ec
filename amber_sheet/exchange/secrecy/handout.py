"""The hand-out: one character, their belongings, and no secrets."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import Facts, facts_sent, slot
from amber_sheet.exchange.open_fields import public_only
from amber_sheet.exchange.secrecy.gate import for_players
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Copy
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.lines import (
    Act,
    Carried,
    Choice,
    Event,
    Handover,
    Happening,
    LogLine,
    Plot,
    Roll,
)
from amber_sheet.rules.model.records import Character, Location, NotePage, Object, Place, Record, Shadow
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.play import in_force
from amber_sheet.rules.sheets.features import new_shadow_of
from amber_sheet.rules.sheets.holdings import belongings, character_behind, places_with, ties_of
from amber_sheet.rules.sheets.visibility import can_be_known


def hand_out(c: Campaign, character: str) -> Campaign:
    """The copy for the player of `character`, with nothing in it that they may not read."""
    who = c.the(Character, character)
    require(c, McOnly.HAND_OUT)
    if who.hidden:
        raise RuleError(f"{who.title} is hidden, so has no copy to hand out.")
    theirs = {record.id: record for record in (who, *belongings(c, character))}
    theirs |= {shadow.id: shadow for shadow in _shadows_made_by_player(c, character, theirs)}
    theirs |= {tie.id: tie for tie in ties_of(c, character)}
    ledger = [entry for entry in c.ledger.about(character) if entry.character == character]
    log = _log_for_player(c, character, theirs)
    view = for_players(c, theirs.values(), ledger, log, character, readable=_readable_by(c, character))
    receipts = tuple(public_only(receipt) for receipt in c.receipts if receipt.character == character)
    id = new_id()
    return view.but(
        copy=Copy(
            id=id,
            character=character,
            hand_outs=(id,),
            state=c.state,
            latest=_latest_line_ids(view, character),
            facts=Facts(view, character).values,
        ),
        states=(*c.states, *(state for receipt in receipts for state in receipt.states)),
        receipts=receipts,
        struck=FrozenMap({id: whose for id, whose in c.struck.items() if whose == character}),
    )


def cuts_for_sheets(c: Campaign, table: Campaign, ids: Iterable[str]) -> dict[str, Campaign]:
    """Map each sheet that is asked for by name to its source: its player's copy, or the table's cut."""
    copy_of = cache(partial(hand_out, c))

    def cut(record: Record) -> Campaign:
        who = character_behind(c, record)
        return copy_of(who.id) if who and not (who.npc or who.hidden or c.copy) else table

    return {id: cut(c.records[id]) for id in ids if id in c.records}


def _readable_by(c: Campaign, character: str) -> Iterator[Record]:
    """Yield what is shared, the pages addressed to a player, and lands that a secret took from them."""
    yield from (record for record in c.records if record.known and can_be_known(record))
    yield from (page for page in c.records.naming(character, NotePage) if page.to == character)
    losses = (
        line for line in c.log.about(character) if isinstance(line, Handover) and line.former == character
    )
    for thing in filter(None, map(c.records.get, dict.fromkeys(line.thing for line in losses))):
        is_seen = any(one.seen for one in (thing, *places_with(c, thing.id)))
        if is_seen and isinstance(thing, Shadow | Place) and not thing.known:
            yield thing.but(notes="")


def _latest_line_ids(view: Campaign, character: str) -> tuple[str, ...]:
    """The ids of the last event, the character's last log line and the last ledger entry.

    They help to tell which of two copies is newer: a later one has them too, unless they were struck.
    """
    events = (line for line in reversed(view.log) if isinstance(line, Event))
    own = (line for line in reversed(view.log) if line.character_id == character)
    return tuple(line.id for lines in (events, own, reversed(view.ledger)) for line in islice(lines, 1))


def _shadows_made_by_player(c: Campaign, character: str, theirs: dict[str, Record]) -> list[Shadow]:
    sent = facts_sent(receipt for receipt in c.receipts if receipt.character == character)
    shadows = (new_shadow_of(c, record) for record in theirs.values() if isinstance(record, Location))
    return [
        shadow
        for shadow in shadows
        if shadow and not (shadow.hidden or places_with(c, shadow.id)) and slot(shadow.id) in sent
    ]


def _log_for_player(c: Campaign, character: str, theirs: dict[str, Record]) -> list[LogLine]:
    waiting = {act.id for act in in_force.waiting_acts(c, c.the(Character, character))}
    lines: list[LogLine] = []
    for line in c.log:
        handed_over = isinstance(line, Handover) and line.former == character
        happened = isinstance(line, Happening) and (line.subject in theirs or line.other == character)
        subject = c.records.get(line.subject) if isinstance(line, Plot) else None
        if (
            type(line) is Event
            or (subject and (subject.known or subject.id in theirs))
            or line.character_id == character
            or line.id in waiting
            or handed_over
            or happened
        ):
            lines.append(line)
        elif type(line) is Act and line.object in theirs:
            # Its count matters here. What it did to someone else, and whose roll ended it, do not.
            ended = {"penalty": 0} if line.character is None else {}
            lines.append(line.but(detail="", cancelled=0, **ended))
    return lines + [
        left for record in theirs.values() if (left := _others_effects_line(c, character, record))
    ]


def _others_effects_line(c: Campaign, character: str, record: Record) -> Carried | None:
    """A line that sums up what others did to an object or realm this session, or None if nothing.

    It gives the options that they chose and whether they rolled to rule it, but not who they were.
    """
    if not isinstance(record, Object | Place):
        return None
    choices = [
        line for line in in_force.lines_this_session(c, record.id, Choice) if line.character != character
    ]
    options = sorted({option for choice in choices for option in choice.options} - {"respect"})
    rolls = in_force.lines_this_session(c, record.id, Roll)
    ruled = any(roll.move == "rule" and roll.character != character for roll in rolls)
    if not options and not ruled:
        return None
    stamp = c.clock.stamp() | {"id": token(record.id, c.clock.session, "carried")}
    return Carried.of(**stamp, kind="carried", target=record.id, options=options, ruled=ruled)
