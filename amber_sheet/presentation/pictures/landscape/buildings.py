"""Paints what people have built in a landscape: castle, town, camps, bridge and ships."""

from collections.abc import Iterator
from typing import NamedTuple

from amber_sheet.presentation.pictures.landscape.scene import GOLD, SEA_LEVEL, Scene
from amber_sheet.presentation.pictures.landscape.sky import glow
from amber_sheet.presentation.pictures.landscape.subject import Motif
from amber_sheet.presentation.pictures.svg import line, mix, placed, polygon, rectangle, shape


class Tower(NamedTuple):
    """Any building. `x` is measured from the middle of the hilltop."""

    x: float
    width: float
    height: float
    roof: str


def _towers(*plans: tuple[float, float, float, str]) -> tuple[Tower, ...]:
    return tuple(Tower(*plan) for plan in plans)


CASTLES = (
    _towers((0, 62, 14, "wall"), (-17, 10, 34, "spire"), (0, 15, 48, "spire"), (18, 11, 29, "spire")),
    _towers((0, 66, 15, "wall"), (-6, 28, 40, "wall"), (-20, 9, 50, "wall"), (24, 13, 27, "wall")),
    _towers((0, 60, 11, "eaves"), (0, 34, 26, "eaves"), (0, 24, 41, "eaves"), (0, 14, 55, "eaves")),
    _towers((4, 54, 12, "wall"), (-12, 13, 68, "spire"), (-3, 7, 46, "spire"), (14, 22, 22, "gable")),
    _towers((0, 64, 20, "gable"), (-22, 11, 40, "gable"), (22, 11, 40, "gable"), (0, 6, 50, "spire")),
    _towers(
        (0, 68, 12, "wall"),
        (-22, 7, 30, "horn"),
        (-9, 9, 50, "horn"),
        (6, 12, 62, "horn"),
        (21, 8, 38, "horn"),
    ),
)
OUTER_WALLS = _towers((0, 96, 10, "wall"), (-47, 12, 23, "wall"), (47, 12, 23, "wall"), (-33, 8, 19, "spire"))
HALLS = (
    _towers((-3, 38, 14, "gable"), (17, 11, 26, "gable"), (-12, 3, 30, "flat")),
    _towers((0, 13, 40, "spire"), (13, 18, 11, "gable")),
    _towers((0, 36, 11, "eaves"), (0, 18, 24, "eaves")),
)
DOMED = _towers(
    (-31, 12, 26, "dome"),
    (32, 10, 21, "dome"),
    (10, 19, 33, "dome"),
    (-42, 7, 35, "dome"),
    (42, 6, 36, "dome"),
)
LANDMARKS = (
    "M-26 3l1-19 6-1 1 20zM-11 3v-23h-4v-5l30-1v6h-4v23h-6v-23h-10v23zM20 3l2-15 6 1v14z",
    "M-22 3c-4-52 46-56 44 0h-9c2-38-28-36-25 0z",
    "M-4 3l2-46 3-5 3 5 2 46zM-18 3l1-8h6l1 8z",
    "M-4 3q3-12 0-21q-14 3-24-3q-6-12 8-16q6-14 22-10q16-2 20 10q13 5 7 16q-11 6-25 3q-2 10 2 21z",
    "",
)
FLAG_COLOURS = ("#c8372d", "#e8b23a", "#f2efe6", "#2fa3a0", "#9b59d0")
SHIPS = (
    ("M-17 0h36l-7 7h-24z", "M1-2v-28q13 12 15 28zM-2-2v-22q-9 9-12 22z"),
    (
        "M-22-3l8 3h24v-4h11l-5 12h-30z",
        "M-13-3q-3-8 0-15h10q-3 7 0 15zM0-3q-3-10 0-19h12q-3 9 0 19zM2-24q-1-4 0-8h8q-1 4 0 8z",
    ),
    ("M-21-7q3 7 9 7h24q6 0 9-7q0 14-10 14h-22q-10 0-10-14z", "M-13-3l25-29q5 16-1 29z"),
)


def _building(tower: Tower, stone: str) -> str:
    """It stands on the line y = 0, with its foot sunk a little into the ground."""
    x, width, height, roof = tower
    half, top = width / 2, -height
    teeth = max(3, int(width / 3) | 1)
    roofs = {
        "spire": polygon([(x - half - 1.5, top), (x, top - width * 1.7), (x + half + 1.5, top)]),
        "gable": polygon([(x - half - 1.5, top), (x, top - min(11, width * 0.6)), (x + half + 1.5, top)]),
        "horn": polygon(
            [
                (x - half, top),
                (x - half - 2, top - width * 1.6),
                (x, top - 3),
                (x + half + 2, top - width),
                (x + half, top),
            ]
        ),
        "eaves": f"M{x - half - 7} {top - 2}q7 1 11-7h{width - 8}q4 8 11 7l-5 3h{-width - 4}z",
        "dome": f"M{x - half} {top}c{-half} {-width * 0.8} {half} {-width} {half} {-width * 1.5}"
        f"c0 {half} {width} {width * 0.7} {half} {width * 1.5}z",
        "wall": "".join(
            rectangle(x - half + n * width / teeth, top - 3, width / teeth, 4) for n in range(0, teeth, 2)
        ),
        "flat": "",
    }
    panes = (
        range(-int(width // 22), int(width // 22) + 1)
        if width > 5 and (height > 15 or roof != "wall")
        else ()
    )
    return (
        shape(rectangle(x - half, top - 0.4, width, height + 5), stone)
        + shape(roofs[roof], GOLD if roof == "dome" else stone)
        + shape(
            "".join(rectangle(x + 9 * n - 0.9, top * 0.76, 1.8, min(4, height * 0.3)) for n in panes), GOLD
        )
    )


def hilltop(scene: Scene) -> Iterator[str]:
    land, chance = scene.land, scene.chance("castle")
    castle, hall, landmark = chance.one_of(CASTLES), chance.one_of(HALLS), chance.one_of(LANDMARKS)
    defense = land.times(Motif.CASTLE)
    towers = [
        *DOMED[: (0, 2, 5)[land.times(Motif.DOMES)]],
        *(castle if defense else hall if land.close else ()),
        *(OUTER_WALLS if defense > 1 else ()),
    ]
    built = [_building(tower, scene.stone) for tower in towers]
    wild = "" if defense or land.close else shape(landmark, scene.stone)
    yield placed(
        scene.hill_x, scene.top, scene.size, *_banners(scene), wild, *built, mirrored=chance.happens(0.5)
    )


def _banners(scene: Scene) -> Iterator[str]:
    colour = scene.chance("banners").one_of(FLAG_COLOURS)
    for x, height in ((-47, 44), (47, 44), (-27, 58), (29, 55))[: 2 * scene.land.times(Motif.BANNERS)]:
        yield line(f"M{x} 3v{-height - 3}", scene.stone, 1.1)
        yield shape(f"M{x} {-height}q6-2 10 1t9 1l-5 4 5 3q-5 2-9-1t-10 0z", colour)


def town(scene: Scene) -> Iterator[str]:
    chance, times = scene.chance("town"), scene.land.times(Motif.TOWN)
    roof, size = chance.one_of(("gable", "gable", "flat", "spire", "eaves")), scene.size**0.8
    streets = ((-scene.side, 2, 11), (-scene.side, 17, 8), (scene.side, 3, 7), (-scene.side, 32, 9))
    for side, down, houses in streets[: 2 * times]:
        for n in range(houses):
            x = scene.hill_x + side * (54 * scene.size + (10.5 * n - down + chance.between(-2, 2)) * size)
            steeple, width, height = chance.happens(0.13), chance.between(8, 12), chance.between(8, 15)
            house = Tower(0, 6, 25, "spire") if steeple else Tower(0, round(width), round(height), roof)
            foot = scene.hill.at(x) + down + chance.between(0, 4)
            if scene.land.ground != "sea" or foot < 246:
                yield placed(x, foot, size, _building(house, mix(scene.stone, scene.light.near, down / 70)))


def camps(scene: Scene) -> Iterator[str]:
    chance, at_sea = scene.chance("camps"), scene.land.ground == "sea"
    cloth = "#a8503c" if scene.land.ground == "snow" else mix(scene.tone(0.5), scene.light.horizon, 0.55)
    outline = chance.one_of(("M-9 0l9-12 9 12z", "M-7 0v-6l7-6 7 6v6z", "M-9 0q0-10 9-10t9 10z"))
    tent = shape(outline, cloth) + shape("M-2 0l2-6 2 6z", GOLD if scene.land.is_dark else scene.stone)
    for n in range(5 * scene.land.times(Motif.CAMPS)):
        away = (18 + 15 * (n % 5) if at_sea else 62 + 27 * (n % 5)) + 9 * (n // 5) + chance.between(-4, 4)
        x = scene.hill_x + scene.side * away
        y = (236 if at_sea else max(scene.hill.at(x) + 13, 254)) + (8 if at_sea else 13) * (n // 5)
        yield placed(
            x, y + chance.between(-2, 3), (0.7 if at_sea else 0.95 + 0.2 * (n // 5)) * scene.size**0.4, tent
        )


def bridge(scene: Scene) -> Iterator[str]:
    if not scene.land.times(Motif.TRANSPORT) or scene.land.ground == "sea":
        return
    span, colour = scene.chance("bridge").one_of((22, 30, 44)), mix(scene.stone, scene.tone(0.4), 0.45)
    arches, drop = 264 // span, 262 - scene.top
    piers = "".join(
        f"h-5V{span / 2 + 6}a{span / 2 - 2.5} {span / 2} 0 0 0 {5 - span} 0V{drop}" for _ in range(arches)
    )
    viaduct = shape(f"M0 0H{arches * span}V{drop}{piers}z", colour)
    crag = shape(f"M{arches * span - 26} {drop}l18 {-drop + 8} 9-11 24-2 14 12 30 20 44 {drop - 27}z", colour)
    yield placed(scene.hill_x + scene.side * 30, scene.top + 10, 1, viaduct, crag, mirrored=scene.side < 0)


def ships(scene: Scene) -> Iterator[str]:
    if scene.land.ground != "sea":
        return
    chance = scene.chance("ships")
    hull, sails = chance.one_of(SHIPS)
    ship = shape(hull, scene.light.near) + shape(sails, glow(scene))
    berths = ((-105, 268), (235, 250), (-300, 236), (120, 279), (330, 228), (-235, 275), (-380, 256))
    for away, y in berths[: (0, 3, 7)[scene.land.times(Motif.TRANSPORT)]]:
        x = scene.hill_x + scene.side * (away + chance.between(-14, 14))
        yield placed(x, y, 0.4 + (y - SEA_LEVEL) / 70, ship, mirrored=chance.happens(0.5))
