"""Merges two files: a player's into the MC's, the MC's hand-out into a player's, or two of one player's."""

from collections.abc import Sequence
from dataclasses import replace

from amber_sheet.exchange.filled_pdf.filled_sheet import Unfilled, without_fillings
from amber_sheet.exchange.filled_pdf.sheet_stamp import LooseSheet
from amber_sheet.exchange.history.recording import recorded
from amber_sheet.exchange.history.sides import Newer, newer_of
from amber_sheet.exchange.merge.at_a_player import comparison_at_player
from amber_sheet.exchange.merge.at_the_mc import comparison_at_mc
from amber_sheet.exchange.merge.comparing import (
    Comparison,
    empty_comparison,
    has_joined,
    is_edited,
)
from amber_sheet.exchange.merge.filling_changes import experience_entered
from amber_sheet.exchange.merge.proposals import Change
from amber_sheet.exchange.secrecy.handout import hand_out
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Advancement
from amber_sheet.rules.model.records import Character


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
        return empty_comparison(mine, "That file is the same as this one.")
    if mine.copy and not theirs.copy and theirs.id == mine.id:
        theirs = hand_out(theirs, mine.copy.character)
    if mine.copy or (theirs.copy and has_joined(mine, theirs)):
        return comparison_at_player(mine, theirs)
    has_sheets = theirs.copy and theirs.copy.fillings
    entered = experience_entered(mine, theirs.copy.character) if theirs.copy and has_sheets else []
    since = [line.id for line in entered if not theirs.log.has(line.id)]
    return comparison_at_mc(mine, theirs, without_fillings(theirs), theirs.clock.session, since)


def comparison_with_sheet(mine: Campaign, sheet: LooseSheet) -> Comparison:
    """What a loose sheet would change. A fresh hand-out stands in for the copy that it has lost."""
    copy = hand_out(mine, sheet.character)
    # With no log to go by, the boxes that were printed as ticked show how many rolls came after.
    lines = mine.log.about(sheet.character, since=sheet.made_in)
    spent = sum(line.cost for line in lines if isinstance(line, Advancement))
    gained = mine.the(Character, sheet.character).experience + spent - sheet.experience
    entered = (line for line in experience_entered(mine, sheet.character) if line.session >= sheet.made_in)
    since = [line.id for line in entered][::-1][: max(0, gained)]
    return comparison_at_mc(mine, copy, Unfilled(copy, [(sheet.filling, set())], []), sheet.made_in, since)


def has_unsent_edits(file: Campaign, other: Campaign) -> bool:
    """Whether `file` has edits that neither the MC nor the player's `other` file has."""
    if not (file.copy and other.copy) or not is_edited(file := recorded(file)):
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
