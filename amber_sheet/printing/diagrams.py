"""Builds the template data for the family tree and the web of ties."""

from collections.abc import Sequence

from amber_sheet.presentation.pictures import svg
from amber_sheet.presentation.pictures.diagrams.diagram import Connection, Diagram, Figure, Stroke, details_of
from amber_sheet.presentation.pictures.map_geometry import Point
from amber_sheet.presentation.pictures.svg import Box
from amber_sheet.printing.pictures import Illustration
from amber_sheet.printing.sheets import Data
from amber_sheet.rules.model.campaign import Campaign

# With more figures than these, a page is too fine for cards.
MOST_PICTURED = 80
# In greys, so that the same lines serve when ink is to be saved.
INKS = {Stroke.DESCENT: "#555555", Stroke.MARRIAGE: "#222222", Stroke.TIE: "#333333"}


def diagram_data(c: Campaign, diagram: Diagram) -> Data:
    def figure(one: Figure) -> Data:
        about = details_of(c, one.key)
        card = (
            Illustration(about.card, small=True)
            if about.card and len(diagram.figures) <= MOST_PICTURED
            else None
        )
        return {
            "name": about.name,
            "caption": about.caption,
            "card": card,
            "card_box": one.card,
            "words_box": one.words,
        }

    whole = Box(0, 0, max(1, diagram.width), max(1, diagram.height))
    return {
        "kind": "diagram",
        "size": [whole.width, whole.height],
        "lettering": diagram.lettering,
        "lines": svg.document(whole, map(_drawn, diagram.connections)),
        "labels": [[line.label, line.label_at] for line in diagram.connections if line.label],
        "figures": list(map(figure, diagram.figures)),
    }


def _drawn(line: Connection) -> str:
    def outline(points: Sequence[Point]) -> str:
        return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) if points else ""

    ink, path = INKS[line.stroke], outline(line.points)
    if line.stroke is Stroke.MARRIAGE:
        return svg.line(path, ink, 5, dashed=line.secret) + svg.line(path, "#ffffff", 2.4)
    tip = line.arrowhead
    return svg.line(path, ink, 1.6, dashed=line.secret) + svg.line(outline((*tip, *tip[:1])), ink, 2)
