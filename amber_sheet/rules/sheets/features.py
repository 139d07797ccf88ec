"""Which features a thing has and may take, and the taking and dropping of them."""

from collections.abc import Mapping
from typing import NamedTuple

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature, feature_key
from amber_sheet.rules.model.records import Location, Shadow, Thing
from amber_sheet.text.direction import isolated

NONE_LEFT = "It has all the features that it is allowed"


class Offer(NamedTuple):
    feature: Feature
    held: bool = False
    # A higher rung is shown in its place.
    passed: bool = False
    # Why it cannot be taken or dropped here.
    reason: str = ""
    # Out of reach, but these, itself the last, can be taken together.
    climb: tuple[Feature, ...] = ()

    @property
    def open(self) -> bool:
        return not self.held and not self.reason


def picked(c: Campaign, thing: Thing) -> list[Feature]:
    """The thing's own picks, without what a location gives it. An id not in the catalog is no pick."""
    return [feature for id, feature in c.catalog.features(thing.kind).items() if id in thing.features]


def granting_locations(c: Campaign, thing: Thing) -> dict[str, Location]:
    """By feature, the location that gives it free to the shadow introduced with that location."""
    if not isinstance(thing, Shadow):
        return {}
    return {
        feature.grants: location
        for location in c.records.naming(thing.id, Location)
        if location.new_shadow and thing.may_draw_on(location)
        for feature in picked(c, location)
        if feature.grants
    }


def held_feature_ids(c: Campaign, thing: Thing) -> set[str]:
    return {feature.id for feature in picked(c, thing)} | granting_locations(c, thing).keys()


def detail(c: Campaign, thing: Thing, id: str) -> str:
    if id not in thing.features and (giver := granting_locations(c, thing).get(id)):
        return giver.details.get(f"shadow-{id}", "")
    return thing.details.get(id, "")


def new_shadow_of(c: Campaign, thing: Thing) -> Shadow | None:
    if isinstance(thing, Location) and thing.new_shadow:
        return c.records.find(Shadow, thing.shadow)
    return None


def unmet_condition(c: Campaign, thing: Thing, feature: Feature) -> str:
    """The reason why the thing fails one of the feature's conditions, or "" if it meets them all."""
    shadow = thing if isinstance(thing, Shadow) else new_shadow_of(c, thing)
    chaos = shadow.chaos if shadow else "none"
    if "new-shadow" in feature.conditions and not shadow:
        return "Only in a shadow introduced with it"
    if "influence" in feature.conditions and chaos not in ("influence", "vicinity"):
        return "Only under Chaos' influence"
    if "vicinity" in feature.conditions and chaos != "vicinity":
        return "Only in Chaos' vicinity"
    return ""


def rival_held(c: Campaign, thing: Thing, feature: Feature) -> Feature | None:
    """A held feature that excludes this one or, on the new shadow, excludes what this one gives it."""
    catalog, holding = c.catalog.features(thing.kind), held_feature_ids(c, thing) if feature.excludes else ()
    if rival := next((catalog[id] for id in feature.excludes if id in holding), None):
        return rival
    shadow = new_shadow_of(c, thing) if feature.grants else None
    return rival_held(c, shadow, c.catalog.features(shadow.kind)[feature.grants]) if shadow else None


def exclusion_reason(c: Campaign, thing: Thing, feature: Feature) -> str:
    rival = rival_held(c, thing, feature)
    return f"Not with “{rival.label}”" if rival else ""


def allowance_of(thing: Thing) -> int | None:
    """How many picks the thing may have, or None for no limit."""
    grants = [grant for grant in thing.grants if grant.picks]
    if not grants:
        return thing.allowance
    granted = sum(grant.picks for grant in grants)
    return (thing.allowance or 0) + max(granted, *(grant.covers or granted for grant in grants))


def picks_left(c: Campaign, thing: Thing) -> int | None:
    allowance = allowance_of(thing)
    return None if allowance is None else allowance - len(picked(c, thing))


def offers(c: Campaign, thing: Thing) -> dict[str, Offer]:
    catalog = c.catalog.features(thing.kind)
    gifts, holding = granting_locations(c, thing), held_feature_ids(c, thing)
    passed = {catalog[id].needs for id in holding if catalog[id].instead}
    room = len(catalog) if (left := picks_left(c, thing)) is None else left

    def barred(feature: Feature) -> str:
        return exclusion_reason(c, thing, feature) or unmet_condition(c, thing, feature)

    def offer(feature: Feature) -> Offer:
        if feature.id in thing.features:
            return Offer(feature, held=True, passed=feature.id in passed)
        if feature.id in gifts:
            return Offer(feature, held=True, reason=f"From {gifts[feature.id].title}, at no cost")
        if reason := barred(feature):
            return Offer(feature, reason=reason)
        if room < 1:
            return Offer(feature, reason=NONE_LEFT)
        climb = [feature]
        while climb[0].needs and climb[0].needs not in holding:
            climb.insert(0, catalog[climb[0].needs])
        if len(climb) == 1:
            return Offer(feature)
        below = catalog[feature.needs]
        reason = f"Needs “{below.label}” first"
        at_odds = any(rung.id in other.excludes for rung in climb for other in climb)
        possible = len(climb) <= room and not at_odds and not any(barred(rung) for rung in climb)
        return Offer(feature, reason=reason, climb=tuple(climb) if possible else ())

    return {id: offer(feature) for id, feature in catalog.items()}


def offers_in_view(c: Campaign, thing: Thing) -> list[Offer]:
    """The offers that a sheet shows. What a location gives its new shadow shows only when it has one."""
    has_shadow = new_shadow_of(c, thing) is not None
    return [one for one in offers(c, thing).values() if one.held or has_shadow or not one.feature.grants]


def take(c: Campaign, id: str, feature: str, *, climbing: bool = False) -> Campaign:
    """With `climbing`, also take the rungs below that the thing lacks."""
    thing = c.thing(id)
    offer = offers(c, thing)[feature]
    if not (offer.open or (climbing and offer.climb)):
        raise RuleError(f"{thing.title} cannot take {offer.feature.label}. {offer.reason or 'It has it'}.")
    rungs, details = offer.climb or [offer.feature], dict(thing.details)
    for rung in rungs:
        if rung.answers and details.get(rung.id) not in rung.answers:
            details[rung.id] = rung.answers[0]
    return c.put(thing.but(features=(*thing.features, *(rung.id for rung in rungs)), details=details))


def builds_on(catalog: Mapping[str, Feature], feature: Feature, id: str) -> bool:
    while feature.needs and feature.needs != id:
        feature = catalog[feature.needs]
    return bool(feature.needs)


def picks_depending_on(c: Campaign, thing: Thing, feature: str) -> list[Feature]:
    catalog = c.catalog.features(thing.kind)
    return [other for other in picked(c, thing) if builds_on(catalog, other, feature)]


def drop(c: Campaign, id: str, feature: str) -> Campaign:
    """Drop the features that build on it too. Pips beyond the new capacity stay, as a problem."""
    thing = c.thing(id)
    gone = {feature, *(other.id for other in picks_depending_on(c, thing, feature))}
    if isinstance(thing, Location) and "event" in gone:
        # An event that is picked later is a new one.
        thing = thing.but(happened=False)
    return c.put(thing.but(features=tuple(other for other in thing.features if other not in gone)))


def set_detail(c: Campaign, id: str, feature: str, text: str) -> Campaign:
    thing = c.thing(id)
    details = {key: value for key, value in {**thing.details, feature: text}.items() if value}
    return c.put(thing.but(details=details))


def removed_feature_name(c: Campaign, id: str) -> str:
    name = c.names.get(feature_key(id))
    return isolated(name.name) if name and name.name.strip() else id
