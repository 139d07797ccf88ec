"""Advances, schemes and their grants, in words."""

from amber_sheet.rules.building.grants import Gift, granted_by, source_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance, Caveat, Grant
from amber_sheet.rules.model.records import Character, Scheme, Thing
from amber_sheet.rules.model.vocabulary import CAVEATS, SCHEME_STATES
from amber_sheet.rules.sheets import counts
from amber_sheet.rules.sheets.creation import WORTH, advances_left, traded_too_many
from amber_sheet.rules.sheets.features import allowance_of, picked, picks_left
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import counted, listed, uncapital


def amount_phrase(thing: Thing, picks: int, extra: int) -> str:
    parts = [
        counted(picks, "feature") if picks else "",
        counted(extra, f"extra {thing.counted[:-1]}") if extra else "",
    ]
    return listed(filter(None, parts))


def source_name(c: Campaign, thing: Thing, grant: Grant) -> str:
    if source := source_of(c, thing, grant):
        return source.title
    if grant.note.strip():
        return isolated(grant.note)
    return c.name_of(grant.source) if grant.source in c.names else "an advance or scheme"


def grant_phrase(c: Campaign, thing: Thing, grant: Grant) -> str:
    return f"{amount_phrase(thing, grant.picks, grant.extra) or 'made'} from {source_name(c, thing, grant)}"


def gifts_phrase(c: Campaign, source: str) -> str:
    """What the advance or scheme with this id has granted, such as "Needle 4 features"."""
    gifts = granted_by(c, source)
    return listed(f"{thing.title} {amount_phrase(thing, g.picks, g.extra)}".strip() for thing, g in gifts)


def advance_effects_phrase(c: Campaign, advance: Advance, *, with_gifts: bool = True) -> str:
    gifts, moves = gifts_phrase(c, advance.id), [move.title for move in c.moves if move.id in advance.moves]
    parts = [
        with_gifts and gifts and f"gives {gifts}",
        advance.raises and f"raises {advance.raises}",
        moves and f"brings {listed(moves)}",
    ]
    return " · ".join(str(part) for part in parts if part)


def unspent_phrase(c: Campaign, thing: Thing) -> str:
    """Such as "3 features and 1 extra use", or "" if nothing is left."""
    room = min(counts.extra_of(thing), counts.capacity(c, thing) - counts.capacity_used(thing))
    return amount_phrase(thing, max(0, picks_left(c, thing) or 0), max(0, room))


def starting_advances_phrase(who: Character) -> str:
    left = advances_left(who)
    majors, minors = divmod(abs(left), WORTH["major"])
    sizes = listed(f"{n} {size}" for n, size in ((majors, "major"), (minors, "minor")) if n)
    if traded_too_many(who):
        return "keep at least one major"
    return f"{sizes} to take" if left > 0 else f"{sizes} too many" if left else "✓ all taken"


def advances_left_phrase(who: Character) -> str:
    majors, minors = divmod(max(0, advances_left(who)), WORTH["major"])
    return listed(counted(n, f"{size} advance") for n, size in ((majors, "major"), (minors, "minor")) if n)


def caveat_phrase(caveat: Caveat) -> str:
    kind = uncapital(CAVEATS.get(caveat.kind, caveat.kind))
    return f"{kind}: {isolated(caveat.text)}" if caveat.text.strip() else kind


def progress_phrase(scheme: Scheme) -> str:
    if scheme.state != "open":
        return SCHEME_STATES.get(scheme.state, isolated(scheme.state))
    if not scheme.caveats:
        return "a draft, with no caveats yet"
    met = f"{sum(caveat.met for caveat in scheme.caveats)} of {counted(len(scheme.caveats), 'caveat')} met"
    return met + (", and one will do" if scheme.any and len(scheme.caveats) > 1 else "")


def first_grant_phrase(c: Campaign, gift: Gift) -> str:
    """How a grant pays for the picks already made on a thing with no limit. "" for any other thing."""
    thing = c.records.get(gift.thing)
    if not (isinstance(thing, Thing) and gift.picks and allowance_of(thing) is None):
        return ""
    made = len(picked(c, thing))
    if made > gift.picks:
        return f"It keeps the {made} features that it has already, and this pays for {gift.picks} of them."
    return f"This pays first for the {counted(made, 'feature')} that it has already." if made else ""
