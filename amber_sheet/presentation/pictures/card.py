"""Paints a card as SVG: a coloured field, a metal frame and an emblem.

The name is not in the SVG. The window and the PDF each set it in `NAME_PLATE`, with their own fonts.
"""

from collections.abc import Iterator
from math import cos, radians, sin
from typing import NamedTuple

from amber_sheet.presentation.emblems import emblems
from amber_sheet.presentation.pictures import svg
from amber_sheet.presentation.pictures.svg import BLACK, WHITE, Box, line, mix, oval, placed, shape
from amber_sheet.program.emblem_font import FAMILY, glyphs

# Each is dark enough for pale text, in either theme.
FIELD_COLOURS = {
    "crimson": "#7a2c3a",
    "rust": "#963f20",
    "bronze": "#84561e",
    "green": "#2c5745",
    "teal": "#1f5f63",
    "blue": "#27506e",
    "violet": "#55397f",
    "rose": "#8a3f68",
    "slate": "#454b57",
    "black": "#1f1c24",
}
METAL_COLOURS = {"gold": "#f0cd7c", "silver": "#e2e6ea"}
CARD = Box(0, 0, 150, 210)
NAME_PLATE = Box(24, 173, 102, 22)
CORNER_RADIUS = 10


class Card(NamedTuple):
    colour: str
    metal: str
    backdrop: str
    emblem: str

    @property
    def field_colour(self) -> str:
        return FIELD_COLOURS[self.colour]

    @property
    def metal_colour(self) -> str:
        return METAL_COLOURS[self.metal]

    @property
    def description(self) -> str:
        return f"{self.emblem.replace('-', ' ')} in {self.metal}, on {self.colour} with {self.backdrop}"

    @property
    def can_be_painted(self) -> bool:
        """A card from a damaged settings file may have words that the painter does not know."""
        has_emblem = self.emblem in glyphs() or self.emblem in emblems().drawn
        return self.colour in FIELD_COLOURS and self.metal in METAL_COLOURS and has_emblem


def card_svg(card: Card, *, named: bool) -> str:
    middle, metal, dark = 92 if named else 105, card.metal_colour, mix(card.field_colour, BLACK, 0.55)
    shapes = (
        *_field(card, CARD, middle),
        _backdrop(card, middle),
        shape(oval(75, middle, 45), dark),
        line(oval(75, middle, 45), metal, 1.2),
        emblem_shape(card.emblem, 75, middle, 60, metal),
        *_frame(metal, named=named),
    )
    return svg.document(CARD, shapes)


def frame_svg(card: Card, *, named: bool) -> str:
    """What is laid over a user's own picture to make it a card."""
    dark = mix(card.field_colour, BLACK, 0.45)
    fade = svg.downward_gradient("fade", 148, 174, (0, dark, 0), (1, dark, 0.92))
    plate = fade + shape(svg.rectangle(0, 148, 150, 62), "url(#fade)") if named else ""
    border = line(_rounded(Box(3.5, 3.5, 143, 203), 7), card.field_colour, 8)
    return svg.document(CARD, (plate, border, *_frame(card.metal_colour, named=named)))


def badge_svg(card: Card, aspect: float) -> str:
    """Only the emblem on its field, for a picture too small or too wide to be a card."""
    view = Box(0, 0, 100 * aspect, 100)
    emblem = emblem_shape(card.emblem, view.width / 2, 50, min(70, view.width * 0.8), card.metal_colour)
    return svg.document(view, (*_field(card, view, 50), emblem))


def outline_svg(card: Card) -> str:
    """The card as black lines on nothing, to save ink."""
    emblem = emblem_shape(card.emblem, 75, 92, 60, BLACK)
    return svg.document(CARD, (line(oval(75, 92, 45), BLACK, 0.8), emblem, *_frame(BLACK, named=True)))


def emblem_svg(emblem: str, colour: str) -> str:
    return svg.document(Box(0, 0, 100, 100), [emblem_shape(emblem, 50, 50, 96, colour)])


def emblem_shape(emblem: str, x: float, y: float, size: float, colour: str) -> str:
    """The emblem in a square of side `size` whose middle is at (x, y)."""
    if outline := emblems().drawn.get(emblem):
        drawn = f'<path d="{outline}" fill="{colour}" fill-rule="evenodd"/>'
    else:
        font = f'font-family="{FAMILY}" font-size="100" text-anchor="middle"'
        drawn = f'<text x="50" y="94" {font} fill="{colour}">{glyphs()[emblem]}</text>'
    return placed(x - size / 2, y - size / 2, size / 100, drawn)


def _field(card: Card, view: Box, middle: float) -> Iterator[str]:
    lit, dark = mix(card.field_colour, WHITE, 0.14), mix(card.field_colour, BLACK, 0.5)
    reach = max(view.width, view.height) * 0.68
    yield svg.outward_gradient("field", view.width / 2, middle, reach, (0, lit, 1), (1, dark, 1))
    yield shape(svg.rectangle(*view), "url(#field)")


def _backdrop(card: Card, middle: float) -> str:
    def ray(degrees: int) -> str:
        reach = 58 if degrees % 30 else 66
        ends = (radians(degrees + side) for side in (-3.6, 3.6))
        return svg.polygon([(75, middle), *((75 + reach * sin(a), middle + reach * cos(a)) for a in ends)])

    match card.backdrop:
        case "rings":
            return line("".join(oval(75, middle, r) for r in (51, 57, 63)), card.metal_colour, 2.4, 0.2)
        case "lozenges":
            spots = (
                (75 + 22 * n + 11 * (row % 2), middle - 6 + 17 * row)
                for row in range(-4, 5)
                for n in range(-3, 3)
            )
            outline = "".join(f"M{x} {y}l4 6-4 6-4-6z" for x, y in spots if x > 15)
        case "chevrons":
            outline = "".join(f"M8 {middle + y}l67-34 67 34v8l-67-34-67 34z" for y in range(-44, 77, 24))
        case _:
            outline = "".join(map(ray, range(0, 360, 15)))
    return shape(outline, card.metal_colour, 0.18)


def _frame(metal: str, *, named: bool) -> Iterator[str]:
    yield line(_rounded(Box(7, 7, 136, 196), 5), metal, 1.6)
    for x, across in ((11, 1), (139, -1)):
        for y, down in ((11, 1), (199, -1)):
            curves = (
                f"M{x} {y + down * r}Q{x + across * 2} {y + down * 2} {x + across * r} {y}" for r in (9, 16)
            )
            yield line("".join(curves), metal, 0.9)
    if named:
        yield line(f"M34 {NAME_PLATE.top}h82M34 {NAME_PLATE.bottom}h82", metal, 0.5)


def _rounded(box: Box, r: float) -> str:
    wide, tall, arc = box.width - 2 * r, box.height - 2 * r, f"a{r} {r} 0 0 1"
    sides = f"h{wide}{arc} {r} {r}v{tall}{arc} {-r} {r}h{-wide}{arc} {-r} {-r}v{-tall}{arc} {r} {-r}"
    return f"M{box.left + r} {box.top}{sides}z"
