"""Updates the history that a file keeps for merging, whenever the file is saved, sent or merged."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import ABSENT, Facts, existence_fact_of, is_count
from amber_sheet.rules.model.ancestry import Edit
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.values import new_id


def recorded(c: Campaign, *, in_window: bool = False) -> Campaign:
    """Return `c` with its history brought up to date.

    The MC's file adds the id of its present version to its list of versions (`states`). A player's file adds
    an edit for each value changed since the last recording. With `in_window`, the changes were just made in
    the app, and the edits get random ids. Otherwise the ids are derived from the content, so that reading one
    hand-edited file twice gives the same edits.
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
    """Return the MC's campaign with `saved`, the ids of versions saved earlier, added to its history.

    Nothing is added unless `c` derives from the last of those versions. This is for scripts that save twice:
    saving does not update the campaign in memory, so the second save would otherwise forget the first.
    """
    if c.copy or not saved or saved[-1] not in (*c.trail, c.state):
        return c
    return replace(c, states=tuple(dict.fromkeys((*c.states, *saved))))


def state_of(file: Campaign) -> str:
    """Return a hash that identifies a player's file as it was last recorded."""
    assert file.copy
    return token(file.copy.id, file.copy.hand_outs, [edit.id for edit in file.copy.history])


def edits_between(old: Mapping[str, str], new: Mapping[str, str], origin: str, *, typed: bool) -> list[Edit]:
    """Return an `Edit` for each name whose value differs between the mappings `old` and `new`.

    `origin` identifies the version of the file that was edited, and seeds the edits' ids. `typed` means that
    the changes were made outside the app. Edits to counts then also store `origin`, so that two different
    numbers typed into the same version can be recognised as a conflict.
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
    """Return the edits in a player's file, from its own history and the MC's merge receipts, once each."""
    assert file.copy
    edits = [*(edit for receipt in file.receipts for edit in receipt.history), *file.copy.history]
    return list({edit.id: edit for edit in edits}.values())


class Lineage:
    """Keeps the merge history of the file open in a window, so that Undo does not wind that history back.

    An undo is instead recorded as one more edit.
    """

    def __init__(self, opened: Campaign) -> None:
        # By the ancestry that a version in the undo history holds: the last such version, and its record.
        self._latest: dict[int, tuple[Campaign, Campaign]] = {}
        self.opened(opened)

    def opened(self, c: Campaign) -> None:
        """Start tracking a newly read file, treating any changes missing from its history as hand edits."""
        self._latest[id(c.copy or c.states)] = c, recorded(c)

    def with_history_so_far(self, c: Campaign) -> Campaign:
        """Return `c` with the latest recorded history, without adding the changes made since then."""
        source, earlier = self._latest.get(id(c.copy or c.states), (None, c))
        if c is source:
            return earlier
        return (
            replace(c, copy=earlier.copy)
            if c.copy
            else replace(c, states=recorded(earlier).states, state=new_id())
        )

    def recorded(self, c: Campaign) -> Campaign:
        """Return `c` with the latest recorded history, extended by the changes since made in the window."""
        key, carried = id(c.copy or c.states), self.with_history_so_far(c)
        if key not in self._latest or c is not self._latest[key][0]:
            self._latest[key] = c, recorded(carried, in_window=True)
        return self._latest[key][1]


def waiting_edits(c: Campaign) -> list[Edit]:
    """Return the players' edits that the MC has left for later, and has not decided since."""
    waiting = [edit for receipt in c.receipts for edit in receipt.waiting]
    if not waiting:
        return []
    decided = {edit.id for receipt in c.receipts for edit in receipt.history}
    # One that gave way to the MC's own value keeps only its id.
    decided |= {edit.id for edit in (c.copy.history if c.copy else ()) if not edit.fact}
    return [edit for edit in waiting if edit.id not in decided]
