"""Taking in a file from the other side of the table."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from amber_sheet.exchange.adoption import adopted, adoption_id, clear_of, ids_in, player_of
from amber_sheet.exchange.facts import Base, own_lines, own_records
from amber_sheet.exchange.handout import hand_out, player_view
from amber_sheet.exchange.line_changes import LineChanges
from amber_sheet.exchange.proposals import Change, Proposal, Sides
from amber_sheet.exchange.receipts import digest_of, less_refused_reversals, receipt_for
from amber_sheet.exchange.record_changes import RecordChanges
from amber_sheet.grammar import counted, listed
from amber_sheet.presentation.session_text import clock_phrase
from amber_sheet.rules.building.characters import with_experience
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign, Name
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.line_store import L, LineStore
from amber_sheet.rules.model.lines import Event, Line
from amber_sheet.rules.model.records import Character


@dataclass(frozen=True)
class Comparison:
    proposals: Sequence[Proposal]
    # What the file is, and anything in it that waits.
    summary: str
    # Takes the positions of the proposals that are accepted.
    merged: Callable[[Collection[int]], Campaign]


def compare(mine: Campaign, theirs: Campaign) -> Sequence[Change]:
    """What taking `theirs` in would change: a player's file into the MC's, or a hand-out into a player's."""
    return [Change(proposal.text, proposal.clash) for proposal in comparison(mine, theirs).proposals]


def merge(mine: Campaign, theirs: Campaign, *, prefer: str = "mine") -> Campaign:
    """Take every change in `theirs`. `prefer`, "mine" or "theirs", settles the clashes."""
    if prefer not in ("mine", "theirs"):
        raise RuleError(f"Clashes are settled by “mine” or “theirs”, not “{prefer}”.")
    found = comparison(mine, theirs)
    return found.merged(
        [n for n, change in enumerate(found.proposals) if not change.clash or prefer == "theirs"]
    )


def comparison(mine: Campaign, theirs: Campaign) -> Comparison:
    if mine == theirs:
        return _nothing(mine, "That file is the same as this one.")
    me = player_of(mine)
    joined = me is not None and any(r.copy_id == adoption_id(mine, me) for r in theirs.receipts)
    if mine.copy and not theirs.copy and theirs.id == mine.id:
        theirs = hand_out(theirs, mine.copy.character)
    if mine.copy or (joined and theirs.copy):
        return _from_mc(mine, theirs, joined)
    return _from_player(mine, theirs)


def _nothing(mine: Campaign, summary: str) -> Comparison:
    return Comparison((), summary, lambda accepted: mine)


def _from_player(mine: Campaign, file: Campaign) -> Comparison:
    player = player_of(file)
    joined = player is not None and any(r.copy_id == adoption_id(file, player) for r in mine.receipts)
    if player is None or (not joined and not file.copy and file.id == mine.id and player in mine.records):
        raise RuleError("That file is a whole campaign, not one player's copy or character. Open it instead.")
    stranger = not file.copy or file.id != mine.id
    theirs = adopted(file, player, mine) if stranger else file
    base = Base(theirs, mine.receipts)
    # Before any renaming, which depends on what has been taken in since.
    digest = digest_of(theirs)
    theirs = clear_of(theirs, ids_in(mine) | mine.names.keys(), base)
    assert theirs.copy
    copy, who = theirs.copy, theirs.the(Character, theirs.copy.character)
    joins = stranger and not base.has(who.id)
    here = mine.records.find(Character, who.id)
    if not joins and (here is None or here.hidden):
        return _nothing(mine, f"{who.title} is {'hidden in' if here else 'no longer in'} this campaign.")

    view = Campaign(id=mine.id) if joins else player_view(mine, who.id)
    sides = Sides(who.id, base, mine, view, theirs, from_player=True)
    seen = [receipt for receipt in mine.receipts if receipt.copy_id == copy.id]
    newest = max((receipt.edits for receipt in seen), default=0)
    proposals, waiting = _proposals(sides, doubt_repeats=copy.edits == newest)
    receipt = receipt_for(sides, digest, waiting, superseded=copy.edits < newest)
    summary = f"{who.title}'s file."
    if waiting:
        summary += (
            f" {counted(len(waiting), 'line')} of a session that you have not reached will wait: "
            "take it in again then."
        )
    # The newest file comes round again when lines in it that waited have been reached.
    before = [earlier for earlier in seen if earlier.digest.startswith(digest)]
    if before and (before[-1].digest == receipt.digest or before[-1] is not seen[-1] or copy.edits < newest):
        return _nothing(mine, f"{summary} It has been taken in before.")
    if copy.edits < newest:
        summary += " It may be older than one that you have taken in, so each change is shown as a clash."
        proposals = [replace(proposal, clash=True) for proposal in proposals]
    if joins:
        foreign = file.name.strip() and (file.copy is None or file.copy.issued)
        origin = f"from another campaign, “{file.title}”" if foreign else "made alone"
        summary = f"{who.title} is a character {origin}, and can join as new."
        proposals = [_joining(sides, proposals, origin)]

    def merged(accepted: Collection[int]) -> Campaign:
        if joins and not accepted:
            return mine
        c = _applied(sides, [proposal for n, proposal in enumerate(proposals) if n in accepted])
        kept = less_refused_reversals(receipt, sides, c) if copy.edits == newest and not joins else receipt
        worth_keeping = kept.proposed or copy.edits > newest or c is not mine
        return c.but(receipts=(*c.receipts, kept)) if worth_keeping else c

    return Comparison(proposals, summary, merged)


def _proposals(sides: Sides, *, doubt_repeats: bool) -> tuple[list[Proposal], set[str]]:
    lines = LineChanges(sides, doubt_repeats=doubt_repeats)
    records = RecordChanges(sides, doubt_repeats=doubt_repeats, settled=lines.settled())
    return [*records.proposals(), *lines.proposals()], lines.waiting


def _joining(sides: Sides, parts: list[Proposal], origin: str) -> Proposal:
    things = [r.title for id, r in own_records(sides.theirs).items() if id != sides.character and r.name]
    text = f"{sides.theirs.name_of(sides.character)}, {origin}, joins" + (
        f" with {listed(dict.fromkeys(things))}" if things else ""
    )
    return Proposal(text, apply=partial(_in_turn, parts), experience=sum(part.experience for part in parts))


def _in_turn(proposals: Sequence[Proposal], c: Campaign) -> Campaign:
    for proposal in proposals:
        c = proposal.apply(c)
    return c


def _in_play_order(line: Line) -> tuple[object, ...]:
    """A line that arrives late goes back into its own session, before that session's end."""
    return line.phase, type(line) is Event and line.what == "end"


def _applied(sides: Sides, proposals: Sequence[Proposal]) -> Campaign:
    c = _in_turn(proposals, sides.whole)
    if c.log is not sides.whole.log:
        c = c.but(log=LineStore(sorted(c.log, key=_in_play_order)))
    if who := c.records.find(Character, sides.character):
        c = c.put(with_experience(who, sum(proposal.experience for proposal in proposals)))
    # A change that was accepted may name a record that was not.
    refused = {id: record for id, record in own_records(sides.theirs).items() if id not in c.records}
    touched = (c.records[id] for id in c.records.changed_since(sides.whole.records) if id in c.records)
    c = c.put(*(record.unlinked(refused) for record in touched))
    lines: list[Line] = [*c.log.about(sides.character), *c.ledger.about(sides.character)]
    nameless = {id for line in lines for id in line.links() if id not in c.records and id not in c.names}
    names = {
        id: Name(id=id, name=sides.theirs.name_of(id))
        for id in nameless
        if id in refused or id in sides.theirs.names
    }
    return c.but(names=FrozenMap({**c.names, **names})) if proposals else c


def _from_mc(file: Campaign, theirs: Campaign, joined: bool) -> Comparison:
    player = player_of(file)
    if not theirs.copy or not theirs.copy.issued or player is None or player_of(theirs) is None:
        raise RuleError("A player's file takes in only a copy that the MC has handed out.")
    stranger = file.id != theirs.id or not file.copy
    if stranger and not joined:
        raise RuleError(f"That copy is from another campaign, “{theirs.title}”. Open it instead.")
    mine = adopted(file, player, theirs) if stranger else file
    base = Base(mine, theirs.receipts)
    mine = clear_of(mine, ids_in(theirs), base)
    assert mine.copy
    if mine.copy.character != theirs.copy.character:
        raise RuleError(f"That copy is {theirs.name_of(theirs.copy.character)}'s, and this file is not.")
    if theirs.copy.issued <= mine.copy.issued:
        return _nothing(file, "That copy is no newer than the one that this file already has.")
    sides = Sides(mine.copy.character, base, mine, mine, theirs, from_player=False)
    proposals = [*_table_news(mine, theirs), *_proposals(sides, doubt_repeats=False)[0]]

    def merged(accepted: Collection[int]) -> Campaign:
        c = _applied(sides, [proposal for n, proposal in enumerate(proposals) if n in accepted])
        return _with_mcs_part(c, sides)

    return Comparison(proposals, "A newer copy from the MC. Your own edits are kept.", merged)


def _table_news(mine: Campaign, theirs: Campaign) -> list[Proposal]:
    known = {line.id for line in mine.log}
    own = own_lines(theirs, theirs.copy.character if theirs.copy else "")
    unheard = [
        line for line in theirs.log if line.id not in known and line.id not in own and type(line) is not Event
    ]
    news = {
        f"The MC's clock: {clock_phrase(theirs).lower()}": mine.clock != theirs.clock,
        "The house rules change": mine.house_rules != theirs.house_rules,
        "The table's own moves change": mine.moves != theirs.moves,
        "The campaign's name or notes change": (mine.name, mine.notes) != (theirs.name, theirs.notes),
        f"{counted(len(unheard), 'move')} by others that bear on you": bool(unheard),
    }
    return [Proposal(text, binding=True) for text, changed in news.items() if changed]


def _with_mcs_part(c: Campaign, sides: Sides) -> Campaign:
    """What travels only from the MC, and the new state to remember."""
    theirs = sides.theirs
    assert c.copy and theirs.copy
    own = own_records(c)
    stubs = [record for record in theirs.records if record.stub and record.id not in own]
    records = c.records.without(*(record.id for record in c.records if record.stub)).put(*stubs)
    lost = [record.id for record in c.records if record.id not in records]
    base = dict(theirs.copy.base)
    for id in own:
        if sides.base.has(id) and id not in own_records(theirs):
            # Kept against the MC's word. Remembering it keeps it from going back to the MC as new.
            base |= sides.base.of_record(id)
    kept, offered = own_lines(c, sides.character), own_lines(theirs, sides.character)

    def in_mcs_order(here: LineStore[L], there: LineStore[L]) -> LineStore[L]:
        shared = [line for line in there if line.id in kept or line.id not in offered]
        ids = {line.id for line in shared}
        unsent = [line for line in here if line.id not in ids and line.id in kept]
        return LineStore(sorted([*shared, *unsent], key=_in_play_order))

    return c.but(
        name=theirs.name,
        notes=theirs.notes,
        house_rules=theirs.house_rules,
        moves=theirs.moves,
        records=records.put(*(record.unlinked(lost) for record in own.values())),
        clock=theirs.clock,
        ledger=in_mcs_order(c.ledger, theirs.ledger),
        log=in_mcs_order(c.log, theirs.log),
        waivers=theirs.waivers,
        names=FrozenMap({**c.names, **theirs.names}),
        receipts=theirs.receipts,
        copy=c.copy.but(issued=theirs.copy.issued, base=base, edits=c.copy.edits + 1),
    )
