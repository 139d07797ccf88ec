"""A realm's yield, members and security, in words."""

from collections import Counter

from amber_sheet.presentation.sentences.thing_text import (
    counts_phrase,
    listed_feature_phrases,
    picks_left_phrase,
)
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Holding, Location, Member, Place, Record
from amber_sheet.rules.model.vocabulary import CENTERS
from amber_sheet.rules.play.acting import acts_alone
from amber_sheet.rules.play.built_in_moves import option_label
from amber_sheet.rules.sheets.counts import counts_of
from amber_sheet.rules.sheets.features import picks_left
from amber_sheet.rules.sheets.holdings import faction_behind, holder_of, proxy_of
from amber_sheet.rules.sheets.realm_yield import Ground, Yield, members_of, respect_yield, tributes_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, listed, one_line, uncapital

GROUNDS = {
    Ground.SHADOW: "shadow",
    Ground.PLACE_OF_POWER: "place of power",
    Ground.CIRCLE: "Circle",
    Ground.MINIMUM: "a location's minimum",
}


def yield_causes_phrase(result: Yield) -> str:
    if result.center:
        return CENTERS[result.center]
    grounds = Counter(GROUNDS[cause.ground] for cause in result.causes)
    return " + ".join(ground if n == 1 else f"{ground} ×{n}" for ground, n in grounds.items()) or "no members"


def yield_terms(result: Yield) -> list[tuple[str, str]]:
    """The working of a yield, as (amount, source) pairs."""
    if result.center:
        return [(f"The {CENTERS[result.center]}", "whatever it is made of")]
    return [
        *((f"+1 {GROUNDS[cause.ground]}", cause.member.title) for cause in result.causes),
        *(("◆ 1 of these lasts", f"{shadow.title} is Real") for shadow in result.real_shadows),
    ]


def yield_cells(result: Yield) -> list[tuple[str, str]]:
    """The working of a yield, always in four parts: each an amount, and where it comes from or could."""

    def cell(ground: Ground, words: str, lacking: str) -> tuple[str, str]:
        names = [cause.member.title for cause in result.causes if cause.ground is ground]
        return (f"+{len(names)} {words}", listed(names)) if names else ("", lacking)

    if result.center:
        return [(capital(CENTERS[result.center]), "whatever it is made of"), *[("", "")] * 3]
    is_bare = any(cause.ground is Ground.MINIMUM for cause in result.causes)
    real = listed(shadow.title for shadow in result.real_shadows)
    return [
        cell(Ground.MINIMUM, "at the least", "") if is_bare else cell(Ground.SHADOW, "shadow", "no shadow"),
        cell(Ground.PLACE_OF_POWER, "power", "no place of power"),
        cell(Ground.CIRCLE, "Circle", "no Circle"),
        (f"◆ {result.respect.real} lasts", f"Real: {real}") if real else ("", "not Real, so all fades"),
    ]


def yield_breakdown_lines(result: Yield) -> list[str]:
    return [f"{what}: {source}" for what, source in yield_terms(result)]


def contribution(c: Campaign, place: Place, member: Member) -> str:
    if not place.may_draw_on(member):
        return "Hidden, so it adds nothing."
    result = respect_yield(c, place)
    parts = [f"+1 Respect ({GROUNDS[cause.ground]})" for cause in result.causes if cause.member is member]
    if member in result.real_shadows:
        parts.append("makes 1 real")
    parts.append(counts_phrase(counts_of(member)) or "no tributes")
    if isinstance(member, Location) and not member.additive:
        parts.append("does not add to its shadow")
    return " · ".join(parts)


def security_phrase(place: Holding) -> str:
    troubles = [
        word for word, fine in (("not secure", place.secure), ("challenged", place.unchallenged)) if not fine
    ]
    return ", ".join(troubles) or "secure"


def yield_changes(before: Campaign, after: Campaign) -> list[str]:
    """A line for each changed realm, such as "The March: ◆1 ◇2 for Garrick → ◇1 for Garrick"."""

    def state(c: Campaign, id: str) -> str:
        place = c.records.find(Place, id)
        if place is None:
            return "no realm"
        ruler = "nobody" if place.ruler is None else c.name_of(place.ruler)
        return f"{respect_yield(c, place).respect} for {ruler}" + ("" if place.in_person else " by proxy")

    changes = []
    for id in after.records.changed_since(before.records):
        if place := after.records.find(Place, id) or before.records.find(Place, id):
            old, new = state(before, id), state(after, id)
            changes.append(f"{place.title}: {old} → {new}" if old != new else f"{place.title}: still {new}")
    return changes


def proxy_name(c: Campaign, place: Place) -> str:
    who = proxy_of(c, place)
    return who.title if who else isolated(one_line(place.proxy or ""))


def holding_phrases(c: Campaign, held: Holding) -> tuple[str, str]:
    """The headline and the details for a holding's card."""
    trouble = "" if held.secure and held.unchallenged else security_phrase(held)
    if isinstance(held, Place):
        parts = [
            trouble,
            "" if held.in_person else f"through {proxy_name(c, held)}",
            listed(member.title for member in members_of(c, held)[:3] if member.name != held.name),
            counts_phrase(tributes_of(c, held)) or "no tributes yet",
        ]
        return f"yields {respect_yield(c, held).respect}", " · ".join(filter(None, parts))
    parts = [
        trouble,
        ", ".join(listed_feature_phrases(c, held)),
        counts_phrase(counts_of(held)) or "no uses yet",
    ]
    acts = "acts on its own" if held.independent else "its personality can act" if acts_alone(held) else ""
    aside = f"{held.harm} harm taken" if held.harm else acts
    return aside, " · ".join(filter(None, parts))


def members_in_order(c: Campaign, place: Place) -> list[Member]:
    """Each shadow is followed by the locations in it."""
    members = members_of(c, place)
    rank = {member.id: n for n, member in enumerate(members)}

    def position(member: Member) -> tuple[int, bool]:
        within = member.shadow if isinstance(member, Location) else None
        return rank.get(within or "", rank[member.id]), isinstance(member, Location)

    return sorted(members, key=position)


def member_phrase(c: Campaign, place: Place, member: Member) -> str:
    if not place.may_draw_on(member):
        return f"a {member.noun} · hidden, so it adds nothing"
    is_counted = not member.stub and picks_left(c, member) is not None
    return f"a {member.noun}" + (f" · {uncapital(picks_left_phrase(c, member))}" if is_counted else "")


def holder_phrase(c: Campaign, record: Record) -> str:
    holder = holder_of(c, record) or faction_behind(c, record)
    return f"{'ruled' if isinstance(record, Place) else 'held'} by {holder.title}" if holder else "unclaimed"


def effect_phrase(c: Campaign, held: Record, effect: str) -> str:
    tributes = tributes_of(c, held) if isinstance(held, Place) and effect == "tribute" else {}
    names = listed(tribute for tribute, count in tributes.items() if count)
    return f"untroubled {names}" if names else option_label(effect)
