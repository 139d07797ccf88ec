"""The two sides of a merge, and whose value wins for each fact that differs."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from amber_sheet.exchange.history.facts import ABSENT, Facts, existence_fact_of, slot
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Edit


class Newer(Enum):
    """Which side has the later state of the MC's campaign."""

    MINE = auto()
    THEIRS = auto()
    SAME = auto()
    # Each has some that the other lacks: the MC's file has been restored.
    NEITHER = auto()


class Verdict(Enum):
    KEEP = auto()
    TAKE = auto()
    CLASH = auto()


class Side:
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
        """Only those that the other side has not seen."""
        return self._by_fact.get(fact, [])

    def replaced(self, fact: str) -> set[str]:
        """The values that this side's unseen edits began from.

        The present value is left out, as are those that the edits passed through.
        """
        starts, made = set(), set()
        for edit in self.edits(fact):
            if edit.was not in made:
                starts.add(edit.was)
            made.add(edit.now)
        return starts - {self.value(fact)}

    def facts_of(self, id: str) -> list[str]:
        """A record's facts, including any that are gone but have unseen edits."""
        prefix = slot(id)
        return [fact for fact in {**self.facts.places, **self._by_fact} if existence_fact_of(fact) == prefix]


@dataclass(frozen=True)
class Sides:
    """`mine` receives the changes, and `theirs` offers them."""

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
        """Whether the MC's file is receiving, so that only the player's own records may change."""
        return self.whole.copy is None

    @cached_property
    def restored(self) -> bool:
        return self.at_mc and not _has_receipts_and_states_of(self.mine.file, self.theirs.file)

    def verdict(self, fact: str) -> Verdict:
        """A side wins without a clash only if it has seen the value that it replaces."""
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
        return not (self.mine.replaced(fact) or self.theirs.replaced(fact))

    def reversed(self) -> "Sides":
        other = {Newer.MINE: Newer.THEIRS, Newer.THEIRS: Newer.MINE}.get(self.newer, self.newer)
        return Sides(self.theirs.file, self.theirs, self.mine, other)


def newer_of_mc_and_copy(view: Campaign, copy: Campaign) -> Newer:
    """MINE, or NEITHER if the MC's file lacks something that `copy` got from it.

    `view` is a fresh hand-out for the same player.
    """
    return Newer.MINE if _knows_all_of(view, copy) else Newer.NEITHER


def newer_of(mine: Campaign, theirs: Campaign) -> Newer:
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
    return _state_handed_out(other) in file.states


def _has_latest_hand_out_of(file: Campaign, other: Campaign) -> bool:
    assert file.copy and other.copy
    return any(id in file.copy.hand_outs for id in other.copy.hand_outs[-1:])
