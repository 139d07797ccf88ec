"""Merges two files: a player's into the MC's, the MC's hand-out into a player's, or two of one player's."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from amber_sheet.exchange.filled_pdf.filled_sheet import Unfilled, is_filled_twice, without_fillings
from amber_sheet.exchange.filled_pdf.sheet_stamp import LooseSheet
from amber_sheet.exchange.history.facts import existence_fact_of, fact_value_hash, is_count, slot
from amber_sheet.exchange.history.recording import all_edits, recorded
from amber_sheet.exchange.history.remembering import with_history, with_receipt
from amber_sheet.exchange.history.renaming import ids_in, with_colliding_ids_changed
from amber_sheet.exchange.history.seen_edits import seen_edits
from amber_sheet.exchange.history.sides import Newer, Side, Sides, newer_of, newer_of_mc_and_copy
from amber_sheet.exchange.merge.adoption import (
    JOURNAL,
    adopted,
    adoption_id,
    page_left_behind,
    player_of,
    rules_to_bring,
)
from amber_sheet.exchange.merge.applying import (
    apply_in_order,
    table_news,
    with_mcs_part,
    with_proposals_applied,
)
from amber_sheet.exchange.merge.causes import combined_by_cause, with_once_only_advances_joined
from amber_sheet.exchange.merge.count_changes import count_proposals
from amber_sheet.exchange.merge.filling_changes import FillingChanges, experience_entered
from amber_sheet.exchange.merge.half_acts import HalfActs
from amber_sheet.exchange.merge.line_changes import LineChanges
from amber_sheet.exchange.merge.mcs_word import waiting_phrase
from amber_sheet.exchange.merge.proposals import Change, Proposal
from amber_sheet.exchange.merge.record_changes import RecordChanges
from amber_sheet.exchange.merge.twin_ties import with_twins_joined
from amber_sheet.exchange.secrecy.handout import hand_out
from amber_sheet.exchange.secrecy.veiled_notes import spelled_alike
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Copy, Edit
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.lines import Advancement
from amber_sheet.rules.model.records import Character, NotePage, Thing
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.mentions import with_links_kept
from amber_sheet.text.grammar import counted, listed

RESTORED = (
    "This campaign was restored, or closed without saving, after that copy was handed out. "
    "The work that it lost is listed again. Take in the other players' files too before you hand out."
)
MC_RESTORED = (
    "The MC's campaign has been restored from before your last copy. Your work is kept: send your file again."
)
BEHIND = "This file is not your latest: the MC has had work from another of yours, which comes back now."


@dataclass(frozen=True)
class Comparison:
    proposals: Sequence[Proposal]
    # What the file is, and anything in it that waits.
    summary: str
    # Takes the proposals, the indexes of those accepted, and of those left for later.
    merge: Callable[[Sequence[Proposal], Collection[int], Collection[int]], Campaign]
    # Says so if one of the two files has been restored.
    warning: str = ""
    # Whether the other file has unsent edits that this one has not seen.
    brings_edits: bool = False
    # Only in the MC's file.
    half_acts: HalfActs | None = None

    def merged(
        self, accepted: Collection[int], both: Collection[int] = (), later: Collection[int] = ()
    ) -> Campaign:
        """The receiving file with the proposals at the `accepted` indexes.

        For those in `both`, the two notes are joined. Those in `later` are offered again the next time, and
        all the others are refused for good.
        """
        chosen = [
            replace(p, apply=p.apply_both) if n in both and p.apply_both else p
            for n, p in enumerate(self.proposals)
        ]
        return self.merge(chosen, accepted, later)


def compare(mine: Campaign, theirs: Campaign) -> Sequence[Change]:
    """List the changes that merging the file `theirs` into the file `mine` would make.

    Either `mine` is the MC's campaign and `theirs` a player's file, or `mine` is a player's file and `theirs`
    another copy for the same character.
    """
    found = comparison(mine, theirs)
    changes = [proposal.as_change() for proposal in found.proposals]
    if changes and found.warning:
        changes[0] = replace(changes[0], text=f"{changes[0].text} · {found.warning}")
    return changes


def merge(mine: Campaign, theirs: Campaign, *, prefer: str = "mine") -> Campaign:
    """Return `mine` with every change from the file `theirs` merged in.

    Where the two files conflict, `prefer` ("mine" or "theirs") says whose version wins.
    """
    if prefer not in ("mine", "theirs"):
        raise RuleError(f"Clashes are settled by “mine” or “theirs”, not “{prefer}”.")
    found = comparison(mine, theirs)
    return found.merged(
        [n for n, change in enumerate(found.proposals) if not change.clash or prefer == "theirs"]
    )


def comparison(mine: Campaign, theirs: Campaign) -> Comparison:
    """What taking `theirs` into `mine` would change. Raises RuleError if they cannot be merged."""
    if mine == theirs and not (mine.copy or theirs.copy):
        return _empty_comparison(mine, "That file is the same as this one.")
    if mine.copy and not theirs.copy and theirs.id == mine.id:
        theirs = hand_out(theirs, mine.copy.character)
    if mine.copy or (theirs.copy and _has_joined(mine, theirs)):
        return _comparison_at_player(mine, theirs)
    has_sheets = theirs.copy and theirs.copy.fillings
    entered = experience_entered(mine, theirs.copy.character) if theirs.copy and has_sheets else []
    since = [line.id for line in entered if not theirs.log.has(line.id)]
    return _comparison_at_mc(mine, theirs, without_fillings(theirs), theirs.clock.session, since)


def comparison_with_sheet(mine: Campaign, sheet: LooseSheet) -> Comparison:
    """What a loose sheet would change. A fresh hand-out stands in for the copy that it has lost."""
    copy = hand_out(mine, sheet.character)
    # With no log to go by, the boxes that were printed as ticked show how many rolls came after.
    lines = mine.log.about(sheet.character, since=sheet.made_in)
    spent = sum(line.cost for line in lines if isinstance(line, Advancement))
    gained = mine.the(Character, sheet.character).experience + spent - sheet.experience
    entered = (line for line in experience_entered(mine, sheet.character) if line.session >= sheet.made_in)
    since = [line.id for line in entered][::-1][: max(0, gained)]
    return _comparison_at_mc(mine, copy, Unfilled(copy, [(sheet.filling, set())], []), sheet.made_in, since)


def has_unsent_edits(file: Campaign, other: Campaign) -> bool:
    """Whether `file` has edits that neither the MC nor the player's `other` file has."""
    if not (file.copy and other.copy) or not _is_edited(file := recorded(file)):
        return False
    try:
        found = comparison(other, file)
    except RuleError:
        return False
    return found.brings_edits and not all(proposal.binding for proposal in found.proposals)


def supersedes(file: Campaign, other: Campaign) -> bool:
    """Whether `file` has all that the same player's `other` file has, and more."""
    if not (file.copy and other.copy) or (file.id, file.copy.character) != (other.id, other.copy.character):
        return False
    newer = newer_of(other, file)
    has_more = newer is Newer.THEIRS or (newer is Newer.SAME and has_unsent_edits(file, other))
    return has_more and not has_unsent_edits(other, file)


def _is_edited(file: Campaign) -> bool:
    return file.copy is not None and bool(file.copy.history or file.copy.edits)


def _empty_comparison(mine: Campaign, summary: str) -> Comparison:
    return Comparison((), summary, lambda proposals, accepted, later: mine)


def _has_joined(file: Campaign, host: Campaign) -> bool:
    player = player_of(file)
    return player is not None and any(r.copy_id == adoption_id(file, player) for r in host.receipts)


def _as_copy_of_host(file: Campaign, player: str, host: Campaign) -> Campaign:
    file = recorded(file) if file.copy else file
    return file if file.copy and file.id == host.id else adopted(file, player, host)


def _sides(
    whole: Campaign, mine: Campaign, theirs: Campaign, newer: Newer
) -> tuple[Sides, list[Edit], list[Edit]]:
    """The sides, then the edits to store for `mine` and for `theirs`.

    `whole` is the receiving file, and `mine` is the one player's part of it.
    """
    here, there = seen_edits(mine, theirs, at_mc=whole.copy is None)
    sides = Sides(
        whole,
        Side(mine, here.every, {edit.id for edit in there.every}),
        Side(theirs, there.every, {edit.id for edit in here.every}),
        newer,
    )
    return sides, here.listed, there.listed


def _changes(sides: Sides) -> tuple[list[Proposal], LineChanges, RecordChanges]:
    lines = LineChanges(sides)
    records = RecordChanges(sides, lines.harm_brought())
    proposals = combined_by_cause([*records.proposals(), *count_proposals(sides), *lines.proposals()])
    return list(with_once_only_advances_joined(sides, proposals)), lines, records


def _corrections(
    proposals: Sequence[Proposal], accepted: Collection[int], later: Collection[int]
) -> list[Edit]:
    """The edits that keep each count's history adding up, such as one to undo a refused gain."""
    return [
        edit
        for n, p in enumerate(proposals)
        if n not in later
        for edit in (p.if_accepted if n in accepted else p.if_declined)
    ]


def _comparison_at_mc(
    mine: Campaign, file: Campaign, unfilled: Unfilled, made_in: int, entered: Sequence[str]
) -> Comparison:
    """Compare the MC's campaign with a player's `file`, which may be a newcomer's.

    `made_in` is the session for which its PDF sheets were made, and `entered` has the ids of the lines with
    which the MC has checked experience since.
    """
    player = player_of(file)
    if player is None or (
        not _has_joined(file, mine) and not file.copy and file.id == mine.id and player in mine.records
    ):
        raise RuleError("That file is a whole campaign, not one player's copy or character. Open it instead.")
    stranger = not file.copy or file.id != mine.id
    theirs = _as_copy_of_host(unfilled.file, player, mine)
    assert theirs.copy
    sent = tuple(
        r for r in mine.receipts if r.copy_id == theirs.copy.id or (r.character == player and not stranger)
    )
    nobody = Campaign(
        id=mine.id, receipts=sent, copy=Copy(id=new_id(), character=player, hand_outs=(new_id(),))
    )
    theirs = with_colliding_ids_changed(theirs, nobody, ids_in(mine) | mine.names.keys())
    who = theirs.the(Character, player_of(theirs))
    here = mine.records.find(Character, who.id)
    # A campaign that was restored to before they came has never heard of them.
    joins = here is None and who.id not in mine.names
    if not joins and (here is None or here.hidden or here.stub):
        return _empty_comparison(
            mine, f"{who.title} is {'hidden in' if here else 'no longer in'} this campaign."
        )

    view = nobody.but(receipts=(), states=mine.states) if joins else hand_out(mine, who.id)
    view = spelled_alike(view, theirs, (record.id for record in theirs.records.own()), mine)
    sides, _, _ = _sides(
        mine, view, theirs, Newer.NEITHER if joins and not stranger else newer_of_mc_and_copy(view, theirs)
    )
    proposals, lines, records = _changes(sides)
    undecided = {
        *lines.waiting,
        *(fact for record in records.barred for fact in sides.theirs.facts_of(record.id)),
    } - records.far_grants.keys()
    summary = f"From {who.title}."
    if lines.waiting:
        summary += (
            f" {counted(len(lines.waiting), 'line')} of a session that you have not reached "
            "will wait: take it in again then."
        )
    left_out = {existence_fact_of(edit.fact) for edit in sides.theirs.unseen if edit.fact in undecided}
    if barred := listed(record.title for record in records.barred if slot(record.id) in left_out):
        summary += f" Their edits to {barred} are left out, as that is not theirs now."
    sheets = [
        FillingChanges(theirs if joins else mine, here or who, filling, overruled, theirs, made_in, entered)
        for filling, overruled in unfilled.fillings
    ]
    if any(sheet.seems_older for sheet in sheets):
        summary += " It shows less than this sheet did when you last took it in, so it may be an older copy."
    offered = [offer.proposal for sheet in sheets for offer in sheet.offers]
    proposals += [proposal for proposal in offered if not (joins and proposal.remark)]
    if joins:
        foreign = stranger and file.name.strip() and (file.copy is None or file.copy.from_mc)
        origin = (
            f"from another campaign, “{file.title}”"
            if foreign
            else "made alone"
            if stranger
            else "not in this campaign"
        )
        summary = f"{who.title} is a character {origin}, and can join as new."
        proposals = [
            _proposal_to_join(sides, [one for one in proposals if not one.needs_word], origin),
            *(one for one in proposals if one.needs_word),
            *(one for one in offered if one.remark),
        ]
    if stranger:
        proposals += rules_to_bring(sides)

    def outcome(accepted: Collection[int]) -> Campaign:
        return with_proposals_applied(sides, [one for n, one in enumerate(proposals) if n in accepted])

    def merged(proposals: Sequence[Proposal], accepted: Collection[int], later: Collection[int]) -> Campaign:
        if joins and 0 not in accepted:
            return mine
        chosen = [proposal for n, proposal in enumerate(proposals) if n in accepted]
        fillings = [
            one for sheet in sheets for one in sheet.fillings_to_remember(offered if joins else chosen)
        ]
        # Seen, so that the player's file takes the MC's word for them.
        known = {edit.id for edit in all_edits(view)}
        seen = [Edit(id=id) for id in unfilled.edits if id not in known]
        corrections = [*_corrections(proposals, accepted, later), *seen]
        c = with_twins_joined(mine, with_proposals_applied(sides, chosen), mine.records.ids())
        waiting = {fact for n in later for fact in proposals[n].facts}
        # Nothing waits on a record that was refused.
        refused = {slot(id) for id in records.arriving if id not in c.records} - waiting
        waiting = {fact for fact in waiting if existence_fact_of(fact) not in refused}
        return with_receipt(with_links_kept(mine, c), sides, corrections, undecided, waiting, fillings)

    half_acts = HalfActs(sides, outcome, [n for n, one in enumerate(proposals) if one.binding])
    if joins and (problems := half_acts.problems([0])):
        summary += f" That clashes with this table's rules. {' '.join(problems)}"
    culprits = half_acts.culprits([n for n, one in enumerate(proposals) if not one.clash])
    checked = [
        replace(one, clash=True, mine=f"as it is, or there would be a problem. {culprits[n]}")
        if n in culprits
        else one
        for n, one in enumerate(proposals)
    ]
    return Comparison(checked, summary, merged, RESTORED if sides.restored else "", half_acts=half_acts)


def _proposal_to_join(sides: Sides, parts: list[Proposal], origin: str) -> Proposal:
    things = [r.title for r in sides.theirs.facts.records.values() if isinstance(r, Thing) and r.name]
    text = f"{sides.theirs.file.name_of(sides.character)}, {origin}, joins" + (
        f" with {listed(dict.fromkeys(things))}" if things else ""
    )
    return Proposal(
        "",
        text,
        binding=True,
        apply=partial(apply_in_order, parts),
        tallies=[tally for part in parts for tally in part.tallies],
    )


def _comparison_at_player(file: Campaign, other: Campaign) -> Comparison:
    me, them = player_of(file), player_of(other)
    if not other.copy or me is None or them is None:
        raise RuleError(
            "A player's file takes in only a copy from the MC, or another file of the same character."
        )
    host = file if file.id == other.id or _has_joined(other, file) else other
    if file.id != other.id and not (_has_joined(file, other) or _has_joined(other, file)):
        raise RuleError(f"That copy is from another campaign, “{other.title}”. Open it instead.")
    if is_filled_twice(file, other):
        raise RuleError(
            "These two have different versions of one filled PDF sheet. "
            "Send your file to the MC, and take in the copy that comes back."
        )
    host = host if host.copy else other
    mine, theirs = _as_copy_of_host(file, me, host), _as_copy_of_host(other, them, host)
    left_behind = page_left_behind(file, mine, theirs)
    mine = with_colliding_ids_changed(mine, theirs, ids_in(theirs))
    theirs = with_colliding_ids_changed(theirs, mine, ids_in(mine))
    if player_of(mine) != player_of(theirs):
        raise RuleError(f"That copy is {other.name_of(them)}'s, and this file is not.")
    theirs = _with_notes_as_they_began(theirs, mine)
    sides, own, offered = _sides(mine, mine, theirs, newer_of(mine, theirs))
    from_mc = sides.newer in (Newer.THEIRS, Newer.NEITHER)
    journal = (one for one in mine.records.every(NotePage) if one.name == JOURNAL and file.id != mine.id)
    kept = "Your notes are kept as a page in the Chronicle: “{}”"
    proposals = [
        *(Proposal("", kept.format(page.title), binding=True) for page in (*journal, *left_behind)),
        *(table_news(mine, theirs) if from_mc else ()),
        *_changes(sides)[0],
    ]
    sent = {edit.id for receipt in theirs.receipts for edit in receipt.history}
    gained = [edit for edit in offered if edit in sides.theirs.edits(edit.fact)]

    def merged(proposals: Sequence[Proposal], accepted: Collection[int], later: Collection[int]) -> Campaign:
        if not (from_mc or gained or proposals):
            return file
        c = with_proposals_applied(sides, [proposal for n, proposal in enumerate(proposals) if n in accepted])
        c = with_mcs_part(c, sides) if from_mc else c
        c = with_history(c, sides, own, [*gained, *_corrections(proposals, accepted, later)])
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
    if _is_edited(sides.theirs.file):
        return "From another file of yours."
    if sides.newer in (Newer.MINE, Newer.SAME):
        return "That copy is no newer than this file."
    file = sides.whole.but(receipts=sides.theirs.file.receipts)
    waiting = waiting_phrase(file, file.records[sides.character])
    return f"A newer copy from the MC. Edits that you have not sent are kept. {waiting}".strip()


def _warning_for_player(sides: Sides) -> str:
    if _is_edited(sides.theirs.file):
        return ""
    if sides.newer is Newer.NEITHER:
        return MC_RESTORED
    return BEHIND if any(edit.fact and not is_count(edit.fact) for edit in sides.theirs.unseen) else ""
