"""A summary of each recent file, so that the start screen need not open any."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from amber_sheet.presentation.pictures.artwork import Artwork, OwnPicture
from amber_sheet.presentation.pictures.card import Card
from amber_sheet.storage.settings import Settings

MOST_CARDS = 6


class Recent(NamedTuple):
    path: Path
    title: str
    about: str
    # Each player's card.
    cards: tuple[Artwork, ...]
    saved: float


def remember(
    settings: Settings, path: Path, title: str, about: str, cards: Sequence[tuple[Card, str]]
) -> None:
    """Put a file first among the recent files, and store its summary.

    Each card comes with a thumbnail of its own picture in base64, or with "".
    """
    settings.remember(path)
    kept = {str(other) for other in settings.recent()}
    summaries = _summaries(settings) | {
        str(path.absolute()): [title, about, *(" ".join([*card, own]) for card, own in cards)]
    }
    settings.set(summaries=json.dumps({name: texts for name, texts in summaries.items() if name in kept}))


def recent_files(settings: Settings) -> list[Recent]:
    """Those that still exist, latest first."""
    summaries, found = _summaries(settings), []
    for path in settings.recent():
        title, about, *cards = summaries.get(str(path), [path.stem, ""])
        with suppress(OSError, ValueError):
            found.append(
                Recent(
                    path,
                    title,
                    about,
                    _cards_in(cards),
                    path.stat().st_mtime,
                )
            )
    return found


def _cards_in(texts: Sequence[str]) -> tuple[Artwork, ...]:
    """Leaves out any card that is damaged or of an earlier release."""
    size = len(Card._fields)
    found = (
        (Card(*words[:size]), words[size:])
        for words in map(str.split, texts[:MOST_CARDS])
        if len(words) >= size
    )
    return tuple(
        Artwork(card, own=OwnPicture(own[0], 50, 50) if own else None)
        for card, own in found
        if card.can_be_painted
    )


def _summaries(settings: Settings) -> dict[str, list[str]]:
    """Summaries by path, or none if malformed. The start screen cannot wait for pydantic to load."""
    try:
        found = json.loads(settings.get("summaries", "{}")).items()
        return {name: [str(title), str(about), *map(str, cards)] for name, (title, about, *cards) in found}
    except (ValueError, TypeError, AttributeError, RecursionError):
        return {}
