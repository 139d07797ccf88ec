"""Compares two files' versions of one player's records, and decides whose value wins wherever they differ."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from amber_sheet.exchange.history.facts import ABSENT, Facts, existence_fact_of, slot
from amber_sheet.rules.model.ancestry import Edit
from amber_sheet.rules.model.campaign import Campaign


class Newer(Enum):
    """Says which of the two files in a merge reflects the more recent version of the MC's campaign."""

    MINE = auto()
    THEIRS = auto()
    SAME = auto()
    # Each has some that the other lacks: the MC's file has been restored.
    NEITHER = auto()


class Verdict(Enum):
    """Says what a merge does with a value: keep the receiving file's, take the other's, or ask the user."""

    KEEP = auto()
    TAKE = auto()
    CLASH = auto()


class Side:
    """Holds one of the two files in a merge, with its values and the edits that the other has not seen."""

    def __init__(self, file: Campaign, edits: Iterable[Edit], seen_by_other: Collection[str]) -> None:
        assert file.copy
        self.file, self.copy = file, file.copy
        self.facts = Facts(file, file.copy.character)
        # The player's edits that the other side has not seen.
        self.unseen = [edit for edit in edits if edit.id not in seen_by_other]
        self._by_fact: dict[str, list[Edit]] = {}
        for edit in self.unseen:
            self._by_fact.setdefault(edit.fact, []).append(edit)

    def value(self, fact: str) -> str:
        return self.facts.values.get(fact, ABSENT)

    def edits(self, fact: str) -> list[Edit]:
        """Return this file's edits to the value named `fact` that the other file has not seen."""
        return self._by_fact.get(fact, [])

    def replaced(self, fact: str) -> set[str]:
        """Return the old values of `fact` that this file overwrote in edits that the other file has not seen.

        `fact` names a tracked field or item. Its present value, and values that those edits passed through on
        the way, are left out.
        """
        starts, made = set(), set()
        for edit in self.edits(fact):
            if edit.was not in made:
                starts.add(edit.was)
            made.add(edit.now)
        return starts - {self.value(fact)}

    def facts_of(self, id: str) -> list[str]:
        """Return the edit-history names of all the values of the record `id` in this file.

        Values that are gone are included if the other file has not seen the edits to them.
        """
        prefix = slot(id)
        return [fact for fact in {**self.facts.places, **self._by_fact} if existence_fact_of(fact) == prefix]


@dataclass(frozen=True)
class Sides:
    """Holds the two files in a merge: `mine` receives the changes, and `theirs` offers them."""

    # The file that takes the changes in. In the MC's, `mine` is just what a hand-out would hold.
    whole: Campaign
    mine: Side
    theirs: Side
    newer: Newer

    @property
    def character(self) -> str:
        return self.theirs.copy.character

    @property
    def at_mc(self) -> bool:
        """Say whether the receiving file is the MC's, so that only the player's own records may change."""
        return self.whole.copy is None

    @cached_property
    def restored(self) -> bool:
        """Say whether the receiving file is the MC's and has been rolled back since making the player's copy.

        The sign is that the copy lists saved versions or merge receipts that the MC's file lacks.
        """
        return self.at_mc and not _has_receipts_and_states_of(self.mine.file, self.theirs.file)

    def verdict(self, fact: str) -> Verdict:
        """Say whether to keep the receiving file's value of `fact`, take the other's, or report a conflict.

        `fact` names a tracked field, item, record or line. One file's value wins without a conflict only if
        that file has already seen the value that it replaces.
        """
        here, there = self.mine.value(fact), self.theirs.value(fact)
        by_me, by_them = self.mine.replaced(fact), self.theirs.replaced(fact)
        if here == there:
            return Verdict.KEEP
        if by_me and by_them:
            return Verdict.CLASH
        if by_them:
            return (
                Verdict.TAKE if here in by_them or self.newer in (Newer.THEIRS, Newer.SAME) else Verdict.CLASH
            )
        if by_me:
            return Verdict.KEEP if there in by_me or self.newer in (Newer.MINE, Newer.SAME) else Verdict.CLASH
        # The player has not touched it, so the difference is the MC's doing.
        return {Newer.MINE: Verdict.KEEP, Newer.THEIRS: Verdict.TAKE}.get(self.newer, Verdict.CLASH)

    def is_mcs_doing(self, fact: str) -> bool:
        """Say whether any difference in the value named `fact` is due to the MC.

        That is so when neither file has a change to it by the player that the other file has not seen.
        """
        return not (self.mine.replaced(fact) or self.theirs.replaced(fact))

    def reversed(self) -> "Sides":
        """Return the same comparison as the other file would see it."""
        other = {Newer.MINE: Newer.THEIRS, Newer.THEIRS: Newer.MINE}.get(self.newer, self.newer)
        return Sides(self.theirs.file, self.theirs, self.mine, other)


def newer_of_mc_and_copy(view: Campaign, copy: Campaign) -> Newer:
    """Return `Newer.MINE` if the MC's campaign still has everything that the player's `copy` got from it.

    Otherwise the campaign has gone back to an older version, and the result is `Newer.NEITHER`. `view` is a
    copy for the same player, freshly made from the campaign.
    """
    return Newer.MINE if _knows_all_of(view, copy) else Newer.NEITHER


def newer_of(mine: Campaign, theirs: Campaign) -> Newer:
    """Return which of one player's two files reflects the more recent version of the MC's campaign."""
    here, there = mine.copy, theirs.copy
    assert here and there
    if here.is_early and there.is_early:
        # Version 1 left nothing but the time of day to go by.
        return (
            Newer.SAME
            if here.issued == there.issued
            else Newer.MINE
            if here.issued > there.issued
            else Newer.THEIRS
        )
    tests = (
        (_knows_all_of(mine, theirs), _knows_all_of(theirs, mine)),
        (_descends(mine, theirs), _descends(theirs, mine)),
    )
    if not any(tests[0]):
        return Newer.NEITHER
    for mine_is, theirs_is in (
        *tests,
        (_has_latest_hand_out_of(mine, theirs), _has_latest_hand_out_of(theirs, mine)),
    ):
        if mine_is != theirs_is:
            return Newer.MINE if mine_is else Newer.THEIRS
    if _has_latest_hand_out_of(mine, theirs):
        return Newer.SAME
    # The MC's file was retyped between them, and never saved. One that has just come has the last word.
    return Newer.NEITHER if there.history else Newer.THEIRS


def _knows_all_of(file: Campaign, other: Campaign) -> bool:
    """Say whether `file` has everything that `other` got from the MC.

    It compares the merge receipts, the ids of the MC's saved versions, and the latest log and ledger lines.
    """
    assert file.copy and other.copy
    if file.copy.is_early and not other.copy.is_early:
        return False
    has_lines = all(file.log.has(id) or file.ledger.has(id) or id in file.struck for id in other.copy.latest)
    return _has_receipts_and_states_of(file, other) and (
        has_lines or _descends(file, other) or _has_latest_hand_out_of(file, other)
    )


def _has_receipts_and_states_of(file: Campaign, other: Campaign) -> bool:
    digests = {receipt.digest for receipt in file.receipts}
    return all(receipt.digest in digests for receipt in other.receipts) and set(other.states) <= {
        *file.states,
        _state_handed_out(file),
    }


def _state_handed_out(file: Campaign) -> str:
    return file.copy.state if file.copy else ""


def _descends(file: Campaign, other: Campaign) -> bool:
    """Say whether the history in `file` has the version of the MC's campaign from which `other` was made."""
    return _state_handed_out(other) in file.states


def _has_latest_hand_out_of(file: Campaign, other: Campaign) -> bool:
    assert file.copy and other.copy
    return any(id in file.copy.hand_outs for id in other.copy.hand_outs[-1:])
