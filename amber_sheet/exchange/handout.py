"""A player's copy: one character, what is theirs, and no secret."""

import time

from amber_sheet.exchange.facts import EXPERIENCE, own_experience, slot, state_hashes
from amber_sheet.exchange.secrecy import open_records, opened, shadow_stub, token, veils
from amber_sheet.rules.building.features import new_shadow_of, picked
from amber_sheet.rules.building.holdings import belongings, places_with
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign, Copy, Name, Receipt
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Act, Carried, Choice, Event, Line, LogLine, Roll
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import AnyRecord, Character, Location, Object, Place, Shadow
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.play import in_force


def hand_out(c: Campaign, character: str) -> Campaign:
    """One player's copy. It holds no MC's note, no hidden record and nothing of another character's."""
    who = c.the(Character, character)
    require(c, McOnly.HAND_OUT)
    if who.hidden:
        raise RuleError(f"{who.title} is hidden, so has no copy to hand out.")
    view = player_view(c, character)
    base = state_hashes(view, character) | {EXPERIENCE: str(own_experience(view, character))}
    return view.but(copy=Copy(id=new_id(), character=character, issued=time.time_ns() // 1000, base=base))


def player_view(c: Campaign, character: str) -> Campaign:
    veiled = veils(c)
    theirs = {record.id: record for record in (c.records[character], *belongings(c, character))}
    theirs |= {shadow.id: shadow for shadow in _introduced(c, character, theirs)}
    records = open_records(c, theirs.values(), veiled) + _stubs(c, theirs)
    log = [opened(line).relinked(veiled) for line in _log(c, character, theirs)]
    ledger = [opened(e).relinked(veiled) for e in c.ledger.about(character) if e.character == character]
    lines: list[Line] = [*log, *ledger]
    mentioned = dict.fromkeys(id for line in lines for id in line.links() if id not in theirs)
    return Campaign(
        id=c.id,
        name=c.name,
        notes=c.notes,
        house_rules=opened(c.house_rules),
        moves=tuple(map(opened, c.moves)),
        records=RecordStore(records),
        clock=opened(c.clock),
        ledger=LineStore(ledger),
        log=LineStore(log),
        waivers=tuple(opened(w) for w in c.waivers if w.record in theirs and not _may_tell(w.problem)),
        names=FrozenMap(
            {id: Name(id=id, name=c.name_of(id)) for id in mentioned if id in c.records or id in c.names}
        ),
        receipts=tuple(Receipt.of(**r.__dict__) for r in c.receipts if r.character == character),
    )


def _introduced(c: Campaign, character: str, theirs: dict[str, AnyRecord]) -> list[Shadow]:
    """Shadows that the player made around their own locations. They stay theirs until a place has them."""
    proposals = [receipt.proposed for receipt in c.receipts if receipt.character == character]
    shadows = (new_shadow_of(c, record) for record in theirs.values() if isinstance(record, Location))
    return [
        shadow
        for shadow in shadows
        if shadow
        and not (shadow.hidden or places_with(c, shadow.id))
        and any(proposed.get(slot(shadow.id)) for proposed in proposals)
    ]


def _may_tell(problem: str) -> bool:
    """These problems' codes quote a key or an id, which could be a secret."""
    return problem.startswith(("unknown-key", "missing-"))


def _stubs(c: Campaign, theirs: dict[str, AnyRecord]) -> list[AnyRecord]:
    """Other people's records that the player's own depend on."""
    stubs: dict[str, AnyRecord] = {}
    introduced = {r.shadow for r in theirs.values() if isinstance(r, Location) and r.new_shadow}
    for record in theirs.values():
        for id in record.links():
            shadow = c.records.find(Shadow, id)
            if shadow and not shadow.hidden and id not in theirs:
                stubs[id] = shadow_stub(c, shadow, bears_features=id in introduced)
        for location in c.records.naming(record.id, Location):
            gifts = [feature.id for feature in picked(c, location) if feature.grants]
            if gifts and location.new_shadow and not location.hidden and location.id not in theirs:
                stubs[location.id] = Location(
                    id=location.id,
                    name=location.name,
                    stub=True,
                    shadow=record.id,
                    new_shadow=True,
                    features=tuple(gifts),
                    details={id: text for id, text in location.details.items() if id in gifts},
                )
    return list(stubs.values())


def _log(c: Campaign, character: str, theirs: dict[str, AnyRecord]) -> list[LogLine]:
    waiting = {act.id for act in in_force.waiting_acts(c, c.the(Character, character))}
    lines: list[LogLine] = []
    for line in c.log:
        if type(line) is Event or line.whose == character or line.id in waiting:
            lines.append(line)
        elif type(line) is Act and line.object in theirs:
            # Its count matters here. What it did to someone else, and whose roll ended it, do not.
            ended = {"penalty": 0} if line.character is None else {}
            lines.append(line.but(detail="", cancelled=0, **ended))
    return lines + [left for record in theirs.values() if (left := _carried(c, character, record))]


def _carried(c: Campaign, character: str, record: AnyRecord) -> Carried | None:
    if not isinstance(record, Object | Place):
        return None
    choices = [line for line in in_force.this_session(c, record.id, Choice) if line.character != character]
    options = sorted({option for choice in choices for option in choice.options} - {"respect"})
    rolls = in_force.this_session(c, record.id, Roll)
    ruled = any(roll.move == "rule" and roll.character != character for roll in rolls)
    if not options and not ruled:
        return None
    stamp = c.clock.stamp() | {"id": token(record.id, c.clock.session, "carried")}
    return Carried.of(**stamp, kind="carried", target=record.id, options=options, ruled=ruled)
