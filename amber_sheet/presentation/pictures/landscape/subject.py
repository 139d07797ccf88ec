"""What a landscape shows, as data and in words."""

from enum import Enum, auto
from typing import NamedTuple

from amber_sheet.text.grammar import listed


class Motif(Enum):
    GREAT_LIGHT = auto()
    GOLD_RING = auto()
    BLACK_RING = auto()
    PILLAR = auto()
    BANDS = auto()
    ROCKS = auto()
    THORNS = auto()
    ROAD = auto()
    TOWN = auto()
    CASTLE = auto()
    BIRDS = auto()
    AURORA = auto()
    CAMPS = auto()
    BANNERS = auto()
    TRANSPORT = auto()
    DOMES = auto()


class Landscape(NamedTuple):
    seed: str
    sky: str
    ground: str
    # Each part that it has, once or twice over.
    parts: tuple[tuple[Motif, int], ...] = ()
    # A location is seen from close by.
    close: bool = False

    def times(self, part: Motif) -> int:
        return next((times for had, times in self.parts if had is part), 0)

    @property
    def is_dark(self) -> bool:
        return self.sky in ("dusk", "night", "chaos")

    @property
    def description(self) -> str:
        seen = [_words_for(self, part)[times - 1] for part, times in self.parts]
        return f"{GROUND_WORDS[self.ground]} {SKY_WORDS[self.sky]}" + (
            f", with {listed(seen)}" if seen else ""
        )


SKY_WORDS = {
    "dawn": "at dawn",
    "day": "by day",
    "amber": "under an amber sky",
    "dusk": "at dusk",
    "night": "by night",
    "chaos": "under a sky of Chaos",
}
GROUND_WORDS = {
    "mountains": "mountains",
    "forest": "a forest",
    "sea": "a shore",
    "desert": "a desert",
    "plains": "open plains",
    "snow": "a land of snow",
}
# Once over, and twice over.
PART_WORDS = {
    Motif.GREAT_LIGHT: ("a great sun",),
    Motif.GOLD_RING: ("a golden ring in the sky",),
    Motif.BLACK_RING: ("a black ring in the sky",),
    Motif.PILLAR: ("a pillar of light",),
    Motif.BANDS: ("bands of colour overhead", "a sky full of coloured bands"),
    Motif.ROCKS: ("rocks adrift",),
    Motif.THORNS: ("thorns and lightning",),
    Motif.ROAD: ("a winding road",),
    Motif.TOWN: ("a town", "a city"),
    Motif.CASTLE: ("a castle", "a great walled castle"),
    Motif.BIRDS: ("strange birds", "strange birds and stranger trees"),
    Motif.AURORA: ("an aurora", "a bright aurora"),
    Motif.CAMPS: ("a camp", "many tents"),
    Motif.BANNERS: ("banners", "many banners"),
    Motif.TRANSPORT: ("a bridge", "a bridge and balloons"),
    Motif.DOMES: ("golden domes", "many golden domes"),
}


def _words_for(land: Landscape, part: Motif) -> tuple[str, ...]:
    if part is Motif.GREAT_LIGHT and land.is_dark:
        return ("a great moon",)
    return ("ships", "a fleet") if part is Motif.TRANSPORT and land.ground == "sea" else PART_WORDS[part]
