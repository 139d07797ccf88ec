"""Paints a landscape's sky, and all that hangs or flies in it."""

from collections.abc import Iterator
from math import sin

from amber_sheet.presentation.pictures.landscape.scene import GOLD, Scene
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

BAND_COLOURS = ("#ff7a59", "#f2c14e", "#3fb8af", "#7b5cd6")
AURORA_COLOURS = ("#8ff5d0", "#8ff5d0", "#b7a2ff", "#ff9fd0", "#9fe0ff")
BIRDS = (
    "M0 0q-8-9-19-5q10 0 15 8l-6 8 10-6 10 6-6-8q5-8 15-8q-11-4-19 5z",
    "M-16 1l9-3-5-13 9 5 2-8 5 15 9-3 6 2-7 2q-8 7-16 4q-9 6-20 2q6 0 8-3z",
    "M0-2q-9-10-22-3q12-1 20 7q-2 9-9 15q9-3 11-12q2 9 11 12q-7-6-9-15q8-8 20-7q-13-7-22 3z",
)
ROCKS = (
    "M-26 0l9-4 14 1 8-3 21 5-7 9-5 3-6 16-5-6-4 14-8-18-7-2z",
    "M-18 0l6-5 9 1 3-9 4 8 13 3-4 12-6 5-5 22-7-19-8-5z",
    "M-30 1l12-5 22-1 25 4-9 8-10 2-7 11-9-7-7 4-6-10z",
)


def glow(scene: Scene) -> str:
    return "#fff3cf" if scene.land.times(Motif.GREAT_LIGHT) else mix(scene.light.horizon, WHITE, 0.45)


def air(scene: Scene) -> Iterator[str]:
    light, view = scene.light, scene.view
    top = min(0, view.top)
    yield downward_gradient(
        "sky", top, 205, (0, light.zenith, 1), (0.56, light.middle, 1), (1, light.horizon, 1)
    )
    yield shape(rectangle(view.left - 1, view.top - 1, view.width + 2, 262 - view.top), "url(#sky)")
    if scene.land.is_dark and scene.fine:
        for kind, count, size, opacity in (("faint", 150, 1, 0.5), ("bright", 50, 1.7, 0.85)):
            stars = scene.scattered(f"{kind} stars", count)
            dots = (rectangle(x, top + (140 - top) * y, size, size) for x, y, _ in stars)
            yield shape("".join(dots), WHITE, opacity)


def bands(scene: Scene) -> Iterator[str]:
    if not (times := scene.land.times(Motif.BANDS)):
        return
    chance = scene.chance("bands")
    x, first = scene.hill_x - scene.side * chance.between(170, 330), int(chance.between(0, 4))
    squash = chance.between(0.7, 1.1)
    for n in range(5 if times == 1 else 13):
        radius = 135 + 25 * n
        arch = f"M{x - radius:.0f} 235a{radius} {radius * squash:.0f} 0 0 1 {2 * radius} 0"
        yield line(arch, BAND_COLOURS[(first + n) % 4], 16, 0.3 - 0.012 * n)


def aurora(scene: Scene) -> Iterator[str]:
    chance, view = scene.chance("aurora"), scene.view
    for n in range(scene.land.times(Motif.AURORA)):
        colour, phase, level = chance.one_of(AURORA_COLOURS), chance.between(0, 6), 78 - 30 * n
        middle, tilt = scene.hill_x + chance.between(-170, 120), chance.between(-0.07, 0.07)
        # A curtain is a row of rays, painted in tiers so that it fades upwards.
        rays = [
            (x, level + tilt * (x - middle) + 15 * sin(x / 95 + phase) + 5 * sin(x / 31 + phase), tall)
            for x in range(int(middle) - 520, int(middle) + 521, 12)
            if view.left - 13 < x < view.right + 13
            and (tall := (1 - ((x - middle) / 521) ** 2) * (46 + 5 * sin(x / 17) + 14 * sin(x / 53 + phase)))
        ]
        for share in (1.25, 0.85, 0.5, 0.22, 0.07):
            hem = [(x, y) for x, y, _ in rays]
            tops = [(x + share * 4, y - tall * share) for x, y, tall in reversed(rays)]
            yield shape(polygon(hem + tops), colour, 0.13 if scene.land.is_dark else 0.17)


def sun(scene: Scene) -> Iterator[str]:
    (x, y), land, chance, colour = scene.sun, scene.land, scene.chance("moons"), glow(scene)
    discs = (
        ((88, 0.07), (62, 0.1), (42, 0.16), (27, 1))
        if land.times(Motif.GREAT_LIGHT)
        else ((19, 0.12), (11, 0.8))
    )
    yield from (shape(oval(x, y, radius), colour, opacity) for radius, opacity in discs)
    if land.is_dark and land.times(Motif.GREAT_LIGHT):
        seas = (
            oval(x - 9, y - 7, 6)
            + oval(x + 8, y + 9, 4.5)
            + oval(x + 10, y - 10, 2.5)
            + oval(x - 6, y + 13, 2)
        )
        yield shape(seas, scene.light.middle, 0.13)
    for _ in range(chance.one_of((0, 0, 1, 2)) if land.is_dark else chance.one_of((0, 0, 0, 1))):
        at = scene.hill_x - scene.side * chance.between(110, 380), chance.between(30, 85)
        crescent = shape(
            "M0-10a10 10 0 1 0 9 14a11 11 0 0 1-9-14z", mix(scene.light.horizon, WHITE, 0.5), 0.75
        )
        yield placed(*at, chance.between(0.6, 1.7), crescent, mirrored=scene.side < 0)
    if land.times(Motif.GOLD_RING):
        yield line(oval(x, y, 52), GOLD, 2.4) + line(oval(x, y, 57), GOLD, 0.7, 0.7)
    if land.times(Motif.BLACK_RING):
        yield line(oval(x, y, 52), colour, 9.5, 0.35) + line(oval(x, y, 52), "#0a0510", 7)


def clouds(scene: Scene) -> Iterator[str]:
    heaped = scene.chance("weather").happens(0.45) and not scene.land.is_dark
    outline = (
        "M-60 0a13 11 0 0 1 19-9a19 17 0 0 1 35-9a15 14 0 0 1 27 5a14 11 0 0 1 23 6q14 0 18 7z"
        if heaped
        else "M-70 0q30-7 52-6q10-7 38-5q16 1 22 5q22 0 38 6q-70 4-150 0z"
    )
    cloud = shape(outline, mix(scene.light.horizon, WHITE, 0.5 * heaped), 0.42 if heaped else 0.24)
    for x, height, size in scene.scattered("clouds", 11):
        yield placed(x, 45 + 90 * height, 0.55 + 0.7 * size, cloud, mirrored=size > 0.5)


def lightning(scene: Scene) -> Iterator[str]:
    if scene.land.times(Motif.THORNS):
        x = scene.hill_x - scene.side * scene.chance("lightning").between(130, 260)
        bolt = "M0 0l-11 34 9-2-15 44 9-3-17 62M-2 32l16 22-5 1 12 24"
        cloud = "M-120 4q20-20 48-14q14-24 48-17q26-16 52 0q34-6 42 17q30-4 48 14q-120 12-238 0z"
        yield placed(
            x,
            56,
            1,
            line(bolt, WHITE, 6, 0.2),
            line(bolt, "#fff8dc", 1.6),
            shape(cloud, scene.light.near, 0.72),
        )


def pillar(scene: Scene) -> Iterator[str]:
    if scene.land.times(Motif.PILLAR):
        top = scene.view.top - 1
        yield downward_gradient("pillar", top, scene.top, (0, "#fffbe6", 0.12), (1, "#fffbe6", 0.9))
        for width, opacity in ((44, 0.2), (18, 0.35), (5, 1)):
            beam = rectangle(scene.hill_x - width / 2, top, width, scene.top - top + 4)
            yield shape(beam, "url(#pillar)", opacity)


def drifting_rocks(scene: Scene) -> Iterator[str]:
    chance = scene.chance("rocks")
    for away in (-330, -215, -120, 125, 270) if scene.land.times(Motif.ROCKS) else ():
        x, y = scene.hill_x + away + chance.between(-28, 28), chance.between(70, 145)
        rock = shape(chance.one_of(ROCKS), mix(scene.stone, scene.light.middle, chance.between(0, 0.35)))
        yield placed(x, y, chance.between(0.5, 1.4), rock, mirrored=chance.happens(0.5))


def birds(scene: Scene) -> Iterator[str]:
    chance = scene.chance("birds")
    colour = mix(scene.light.horizon, WHITE, 0.4) if scene.land.is_dark else scene.stone
    bird, x = shape(chance.one_of(BIRDS), colour), scene.hill_x - scene.side * chance.between(85, 150)
    for n in range(3 * scene.land.times(Motif.BIRDS)):
        y = 78 + (-1) ** n * chance.between(4, 11) * (n + 1) ** 0.7
        yield placed(x - scene.side * 30 * n, y, 1.05 - 0.11 * n, bird, turned=chance.between(-14, 14))


def balloons(scene: Scene) -> Iterator[str]:
    if scene.land.times(Motif.TRANSPORT) > 1 and scene.land.ground != "sea":
        envelope = shape("M0-30c17 0 19 19 4 31h-8c-15-12-13-31 4-31z", "#c8553d")
        stripe = shape("M0-30c7 4 7 19 1.500 31h-3c-5.500-12-5.500-27 1.500-31z", GOLD)
        basket = shape(rectangle(-3, 4, 6, 4), scene.stone) + line("M-3 1v3M3 1v3", scene.stone, 0.6)
        for away, y, size in ((95, 118, 0.95), (265, 128, 0.6)):
            yield placed(scene.hill_x + scene.side * away, y, size, envelope, stripe, basket)
