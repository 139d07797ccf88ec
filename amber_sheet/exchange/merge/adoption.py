"""Brings into a campaign a character who was made in a file of their own, or in another campaign."""

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import Facts, count_slot, is_line
from amber_sheet.exchange.history.recording import all_edits
from amber_sheet.exchange.history.sides import Sides, Verdict
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.rules.building.library import HouseRule, imports
from amber_sheet.rules.model.ancestry import Copy, Edit
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.field_types import EMPTY
from amber_sheet.rules.model.kinds import Makers
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Entry
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import Character, Tie
from amber_sheet.rules.model.values import items_by_key
from amber_sheet.rules.play.tallies import tallies
from amber_sheet.rules.sheets.characters import players_with_copies
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.rules.sheets.ties import other_end
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.text.direction import unisolated


def player_of(file: Campaign) -> str | None:
    """Return the id of the one character whom a file is for, or None if there is no such character."""
    if file.copy:
        return file.copy.character if file.records.find(Character, file.copy.character) else None
    players = players_with_copies(file)
    return players[0].id if len(players) == 1 else None


def adoption_id(file: Campaign, character: str) -> str:
    """Return the stable copy id that an outside character's file has in the campaign that they join."""
    # Files typed by hand can share their ids by chance, and two people's characters must never fuse.
    return token(file.id, character, "" if file.copy else unisolated(file.name_of(character)), "joins")


def adopted(file: Campaign, character: str, host: Campaign) -> Campaign:
    """Convert the file of a character from outside the campaign `host` into a player's copy of `host`.

    The result looks like a copy that was handed out empty and then filled in by the player. The character's
    own records and Respect are kept, but the log is not.
    """
    copy_id = adoption_id(file, character)
    secret = concealed(file)
    records = {
        id: record
        for id, record in Facts(file, character).records.items()
        if id == character
        or not (
            id in secret or record.declared.made_by is Makers.MC or _is_held_by_another(file, id, character)
        )
    }
    # A tie comes if it is theirs, and keeps the name of an end that does not.
    for tie in [record for record in records.values() if isinstance(record, Tie)]:
        other = other_end(tie, character)
        if character not in tie.links():
            del records[tie.id]
        elif other is not None and other not in records:
            records[tie.id] = tie.but(name=unisolated(file.name_of(other)))
    outside = {id: None for record in records.values() for id in record.links() if id not in records}
    entries = [
        Entry.of(
            **host.clock.stamp() | {"id": token(copy_id, entry.id)},
            character=character,
            real=entry.real,
            ephemeral=entry.ephemeral if entry.session == file.clock.session else 0,
            source=entry.source if entry.source in records else None,
            reason=entry.reason,
        )
        for entry in file.ledger
        if entry.character == character
    ]
    joining = file.but(
        id=host.id,
        records=RecordStore(record.relinked(outside) for record in records.values()),
        ledger=LineStore(entry for entry in entries if entry.real or entry.ephemeral),
        log=LineStore(),
        names=EMPTY,
        struck=EMPTY,
        receipts=(),
        states=(),
    )
    edits = file.copy.edits if file.copy else 0
    history = [edit for edit in all_edits(file) if not is_line(edit.fact)] if file.copy else []
    # The log stays behind, so what its lines added to the counts comes as edits.
    for line in Facts(file, character).lines.values() if not edits else ():
        history += [
            Edit(id=token(copy_id, line.id, key), fact=count_slot(id, key), now=str(int(amount)))
            for id, key, amount in tallies(line)
        ]
    facts = Facts(joining, character).values
    return joining.but(
        copy=Copy(id=copy_id, character=character, history=tuple(history), facts=facts, edits=edits)
    )


def _is_held_by_another(file: Campaign, id: str, character: str) -> bool:
    holder = holder_of(file, file.records[id])
    return holder is not None and holder.id != character


def rules_to_bring(sides: Sides) -> list[Proposal]:
    """Return proposals to import the home-made features and moves that an outside character needs.

    These are rules from the character's old campaign that their incoming features and advances refer to.
    """
    theirs, mine = sides.theirs.facts.values, sides.mine.facts.values
    wanted: set[tuple[str, str]] = set()
    for fact, (id, key) in sides.theirs.facts.places.items():
        if key[1:] and fact in theirs and fact not in mine and sides.verdict(fact) is not Verdict.KEEP:
            record = sides.theirs.facts.records[id]
            if key[0] == "features":
                wanted.add((record.kind, key[1]))
            elif key[0] == "advances":
                wanted |= {("move", move) for move in items_by_key(record, "advances")[key[1]].moves}
    proposals = []
    for one in imports(sides.whole, sides.theirs.file):
        entry = one.entry
        if isinstance(entry, HouseRule) or one.replaces:
            continue
        noun, kind = ("feature", entry.kind) if isinstance(entry, OwnFeature) else ("move", "move")
        if (kind, entry.id) in wanted:
            text = f"Their table's {noun} “{entry.title}”, which they have, joins this table's rules"
            warning = ". This table already has another of that name" if one.namesake else ""
            proposals.append(Proposal("", text + warning, apply=one.apply))
    return proposals
