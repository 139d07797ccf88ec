"""A map of Shadow from Order to Chaos, laid out from the records alone. Distances are in grid cells."""

from dataclasses import dataclass
from math import ceil, sqrt

from amber_sheet.grammar import capital
from amber_sheet.rules.building.features import detail, held
from amber_sheet.rules.building.holdings import holder_of, places_with
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Place, Shadow
from amber_sheet.rules.model.vocabulary import CENTERS

ZONES = {
    "order": "Order",
    "golden": "Golden Circle",
    "open": "Shadow",
    "black": "Black Circle",
    "influence": "Chaos' influence",
    "vicinity": "Chaos' vicinity",
    "chaos": "Chaos",
}
CIRCLE_CENTERS = {"golden": "order", "black": "chaos"}


@dataclass(frozen=True)
class Spot:
    # The sheet that it opens; a center that has no record opens none.
    record: str | None
    name: str
    caption: str
    real: bool
    zone: str
    x: float
    y: float


@dataclass(frozen=True)
class Band:
    zone: str
    label: str
    start: int
    end: int


@dataclass(frozen=True)
class Way:
    start: Spot
    end: Spot
    # A Circle's way to its center, not one that the shadow lists.
    circle: bool


@dataclass(frozen=True)
class MapLayout:
    spots: tuple[Spot, ...]
    bands: tuple[Band, ...]
    ways: tuple[Way, ...]
    columns: int
    rows: float


def map_layout(c: Campaign) -> MapLayout:
    zones: dict[str, list[Shadow]] = {zone: [] for zone in ZONES}
    for shadow in _along_ways(c):
        zones[_zone(c, shadow)].append(shadow)
    count = sum(map(len, zones.values()))
    # Tall rather than wide, since pages and sheets are, so that the names stay readable.
    rows = max(3, ceil(count / max(4, sqrt(count / 2))))
    rows = min(rows, max(2, *map(len, zones.values())))
    spots: dict[str | tuple[str], Spot] = {}
    bands: list[Band] = []
    for zone, shadows in zones.items():
        start = bands[-1].end if bands else 0
        columns = ceil(len(shadows) / rows) or int(zone in CENTERS)
        if not columns:
            continue
        bands.append(Band(zone, ZONES[zone], start, start + columns))
        for column in range(columns):
            stack = shadows[column::columns]
            # Odd columns sit a little lower, so that a way seldom runs through a third shadow.
            top = (rows - len(stack)) / 2 + 0.5 + 0.35 * ((start + column) % 2)
            for row, shadow in enumerate(stack):
                real, x = "real" in held(c, shadow), start + column + 0.5
                spots[shadow.id] = Spot(
                    shadow.id, shadow.title, _caption(c, shadow), real, zone, x, top + row
                )
        if zone in CENTERS:
            spots[zone,] = spots[shadows[0].id] if shadows else _bare_center(c, zone, start + 0.5, rows / 2)
    ways = []
    for shadow in c.records.every(Shadow):
        here = spots[shadow.id]
        ways += [Way(here, spots[id], False) for id in shadow.ways_to if id in spots and id != shadow.id]
        if center := CIRCLE_CENTERS.get(_circle(c, shadow)):
            ways.append(Way(here, spots[center,], True))
    return MapLayout(
        tuple(dict.fromkeys(spots.values())), tuple(bands), tuple(ways), bands[-1].end, rows + 0.6
    )


def _along_ways(c: Campaign) -> list[Shadow]:
    """Shadows joined by ways come one after another, which keeps the ways short."""
    ordered: dict[str, Shadow] = {}
    for first in c.records.every(Shadow):
        queue = [first]
        for shadow in queue:
            if shadow.id not in ordered and not shadow.stub:
                ordered[shadow.id] = shadow
                queue += [other for id in shadow.ways_to if (other := c.records.find(Shadow, id))]
                queue += c.records.naming(shadow.id, Shadow)
    return list(ordered.values())


def _circle(c: Campaign, shadow: Shadow) -> str:
    return detail(c, shadow, "circle") if "circle" in held(c, shadow) else ""


def _zone(c: Campaign, shadow: Shadow) -> str:
    centers = [
        place.center for place in places_with(c, shadow.id) if place.center and place.center in CENTERS
    ]
    circle = _circle(c, shadow)
    if centers or circle == "golden":
        return centers[0] if centers else circle
    return (
        shadow.chaos
        if shadow.chaos in ("influence", "vicinity")
        else "black"
        if circle == "black"
        else "open"
    )


def _ruled_by(c: Campaign, place: Place) -> str:
    if place.ruler is None:
        return "unclaimed"
    return c.name_of(place.ruler) + ("" if place.unchallenged else ", challenged")


def _caption(c: Campaign, shadow: Shadow) -> str:
    parts = [_ruled_by(c, place) for place in places_with(c, shadow.id)]
    ruler = holder_of(c, shadow)
    for location in c.records.naming(shadow.id, Location):
        if (holder := holder_of(c, location)) and holder is not ruler:
            parts.append(f"{holder.title} at {location.title}")
    caption = " · ".join(parts) or "unclaimed"
    return f"hidden · {caption}" if shadow.hidden else caption


def _bare_center(c: Campaign, center: str, x: float, y: float) -> Spot:
    place = next((place for place in c.records.every(Place) if place.center == center), None)
    if place is None:
        return Spot(None, capital(CENTERS[center]), "", True, center, x, y)
    return Spot(place.id, place.title, _ruled_by(c, place), True, center, x, y)
