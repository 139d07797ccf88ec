"""Writes the pictures of a print job as files that the templates can place."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from amber_sheet.presentation.pictures import svg
from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.card import CARD, Card, card_svg, frame_svg, outline_svg
from amber_sheet.presentation.pictures.drawing import DrawnShape, Oval, Patch, Polyline
from amber_sheet.presentation.pictures.landscape.painting import landscape_svg
from amber_sheet.presentation.pictures.landscape.subject import Landscape
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.pictures.svg import BLACK, WHITE, Box
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Record
from amber_sheet.storage.format.pictures import picture_of

# Shapes, as width over height. A small picture has less detail, and a small card has no name.
BANNER, STRIP, SQUARE = 3.4, 2.2, 1.0
# Roughly what a picture costs Typst, in the units of `volumes.weight`.
SMALL_WEIGHT, LARGE_WEIGHT = 12, 90
PRINTED_SHADES = {
    **dict.fromkeys(("paper", "card"), WHITE),
    "ink": "#111111",
    "muted": "#555555",
    "line": "#dddddd",
    "amber": "#8a5300",
    "danger": "#9b2417",
    "chaos": "#5f3f96",
}
# A shape that is fainter than this is only a tint, and is not worth its ink.
TINT = 0.2


@dataclass(frozen=True)
class Illustration:
    """Stands in the template data for a picture, until `PictureFiles` has written it."""

    art: Artwork
    # A landscape's shape. A card has its own.
    aspect: float = SQUARE
    small: bool = False

    @property
    def weight(self) -> int:
        return LARGE_WEIGHT if isinstance(self.art.painted, Landscape) and not self.small else SMALL_WEIGHT


@dataclass(frozen=True)
class Shapes:
    """Stands in the template data for a run of a drawing's shapes, which become one picture."""

    view: Box
    shapes: tuple[DrawnShape, ...]

    def as_svg(self, *, plain: bool) -> str:
        def ink(shade: str) -> str:
            printed = PRINTED_SHADES.get(shade, shade)
            return BLACK if plain and printed != WHITE else printed or "none"

        def drawn(shape: DrawnShape) -> str:
            match shape:
                case Polyline():
                    look = {"dashed": bool(shape.dash), "rounded": shape.is_round}
                    opacity = shape.opacity / 3 if plain and shape.opacity < TINT else shape.opacity
                    return svg.line(
                        svg.polygon(shape.points)[:-1], ink(shape.shade), shape.width, opacity, **look
                    )
                case Patch():
                    return svg.shape(
                        svg.polygon(shape.points),
                        ink(shape.shade) if shape.shade != "line" else PRINTED_SHADES["line"],
                    )
                case Oval():
                    left, top, width, height = shape.box
                    outline = svg.oval(left + width / 2, top + height / 2, width / 2, height / 2)
                    if plain and shape.opacity < TINT:
                        return svg.line(outline, BLACK, 0.4, dashed=True)
                    rim = shape.rim and svg.line(
                        outline, ink(shape.rim), shape.width, dashed=bool(shape.dash)
                    )
                    return svg.shape(outline, ink(shape.shade), shape.opacity) + rim

        return svg.document(self.view, map(drawn, self.shapes))


def illustration(
    c: Campaign, record: Record, aspect: float = SQUARE, *, small: bool = False
) -> Illustration | None:
    return Illustration(art, aspect, small) if (art := artwork_of(c, record)) else None


class PictureFiles:
    def __init__(self, folder: Path, can_decode: Callable[[str], bool], *, plain: bool) -> None:
        """`can_decode` tries Typst on a file. If `plain`, only large cards are drawn, in lines."""
        self._folder, self._can_decode, self._plain = folder, can_decode, plain
        self._count = count()
        self._svg_file, self._own_file = cache(self._write_svg), cache(self._write_own)
        # The names of the records whose own picture had to be left out.
        self.unreadable: dict[str, None] = {}

    def data_for(self, wanted: Illustration | Shapes) -> dict[str, Any] | str | None:
        """What a template needs to place a picture, or None if there is nothing to show."""
        if isinstance(wanted, Shapes):
            return self._svg_file(wanted.as_svg(plain=self._plain))
        art, painted = wanted.art, wanted.art.painted
        own = art.own and self._own_file(art.own.encoded)
        if art.own and not own:
            self.unreadable[art.name] = None
        drawn = self._svg(wanted, has_own=bool(own))
        if not (own or drawn):
            return None
        is_card = isinstance(painted, Card)
        return {
            "own": own and art.own and own | {"left": art.own.left, "top": art.own.top},
            "painted": drawn and self._svg_file(drawn),
            "aspect": wanted.aspect if isinstance(painted, Landscape) else CARD.width / CARD.height,
            "name": art.name if is_card and drawn and not wanted.small else None,
            "ink": painted.metal_colour if isinstance(painted, Card) and not self._plain else BLACK,
            "alt": (art if own else art._replace(own=None)).description,
        }

    def _svg(self, wanted: Illustration, *, has_own: bool) -> str | None:
        painted = wanted.art.painted
        if isinstance(painted, Card) and not self._plain:
            return (frame_svg if has_own else card_svg)(painted, named=not wanted.small)
        if isinstance(painted, Card) and not (wanted.small or has_own):
            return outline_svg(painted)
        if isinstance(painted, Landscape) and not (self._plain or has_own):
            return landscape_svg(painted, wanted.aspect, fine=not wanted.small)
        return None

    def _write(self, suffix: str, content: bytes) -> str:
        name = f"picture-{next(self._count)}.{suffix}"
        (self._folder / name).write_bytes(content)
        return name

    def _write_svg(self, text: str) -> str:
        return self._write("svg", text.encode())

    def _write_own(self, encoded: str) -> dict[str, Any] | None:
        picture = picture_of(encoded)
        if picture and self._can_decode(name := self._write(picture.suffix, picture.content)):
            return {"file": name, "aspect": picture.width / picture.height}
        return None
