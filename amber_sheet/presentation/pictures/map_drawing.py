"""Draws the map of Shadow from its layout."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from amber_sheet.presentation.pictures.drawing import (
    EVERYWHERE,
    Detail,
    Mark,
    Oval,
    Patch,
    Picture,
    Point,
    Polyline,
    Words,
    bounds_of,
    circle_around,
)
from amber_sheet.presentation.pictures.map_geometry import NAME, RADIUS, REALM_NAME, TALL, WIDE
from amber_sheet.presentation.pictures.map_layout import MapLayout, Spot, Way, Zone
from amber_sheet.presentation.pictures.svg import Box

DOT, MOST_THREATS_AT_A_SPOT = 24, 3
MAP_KEY = "◆ marks what is Real. A solid line is a way, and a dashed one is a Circle's way to its center."


def draw_map(
    plan: MapLayout,
    area: Box = EVERYWHERE,
    detail: Detail = Detail.PICTURES,
    dimmed: Callable[[Spot], bool] = lambda spot: False,
) -> Iterator[Mark]:
    """Draw what lies in `area`. From afar, ways are straight, since routing them would be time lost."""
    near = bounds_of(area.corners(), WIDE)
    spots = [spot for spot in plan.spots if spot.area.overlaps(near)]

    def strokes(way: Way) -> Sequence[Sequence[Point]]:
        ends = way.start.at, way.end.at
        return (
            [ends]
            if detail is Detail.SHAPES
            else plan.strokes_of(way)
            if bounds_of(ends).overlaps(near)
            else []
        )

    for band in (band for band in plan.bands if band.zone != "open"):
        yield Oval(_zone_outline(plan, band), "amber" if band.is_near_order else "chaos", 0.085)
    for realm in plan.realms:
        points = [(x, y + 12) for x, y in (spot.at for spot in realm.spots)]
        yield Polyline(points, realm.colour or "muted", TALL + 4, opacity=0.13, is_round=True)
    for way in plan.ways:
        yield from (
            Polyline(stroke, "muted", 1.3, "dashed" if way.circle else "", 0.8) for stroke in strokes(way)
        )
    for trail in plan.trails:
        for stroke in (stroke for way in trail.ways for stroke in strokes(way)):
            yield Polyline(stroke, trail.colour, 7, is_round=True)
            yield Polyline(stroke, "paper", 1.6, "dotted", is_round=True)
    if detail is Detail.PICTURES:
        yield from _pictured(spots, dimmed)
        yield from _threat_cards(plan)
    else:
        yield from (_dot(spot, is_dimmed=dimmed(spot)) for spot in spots)
    yield from (Words(plan.label_box(band), band.label.upper(), 14, "muted") for band in plan.bands)
    for spot in spots if detail >= Detail.NAMES else ():
        yield from _words(spot, is_quiet=spot.hidden or dimmed(spot))


def _zone_outline(plan: MapLayout, band: Zone) -> Box:
    width, height = plan.size
    back = height * 0.35
    across = (band.end * WIDE if band.is_near_order else width - band.start * WIDE) + back + 10
    down = across * 0.6 + height * 0.55
    return Box(
        (-back if band.is_near_order else width + back) - across, height / 2 - down, 2 * across, 2 * down
    )


def _dot(spot: Spot, *, is_dimmed: bool) -> Oval:
    rim = "line" if is_dimmed else spot.colour or "muted"
    box = circle_around(*spot.at, DOT * spot.radius / RADIUS)
    return Oval(
        box, rim if spot.real and not spot.hidden else "paper", 1, rim, 6, "dotted" if spot.hidden else ""
    )


def _pictured(spots: Sequence[Spot], dimmed: Callable[[Spot], bool]) -> Iterator[Mark]:
    rounds = {spot: circle_around(*spot.at, spot.radius) for spot in spots}
    yield from (Oval(box, "paper") for box in rounds.values())
    for spot, box in rounds.items():
        if spot.about.picture:
            yield Picture(box, spot.about.picture, spot.radius, 0.45 if spot.hidden or dimmed(spot) else 1)
    for spot, box in rounds.items():
        yield Oval(box, rim=spot.colour or "muted", width=3, dash="dotted" if spot.hidden else "")
        x, y = (along - 0.72 * spot.radius for along in spot.at)
        for shade, half in (("paper", 13), ("amber", 10)) if spot.real else ():
            yield Patch([(x, y - half), (x + 0.8 * half, y), (x, y + half), (x - 0.8 * half, y)], shade)
    for spot, box in rounds.items():
        if card := spot.about.rulers_card:
            yield Picture(
                Box(box.right - 17, box.bottom - 34, 24, 33.6), card, 3, 0.45 if dimmed(spot) else 1
            )


def _threat_cards(plan: MapLayout) -> Iterator[Picture]:
    so_far = Counter[Spot]()
    for trail in plan.trails:
        spot = trail.spots[-1]
        if trail.card and so_far[spot] < MOST_THREATS_AT_A_SPOT:
            box = Box(-spot.radius - 7 - 9 * so_far[spot], spot.radius - 34, 24, 33.6)
            yield Picture(box.moved(*spot.at), trail.card, 3)
        so_far[spot] += 1


def _words(spot: Spot, *, is_quiet: bool) -> Iterator[Words]:
    name = NAME._replace(height=23).moved(*spot.at)
    yield Words(name, spot.name, 18, "muted" if is_quiet else "ink", is_a_name=True)
    caption = name.moved(0, 23)._replace(height=NAME.height - 23)
    yield Words(caption, spot.about.caption, 14, "danger" if spot.about.challenged else "muted")
    if spot.realm:
        yield Words(REALM_NAME.moved(*spot.at), spot.realm, 14, spot.colour or "muted")
