"""Takes a player's file, or a newcomer's, into the MC's campaign."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from amber_sheet.exchange.filled_pdf.filled_sheet import Unfilled
from amber_sheet.exchange.history.facts import existence_fact_of, slot
from amber_sheet.exchange.history.recording import all_edits
from amber_sheet.exchange.history.remembering import with_receipt
from amber_sheet.exchange.history.renaming import ids_in, with_colliding_ids_changed
from amber_sheet.exchange.history.sides import Newer, Sides, newer_of_mc_and_copy
from amber_sheet.exchange.merge.adoption import (
    player_of,
    rules_to_bring,
)
from amber_sheet.exchange.merge.applying import (
    apply_in_order,
    with_proposals_applied,
)
from amber_sheet.exchange.merge.comparing import (
    Comparison,
    as_copy_of_host,
    corrections_of,
    empty_comparison,
    has_joined,
    proposals_between,
    sides_of,
)
from amber_sheet.exchange.merge.filling_changes import FillingChanges
from amber_sheet.exchange.merge.half_acts import HalfActs
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.exchange.merge.twin_ties import with_twins_joined
from amber_sheet.exchange.secrecy.handout import hand_out
from amber_sheet.exchange.secrecy.veiled_notes import spelled_alike
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Copy, Edit
from amber_sheet.rules.model.records import Character, Thing
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.mentions import with_links_kept
from amber_sheet.text.grammar import counted, listed

RESTORED = (
    "This campaign was restored, or closed without saving, after that copy was handed out. "
    "The work that it lost is listed again. Take in the other players' files too before you hand out."
)


def comparison_at_mc(
    mine: Campaign, file: Campaign, unfilled: Unfilled, made_in: int, entered: Sequence[str]
) -> Comparison:
    """Compare the MC's campaign with a player's `file`, which may be a newcomer's.

    `made_in` is the session for which its PDF sheets were made, and `entered` has the ids of the lines with
    which the MC has checked experience since.
    """
    player = player_of(file)
    if player is None or (
        not has_joined(file, mine) and not file.copy and file.id == mine.id and player in mine.records
    ):
        raise RuleError("That file is a whole campaign, not one player's copy or character. Open it instead.")
    stranger = not file.copy or file.id != mine.id
    theirs = as_copy_of_host(unfilled.file, player, mine)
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
        return empty_comparison(
            mine, f"{who.title} is {'hidden in' if here else 'no longer in'} this campaign."
        )

    view = nobody.but(receipts=(), states=mine.states) if joins else hand_out(mine, who.id)
    view = spelled_alike(view, theirs, (record.id for record in theirs.records.own()), mine)
    sides, _, _ = sides_of(
        mine, view, theirs, Newer.NEITHER if joins and not stranger else newer_of_mc_and_copy(view, theirs)
    )
    proposals, lines, records = proposals_between(sides)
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
        corrections = [*corrections_of(proposals, accepted, later), *seen]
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
