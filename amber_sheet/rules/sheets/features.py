"""Works out which features an object, location or shadow has and may take, and takes or drops them."""

from collections.abc import Mapping
from typing import NamedTuple

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature, feature_key
from amber_sheet.rules.model.records import Location, Shadow, Thing
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital


class Offer(NamedTuple):
    """Says how a sheet offers one feature (an ability to pick): already held, open to pick, or barred."""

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
        """Say whether the feature can be picked now: it is not already held, and nothing bars it."""
        return not self.held and not self.reason


def picked(c: Campaign, thing: Thing) -> list[Feature]:
    """Return the features picked for `thing` itself, leaving out any that it gets free from a location.

    An id that is not in the catalog is skipped, and so does not count against the limit on picks.
    """
    return [feature for id, feature in c.catalog.features(thing.kind).items() if id in thing.features]


def granting_locations(c: Campaign, thing: Thing) -> dict[str, Location]:
    """Return the features that a shadow (a world) gets free from locations, as {feature id: location}.

    Only a location that was created together with the shadow gives it features. The result is empty if
    `thing` is not a shadow.
    """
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
    """Return the ids of all the features of `thing`: those picked for it and those given by a location."""
    return {feature.id for feature in picked(c, thing)} | granting_locations(c, thing).keys()


def detail(c: Campaign, thing: Thing, id: str) -> str:
    """Return the text that the user entered to describe the feature `id` of `thing`.

    If a location gave `thing` the feature, the text comes from that location.
    """
    if id not in thing.features and (giver := granting_locations(c, thing).get(id)):
        return giver.details.get(f"shadow-{id}", "")
    return thing.details.get(id, "")


def new_shadow_of(c: Campaign, thing: Thing) -> Shadow | None:
    """Return the shadow (world) that was created together with the location `thing`, or else None."""
    if isinstance(thing, Location) and thing.new_shadow:
        return c.records.find(Shadow, thing.shadow)
    return None


def unmet_condition(c: Campaign, thing: Thing, feature: Feature) -> str:
    """Say which condition of a feature the thing fails, or return "" if it meets them all."""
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
    """Return a feature that `thing` already has and that is incompatible with `feature`, or None.

    If `feature` would also give a feature to a location's shadow (its world), check that shadow too.
    """
    catalog, holding = c.catalog.features(thing.kind), held_feature_ids(c, thing) if feature.excludes else ()
    if rival := next((catalog[id] for id in feature.excludes if id in holding), None):
        return rival
    shadow = new_shadow_of(c, thing) if feature.grants else None
    return rival_held(c, shadow, c.catalog.features(shadow.kind)[feature.grants]) if shadow else None


def exclusion_reason(c: Campaign, thing: Thing, feature: Feature) -> str:
    """Return a message naming a feature already held that is incompatible with `feature`, or else ""."""
    rival = rival_held(c, thing, feature)
    return f"Not with “{rival.label}”" if rival else ""


def allowance_of(thing: Thing) -> int | None:
    """Return how many features may be picked for `thing`, or None if there is no limit."""
    grants = [grant for grant in thing.grants if grant.picks]
    if not grants:
        return thing.allowance
    granted = sum(grant.picks for grant in grants)
    return (thing.allowance or 0) + max(granted, *(grant.covers or granted for grant in grants))


def picks_left(c: Campaign, thing: Thing) -> int | None:
    allowance = allowance_of(thing)
    return None if allowance is None else allowance - len(picked(c, thing))


def offers(c: Campaign, thing: Thing) -> dict[str, Offer]:
    """Map the id of each feature for this kind of thing to an `Offer`: whether `thing` has or can pick it."""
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
            return Offer(feature, reason="It has all the features that it is allowed")
        climb = [feature]
        while climb[0].needs and climb[0].needs not in holding:
            climb.insert(0, catalog[climb[0].needs])
        if len(climb) == 1:
            return Offer(feature)
        below = catalog[feature.needs]
        reason = f"{capital(feature.rung or 'it')} needs “{below.rung or below.label}”"
        at_odds = any(rung.id in other.excludes for rung in climb for other in climb)
        possible = len(climb) <= room and not at_odds and not any(barred(rung) for rung in climb)
        return Offer(feature, reason=reason, climb=tuple(climb) if possible else ())

    return {id: offer(feature) for id, feature in catalog.items()}


def take(c: Campaign, id: str, feature: str, *, climbing: bool = False) -> Campaign:
    """Return the campaign with `feature` added to the record `id`. Raise RuleError if that is not allowed.

    With `climbing`, also add any prerequisite features that the record lacks.
    """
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
    """Say whether `feature` needs the feature with this id, directly or through others."""
    while feature.needs and feature.needs != id:
        feature = catalog[feature.needs]
    return bool(feature.needs)


def picks_depending_on(c: Campaign, thing: Thing, feature: str) -> list[Feature]:
    """Return the features picked for `thing` that have `feature` as a direct or indirect prerequisite."""
    catalog = c.catalog.features(thing.kind)
    return [other for other in picked(c, thing) if builds_on(catalog, other, feature)]


def drop(c: Campaign, id: str, feature: str) -> Campaign:
    """Return the campaign with `feature`, and the features that need it, removed from the record `id`.

    If the record now has more uses or tributes than its limit, they are kept, and reported as a rule breach.
    """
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
    """Return the remembered name of a feature deleted from the catalog, or `id` if no name is remembered."""
    name = c.names.get(feature_key(id))
    return isolated(name.name) if name and name.name.strip() else id
