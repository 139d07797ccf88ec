"""Paints a landscape's ground, from the far ridges to the foreground, and what grows on it."""

from collections.abc import Iterator
from math import sin

from amber_sheet.presentation.pictures.landscape.scene import (
    EAST,
    SEA_LEVEL,
    STEP,
    STEPS,
    WEST,
    Ridge,
    Scene,
)
from amber_sheet.presentation.pictures.landscape.sky import glow
from amber_sheet.presentation.pictures.landscape.subject import Motif
from amber_sheet.presentation.pictures.svg import (
    WHITE,
    downward_gradient,
    line,
    mix,
    oval,
    placed,
    polygon,
    rectangle,
    shape,
)

PINE = "M0-40l5 12h-2l6 12h-3l6 14h-10v6h-4v-6h-10l6-14h-3l6-12h-2z"
OAK = "M-2 4v-13a9 9 0 0 1-12-11a10 10 0 0 1 8-12a9 9 0 0 1 15 1a10 10 0 0 1 6 13a8 8 0 0 1-13 9v13z"
CYPRESS = "M0-44q9 22 5 38l-4 3v7h-2v-7l-4-3q-4-16 5-38z"
PALM = "M-2 4q5-17 1-33q-9-1-15 7q1-10 12-10q-6-5-14-2q8-7 17 0q2-8 11-9q-6 4-7 9q10-4 17 5q-9-4-15-1q8 4 8 13q-4-9-11-11q4 16 0 32z"  # noqa: E501
CACTUS = "M-2.500 4v-14q-8 0-8-7v-8q2-3 4 0v7q0 4 4 4v-18q2.500-4 5 0v13q4 0 4-4v-5q2-3 4 0v6q0 7-8 7v19z"
BARE_TREE = "M-2 4l1-16-9-8-5-1 5-1-2-7 5 7 6 5-2-11-4-6 5 4 3-8 0 9 1 9 6-7 1-7 2 6 6-2-6 5-8 10 0 19z"
GRASS = "M-7 4q0-9-5-14q7 4 8 11q0-11-2-17q5 7 5 17q2-10 8-15q-4 8-4 15q3-6 9-8q-6 6-6 11z"
# The kinds of tree that each ground may have, and how many stand across the world.
TREES = {
    "mountains": ((PINE, PINE, CYPRESS), 36),
    "forest": ((PINE, OAK, OAK, CYPRESS), 150),
    "sea": ((), 0),
    "desert": ((PALM, CACTUS), 13),
    "plains": ((GRASS, OAK, CYPRESS), 26),
    "snow": ((PINE, BARE_TREE), 34),
}
STRANGE_TREES = (
    "M-2 4q3-20 0-34q-14 3-19-1q4-17 21-17t21 17q-5 4-18 1q-2 16 1 34z",
    "M-2 4c0-22-12-24-12-38a13 13 0 1 1 21 10a7 7 0 1 1-3-13a8 8 0 1 0-14 4c1 12 12 14 12 37z",
)


def distance(scene: Scene) -> Iterator[str]:
    chance, ground, view = scene.chance("ranges"), scene.land.ground, scene.view
    for level, nearness, scale in ((168, 0.15, 1), (200, 0.33, 0.62)):
        colour = scene.tone(nearness)
        if ground in ("mountains", "snow") and (nearness < 0.3 or ground == "mountains"):
            yield from _peaks(scene, level + 34, 118 * scale, colour)
        ridge = _range(scene, level, scale, rocky=chance.happens(0.5))
        mist = mix(colour, scene.light.horizon, 0.42)
        yield downward_gradient(f"range{level}", level - 14, level + 46, (0, colour, 1), (1, mist, 1))
        yield shape(ridge.outline(view, level + 90), f"url(#range{level})")
        if ground == "forest" and scene.fine:
            tops = (
                (x, ridge.at(x) + 3, (7 + 8 * size) / scale**0.7)
                for x, size, _ in scene.scattered(f"wood{level}", 330)
            )
            yield shape(
                "".join(f"M{x - 4:.0f} {y:.0f}l4 {-tall:.0f}l4 {tall:.0f}z" for x, y, tall in tops), colour
            )
    if ground == "sea":
        yield from _sea(scene)


def _range(scene: Scene, level: float, scale: float, *, rocky: bool) -> Ridge:
    chance = scene.chance(f"range {level}")
    match scene.land.ground:
        case "desert" if rocky:
            worn = Ridge.rough(chance, 0, 30, 0.5, 16).heights
            return Ridge([level + 16 - scale * (52 if y > 15 else 30 if y > 9 else 0) - y / 6 for y in worn])
        case "desert" | "plains" | "snow":
            swell, phase = 7 if scene.land.ground == "plains" else 15, chance.between(0, 6)
            across = (WEST + n * STEP + level * 9 for n in range(STEPS + 1))
            return Ridge([level + 20 + swell * (sin(x / 130 + phase) + 0.5 * sin(x / 57)) for x in across])
        case "sea":
            return Ridge.rough(chance, SEA_LEVEL - 2, 46 * scale, 0.56 if rocky else 0.4)
        case "forest":
            return Ridge.rough(chance, level + 4, 26 * scale, 0.36)
        case _:
            return Ridge.rough(chance, level + 20, 22 * scale, 0.56)


def _peaks(scene: Scene, foot: float, tallest: float, colour: str) -> Iterator[str]:
    steepness = scene.chance("steepness").one_of((0.55, 1.1, 1.5, 1.9))
    lit, snow = mix(colour, scene.light.horizon, 0.3), mix(scene.light.horizon, WHITE, 0.55)
    chance, x, side = scene.chance(f"peaks {foot}"), float(WEST), scene.side
    while (x := x + chance.between(50, 150) * steepness**0.6) < EAST:
        tall, kink = tallest * chance.between(0.5, 1), chance.between(0.35, 0.65)
        wide, top = tall * steepness, foot - tall
        if not scene.view.left - wide < x < scene.view.right + wide:
            continue
        shoulder = (x + side * wide * kink * 0.8, top + tall * kink)
        lit_edge = [
            (x + side * wide, foot + 20),
            shoulder,
            (x + side * wide * 0.2, top + tall * 0.2),
            (x, top),
        ]
        far_edge = [(x - side * wide * 0.3, top + tall * 0.3), (x - side * wide * 0.42, top + tall * 0.36)]
        yield shape(polygon([*lit_edge, *far_edge, (x - side * wide * 1.2, foot + 20)]), colour)
        spine = [(x - side * wide * 0.06, top + tall * 0.4), (x + side * wide * 0.14, top + tall * 0.62)]
        yield shape(polygon([*lit_edge, *spine, (x + side * wide * 0.1, foot + 20)]), lit)
        if tall > 84 or scene.land.ground == "snow":
            cap = (
                (0, 0),
                (0.2, 0.2),
                (0.1, 0.17),
                (0.05, 0.28),
                (-0.04, 0.19),
                (-0.13, 0.29),
                (-0.15, 0.2),
                (-0.25, 0.25),
            )
            outline = polygon((x + side * wide * across, top + tall * down) for across, down in cap)
            yield shape(outline, snow, 0.4 if scene.land.is_dark else 0.75)


def _sea(scene: Scene) -> Iterator[str]:
    light, view = scene.light, scene.view
    shallow, deep = (
        mix(light.middle, light.horizon, 0.3),
        mix(mix(light.zenith, "#14506a", 0.3), light.near, 0.35),
    )
    yield downward_gradient("sea", SEA_LEVEL, 300, (0, shallow, 1), (1, deep, 1))
    yield shape(rectangle(view.left - 1, SEA_LEVEL, view.width + 2, view.bottom - SEA_LEVEL + 1), "url(#sea)")
    ripples = scene.scattered("ripples", 90 if scene.fine else 0)
    yield shape(
        "".join(rectangle(x, SEA_LEVEL + 5 + 82 * y, 8 + 30 * y, 0.9) for x, y, _ in ripples),
        light.horizon,
        0.25,
    )


def glitter(scene: Scene) -> Iterator[str]:
    if scene.land.ground != "sea":
        return
    chance = scene.chance("glitter")
    path_of_light = (
        rectangle(
            scene.sun[0] + chance.between(-26 - n, n), SEA_LEVEL + 2 + n * 3.4, chance.between(12, 40), 1.2
        )
        for n in range(24)
    )
    yield shape("".join(path_of_light), glow(scene), 0.5)


def hill(scene: Scene) -> Iterator[str]:
    view, colour = scene.view, scene.tone(0.6)
    yield downward_gradient("hill", scene.top, 300, (0, colour, 1), (1, scene.tone(0.76), 1))
    if scene.land.ground != "sea":
        yield shape(scene.hill.outline(view, max(300, view.bottom) + 1), "url(#hill)")
        return
    shore = 246
    dry = [(x, y) for x, y in scene.hill.points(view) if y < shore and abs(x - scene.hill_x) < 330]
    west, east = dry[0][0] - 12, dry[-1][0] + 12
    yield shape(oval((west + east) / 2, shore + 3, (east - west) / 2 + 10, 7), scene.light.horizon, 0.22)
    waterline = [
        (east, shore + 2),
        (scene.hill_x + 30, shore + 7),
        (scene.hill_x - 50, shore + 6),
        (west, shore + 2),
    ]
    yield shape(polygon(dry + waterline), "url(#hill)")


def road(scene: Scene) -> Iterator[str]:
    if not scene.land.times(Motif.ROAD):
        return
    chance, end = scene.chance("road"), 251 if scene.land.ground == "sea" else 302
    turns, lean = chance.between(7, 11), chance.between(-40, 40)
    shares = [n / 32 for n in range(33)]
    middle = [
        (
            scene.hill_x + lean * t * t + (8 + 30 * t) * sin(turns * t**0.8),
            scene.top + 1 + (end - scene.top) * t,
            t,
        )
        for t in shares
    ]
    edges = [[(x + side * (2.5 + 15 * t * t) * scene.size**0.5, y) for x, y, t in middle] for side in (-1, 1)]
    colour = scene.stone if scene.land.ground == "snow" else scene.light.horizon
    yield shape(polygon([*edges[0], *reversed(edges[1])]), colour, 0.55)


def foreground(scene: Scene) -> Iterator[str]:
    view, ground = scene.view, scene.land.ground
    near = mix(scene.light.zenith, scene.tone(0.7), 0.5) if ground == "snow" else scene.light.near
    ridge = Ridge.rough(
        scene.chance("front"), 303 if ground == "sea" else 288, 13, 0.55 if ground == "sea" else 0.4
    )
    yield shape(ridge.outline(view, max(330, view.bottom + 1)), near)
    kinds, count = TREES[ground]
    if kinds:
        tree = shape(scene.chance("kind of tree").one_of(kinds), scene.light.near)
        for x, size, turn in scene.scattered("trees", count):
            if (away := abs(x - scene.hill_x)) > 105:
                scale = (0.55 + size * min(1.05, away / 330)) * (1.5 if scene.land.close else 1)
                yield placed(x, ridge.at(x) + 2, scale, tree, mirrored=turn > 0.5)


def strange_trees(scene: Scene) -> Iterator[str]:
    if scene.land.times(Motif.BIRDS) > 1:
        chance = scene.chance("strange trees")
        tree = shape(chance.one_of(STRANGE_TREES), scene.light.near)
        fruit = shape(
            oval(-9, -38, 1.8) + oval(2, -44, 1.5) + oval(10, -37, 2), chance.one_of(("#8ff5d0", "#ff9fd0"))
        )
        for away, size in ((-345, 1.2), (-290, 2), (215, 1.3), (270, 2.2)):
            yield placed(
                scene.hill_x + away + chance.between(-15, 15), 298, size, tree, fruit, mirrored=away > 0
            )


def thorns(scene: Scene) -> Iterator[str]:
    if scene.land.times(Motif.THORNS):
        stem = line("M0 8C-4-20 8-44 28-42S44-20 30-20", scene.light.near, 3.2)
        spikes = (
            "M-1-8l-9-4 9-2zM1-20l10 1-8-6zM5-30l-7-8 11 3zM17-40l-1-10 7 8zM31-41l8-7-3 10zM38-31l9 2-9 4z"
        )
        briar, chance = stem + shape(spikes, scene.light.near), scene.chance("thorns")
        for away in (-400, -350, -270, -215, -160, 135, 190, 240, 310, 380):
            size, turned = chance.between(0.8, 1.7), chance.happens(0.5)
            yield placed(scene.hill_x + away + chance.between(-20, 20), 296, size, briar, mirrored=turned)
