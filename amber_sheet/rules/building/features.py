"""Which features a thing holds and may take. One evaluator serves objects, locations and shadows."""

from dataclasses import dataclass

from amber_sheet.grammar import capital
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature
from amber_sheet.rules.model.records import Location, Shadow, Thing


@dataclass(frozen=True)
class Offer:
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
    """What was paid for on this sheet. An unknown feature costs nothing and does nothing."""
    return [feature for id, feature in c.catalog.features(thing.kind).items() if id in thing.features]


def granted(c: Campaign, thing: Thing) -> dict[str, Location]:
    """The features that a shadow has from the locations introduced with it."""
    if not isinstance(thing, Shadow):
        return {}
    return {
        feature.grants: location
        for location in c.records.naming(thing.id, Location)
        if location.new_shadow and thing.sees(location)
        for feature in picked(c, location)
        if feature.grants
    }


def held(c: Campaign, thing: Thing) -> set[str]:
    return {feature.id for feature in picked(c, thing)} | granted(c, thing).keys()


def detail(c: Campaign, thing: Thing, id: str) -> str:
    if id not in thing.features and (giver := granted(c, thing).get(id)):
        return giver.details.get(f"shadow-{id}", "")
    return thing.details.get(id, "")


def new_shadow_of(c: Campaign, thing: Thing) -> Shadow | None:
    if isinstance(thing, Location) and thing.new_shadow:
        return c.records.find(Shadow, thing.shadow)
    return None


def unmet_condition(c: Campaign, thing: Thing, feature: Feature) -> str:
    shadow = thing if isinstance(thing, Shadow) else new_shadow_of(c, thing)
    chaos = shadow.chaos if shadow else "none"
    if "new-shadow" in feature.conditions and not shadow:
        return "Only in a shadow introduced with it"
    if "influence" in feature.conditions and chaos not in ("influence", "vicinity"):
        return "Only under Chaos' influence"
    if "vicinity" in feature.conditions and chaos != "vicinity":
        return "Only in Chaos' vicinity"
    return ""


def exclusion(c: Campaign, thing: Thing, feature: Feature) -> str:
    if not feature.excludes:
        return ""
    rival = c.catalog.features(thing.kind)[feature.excludes]
    shadow = new_shadow_of(c, thing)
    if rival.id in held(c, thing) or (shadow and rival.grants in held(c, shadow)):
        return f"Not while {rival.label}" if rival.grants else f"Not while it is {rival.label}"
    return ""


def offers(c: Campaign, thing: Thing) -> dict[str, Offer]:
    catalog = c.catalog.features(thing.kind)
    gifts, holding = granted(c, thing), held(c, thing)
    passed = {catalog[id].needs for id in holding if catalog[id].instead}
    room = len(catalog) if thing.allowance is None else thing.allowance - len(picked(c, thing))

    def barred(feature: Feature) -> str:
        return exclusion(c, thing, feature) or unmet_condition(c, thing, feature)

    def offer(feature: Feature) -> Offer:
        if feature.id in thing.features:
            return Offer(feature, held=True, passed=feature.id in passed)
        if feature.id in gifts:
            return Offer(feature, held=True, reason=f"From {gifts[feature.id].title}, at no pick")
        if reason := barred(feature):
            return Offer(feature, reason=reason)
        if room < 1:
            return Offer(feature, reason="No picks left")
        climb = [feature]
        while climb[0].needs and climb[0].needs not in holding:
            climb.insert(0, catalog[climb[0].needs])
        if len(climb) == 1:
            return Offer(feature)
        reason = f"{capital(feature.rung)} needs “{catalog[feature.needs].rung}”"
        possible = len(climb) <= room and not any(barred(rung) for rung in climb)
        return Offer(feature, reason=reason, climb=tuple(climb) if possible else ())

    return {id: offer(feature) for id, feature in catalog.items()}


def take(c: Campaign, id: str, feature: str, *, climbing: bool = False) -> Campaign:
    """Pick a feature; when `climbing`, with the rungs below it."""
    thing = c.thing(id)
    offer = offers(c, thing)[feature]
    if not (offer.open or (climbing and offer.climb)):
        raise RuleError(f"{thing.title} cannot take {offer.feature.label}. {offer.reason or 'It has it'}.")
    details = dict(thing.details)
    if offer.feature.answers and details.get(feature) not in offer.feature.answers:
        details[feature] = offer.feature.answers[0]
    rungs = [rung.id for rung in offer.climb or [offer.feature]]
    return c.put(thing.but(features=(*thing.features, *rungs), details=details))


def falls_with(c: Campaign, thing: Thing, feature: str) -> list[Feature]:
    """The picked features that need `feature`, directly or through others."""
    catalog = c.catalog.features(thing.kind)

    def builds_on(other: Feature) -> bool:
        return other.needs == feature or (bool(other.needs) and builds_on(catalog[other.needs]))

    return [other for other in picked(c, thing) if builds_on(other)]


def drop(c: Campaign, id: str, feature: str) -> Campaign:
    """Give up a feature and what needed it. Uses over the new capacity stay, as a problem."""
    thing = c.thing(id)
    gone = {feature, *(other.id for other in falls_with(c, thing, feature))}
    return c.put(thing.but(features=tuple(other for other in thing.features if other not in gone)))


def set_detail(c: Campaign, id: str, feature: str, text: str) -> Campaign:
    thing = c.thing(id)
    details = {key: value for key, value in {**thing.details, feature: text}.items() if value}
    return c.put(thing.but(details=details))
