"""Takes the MC's hand-out, or another file of the same player's, into a player's file."""

from collections.abc import Collection, Sequence

from amber_sheet.exchange.filled_pdf.filled_sheet import is_filled_twice
from amber_sheet.exchange.history.facts import fact_value_hash, is_count, slot
from amber_sheet.exchange.history.recording import all_edits
from amber_sheet.exchange.history.remembering import with_history
from amber_sheet.exchange.history.renaming import ids_in, with_colliding_ids_changed
from amber_sheet.exchange.history.sides import Newer, Sides, newer_of
from amber_sheet.exchange.merge.adoption import (
    JOURNAL,
    page_left_behind,
    player_of,
)
from amber_sheet.exchange.merge.applying import (
    table_news,
    with_mcs_part,
    with_proposals_applied,
)
from amber_sheet.exchange.merge.comparing import (
    Comparison,
    as_copy_of_host,
    corrections_of,
    has_joined,
    is_edited,
    proposals_between,
    sides_of,
)
from amber_sheet.exchange.merge.mcs_word import waiting_phrase
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.exchange.merge.twin_ties import with_twins_joined
from amber_sheet.exchange.secrecy.veiled_notes import spelled_alike
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.records import NotePage

MC_RESTORED = (
    "The MC's campaign has been restored from before your last copy. Your work is kept: send your file again."
)
BEHIND = "This file is not your latest: the MC has had work from another of yours, which comes back now."


def comparison_at_player(file: Campaign, other: Campaign) -> Comparison:
    me, them = player_of(file), player_of(other)
    if not other.copy or me is None or them is None:
        raise RuleError(
            "A player's file takes in only a copy from the MC, or another file of the same character."
        )
    host = file if file.id == other.id or has_joined(other, file) else other
    if file.id != other.id and not (has_joined(file, other) or has_joined(other, file)):
        raise RuleError(f"That copy is from another campaign, “{other.title}”. Open it instead.")
    if is_filled_twice(file, other):
        raise RuleError(
            "These two have different versions of one filled PDF sheet. "
            "Send your file to the MC, and take in the copy that comes back."
        )
    host = host if host.copy else other
    mine, theirs = as_copy_of_host(file, me, host), as_copy_of_host(other, them, host)
    left_behind = page_left_behind(file, mine, theirs)
    mine = with_colliding_ids_changed(mine, theirs, ids_in(theirs))
    theirs = with_colliding_ids_changed(theirs, mine, ids_in(mine))
    if player_of(mine) != player_of(theirs):
        raise RuleError(f"That copy is {other.name_of(them)}'s, and this file is not.")
    theirs = _with_notes_as_they_began(theirs, mine)
    sides, own, offered = sides_of(mine, mine, theirs, newer_of(mine, theirs))
    from_mc = sides.newer in (Newer.THEIRS, Newer.NEITHER)
    journal = (one for one in mine.records.every(NotePage) if one.name == JOURNAL and file.id != mine.id)
    kept = "Your notes are kept as a page in the Chronicle: “{}”"
    proposals = [
        *(Proposal("", kept.format(page.title), binding=True) for page in (*journal, *left_behind)),
        *(table_news(mine, theirs) if from_mc else ()),
        *proposals_between(sides)[0],
    ]
    sent = {edit.id for receipt in theirs.receipts for edit in receipt.history}
    gained = [edit for edit in offered if edit in sides.theirs.edits(edit.fact)]

    def merged(proposals: Sequence[Proposal], accepted: Collection[int], later: Collection[int]) -> Campaign:
        if not (from_mc or gained or proposals):
            return file
        c = with_proposals_applied(sides, [proposal for n, proposal in enumerate(proposals) if n in accepted])
        c = with_mcs_part(c, sides) if from_mc else c
        c = with_history(c, sides, own, [*gained, *corrections_of(proposals, accepted, later)])
        # Afterwards, so that the page, and what is added to the MC's tie, are more edits of the player's.
        return with_twins_joined(mine, c.put(*left_behind), (theirs if from_mc else mine).records.ids())

    return Comparison(
        proposals,
        _summary_for_player(sides),
        merged,
        _warning_for_player(sides),
        any(edit.fact and edit.id not in sent for edit in gained),
    )


def _with_notes_as_they_began(theirs: Campaign, mine: Campaign) -> Campaign:
    """`theirs`, with mentions spelled as they were when the player's unseen edits to a note began.

    The MC's hiding or revealing a record veils or unveils its mentions. Where that is a note's only change,
    it must not clash with the player's edit.
    """
    seen = {edit.id for edit in all_edits(theirs)}
    began = {(edit.fact, edit.was) for edit in all_edits(mine) if edit.id not in seen}
    ids = [record.id for record in theirs.records.own()]
    respelled = map(
        spelled_alike(theirs, mine, ids, mine.but(names=FrozenMap({**mine.names, **theirs.names}))).record,
        ids,
    )
    return theirs.put(
        *(one for one in respelled if (slot(one.id, ("notes",)), fact_value_hash(one.notes)) in began)
    )


def _summary_for_player(sides: Sides) -> str:
    if is_edited(sides.theirs.file):
        return "From another file of yours."
    if sides.newer in (Newer.MINE, Newer.SAME):
        return "That copy is no newer than this file."
    file = sides.whole.but(receipts=sides.theirs.file.receipts)
    waiting = waiting_phrase(file, file.records[sides.character])
    return f"A newer copy from the MC. Edits that you have not sent are kept. {waiting}".strip()


def _warning_for_player(sides: Sides) -> str:
    if is_edited(sides.theirs.file):
        return ""
    if sides.newer is Newer.NEITHER:
        return MC_RESTORED
    return BEHIND if any(edit.fact and not is_count(edit.fact) for edit in sides.theirs.unseen) else ""
