"""A comparison of two files, and the steps that it takes at either end of an exchange."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from amber_sheet.exchange.history.recording import recorded
from amber_sheet.exchange.history.seen_edits import seen_edits
from amber_sheet.exchange.history.sides import Newer, Side, Sides
from amber_sheet.exchange.merge.adoption import (
    adopted,
    adoption_id,
    player_of,
)
from amber_sheet.exchange.merge.causes import combined_by_cause, with_once_only_advances_joined
from amber_sheet.exchange.merge.count_changes import count_proposals
from amber_sheet.exchange.merge.half_acts import HalfActs
from amber_sheet.exchange.merge.line_changes import LineChanges
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.exchange.merge.record_changes import RecordChanges
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Edit


@dataclass(frozen=True)
class Comparison:
    proposals: Sequence[Proposal]
    # What the file is, and anything in it that waits.
    summary: str
    # Takes the proposals, the indexes of those accepted, and of those left for later.
    merge: Callable[[Sequence[Proposal], Collection[int], Collection[int]], Campaign]
    # Says so if one of the two files has been restored.
    warning: str = ""
    # Whether the other file has unsent edits that this one has not seen.
    brings_edits: bool = False
    # Only in the MC's file.
    half_acts: HalfActs | None = None

    def merged(
        self, accepted: Collection[int], both: Collection[int] = (), later: Collection[int] = ()
    ) -> Campaign:
        """The receiving file with the proposals at the `accepted` indexes.

        For those in `both`, the two notes are joined. Those in `later` are offered again the next time, and
        all the others are refused for good.
        """
        chosen = [
            replace(p, apply=p.apply_both) if n in both and p.apply_both else p
            for n, p in enumerate(self.proposals)
        ]
        return self.merge(chosen, accepted, later)


def empty_comparison(mine: Campaign, summary: str) -> Comparison:
    return Comparison((), summary, lambda proposals, accepted, later: mine)


def is_edited(file: Campaign) -> bool:
    return file.copy is not None and bool(file.copy.history or file.copy.edits)


def has_joined(file: Campaign, host: Campaign) -> bool:
    player = player_of(file)
    return player is not None and any(r.copy_id == adoption_id(file, player) for r in host.receipts)


def as_copy_of_host(file: Campaign, player: str, host: Campaign) -> Campaign:
    file = recorded(file) if file.copy else file
    return file if file.copy and file.id == host.id else adopted(file, player, host)


def sides_of(
    whole: Campaign, mine: Campaign, theirs: Campaign, newer: Newer
) -> tuple[Sides, list[Edit], list[Edit]]:
    """The sides, then the edits to store for `mine` and for `theirs`.

    `whole` is the receiving file, and `mine` is the one player's part of it.
    """
    here, there = seen_edits(mine, theirs, at_mc=whole.copy is None)
    sides = Sides(
        whole,
        Side(mine, here.every, {edit.id for edit in there.every}),
        Side(theirs, there.every, {edit.id for edit in here.every}),
        newer,
    )
    return sides, here.listed, there.listed


def proposals_between(sides: Sides) -> tuple[list[Proposal], LineChanges, RecordChanges]:
    lines = LineChanges(sides)
    records = RecordChanges(sides, lines.harm_brought())
    proposals = combined_by_cause([*records.proposals(), *count_proposals(sides), *lines.proposals()])
    return list(with_once_only_advances_joined(sides, proposals)), lines, records


def corrections_of(
    proposals: Sequence[Proposal], accepted: Collection[int], later: Collection[int]
) -> list[Edit]:
    """The edits that keep each count's history adding up, such as one to undo a refused gain."""
    return [
        edit
        for n, p in enumerate(proposals)
        if n not in later
        for edit in (p.if_accepted if n in accepted else p.if_declined)
    ]
