"""Lays out what the parts of one landscape share: its colours, its hill, its light and the view of it.

The world is 300 high, and runs from `WEST` to `EAST`. Whatever tells of the sheet stands within 450 of the
hill, so that every view but the narrowest has it all.
"""

import colorsys
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from math import exp
from typing import NamedTuple

from amber_sheet.presentation.pictures.chance import Chance
from amber_sheet.presentation.pictures.landscape.subject import Landscape, Motif
from amber_sheet.presentation.pictures.svg import Box, mix, polygon

WEST, EAST, HEIGHT, SEA_LEVEL = -700, 1348, 300, 214
GOLD = "#ffd982"
STEPS = 256
STEP = (EAST - WEST) / STEPS


class Light(NamedTuple):
    zenith: str
    middle: str
    horizon: str
    near: str


LIGHTS = {
    "dawn": (
        Light("#35406e", "#c9787a", "#ffd9a0", "#241c33"),
        Light("#5a78a8", "#e5a9b0", "#fff0cf", "#2c2740"),
        Light("#2f5d6e", "#d99a76", "#ffe7a8", "#1f2430"),
    ),
    "day": (
        Light("#3f7ea6", "#93c3cf", "#f6edcf", "#17332e"),
        Light("#2c62b0", "#86b6e6", "#eaf4f4", "#14283c"),
        Light("#2f8f8f", "#a3d6bf", "#fbf5c8", "#1b3020"),
    ),
    "amber": (
        Light("#7a4a22", "#dd9a3c", "#ffe9b0", "#2b1a10"),
        Light("#8a3a1c", "#e8873a", "#ffdf95", "#2e140e"),
        Light("#96501a", "#efa93a", "#fff0b8", "#2e1a0a"),
    ),
    "dusk": (
        Light("#1c2548", "#5d4a86", "#f0a07a", "#120f24"),
        Light("#2a1838", "#94405e", "#ff9d5c", "#190c1c"),
        Light("#12304a", "#3f6f86", "#f2bf85", "#0c1722"),
    ),
    "night": (
        Light("#070c20", "#17305a", "#5d86a8", "#060a16"),
        Light("#0d0a24", "#2e2a66", "#8a7fc0", "#090716"),
        Light("#04141a", "#0f4048", "#5fa39a", "#030d10"),
    ),
    "chaos": (
        Light("#12061f", "#5a1656", "#e2564e", "#0d0514"),
        Light("#160828", "#43307a", "#9fdc6a", "#0a0714"),
        Light("#1c0408", "#7a1420", "#ff9a3c", "#120406"),
    ),
}
# What each ground tints the land with, and how much.
TINTS = {
    "mountains": ("#4a4f66", 0.1),
    "forest": ("#1f5a34", 0.3),
    "sea": ("#1f4a5a", 0.12),
    "desert": ("#d9812f", 0.55),
    "plains": ("#7d8f2f", 0.34),
    "snow": ("#eef4fc", 0.55),
}


class Ridge:
    def __init__(self, heights: Sequence[float]) -> None:
        self.heights = heights

    @classmethod
    def rough(cls, chance: Chance, level: float, swing: float, roughness: float, bumps: int = 8) -> "Ridge":
        heights = [level + chance.between(-swing, swing) * 0.7 for _ in range(bumps + 1)]
        while len(heights) <= STEPS:
            pairs = pairwise(heights)
            halved = [y for a, b in pairs for y in (a, (a + b) / 2 + chance.between(-swing, swing) * 0.7)]
            heights, swing = [*halved, heights[-1]], swing * roughness
        return cls(heights)

    def at(self, x: float) -> float:
        step, share = divmod((max(WEST, min(EAST - 1, x)) - WEST) / STEP, 1)
        return self.heights[int(step)] * (1 - share) + self.heights[int(step) + 1] * share

    def points(self, view: Box) -> list[tuple[float, float]]:
        first, last = max(0, int((view.left - WEST) / STEP)), min(STEPS, int((view.right - WEST) / STEP) + 1)
        return [(WEST + n * STEP, self.heights[n]) for n in range(first, last + 1)]

    def outline(self, view: Box, down_to: float) -> str:
        points = self.points(view)
        return polygon([(points[0][0], down_to), *points, (points[-1][0], down_to)])


class Scene:
    def __init__(self, land: Landscape, aspect: float, *, fine: bool) -> None:
        self.land, self.fine = land, fine
        layout = self.chance("layout")
        self.light = _shifted(layout.one_of(LIGHTS[land.sky]), layout.between(-0.016, 0.008))
        self.hill_x = layout.between(500, 640)
        # The side of the hill that the sun is on: 1 for the east. The town is on the other.
        self.side = layout.one_of((1, 1, -1))
        self.sun = self.hill_x + self.side * layout.between(130, 215), layout.between(62, 112)
        # How large its buildings are.
        self.size = layout.between(1.75, 2) if land.close else layout.between(1.05, 1.3)
        self.top = layout.between(208, 222) if land.close else layout.between(160, 196)
        self._slopes = layout.one_of((34, 60, 95, 130)), layout.one_of((40, 70, 120, 220))
        self.view = self._view(aspect, fine)

    def with_parts(self, parts: tuple[tuple[Motif, int], ...]) -> "Scene":
        scene = copy(self)
        scene.land = self.land._replace(parts=parts)
        return scene

    def chance(self, part: str) -> Chance:
        return Chance(self.land.seed, part)

    def tone(self, nearness: float) -> str:
        """The colour of land, from 0 at the horizon to 1 in the foreground."""
        light, (tint, strength) = self.light, TINTS[self.land.ground]
        bare = mix(mix(light.horizon, light.middle, 0.55), light.near, nearness)
        if self.land.ground == "snow":
            # Snow gives back the sky, so it grows paler as it comes nearer.
            return mix(
                mix(light.middle, light.zenith, 0.35),
                tint,
                (0.2 if self.land.is_dark else 0.4) + nearness * strength,
            )
        return mix(
            bare, tint, strength * (0.45 if self.land.is_dark else 1) * (1 - abs(nearness - 0.5) * 1.3)
        )

    @property
    def stone(self) -> str:
        if self.land.ground == "snow":
            return mix(self.light.zenith, self.light.near, 0.5)
        return mix(self.tone(0.74), self.light.near, 0.15)

    def scattered(self, part: str, count: int) -> Iterator[tuple[float, float, float]]:
        """Of `count` places across the world, those in view: each an x and two shares from 0 to 1."""
        chance = self.chance(part)
        for _ in range(count):
            x, first, second = chance.between(WEST, EAST), chance.between(0, 1), chance.between(0, 1)
            if self.view.left - 90 < x < self.view.right + 90:
                yield x, first, second

    @cached_property
    def hill(self) -> Ridge:
        town_slope, other_slope = self._slopes
        at_sea, smooth = self.land.ground == "sea", self.land.ground in ("desert", "plains", "snow")
        plain = Ridge.rough(self.chance("hill"), 262 if at_sea else 243, 13, 0.35 if smooth else 0.55)
        crags, flat, heights = self.chance("crags"), 50 * self.size, []
        for n, low in enumerate(plain.heights):
            away = WEST + n * STEP - self.hill_x
            slope = other_slope if away * self.side > 0 else town_slope + 45
            raised = exp(-((max(0, abs(away) - flat) / (min(slope, 110) if at_sea else slope)) ** 2))
            crag = crags.between(-11, 11) * raised * (1 - raised) * (not smooth)
            heights.append(low + (self.top - low) * raised + crag)
        return Ridge(heights)

    def _view(self, aspect: float, fine: bool) -> Box:
        if not fine:
            height = 215.0
            return Box(
                self.hill_x + self.side * 22 * aspect - height * aspect / 2, 58, height * aspect, height
            )
        width = min(1800, max(HEIGHT * aspect, 470 + 140 * aspect if aspect > 1 else 440))
        height = width / aspect
        if aspect <= 1:
            return Box(self.hill_x + self.side * 30 - width / 2, (HEIGHT - height) * 0.42, width, height)
        # The hill stands right of the middle, which leaves the left for words.
        left = max(WEST, min(EAST - width, self.hill_x - width * (0.68 if self.side > 0 else 0.74)))
        return Box(left, (HEIGHT - height) * 0.55, width, height)


def _shifted(light: Light, turn: float) -> Light:
    """Turn the hues a little, so that no two skies are quite the same."""

    def shift(colour: str) -> str:
        hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
        parts = colorsys.hls_to_rgb((hue + turn) % 1, lightness, saturation)
        return "#" + bytes(round(part * 255) for part in parts).hex()

    return Light(*map(shift, light))
