"""The few SVG shapes that pictures are made of.

Qt and Typst draw paths, gradients and opacity alike, but not filters or clipping paths.
"""

from collections.abc import Iterable
from typing import NamedTuple

WHITE, BLACK = "#ffffff", "#000000"


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.width, self.height)

    def corners(self) -> list[tuple[float, float]]:
        return [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def mix(first: str, second: str, share: float) -> str:
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def document(view: Box, shapes: Iterable[str]) -> str:
    size = f'width="{view.width:.1f}" height="{view.height:.1f}"'
    box = " ".join(f"{side:.1f}" for side in view)
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{box}">{"".join(shapes)}</svg>'


def shape(outline: str, fill: str, opacity: float = 1) -> str:
    return f'<path d="{outline}" fill="{fill}"{_faded("fill", opacity)}/>' if outline else ""


def line(
    outline: str,
    colour: str,
    width: float,
    opacity: float = 1,
    *,
    dashed: bool = False,
    rounded: bool = False,
) -> str:
    pen = f'stroke="{colour}" stroke-width="{width:.2f}"{_faded("stroke", opacity)}'
    dashes = ' stroke-dasharray="5 4"' if dashed else ""
    ends = ' stroke-linecap="round" stroke-linejoin="round"' if rounded and not dashed else ""
    return f'<path d="{outline}" fill="none" {pen}{dashes}{ends}/>' if outline else ""


def placed(x: float, y: float, scale: float, *shapes: str, mirrored: bool = False, turned: float = 0) -> str:
    """Move, scale and turn shapes that were drawn round the origin. `turned` is in degrees."""
    move = f"translate({x:.1f} {y:.1f}) scale({-scale if mirrored else scale:.2f} {scale:.2f})"
    return f'<g transform="{move}{f" rotate({turned:.0f})" if turned else ""}">{"".join(shapes)}</g>'


def polygon(points: Iterable[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "z"


def rectangle(left: float, top: float, width: float, height: float) -> str:
    return f"M{left:.1f} {top:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    """The outline of an ellipse with these radii, or of a circle if only one is given."""
    arc = f"a{across:.1f} {down or across:.1f} 0 1 1"
    span = 2 * round(across, 1)
    return f"M{x - across:.1f} {y:.1f}{arc} {span:.1f} 0{arc} {-span:.1f} 0z"


def downward_gradient(name: str, top: float, bottom: float, *stops: tuple[float, str, float]) -> str:
    """Define the fill `url(#name)`. Each stop is a share of the way down, a colour and an opacity."""
    span = f'gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="{top:.1f}" y2="{bottom:.1f}"'
    return f'<defs><linearGradient id="{name}" {span}>{_stops(stops)}</linearGradient></defs>'


def outward_gradient(name: str, x: float, y: float, radius: float, *stops: tuple[float, str, float]) -> str:
    """Define the fill `url(#name)`. Each stop is a share of the way out, a colour and an opacity."""
    span = f'gradientUnits="userSpaceOnUse" cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"'
    return f'<defs><radialGradient id="{name}" {span}>{_stops(stops)}</radialGradient></defs>'


def _stops(stops: Iterable[tuple[float, str, float]]) -> str:
    return "".join(
        f'<stop offset="{at}" stop-color="{hue}"{_faded("stop", alpha)}/>' for at, hue, alpha in stops
    )


def _faded(paint: str, opacity: float) -> str:
    return "" if opacity == 1 else f' {paint}-opacity="{opacity:.2f}"'
