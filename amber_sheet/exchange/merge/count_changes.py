"""Proposals for counts, which are never overwritten: each side adds the edits it has not seen."""

from collections.abc import Iterable, Iterator
from typing import Any

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import Key, is_count, net_change_of, number_in
from amber_sheet.exchange.history.sides import Newer, Sides
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.presentation.sentences.change_text import count_in, count_label
from amber_sheet.rules.model.exchange_history import Edit
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.play.tallies import Tally, tallies
from amber_sheet.text.grammar import number


def count_proposals(sides: Sides) -> Iterator[Proposal]:
    mine, theirs = sides.mine.facts, sides.theirs.facts
    for fact, (id, key) in {**theirs.places, **mine.places}.items():
        if (
            is_count(fact)
            and id in mine.records
            and id in theirs.records
            and mine.records[id].kind == theirs.records[id].kind
        ):
            yield from _proposals_for_count(sides, fact, mine.records[id], key)


def _proposals_for_count(sides: Sides, fact: str, record: Record, key: Key) -> Iterator[Proposal]:
    coming = (line for at, line in sides.theirs.facts.lines.items() if at not in sides.mine.facts.lines)
    rolled = any((tally.record, tally.key) == (record.id, key) for line in coming for tally in tallies(line))

    def proposal(amount: int, **more: Any) -> Proposal:
        now, label = count_in(record, key), count_label(record, key)
        return Proposal(
            record.title,
            f"{label} {number(now)} → {number(now + amount)}"
            + (", before what the rolls add" if rolled else ""),
            f"{label} {number(now)}" if more.get("clash") else "",
            tallies=[Tally(record.id, key, amount)],
            facts=[fact],
            **more,
        )

    here, there = sides.mine.edits(fact), sides.theirs.edits(fact)
    # Two numbers typed over one state: the later may include the earlier, and nothing says which that is.
    retyped = ({edit.over for edit in here} & {edit.over for edit in there}) - {""}
    rivals, challengers = ([edit for edit in edits if edit.over in retyped] for edits in (here, there))
    news = [edit for edit in there if edit.over not in retyped]
    by_mc = (number_in(sides.theirs.value(fact)) + net_change_of(here)) - (
        number_in(sides.mine.value(fact)) + net_change_of(there)
    )
    if sides.newer is Newer.THEIRS and by_mc:
        news.append(Edit(id=token(sides.theirs.copy.hand_outs, fact), fact=fact, now=str(by_mc)))
    if amount := net_change_of(news):
        yield proposal(amount, if_declined=_undoing_edits(news))
    if retyped:
        yield proposal(
            net_change_of(challengers) - net_change_of(rivals),
            clash=True,
            if_accepted=_undoing_edits(rivals),
            if_declined=_undoing_edits(challengers),
        )
    if sides.newer is Newer.NEITHER and by_mc:
        yield proposal(by_mc, clash=True)


def _undoing_edits(edits: Iterable[Edit]) -> list[Edit]:
    """An edit that reverses each of `edits`, skipping pairs that already cancel.

    Its id comes from the original's, so an edit that two files undo is undone once.
    """
    return [
        Edit(
            id=_undoing_id(edit),
            fact=edit.fact,
            was=edit.now,
            now=edit.was,
            over="" if edit.early_copy else edit.over,
        )
        for edit in _not_undone(edits)
    ]


def _not_undone(edits: Iterable[Edit]) -> list[Edit]:
    left = {edit.id: edit for edit in edits}
    for edit in list(left.values()):
        if edit.id in left and _undoing_id(edit) in left:
            del left[edit.id], left[_undoing_id(edit)]
    return list(left.values())


def _undoing_id(edit: Edit) -> str:
    return token(edit.id, "undone")
