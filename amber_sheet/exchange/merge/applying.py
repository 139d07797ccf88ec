"""Applying the accepted proposals to the receiving file."""

from collections.abc import Sequence

from amber_sheet.exchange.history.facts import Facts
from amber_sheet.exchange.history.sides import Sides
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.session_text import clock_phrase
from amber_sheet.rules.building.editing import name_after_deletion
from amber_sheet.rules.building.grants import remove_grant, source_of
from amber_sheet.rules.model.campaign import Campaign, Name
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import AnyLine, Entry, Event, Line
from amber_sheet.rules.model.mention_syntax import keys_in
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import Record, Thing
from amber_sheet.rules.play.hold import with_hold_pooled, with_hold_recounted
from amber_sheet.rules.play.tallies import with_tallies_applied
from amber_sheet.rules.sheets.holdings import is_readable_stub, ties_of
from amber_sheet.text.direction import unisolated


def with_proposals_applied(sides: Sides, proposals: Sequence[Proposal]) -> Campaign:
    if not proposals:
        return sides.whole
    c = apply_in_order(proposals, sides.whole)
    if c.log is not sides.whole.log:
        c = c.but(log=LineStore(sorted(c.log, key=_in_play_order)))
    c = with_tallies_applied(c, (tally for proposal in proposals for tally in proposal.tallies))
    c = with_hold_recounted(c, c.log.differing(sides.whole.log))
    c = with_hold_pooled(c, sides.character) if sides.at_mc else c
    # A change that was accepted may name a record that was not.
    theirs = sides.theirs.file
    refused = [id for id in sides.theirs.facts.records if id not in c.records]
    touched = [c.records[id] for id in c.records.changed_since(sides.whole.records) if id in c.records]
    c = c.put(*(record.unlinked(refused) for record in touched))
    c = _without_refused_grants(c, sides, touched)
    lines: list[AnyLine] = [*c.log.about(sides.character), *c.ledger.about(sides.character)]
    needed = {id for line in lines for id in line.links()} | {
        key for r in touched for key in keys_in(r.notes)
    }
    nameless = {id for id in needed if id not in c.records and id not in c.names}
    names = {
        id: name_after_deletion(theirs, theirs.records[id], hidden=False)
        if id in refused
        else Name(id=id, name=unisolated(theirs.name_of(id)))
        for id in sorted(nameless)
        if id in refused or id in theirs.names
    }
    return c.but(names=FrozenMap({**c.names, **names}))


def _without_refused_grants(c: Campaign, sides: Sides, touched: Sequence[Record]) -> Campaign:
    """Drop an arriving thing's grants whose advance or scheme only the other file has.

    A thing can come back after the advance that gave to it was refused or removed.
    """
    for thing in touched:
        new = isinstance(thing, Thing) and thing.id not in sides.mine.facts.records
        for grant in thing.items_of("grants") if new and not thing.stub else ():
            sources = (source_of(file, c.thing(thing.id), grant) for file in (sides.theirs.file, c))
            if [source is not None for source in sources] == [True, False]:
                c = remove_grant(c, thing.id, grant.id)
    return c


def table_news(mine: Campaign, theirs: Campaign) -> list[Proposal]:
    news = {
        f"The clock: {clock_phrase(theirs).lower()}": mine.clock != theirs.clock,
        "The house rules change": mine.house_rules != theirs.house_rules,
        "The table's own moves change": mine.moves != theirs.moves,
        "The table's own features change": mine.features != theirs.features,
        "The MC has shared or changed something that you can read": _readable_stubs(mine)
        != _readable_stubs(theirs),
        f"The campaign is called “{theirs.title}”": mine.name != theirs.name,
    }
    found = [Proposal("", text, binding=True) for text, changed in news.items() if changed]
    if mine.notes != theirs.notes:
        notes = f"notes “{with_names(theirs, theirs.notes)}”" if theirs.notes else "no notes"
        found.append(Proposal("The campaign", notes, binding=True, apply=lambda c: c.but(notes=theirs.notes)))
    return found


def _readable_stubs(c: Campaign) -> list[Record]:
    return [record for record in c.records if is_readable_stub(record)]


def with_mcs_part(c: Campaign, sides: Sides) -> Campaign:
    theirs, kept = sides.theirs.file, Facts(c, sides.character)
    stubs = [record for record in theirs.records if record.stub and record.id not in kept.records]
    lost = [record.id for record in c.records if record.stub and record.id not in theirs.records]
    # A tie that has not been sent yet keeps the name of an end that is no longer known.
    named = {
        tie.id: tie.but(name=unisolated(c.name_of(id)))
        for id in lost
        for tie in ties_of(c, id)
        if tie.id not in theirs.records
    }
    own = (named.get(record.id, record).unlinked(lost) for record in kept.records.values())
    # The MC's version of a line stands: it may have had a name veiled, or been paid in other Respect.
    offered = {id(line): fact for fact, line in sides.theirs.facts.lines.items()}
    unsent = [line for fact, line in kept.lines.items() if fact not in sides.theirs.facts.lines]
    everything: list[AnyLine] = [*theirs.log, *theirs.ledger]
    lines = sorted(
        [
            *(line for line in everything if id(line) not in offered or offered[id(line)] in kept.lines),
            *unsent,
        ],
        key=_in_play_order,
    )
    return c.but(
        name=theirs.name,
        house_rules=theirs.house_rules,
        moves=theirs.moves,
        features=theirs.features,
        records=RecordStore([*own, *stubs]),
        clock=theirs.clock,
        ledger=LineStore(line for line in lines if isinstance(line, Entry)),
        log=LineStore(line for line in lines if not isinstance(line, Entry)),
        waivers=theirs.waivers,
        names=FrozenMap({**c.names, **theirs.names}),
        struck=FrozenMap({**c.struck, **theirs.struck}),
    )


def apply_in_order(proposals: Sequence[Proposal], c: Campaign) -> Campaign:
    """The proposals' tallies are left to the caller."""
    for proposal in proposals:
        c = proposal.apply(c)
    return c


def _in_play_order(line: Line) -> tuple[object, ...]:
    """A sort key that puts a line merged in late back in its own session, before the end."""
    return line.phase, type(line) is Event and line.what == "end"
