"""An advance, or a scheme brought off, is accepted or rejected whole: with its cost and all that it gives."""

from collections.abc import Sequence
from functools import partial

from amber_sheet.exchange.applying import in_turn
from amber_sheet.exchange.proposals import Proposal


def gathered(proposals: Sequence[Proposal]) -> list[Proposal]:
    groups: dict[object, list[Proposal]] = {}
    for n, proposal in enumerate(proposals):
        groups.setdefault(proposal.cause or n, []).append(proposal)
    return [group[0] if len(group) == 1 else _as_one(group) for group in groups.values()]


def _as_one(parts: Sequence[Proposal]) -> Proposal:
    return Proposal(
        "",
        "; ".join(part.text.rstrip(".") for part in parts),
        "; ".join(part.mine for part in parts if part.clash and part.mine),
        clash=any(part.clash for part in parts),
        removes=any(part.removes for part in parts),
        apply=partial(in_turn, parts),
        tallies=[tally for part in parts for tally in part.tallies],
    )
