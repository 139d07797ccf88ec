"""All that is needed to draw a record's picture, at any size."""

from typing import NamedTuple

from amber_sheet.presentation.pictures.card import Card
from amber_sheet.presentation.pictures.landscape.subject import Landscape


class OwnPicture(NamedTuple):
    """A user's picture in base64, and where its frame sits, in hundredths of the spare room."""

    encoded: str
    left: int
    top: int


class Artwork(NamedTuple):
    # None for a kind that is never painted, such as a scheme.
    painted: Card | Landscape | None
    # What a card's plate says.
    name: str = ""
    own: OwnPicture | None = None

    @property
    def description(self) -> str:
        if self.own or self.painted is None:
            return f"A picture of {self.name}"
        kind = "card" if isinstance(self.painted, Card) else "landscape"
        return f"The {kind} of {self.name}: {self.painted.description}"
