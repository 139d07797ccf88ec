"""Lays out the map of Shadow, from Order to Chaos. Positions are in cells."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from math import ceil, sqrt
from typing import NamedTuple

from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.card import FIELD_COLOURS, Card
from amber_sheet.presentation.pictures.drawing import Point
from amber_sheet.presentation.pictures.landscape.subject import Landscape, Motif
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.pictures.map_geometry import (
    NAME,
    POLE_RADIUS,
    RADIUS,
    TALL,
    WIDE,
    Router,
    name_boxes,
    picture_box,
    spaced_out,
)
from amber_sheet.presentation.pictures.svg import Box
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Member, Place, Shadow, Threat
from amber_sheet.rules.model.vocabulary import CENTERS, CIRCLE_CENTERS, TRIBUTES
from amber_sheet.rules.plot.threats import reached
from amber_sheet.rules.sheets.characters import colour_of
from amber_sheet.rules.sheets.counts import times_held
from amber_sheet.rules.sheets.features import detail, held_feature_ids
from amber_sheet.rules.sheets.holdings import holder_of, places_with
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.realm_yield import members_of, respect_yield
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.text.grammar import capital

ZONES = {
    "order": "Order",
    "golden": "Golden Circle",
    "open": "Shadow",
    "black": "Black Circle",
    "influence": "Chaos' influence",
    "vicinity": "Chaos' vicinity",
    "chaos": "Chaos",
}

# What stands at a pole that has no record.
POLES = {
    "order": Landscape("order", "amber", "mountains", ((Motif.GREAT_LIGHT, 1), (Motif.PILLAR, 1))),
    "chaos": Landscape("chaos", "chaos", "mountains", ((Motif.BANDS, 2), (Motif.ROCKS, 1))),
}


class SpotDetails(NamedTuple):
    caption: str
    challenged: bool = False
    tributes: tuple[str, ...] = ()
    picture: Artwork | None = None
    rulers_card: Artwork | None = None


@dataclass(frozen=True, eq=False)
class Spot:
    """A shadow on the map, or the center of Order or Chaos."""

    # The sheet that it opens; a center that has no record opens none.
    record: str | None
    name: str
    real: bool
    zone: str
    x: float
    y: float
    # Only called for those that are near enough to be read.
    describe: Callable[[], SpotDetails]
    # Its ruler's colour, if it has one.
    colour: str = ""
    hidden: bool = False
    # The name of the realm, on the one of its shadows that bears it.
    realm: str = ""

    @cached_property
    def about(self) -> SpotDetails:
        return self.describe()

    @property
    def at(self) -> Point:
        return self.x * WIDE, self.y * TALL

    @property
    def area(self) -> Box:
        return Box(NAME.left, -POLE_RADIUS, NAME.width, NAME.bottom + POLE_RADIUS).moved(*self.at)

    @property
    def radius(self) -> float:
        return POLE_RADIUS if self.zone in CENTERS else RADIUS


class Zone(NamedTuple):
    """The columns of one of `ZONES`, from `start` up to but not including `end`."""

    zone: str
    label: str
    start: int
    end: int

    @property
    def is_near_order(self) -> bool:
        return self.zone in ("order", "golden")


class Way(NamedTuple):
    start: Spot
    end: Spot
    # A Circle's way to its center, not one that the shadow lists.
    circle: bool


class Realm(NamedTuple):
    colour: str
    spots: tuple[Spot, ...]


class Trail(NamedTuple):
    card: Artwork | None
    spots: tuple[Spot, ...]

    @property
    def colour(self) -> str:
        return (
            self.card.painted.field_colour if self.card and isinstance(self.card.painted, Card) else "#111111"
        )

    @property
    def ways(self) -> list[Way]:
        return [Way(start, end, False) for start, end in pairwise(self.spots)]


@dataclass(frozen=True)
class MapLayout:
    spots: tuple[Spot, ...]
    bands: tuple[Zone, ...]
    ways: tuple[Way, ...]
    columns: int
    rows: float
    realms: tuple[Realm, ...] = ()
    trails: tuple[Trail, ...] = ()

    @property
    def size(self) -> Point:
        return self.columns * WIDE, self.rows * TALL

    def strokes_of(self, way: Way) -> list[list[Point]]:
        return self._router.strokes((way.start.x, way.start.y), (way.end.x, way.end.y))

    def label_box(self, band: Zone) -> Box:
        return Box(band.start * WIDE, self.rows * TALL - 22, (band.end - band.start) * WIDE, 18)

    @cached_property
    def _router(self) -> Router:
        labels = map(self.label_box, self.bands)
        names = (box for spot in self.spots for box in name_boxes(spot.x, spot.y, has_realm=bool(spot.realm)))
        return Router([*names, *labels], (picture_box(spot.x, spot.y) for spot in self.spots))


# A dragged shadow's place is stored in these parts of the width and the height.
PARTS = 1000


def map_layout(c: Campaign, *, wide: bool = False) -> MapLayout:
    """Shaped for a tall page, or for a screen if `wide`."""
    zones: dict[str, list[Shadow]] = {zone: [] for zone in ZONES}
    places, realms_of = c.records.of_kind(Place), dict[str, list[Place]]()
    for place in places:
        for member in place.members:
            realms_of.setdefault(member, []).append(place)
    for shadow in _shadows_in_map_order(c, realms_of):
        zones[_zone(c, shadow, realms_of.get(shadow.id, []))].append(shadow)
    count = sum(map(len, zones.values()))
    rows = max(3, ceil(count / max(4, sqrt(count * (1 if wide else 0.5)))))
    rows = min(rows, max(3 if wide else 2, *map(len, zones.values())))
    across = sum(ceil(len(shadows) / rows) or int(zone in CENTERS) for zone, shadows in zones.items())
    height, cells = rows + 0.6, dict[str | tuple[str], Point]()
    bands: list[Zone] = []
    for zone, shadows in zones.items():
        start = bands[-1].end if bands else 0
        columns = ceil(len(shadows) / rows) or int(zone in CENTERS)
        if not columns:
            continue
        bands.append(Zone(zone, ZONES[zone], start, start + columns))
        for column in range(columns):
            stack = shadows[column * rows : (column + 1) * rows][:: -1 if column % 2 else 1]
            # Odd columns sit a little lower, so that a way seldom runs through a third shadow.
            top = (rows - len(stack)) / 2 + 0.5 + 0.35 * ((start + column) % 2)
            cells |= {shadow.id: (start + column + 0.5, top + row) for row, shadow in enumerate(stack)}
        if not shadows:
            cells[zone,] = start + 0.5, rows / 2
    dragged: dict[str | tuple[str], Point] = {
        shadow.id: (shadow.map_x * across / PARTS, shadow.map_y * height / PARTS)
        for shadow in _shadows_on_map(c)
        if shadow.map_x is not None and shadow.map_y is not None
    }
    lands = [(place, ids) for place in places if len(ids := [id for id in place.members if id in cells]) > 1]
    at = spaced_out(cells, dragged, (across, height), {id for _, ids in lands for id in ids})
    realm_names = {min(ids, key=lambda id: at[id][1]): _realm_name(c, place) for place, ids in lands}
    secret, spots = concealed(c), dict[str | tuple[str], Spot]()
    for zone, shadows in zones.items():
        for shadow in shadows:
            realm = realm_names.get(shadow.id, "")
            spots[shadow.id] = _spot(c, shadow, zone, at[shadow.id], realm, hidden=shadow.id in secret)
        if zone in CENTERS:
            spots[zone,] = spots[shadows[0].id] if shadows else _bare_center(c, zone, *at[zone,])
    ways = []
    for shadow in _shadows_on_map(c):
        here = spots[shadow.id]
        ways += [Way(here, spots[id], False) for id in shadow.ways_to if id in spots and id != shadow.id]
        if center := CIRCLE_CENTERS.get(_circle(c, shadow)):
            ways.append(Way(here, spots[center,], True))
    realms = tuple(Realm(spots[ids[0]].colour, tuple(spots[id] for id in ids)) for _, ids in lands)
    trails = tuple(_trails(c, spots))
    return MapLayout(
        tuple(dict.fromkeys(spots.values())), tuple(bands), tuple(ways), across, height, realms, trails
    )


def _trails(c: Campaign, spots: Mapping[str | tuple[str], Spot]) -> Iterator[Trail]:
    mentions = Mentions(c)
    for threat in c.records.of_kind(Threat):
        if points := tuple(spots[id] for id in reached(c, threat, mentions) if id in spots):
            yield Trail(artwork_of(c, threat), points)


def _shadows_on_map(c: Campaign) -> list[Shadow]:
    return [record for record in c.records.of_kind(Shadow) if record.known or not record.stub]


def _spot(c: Campaign, shadow: Shadow, zone: str, at: Point, realm: str, *, hidden: bool) -> Spot:
    ruler, real = holder_of(c, shadow), "real" in held_feature_ids(c, shadow)
    colour = FIELD_COLOURS[colour_of(ruler)] if ruler else ""
    describe = partial(_spot_details, c, shadow, hidden)
    return Spot(shadow.id, shadow.title, real, zone, *at, describe, colour, hidden, realm)


def _spot_details(c: Campaign, shadow: Shadow, hidden: bool) -> SpotDetails:
    lands: list[Member] = [shadow, *c.records.naming(shadow.id, Location)]
    return SpotDetails(
        "hidden from the players" if hidden else _caption(c, shadow),
        any(not place.unchallenged for place in places_with(c, shadow.id)),
        tuple(tribute for tribute in TRIBUTES if any(times_held(land, tribute) for land in lands)),
        artwork_of(c, shadow),
        artwork_of(c, ruler) if (ruler := holder_of(c, shadow)) else None,
    )


def _realm_name(c: Campaign, place: Place) -> str:
    if place.stub:
        return place.title if place.known else ""
    return f"{place.title} · {respect_yield(c, place).respect}"


def _shadows_in_map_order(c: Campaign, realms_of: dict[str, list[Place]]) -> list[Shadow]:
    """A realm's shadows come together, and then those with a way to or from them."""
    waiting, ordered = {shadow.id: shadow for shadow in _shadows_on_map(c)}, []
    ways_from: dict[str, list[str]] = {}
    for each in waiting.values():
        for end in each.ways_to:
            ways_from.setdefault(end, []).append(each.id)
    for first in list(waiting):
        queue = [first]
        for id in queue:
            for kin in (id, *(member for place in realms_of.get(id, ()) for member in place.members)):
                if shadow := waiting.pop(kin, None):
                    ordered.append(shadow)
                    queue += [*shadow.ways_to, *ways_from.get(kin, ())]
    return ordered


def _circle(c: Campaign, shadow: Shadow) -> str:
    """Such as "golden", or "" for a shadow in no Circle."""
    return detail(c, shadow, "circle") if "circle" in held_feature_ids(c, shadow) else ""


def _zone(c: Campaign, shadow: Shadow, places: list[Place]) -> str:
    centers = [place.center for place in places if place.center and place.center in CENTERS]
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


def _ruler_caption(c: Campaign, place: Place) -> str:
    if place.ruler is None:
        return "unclaimed"
    if not place.unchallenged:
        return f"{c.name_of(place.ruler)} · challenged"
    several = sum(isinstance(member, Shadow) for member in members_of(c, place)) > 1
    return c.name_of(place.ruler) + ("" if several or place.stub else f" · {respect_yield(c, place).respect}")


def _caption(c: Campaign, shadow: Shadow) -> str:
    parts = [_ruler_caption(c, place) for place in places_with(c, shadow.id)]
    ruler = holder_of(c, shadow)
    for location in c.records.naming(shadow.id, Location):
        if (holder := holder_of(c, location)) and holder is not ruler:
            parts.append(f"{location.title}: {holder.title}")
    return " · ".join(parts) or "unclaimed"


def _bare_center(c: Campaign, center: str, x: float, y: float) -> Spot:
    place = next((r for r in c.records.of_kind(Place) if r.center == center), None)
    if place is None:
        details = partial(SpotDetails, "", picture=Artwork(POLES[center], CENTERS[center]))
        return Spot(None, capital(CENTERS[center]), True, center, x, y, details)
    details = partial(SpotDetails, _ruler_caption(c, place), picture=artwork_of(c, place))
    return Spot(place.id, place.title, True, center, x, y, details)
