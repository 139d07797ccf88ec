"""What the MC keeps of each file taken in, so that nothing in it is offered twice."""

from amber_sheet.exchange import facts
from amber_sheet.exchange.facts import EXPERIENCE
from amber_sheet.exchange.handout import player_view
from amber_sheet.exchange.proposals import Sides
from amber_sheet.exchange.secrecy import token
from amber_sheet.rules.model.campaign import Campaign, Receipt


def digest_of(file: Campaign) -> str:
    copy = file.copy
    assert copy
    state = sorted(facts.state_hashes(file, copy.character).items())
    return token(copy.id, copy.issued, copy.edits, facts.own_experience(file, copy.character), state)


def receipt_for(sides: Sides, digest: str, waiting: set[str], *, superseded: bool) -> Receipt:
    copy, base = sides.theirs.copy, sides.base
    assert copy
    later = {facts.slot(id) for id in waiting}
    whole = facts.state_hashes(sides.theirs, copy.character)
    state = {at: value for at, value in whole.items() if at not in later}
    experience = facts.own_experience(sides.theirs, copy.character)
    proposed = {
        at: state.get(at, facts.ABSENT) for at in state | base.hashes if state.get(at) != base.hashes.get(at)
    }
    if experience != base.experience:
        proposed[EXPERIENCE] = str(experience - base.experience)
    return Receipt(
        character=copy.character,
        copy_id=copy.id,
        digest=f"{digest}.{len(later)}",
        edits=copy.edits,
        # What an older file says must not be laid over what a newer one said.
        proposed={} if superseded else proposed,
    )


def less_refused_reversals(receipt: Receipt, sides: Sides, merged: Campaign) -> Receipt:
    """Of two files with as many edits, one whose going back on the other is refused is the older."""
    base, view = sides.base, player_view(merged, sides.character)
    now = facts.state_hashes(view, sides.character)

    def refused(at: str, value: str) -> bool:
        if at == EXPERIENCE:
            return facts.own_experience(view, sides.character) == facts.own_experience(
                sides.mine, sides.character
            )
        return value == base.handed_out.get(at, facts.ABSENT) != now.get(at, facts.ABSENT)

    kept = {
        at: value
        for at, value in receipt.proposed.items()
        if not (at in base.proposed and refused(at, value))
    }
    return receipt.but(proposed=kept)
