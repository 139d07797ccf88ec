"""Taking in a character who was made in a file of their own, or in another campaign."""

from itertools import accumulate, pairwise

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import Facts, count_slot, is_line
from amber_sheet.exchange.history.recording import all_edits, edits_between
from amber_sheet.exchange.history.sides import Sides, Verdict
from amber_sheet.exchange.merge.mcs_word import held_back
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.log_text import session_heading
from amber_sheet.presentation.sentences.rules_text import move_phrases
from amber_sheet.presentation.sentences.search import searched_text
from amber_sheet.presentation.sentences.tie_text import title_of
from amber_sheet.rules.building.library import HouseRule, imports
from amber_sheet.rules.model.basic_moves import basic_moves
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.exchange_history import Copy, Edit
from amber_sheet.rules.model.field_types import EMPTY
from amber_sheet.rules.model.kinds import Makers
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Entry, Feat, Note
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import Character, NotePage, Tie
from amber_sheet.rules.model.values import items_by_key, new_id
from amber_sheet.rules.play.tallies import tallies
from amber_sheet.rules.sheets.characters import players_with_copies
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.rules.sheets.ties import other_end
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.text.direction import unisolated

JOURNAL = "Notes from before joining"


def player_of(file: Campaign) -> str | None:
    if file.copy:
        return file.copy.character if file.records.find(Character, file.copy.character) else None
    players = players_with_copies(file)
    return players[0].id if len(players) == 1 else None


def adoption_id(file: Campaign, character: str) -> str:
    """The stable copy id that an outside character's file has in the campaign that they join."""
    # Files typed by hand can share their ids by chance, and two people's characters must never fuse.
    return token(file.id, character, "" if file.copy else unisolated(file.name_of(character)), "joins")


def adopted(file: Campaign, character: str, host: Campaign) -> Campaign:
    """An outside character's file as a copy of `host`, as if handed out empty and then filled in.

    Their own records and Respect are kept. Of the log, only their notes are, as a page.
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
    journal = _journal_of(file, character, copy_id)
    records |= {page.id: page for page in journal[-1:]}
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
    if not file.copy:
        # It has no edits of its own, and only an edit can wait for the MC's word.
        history += edits_between({}, _claims_in(joining, character), copy_id, typed=False)
    # An edit for each note, so that one written after the file was sent is news and no clash.
    versions = [{}, *(Facts(Campaign(id="").put(page), character).values for page in journal)]
    for old, new in pairwise(versions):
        history += edits_between(old, new, copy_id, typed=False)
    return joining.but(
        copy=Copy(id=copy_id, character=character, history=tuple(history), facts=facts, edits=edits)
    )


def _claims_in(file: Campaign, character: str) -> dict[str, str]:
    facts = Facts(file, character)
    claims = {(id, key) for id, record in facts.records.items() for key, _ in held_back(file, record)}
    return {
        fact: facts.values[fact]
        for fact, (id, key) in facts.places.items()
        if {(id, key), (id, key[:1])} & claims
    }


def _journal_of(file: Campaign, character: str, copy_id: str) -> list[NotePage]:
    """The page of a character's notes from the log, as it stood after each of them."""
    notes = (line for line in file.log if isinstance(line, Note) and line.character == character)
    texts = (f"**{session_heading(note.session, note.between)}:** {note.text}" for note in notes)
    page = NotePage(id=token(copy_id, "journal"), name=JOURNAL, author=character)
    return [page.but(notes=text) for text in accumulate(texts, "{}\n\n{}".format)]


def page_left_behind(file: Campaign, adopted: Campaign, host: Campaign) -> list[NotePage]:
    """A page of all else that a player typed in `file` and that joining would drop, or no page.

    `adopted` is that file as a copy of `host`.
    """
    if adopted.id == file.id or not adopted.copy:
        return []
    texts = [line.result for line in file.log if isinstance(line, Feat)]
    if not (file.copy and file.copy.from_mc):
        texts += [file.notes, file.mc_notes]
        texts += [line.text for line in file.log if isinstance(line, Note) and line.character is None]
        brought = {move.id for move in host.moves} | {feature.id for feature in host.features}
        moves = (
            move
            for move in file.moves
            if move.id not in brought and not (move.draft or move in basic_moves())
        )
        texts += [f"**{move.title}**\n{move_phrases(move)[1]}" for move in moves]
        texts += [f"**{one.title}**\n{one.help}" for one in file.features if one.id not in brought]
    for record in (record for record in file.records.own() if record.id not in adopted.records):
        texts.append(f"**{title_of(file, record)}**\n{searched_text(record)}")
    notes = "\n\n".join(unisolated(with_names(file, text)).strip() for text in texts if text.strip())
    page = NotePage(id=new_id(), name="Kept from my own file", author=adopted.copy.character, notes=notes)
    return [page] if notes else []


def _is_held_by_another(file: Campaign, id: str, character: str) -> bool:
    holder = holder_of(file, file.records[id])
    return holder is not None and holder.id != character


def rules_to_bring(sides: Sides) -> list[Proposal]:
    """Propose the old table's features and moves that an outside character's picks and advances need."""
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
