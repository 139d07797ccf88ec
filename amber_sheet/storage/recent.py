"""Keeps a summary of each recent file, so that the start screen need not open any."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from amber_sheet.storage.settings import Settings


class Recent(NamedTuple):
    """Holds what the start screen shows for one recent file."""

    path: Path
    title: str
    about: str
    # The letter and colour of each player's card.
    cards: tuple[tuple[str, str], ...]
    saved: float


def remember(
    settings: Settings, path: Path, title: str, about: str, cards: Sequence[tuple[str, str]]
) -> None:
    """Put a file first among the recent files, and store its summary for the start screen."""
    settings.remember(path)
    kept = {str(other) for other in settings.recent()}
    summaries = _summaries(settings) | {
        str(path.absolute()): [title, about, *(text for card in cards for text in card)]
    }
    settings.set(summaries=json.dumps({name: texts for name, texts in summaries.items() if name in kept}))


def recent_files(settings: Settings) -> list[Recent]:
    """Return the recent files that still exist, with their summaries."""
    summaries, found = _summaries(settings), []
    for path in settings.recent():
        title, about, *cards = summaries.get(str(path), [path.stem, ""])
        with suppress(OSError, ValueError):
            found.append(
                Recent(
                    path,
                    title,
                    about,
                    tuple(zip(cards[::2], cards[1::2], strict=False)),
                    path.stat().st_mtime,
                )
            )
    return found


def _summaries(settings: Settings) -> dict[str, list[str]]:
    """Return the stored summaries of recent files, keyed by path, or an empty dict if they are malformed.

    They are validated without pydantic, so that the start screen need not wait for that library to load.
    """
    try:
        found = json.loads(settings.get("summaries", "{}")).items()
        return {name: [str(title), str(about), *map(str, cards)] for name, (title, about, *cards) in found}
    except (ValueError, TypeError, AttributeError, RecursionError):
        return {}
