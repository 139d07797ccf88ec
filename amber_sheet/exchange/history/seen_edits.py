"""Which of a player's edits each file in a merge has seen.

Version 1 kept only a count of edits. Of two such files from one hand-out, the one with the higher count is
taken to have seen and replaced the other's edits.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import is_count
from amber_sheet.exchange.history.recording import all_edits
from amber_sheet.exchange.history.version_1 import early_edits, origin_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Edit


@dataclass
class SeenEdits:
    # Those that the file is to be remembered by, and those that it is only taken to have, for one comparison.
    listed: list[Edit]
    implied: list[Edit]

    @property
    def every(self) -> list[Edit]:
        return list({edit.id: edit for edit in (*self.implied, *self.listed)}.values())


def seen_edits(mine: Campaign, theirs: Campaign, *, at_mc: bool) -> tuple[SeenEdits, SeenEdits]:
    """Those seen by `mine`, then those seen by `theirs`. For version 1 they are inferred."""
    early_here, early_there = early_edits(mine, theirs), early_edits(theirs, mine)
    here = SeenEdits([*early_here.made, *_edits_with_early_marks(mine, theirs)], early_there.receipted)
    there = SeenEdits([*early_there.made, *_edits_with_early_marks(theirs, mine)], early_here.receipted)
    _overrule(there, theirs, here, doubting=not at_mc)
    _overrule(here, mine, there, doubting=True)
    for side, other in ((here, there), (there, here)):
        # No file lists what an old receipt implies, so an edit that repeats one is not to be listed either.
        implied = {edit.id for edit in other.implied}
        side.implied += [edit for edit in side.listed if edit.id in implied]
        side.listed = [edit for edit in side.listed if edit.id not in implied]
    return here, there


def _edits_with_early_marks(file: Campaign, other: Campaign) -> list[Edit]:
    """The edits of `file`, with a mark on those inferred from `other` while it was version 1.

    The mark is that copy's id and count. Version 2 stored such edits unmarked, but its receipts identify
    them.
    """
    assert other.copy
    copy, edits = other.copy, all_edits(file)
    counts = {
        edit.id: r.edits for r in file.receipts if r.copy_id == copy.id and r.edits for edit in r.history
    }
    return [
        edit.but(early_copy=copy.id, early_count=counts[edit.id])
        if edit.id in counts
        and not edit.early_copy
        and edit.id == token(origin_of(copy), edit.fact, edit.was, edit.now)
        else edit
        for edit in edits
    ]


def _highest_counts(file: Campaign, edits: Sequence[Edit]) -> dict[str, int]:
    assert file.copy
    counts = [(edit.early_copy, edit.early_count) for edit in edits if edit.early_copy]
    counts += [(receipt.copy_id, receipt.edits) for receipt in file.receipts]
    return dict(sorted([*counts, (file.copy.id, file.copy.edits)]))


def _overrule(later: SeenEdits, file: Campaign, other: SeenEdits, *, doubting: bool) -> None:
    """Add to `later`, which `file` has seen, an edit that replaces each older one in `other`.

    An edit is older if its version 1 count is below the highest that `file` knows for that copy. With
    `doubting`, an older edit to a fact that `file` never changed is a clash instead: it may have been undone
    since, or made in a duplicate of the file.
    """
    has, highest = {edit.id for edit in later.every}, _highest_counts(file, later.every)
    last = {edit.fact: edit.now for edit in later.every if edit.early_copy}
    for edit in other.every:
        if edit.id in has or not edit.early_copy or edit.early_count >= highest.get(edit.early_copy, 0):
            continue
        now = edit.was if is_count(edit.fact) else last.get(edit.fact, edit.was)
        undoing = Edit(id=token(edit.id, "overruled"), fact=edit.fact, was=edit.now, now=now)
        if not doubting or edit.fact in last:
            later.listed += [edit, undoing]
        elif is_count(edit.fact):
            later.implied.append(undoing.but(was=now, over=edit.over))
        else:
            later.implied.append(undoing)
