"""Adds to a file's ancestry, whenever it is saved, sent or merged."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import ABSENT, Facts, existence_fact_of, is_count
from amber_sheet.rules.model.ancestry import Edit
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.values import new_id


def recorded(c: Campaign, *, in_window: bool = False) -> Campaign:
    """Bring a file's history up to date: add the MC's present state, or a player's unrecorded edits.

    Edits from a text editor or a program get ids made from their content, so that two looks at one file
    agree. The window knows that its edits are new, and gives them random ids.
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
    edits = edits_between(copy.facts, now, new_id() if in_window else state_of(c), typed=not in_window)
    return c.but(copy=copy.but(history=(*copy.history, *edits), facts=now))


def with_saved_states(c: Campaign, saved: Sequence[str]) -> Campaign:
    """Add the `saved` states to the MC's campaign, if it descends from the last of them.

    A program that saves, changes and saves again holds a campaign that never learnt of the first save.
    """
    if c.copy or not saved or saved[-1] not in (*c.trail, c.state):
        return c
    return replace(c, states=tuple(dict.fromkeys((*c.states, *saved))))


def state_of(file: Campaign) -> str:
    """Return a hash that identifies a player's file as it was last recorded."""
    assert file.copy
    return token(file.copy.id, file.copy.hand_outs, [edit.id for edit in file.copy.history])


def edits_between(old: Mapping[str, str], new: Mapping[str, str], origin: str, *, typed: bool) -> list[Edit]:
    """Return an edit for each fact that differs between `old` and `new`, with an id made from `origin`.

    If `typed`, an edit to a count is marked as typed over the state `origin`.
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
    """Return every edit that a player's file has seen, once each."""
    assert file.copy
    edits = [*(edit for receipt in file.receipts for edit in receipt.history), *file.copy.history]
    return list({edit.id: edit for edit in edits}.values())


class Lineage:
    """Keeps a window's edit history from being wound back by undo, so that an undo is one more edit."""

    def __init__(self, opened: Campaign) -> None:
        # By the ancestry that a version in the undo history holds: the last such version, and its record.
        self._latest: dict[int, tuple[Campaign, Campaign]] = {}
        self.opened(opened)

    def opened(self, c: Campaign) -> None:
        """Start from a file that has just been read, treating its unrecorded changes as typed by hand."""
        self._latest[id(c.copy or c.states)] = c, recorded(c)

    def with_history_so_far(self, c: Campaign) -> Campaign:
        """Attach the edit history as it stands, without recording new edits."""
        source, earlier = self._latest.get(id(c.copy or c.states), (None, c))
        if c is source:
            return earlier
        return (
            replace(c, copy=earlier.copy)
            if c.copy
            else replace(c, states=recorded(earlier).states, state=new_id())
        )

    def recorded(self, c: Campaign) -> Campaign:
        """Attach the edit history, and record the changes made in the window since the last recording."""
        key, carried = id(c.copy or c.states), self.with_history_so_far(c)
        if key not in self._latest or c is not self._latest[key][0]:
            self._latest[key] = c, recorded(carried, in_window=True)
        return self._latest[key][1]
