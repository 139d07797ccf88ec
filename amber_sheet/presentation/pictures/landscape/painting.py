"""Puts the parts of a landscape together, from the farthest to the nearest."""

from collections.abc import Mapping
from functools import lru_cache

from amber_sheet.presentation.pictures import svg
from amber_sheet.presentation.pictures.landscape import buildings, ground, sky
from amber_sheet.presentation.pictures.landscape.scene import Scene
from amber_sheet.presentation.pictures.landscape.subject import Landscape

PAINTERS = (
    *(sky.air, sky.bands, sky.aurora, sky.sun, sky.clouds, sky.lightning),
    *(
        ground.distance,
        ground.glitter,
        sky.drifting_rocks,
        sky.birds,
        sky.balloons,
        sky.pillar,
        buildings.bridge,
    ),
    *(buildings.hilltop, ground.hill, ground.road, buildings.town, buildings.camps, buildings.ships),
    *(ground.foreground, ground.strange_trees, ground.thorns),
)
# These paint the same whatever is ticked, and are most of the work.
UNCHANGING = (sky.air, sky.clouds, ground.distance, ground.hill, ground.foreground)


def landscape_svg(land: Landscape, aspect: float, *, fine: bool = True) -> str:
    """`aspect` is width over height. One that is not `fine` is a thumbnail: nearer, with no small detail."""
    bare, painted = _bare_scene(land._replace(parts=()), aspect, fine)
    scene = bare.with_parts(land.parts)
    return svg.document(scene.view, (painted.get(paint) or "".join(paint(scene)) for paint in PAINTERS))


@lru_cache(maxsize=16)
def _bare_scene(land: Landscape, aspect: float, fine: bool) -> tuple[Scene, Mapping[object, str]]:
    scene = Scene(land, aspect, fine=fine)
    return scene, {paint: "".join(paint(scene)) for paint in UNCHANGING}
