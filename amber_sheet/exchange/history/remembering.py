"""Recording a merge in the receiving file, so that what was decided is not offered again."""

from collections.abc import Collection, Mapping, Sequence

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import ABSENT, Facts, existence_fact_of, is_count, is_line
from amber_sheet.exchange.history.recording import edits_between, history_hash, waiting_edits
from amber_sheet.exchange.history.sides import Newer, Sides, Verdict
from amber_sheet.exchange.open_fields import public_only
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Edit, Receipt
from amber_sheet.rules.model.filling import Filling


def with_receipt(
    c: Campaign,
    sides: Sides,
    corrections: Sequence[Edit],
    undecided: Collection[str],
    later: Collection[str],
    fillings: Sequence[Filling],
) -> Campaign:
    """Add a receipt for this merge's edits, `corrections` and `fillings` to the MC's file.

    Edits to the facts in `undecided`, which the MC was not shown, and in `later` stay out of its history, to
    be offered again. Receipts that a restore lost are recovered from the copy.
    """
    mine, theirs = sides.mine.file, sides.theirs
    lost: list[Receipt] = []
    states: list[str] = []
    if sides.newer is Newer.NEITHER and not undecided:
        digests = {receipt.digest for receipt in mine.receipts}
        lost = [
            public_only(r).but(character=sides.character)
            for r in theirs.file.receipts
            if r.digest not in digests
        ]
        states = [
            state
            for state in dict.fromkeys((*theirs.file.states, theirs.copy.state))
            if state and state not in mine.states
        ]
    regained = {edit.id for receipt in lost for edit in receipt.history}
    history = [
        *(
            public_only(edit)
            for edit in theirs.unseen
            if edit.fact not in undecided and edit.fact not in later and edit.id not in regained
        ),
        *corrections,
    ]
    waits = {edit.id for edit in waiting_edits(mine)}
    waiting = [public_only(edit) for edit in theirs.unseen if edit.fact in later and edit.id not in waits]
    if history or states or fillings or waiting:
        digest = token(
            [*(edit.id for edit in history), *(one.id for one in fillings)],
            states,
            [receipt.digest for receipt in mine.receipts],
        )
        lost.append(
            Receipt.of(
                character=sides.character,
                copy_id=theirs.copy.id,
                digest=digest,
                history=history,
                waiting=waiting,
                states=states,
                fillings=fillings,
                edits=theirs.copy.edits,
            )
        )
    return c.but(receipts=(*c.receipts, *lost))


def with_history(c: Campaign, sides: Sides, own: Sequence[Edit], gained: Sequence[Edit]) -> Campaign:
    """Give a merged copy its `own` edits, those `gained`, and one for each value turned down.

    If the other file has news from the MC, its states and receipts are taken too.
    """
    mine, theirs = sides.mine, sides.theirs
    copy, now = mine.copy, Facts(c, sides.character).values
    kept = [edit if _still_stands(sides, edit, now) else Edit(id=edit.id) for edit in own]
    refusals = edits_between(
        now | _turned_down(sides, now),
        now,
        token(history_hash(mine.file), history_hash(theirs.file)),
        typed=False,
    )
    refusals += edits_between(
        now | _overruled_mc_values(sides, now),
        now,
        token(history_hash(theirs.file), history_hash(mine.file)),
        typed=False,
    )
    if sides.newer in (Newer.THEIRS, Newer.NEITHER):
        # After a restore, the state that the MC has lost goes on showing it.
        lost = (*c.states, copy.state) if sides.newer is Newer.NEITHER else ()
        receipts = {receipt.digest: receipt for receipt in (*theirs.file.receipts, *c.receipts)}
        c = c.but(
            states=tuple(dict.fromkeys(filter(None, (*lost, *theirs.file.states)))),
            receipts=tuple(receipts.values()),
        )
        there = theirs.copy
        copy = copy.but(
            state=there.state,
            latest=there.latest,
            issued=there.issued,
            base=there.base,
            edits=0 if there.hand_outs else copy.edits,
        )
        hand_outs = (*(id for id in copy.hand_outs if id not in there.hand_outs), *there.hand_outs)
    else:
        hand_outs = (*(id for id in theirs.copy.hand_outs if id not in copy.hand_outs), *copy.hand_outs)
    receipted = {edit.id for receipt in c.receipts for edit in receipt.history}
    history = {edit.id: edit for edit in (*kept, *gained, *refusals) if edit.id not in receipted}
    taken = {filling.id for receipt in c.receipts for filling in receipt.fillings}
    fillings = {one.id: one for one in (*copy.fillings, *theirs.copy.fillings) if one.id not in taken}
    copy = copy.but(hand_outs=hand_outs, history=tuple(history.values()), fillings=tuple(fillings.values()))
    return c.but(copy=copy.but(facts=now))


def _still_stands(sides: Sides, edit: Edit, now: Mapping[str, str]) -> bool:
    """Whether the player's edit survives the merge. `now` has the facts after it."""
    fact = edit.fact
    if edit not in sides.mine.edits(fact):
        return True
    if is_count(fact):
        return existence_fact_of(fact) in now
    changed = sides.mine.value(fact) != now.get(fact, ABSENT)
    mc_agrees = sides.newer is Newer.THEIRS and bool(sides.mine.replaced(fact))
    return not (now.get(fact, ABSENT) == sides.theirs.value(fact) and (changed or mc_agrees))


def _turned_down(sides: Sides, now: Mapping[str, str]) -> dict[str, str]:
    """The other file's values that were refused, by fact. `now` has the facts after the merge.

    The caller records each refusal as an edit, so that the other file learns of it.
    """
    mine, theirs, found = sides.mine, sides.theirs, {}
    for fact in mine.facts.values.keys() | theirs.facts.values.keys():
        if (
            is_count(fact)
            or sides.verdict(fact) is Verdict.KEEP
            or now.get(fact, ABSENT) == theirs.value(fact)
        ):
            continue
        record = existence_fact_of(fact)
        # These are for the MC to settle: what was lost in a restore, and who holds what.
        undecided = sides.newer is Newer.NEITHER and sides.is_mcs_doing(fact)
        taken_away = not is_line(fact) and not theirs.value(record) and not theirs.edits(record)
        if not undecided and not taken_away:
            found[fact] = theirs.value(fact)
    return dict(sorted(found.items()))


def _overruled_mc_values(sides: Sides, now: Mapping[str, str]) -> dict[str, str]:
    """The values here that the MC set and that clash with the incoming edits, by fact."""
    edited = (edit.fact for edit in sides.theirs.unseen if edit.fact and not is_count(edit.fact))
    return {
        fact: sides.mine.value(fact)
        for fact in edited
        if sides.verdict(fact) is Verdict.CLASH and not sides.mine.replaced(fact)
    }
