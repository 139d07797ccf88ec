"""The tributes and Respect that a realm gets from its members."""

from enum import Enum, auto
from typing import NamedTuple

from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Member, Place, Shadow
from amber_sheet.rules.model.vocabulary import CENTERS, CIRCLE_CENTERS, TRIBUTES
from amber_sheet.rules.sheets.counts import TWICE, times_held
from amber_sheet.rules.sheets.features import detail, held_feature_ids

CENTER_YIELD = Respect(real=2, ephemeral=4)


class Ground(Enum):
    SHADOW = auto()
    PLACE_OF_POWER = auto()
    CIRCLE = auto()
    MINIMUM = auto()


class Cause(NamedTuple):
    ground: Ground
    member: Member


class Yield(NamedTuple):
    respect: Respect
    causes: tuple[Cause, ...] = ()
    real_shadows: tuple[Shadow, ...] = ()
    center: str = ""


def members_of(c: Campaign, place: Place) -> list[Member]:
    records = (c.records.get(id) for id in place.members)
    return [record for record in records if isinstance(record, Shadow | Location)]


def counting_members(c: Campaign, place: Place) -> tuple[list[Shadow], list[Location]]:
    members = [member for member in members_of(c, place) if place.may_draw_on(member)]
    return [m for m in members if isinstance(m, Shadow)], [m for m in members if isinstance(m, Location)]


def respect_yield(c: Campaign, place: Place) -> Yield:
    if place.center in CENTERS:
        return Yield(CENTER_YIELD, center=place.center)
    shadows, locations = counting_members(c, place)
    found = [location for location in locations if "place-of-power" in location.features]
    # A shadow's place of power is the same one as a member location in it that is one.
    unfound = [
        shadow
        for shadow in shadows
        if "place-of-power" in shadow.features and all(location.shadow != shadow.id for location in found)
    ]
    powers: list[Member] = [*found, *unfound]
    causes = [
        *(Cause(Ground.SHADOW, shadow) for shadow in shadows[:1]),
        *(Cause(Ground.PLACE_OF_POWER, member) for member in powers),
        *[Cause(Ground.CIRCLE, shadow) for shadow in shadows if "circle" in held_feature_ids(c, shadow)][:1],
    ] or [Cause(Ground.MINIMUM, location) for location in locations[:1]]
    # A Real shadow makes Respect last; it never makes more of it.
    real = [shadow for shadow in shadows if "real" in held_feature_ids(c, shadow)][: len(causes)]
    return Yield(Respect(len(real), len(causes) - len(real)), tuple(causes), tuple(real))


def same_place_of_power(c: Campaign, land: Member) -> Member | None:
    """The other member that already has the place of power which this one would be, or would hold."""
    realm = next(iter(c.records.naming(land.id, Place)), None)
    powers = [one for one in (members_of(c, realm) if realm else ()) if "place-of-power" in one.features]
    inside = [one for one in powers if isinstance(one, Location) and one is not land]
    if isinstance(land, Shadow):
        return next((one for one in inside if one.shadow == land.id), None)
    is_first = all(one.shadow != land.shadow for one in inside)
    return next((one for one in powers if one.id == land.shadow and is_first), None)


class Stack(NamedTuple):
    times: int
    members: tuple[Member, ...] = ()


def stacks(c: Campaign, place: Place) -> dict[str, Stack]:
    """For each tribute, the best of any one member, or of a shadow with one additive location in it."""
    shadows, locations = counting_members(c, place)

    def best(tribute: str) -> Stack:
        members: list[Member] = [*shadows, *locations]
        alone: list[tuple[Member, ...]] = [(member,) for member in members]
        paired = [(s, at) for s in shadows for at in locations if at.additive and at.shadow == s.id]
        found = [
            Stack(min(TWICE, sum(times_held(m, tribute) for m in group)), group)
            for group in [*alone, *paired]
        ]
        return max([Stack(0), *found], key=lambda stack: stack.times)

    return {tribute: best(tribute) for tribute in TRIBUTES}


def tributes_of(c: Campaign, place: Place) -> dict[str, int]:
    return {tribute: stack.times for tribute, stack in stacks(c, place).items()}


def centers(c: Campaign) -> list[Place]:
    """In the order of the file."""
    return [place for place in c.records if isinstance(place, Place) and place.center in CENTERS]


def unexplained_ways(c: Campaign, shadow: Shadow) -> list[Shadow]:
    """The shadows that this one has a way to, though no feature at either end provides one.

    Being in a Circle provides the way to a center. A stub is not judged.
    """

    def provides(start: Shadow, end: Shadow) -> bool:
        features = held_feature_ids(c, start)
        center = CIRCLE_CENTERS.get(detail(c, start, "circle")) if "circle" in features else None
        to_center = any(end.id in place.members for place in centers(c) if place.center == center)
        return start.stub or "ways" in features or to_center

    ends = (c.records.find(Shadow, id) for id in shadow.ways_to)
    return [end for end in ends if end and not provides(shadow, end) and not provides(end, shadow)]


def is_empty(place: Place) -> bool:
    """A center is never empty: it is something to rule, whatever its members."""
    return not (place.members or place.center in CENTERS)
