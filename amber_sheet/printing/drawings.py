"""The map, the tree and the web as data for `drawing.typ`."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import groupby
from typing import cast

from amber_sheet.presentation.pictures.diagrams.diagram import Diagram, details_of, draw_diagram
from amber_sheet.presentation.pictures.drawing import Detail, DrawnShape, Mark, Picture, Words
from amber_sheet.presentation.pictures.map_drawing import MAP_KEY, draw_map
from amber_sheet.presentation.pictures.map_layout import map_layout
from amber_sheet.presentation.pictures.svg import Box
from amber_sheet.presentation.sentences.threat_text import trail_keys
from amber_sheet.printing.pictures import PRINTED_SHADES, Illustration, Shapes
from amber_sheet.printing.sheets import Data
from amber_sheet.rules.model.campaign import Campaign

# With more shadows or people than these, a page is too fine for pictures, or for names.
MOST_PICTURED, MOST_NAMED = 80, 250


def map_data(c: Campaign) -> Data:
    plan = map_layout(c, wide=True)
    key = " ".join([MAP_KEY, *(f"{trail}." for trail in trail_keys(c))])
    return _drawing(Box(0, 0, *plan.size), draw_map(plan, detail=_detail_for(len(plan.spots))), key)


def diagram_data(c: Campaign, diagram: Diagram) -> Data:
    marks = draw_diagram(diagram, cache(partial(details_of, c)), detail=_detail_for(len(diagram.figures)))
    whole = Box(0, 0, max(1, diagram.width), max(1, diagram.height))
    return _drawing(whole, marks, "" if diagram.figures else "Nobody is here yet.")


def _detail_for(count: int) -> Detail:
    return (
        Detail.PICTURES if count <= MOST_PICTURED else Detail.NAMES if count <= MOST_NAMED else Detail.SHAPES
    )


def _drawing(whole: Box, marks: Iterable[Mark], key: str) -> Data:
    placed: list[Data] = []
    for is_shape, run in groupby(marks, lambda mark: isinstance(mark, DrawnShape)):
        if is_shape:
            placed.append({"box": whole, "shapes": Shapes(whole, tuple(cast(Iterable[DrawnShape], run)))})
            continue
        for mark in run:
            if isinstance(mark, Picture):
                placed.append(
                    {"box": mark.box, "picture": Illustration(mark.art, small=True), "corner": mark.corner}
                )
            elif isinstance(mark, Words) and mark.text:
                placed.append(mark._asdict() | {"shade": PRINTED_SHADES.get(mark.shade, mark.shade)})
    return {"kind": "drawing", "size": [whole.width, whole.height], "key": key, "marks": placed}
