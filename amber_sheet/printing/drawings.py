"""The map, the tree and the web as data for `drawing.typ`."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from itertools import groupby
from typing import cast

from amber_sheet.presentation.pictures.diagrams.branches import Branch, branches_of
from amber_sheet.presentation.pictures.diagrams.diagram import (
    NAME_SIZE,
    Diagram,
    FigureDetails,
    details_of,
    draw_diagram,
)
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
# In points: the room on an upright page, and the smallest letters for which it will do.
UPRIGHT, SMALLEST_POINTS = (500, 620), 6
PEOPLE_ACROSS, LETTERS_OF_A_NAME = {"phone": 3}, 20


def map_data(c: Campaign) -> Data:
    plan = map_layout(c, wide=True)
    key = " ".join([MAP_KEY, *(f"{trail}." for trail in trail_keys(c))])
    return _drawing(Box(0, 0, *plan.size), draw_map(plan, detail=_detail_for(len(plan.spots))), key)


def diagram_data(c: Campaign, diagram: Diagram) -> Data:
    marks = draw_diagram(diagram, cache(partial(details_of, c)), detail=_detail_for(len(diagram.figures)))
    whole = Box(0, 0, max(1, diagram.width), max(1, diagram.height))
    return _drawing(whole, marks, "" if diagram.figures else "Nobody is here yet.")


def family_data(c: Campaign, paper: str) -> Data:
    branches = branches_of(c, PEOPLE_ACROSS.get(paper, 7))
    numbers = defaultdict[str, list[int]](list)
    for n, branch in enumerate(branches, 1):
        for figure in branch.diagram.figures:
            numbers[figure.key].append(n)

    def drawn(n: int, branch: Branch) -> Data:
        def about(key: str) -> FigureDetails:
            told, later = details_of(c, key), [other for other in numbers[key] if other > n]
            other = later[0] if later else numbers[key][0]
            name, *rest = textwrap.wrap(told.name, LETTERS_OF_A_NAME) or [""]
            under = [" ".join(rest), told.caption]
            leads = f"see {other}" if any(under) else f"{'on in' if later else 'from'} branch {other}"
            return told._replace(name=name, caption=" · ".join(filter(None, (*under, leads * (other != n)))))

        whole = Box(0, 0, branch.diagram.width, branch.diagram.height)
        title = f"Branch {n}: the family of {details_of(c, branch.head).name}" if branch.head else ""
        return _drawing(whole, draw_diagram(branch.diagram, cache(about)), "") | {"title": title}

    return {"kind": "tree", "items": [drawn(n, branch) for n, branch in enumerate(branches, 1)]}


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
    smallest = min((mark["size"] for mark in placed if "size" in mark), default=NAME_SIZE)
    # It takes a page on its side if that is what its words need.
    is_turned = smallest * min(UPRIGHT[0] / whole.width, UPRIGHT[1] / whole.height) < SMALLEST_POINTS
    return {
        "kind": "drawing",
        "size": [whole.width, whole.height],
        "key": key,
        "marks": placed,
        "turned": is_turned,
    }
