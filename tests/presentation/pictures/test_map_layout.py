from itertools import combinations
from random import Random

import pytest

from amber_sheet.presentation.pictures.map_geometry import name_boxes, picture_box
from amber_sheet.presentation.pictures.map_layout import map_layout
from amber_sheet.presentation.pictures.svg import Box
from tests.making import campaign


def tangle(seed, count):
    random = Random(seed)
    where = [{}, {}, {"chaos": "influence"}, {"features": ["circle"], "details": {"circle": "golden"}}]
    shadows = {
        f"s{n}": {**random.choice(where), "ways_to": [f"s{random.randrange(count)}"]}
        | (
            {"map_x": random.randrange(-50, 1100), "map_y": random.randrange(1000)}
            if random.random() < 0.3
            else {}
        )
        for n in range(count)
    }
    return campaign(
        shadows=shadows, places={f"p{n}": {"members": [f"s{n}", f"s{n + 1}"]} for n in range(0, count - 1, 4)}
    )


@pytest.mark.parametrize(("seed", "count"), list(enumerate([2, 5, 7, 9, 12, 20, 30, 60])))
def test_no_name_picture_or_line_crosses_a_name(seed, count):
    plan = map_layout(tangle(seed, count), wide=True)
    names = [box for spot in plan.spots for box in name_boxes(spot.x, spot.y, has_realm=bool(spot.realm))]
    names += map(plan.label_box, plan.bands)
    assert not any(a.overlaps(b) for a, b in combinations(names, 2))
    assert not any(picture_box(spot.x, spot.y).overlaps(name) for spot in plan.spots for name in names)
    points = [point for way in plan.ways for stroke in plan.strokes_of(way) for point in stroke]
    assert points and not any(Box(x - 3, y - 3, 6, 6).overlaps(name) for x, y in points for name in names)


def test_the_examples_ways_go_round_its_names_unbroken(example):
    plan = map_layout(example, wide=True)
    assert {len(plan.strokes_of(way)) for way in plan.ways} == {1}


def test_a_circle_that_a_location_gives_places_its_shadow(example):
    assert next(spot.zone for spot in map_layout(example).spots if spot.name == "Brine") == "golden"
