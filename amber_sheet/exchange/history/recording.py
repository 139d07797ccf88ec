"""Bringing a file's history up to date when it is saved, sent or merged."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import ABSENT, Facts, existence_fact_of, is_count
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Edit
from amber_sheet.rules.model.values import new_id


def recorded(c: Campaign, *, in_window: bool = False) -> Campaign:
    """Add its present state to the MC's file, or an edit for each changed fact to a copy.

    With `in_window`, the changes were just made in the app, and the edits get random ids. Otherwise the ids
    come from the content, so reading one retyped file twice gives the same edits.
    """
    if (copy := c.copy) is None:
        state = c.state or new_id()
        return c if state in c.states else replace(c, state=state, states=(*c.states, state))
    now = Facts(c, copy.character).values
    if not copy.facts and (copy.base or copy.edits):
        # From version 1. What its player had done is found when it meets another file.
        return c.but(copy=copy.but(facts=now))
    if not copy.facts and copy.hand_outs:
        # Its ancestry was spoiled. A state that no one knows makes every difference a clash.
        return c.but(copy=copy.but(facts=now), states=(*c.states, token(sorted(now.items()))))
    # A deleted record's counts wait, in case it comes back.
    now |= {
        fact: n for fact, n in copy.facts.items() if is_count(fact) and existence_fact_of(fact) not in now
    }
    edits = edits_between(copy.facts, now, new_id() if in_window else history_hash(c), typed=not in_window)
    return c.but(copy=copy.but(history=(*copy.history, *edits), facts=now))


def with_saved_states(c: Campaign, saved: Sequence[str]) -> Campaign:
    """Add the `saved` states to the MC's campaign, if it descends from the last of them.

    Saving does not update the campaign in memory, so a script's second save would otherwise forget its first.
    """
    if c.copy or not saved or saved[-1] not in (*c.trail, c.state):
        return c
    return replace(c, states=tuple(dict.fromkeys((*c.states, *saved))))


def history_hash(file: Campaign) -> str:
    """A hash that identifies a copy as it was last recorded."""
    assert file.copy
    return token(file.copy.id, file.copy.hand_outs, [edit.id for edit in file.copy.history])


def edits_between(old: Mapping[str, str], new: Mapping[str, str], origin: str, *, typed: bool) -> list[Edit]:
    """An edit for each fact that differs, with an id seeded by `origin`, the state that was edited.

    `typed` means outside the app. An edit to a count then keeps `origin`, so that two numbers typed over one
    state clash.
    """
    return [
        Edit(
            id=token(origin, fact, was, now),
            fact=fact,
            was=was,
            now=now,
            over=origin if typed and is_count(fact) else "",
        )
        for fact in {**old, **new}
        if (was := old.get(fact, ABSENT)) != (now := new.get(fact, ABSENT))
    ]


def all_edits(file: Campaign) -> list[Edit]:
    assert file.copy
    edits = [*(edit for receipt in file.receipts for edit in receipt.history), *file.copy.history]
    return list({edit.id: edit for edit in edits}.values())


class Lineage:
    """The history of a window's file, kept apart so that undo adds an edit and winds nothing back."""

    def __init__(self, opened: Campaign) -> None:
        # By the ancestry that a version in the undo history holds: the last such version, and its record.
        self._latest: dict[int, tuple[Campaign, Campaign]] = {}
        self.opened(opened)

    def opened(self, c: Campaign) -> None:
        """Start from a newly read file. Changes that its history lacks count as typed."""
        self._latest[id(c.copy or c.states)] = c, recorded(c)

    def with_history_so_far(self, c: Campaign) -> Campaign:
        """`c` with the history last recorded, and without the changes made since."""
        source, earlier = self._latest.get(id(c.copy or c.states), (None, c))
        if c is source:
            return earlier
        return (
            replace(c, copy=earlier.copy)
            if c.copy
            else replace(c, states=recorded(earlier).states, state=new_id())
        )

    def recorded(self, c: Campaign) -> Campaign:
        key, carried = id(c.copy or c.states), self.with_history_so_far(c)
        if key not in self._latest or c is not self._latest[key][0]:
            self._latest[key] = c, recorded(carried, in_window=True)
        return self._latest[key][1]


def waiting_edits(c: Campaign) -> list[Edit]:
    waiting = [edit for receipt in c.receipts for edit in receipt.waiting]
    if not waiting:
        return []
    decided = {edit.id for receipt in c.receipts for edit in receipt.history}
    # One that gave way to the MC's own value keeps only its id.
    decided |= {edit.id for edit in (c.copy.history if c.copy else ()) if not edit.fact}
    return [edit for edit in waiting if edit.id not in decided]
