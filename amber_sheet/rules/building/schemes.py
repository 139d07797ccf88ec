"""Editing a scheme's caveats, and bringing it off."""

from collections.abc import Sequence
from typing import Any

from amber_sheet.rules.building.grants import Gift, with_gifts
from amber_sheet.rules.building.revealing import set_audience
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Feat, Plot
from amber_sheet.rules.model.mention_syntax import mention
from amber_sheet.rules.model.parts import Caveat, with_part, without_part
from amber_sheet.rules.model.records import Scheme
from amber_sheet.rules.model.vocabulary import SCHEME_STATES
from amber_sheet.rules.sheets.holdings import faction_behind, holder_of
from amber_sheet.rules.sheets.visibility import Audience

MOST_CAVEATS = 4


def schemer_of(c: Campaign, scheme: Scheme) -> str | None:
    who = holder_of(c, scheme)
    return who.id if who and not who.stub else None


def why_no_more_caveats(scheme: Scheme) -> str:
    return "A scheme has four caveats at most" if len(scheme.caveats) >= MOST_CAVEATS else ""


def add_caveat(c: Campaign, id: str, caveat: str, kind: str) -> Campaign:
    scheme = c.the(Scheme, id)
    if reason := why_no_more_caveats(scheme):
        raise RuleError(f"{reason}.")
    return c.put(scheme.but(caveats=(*scheme.caveats, Caveat.of(id=caveat, kind=kind))))


def edit_caveat(c: Campaign, id: str, caveat: Caveat, **changes: Any) -> Campaign:
    scheme = c.the(Scheme, id)
    return c.put(scheme.but(caveats=with_part(scheme.caveats, caveat.but(**changes))))


def remove_caveat(c: Campaign, id: str, caveat: str) -> Campaign:
    scheme = c.the(Scheme, id)
    return c.put(scheme.but(caveats=without_part(scheme.caveats, caveat)))


def caveats_are_met(scheme: Scheme) -> bool:
    return (any if scheme.any else all)(caveat.met for caveat in scheme.caveats)


def why_not_bring_off(scheme: Scheme) -> str:
    if scheme.state != "open":
        return f"It has been {SCHEME_STATES.get(scheme.state, scheme.state)}"
    if not scheme.caveats:
        return "It needs a caveat from the MC first"
    return "" if caveats_are_met(scheme) else f"{'One' if scheme.any else 'Every'} caveat must be met first"


def bring_off(c: Campaign, id: str, gifts: Sequence[Gift] = (), result: str = "") -> Campaign:
    """Make the grants, and log it if it has a schemer. `result` tells what `gifts` does not cover."""
    scheme = c.the(Scheme, id)
    if reason := why_not_bring_off(scheme):
        raise RuleError(f"{reason}.")
    schemer, faction = schemer_of(c, scheme), faction_behind(c, scheme)
    c = with_gifts(c.put(scheme.but(state="done")), id, schemer, gifts)
    for gift in (gift for gift in gifts if gift.new and scheme.hidden):
        c = set_audience(c, gift.thing, Audience.HIDDEN)
    if faction:
        text = f"{mention(faction.id)} brings off its scheme “{mention(id)}”" + (
            f": {result}" if result else ""
        )
        return c.logged(Plot.of(**c.clock.stamp(), kind="plot", what="scene", subject=faction.id, text=text))
    if schemer is None:
        return c
    return c.logged(Feat.of(**c.clock.stamp(), kind="scheme", character=schemer, scheme=id, result=result))
