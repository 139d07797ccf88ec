"""Splits a long document into volumes, to limit Typst's memory."""

from collections.abc import Iterator, Sequence
from typing import Any

from amber_sheet.printing.pictures import Illustration
from amber_sheet.printing.sheets import Data
from amber_sheet.rules.errors import RuleError

# In `weight`, of which a page has about 400. A lone volume keeps its tags, so it may be longer.
MOST_IN_ONE, MOST_IN_EACH = 30_000, 12_000
# About 500 pages. Joining holds every page's drawing in memory, and thousands of thumbnails would fill it.
MOST_WITH_SMALL_PICTURES = 200_000
LETTERS_A_UNIT = 12
# One sheet cannot be cut, and Typst needs up to 700 bytes for a letter, or 1,500 for a unit of weight.
MOST_LETTERS_IN_A_SHEET, HEAVIEST_SHEET = 1_000_000, 400_000


def weight(value: Any) -> int:
    """Roughly how much typesetting this data needs. A page is about 400."""
    if isinstance(value, dict | list):
        return sum(map(weight, value.values() if isinstance(value, dict) else value))
    if isinstance(value, Illustration):
        return value.weight
    return 1 + len(value) // LETTERS_A_UNIT if isinstance(value, str) else 1


def _letter_count(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_letter_count, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 0


def check_sheets_fit(parts: list[Data]) -> None:
    """Raise RuleError if a sheet is too long for Typst to typeset within 1 GB."""
    for part in parts:
        sheets: list[Any] = [part | {"items": []}, *part.get("items", ())]
        for sheet in sheets:
            if _letter_count(sheet) > MOST_LETTERS_IN_A_SHEET or weight(sheet) > HEAVIEST_SHEET:
                name = sheet["name"] if isinstance(sheet, dict) else part["name"]
                raise RuleError(
                    f"“{name[:80]}” is too long to print: a sheet may have {MOST_LETTERS_IN_A_SHEET:,} "
                    "letters, or fewer in very short lines. Divide its notes among several pages."
                )


def _without_small_pictures(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_small_pictures(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_without_small_pictures, value))
    return None if isinstance(value, Illustration) and value.small else value


def volumes_of(parts: list[Data]) -> list[list[Data]]:
    if (whole := weight(parts)) <= MOST_IN_ONE:
        return [parts]
    if whole > MOST_WITH_SMALL_PICTURES:
        parts = _without_small_pictures(parts)
    volumes: list[list[Data]] = [[]]
    room = MOST_IN_EACH
    for piece in (piece for part in parts for piece in _pieces(part)):
        if (room := room - (size := weight(piece))) < 0 and volumes[-1]:
            volumes.append([])
            room = MOST_IN_EACH - size
        volumes[-1].append(piece)
    return volumes


def _pieces(part: Data) -> Iterator[Data]:
    """Cut a long section between its `items`, at multiples of four, since cards print four to a page."""
    items: Sequence[Any] = part.get("items", ())
    start, size = 0, 0
    for n, item in enumerate(items):
        if size > MOST_IN_EACH and n % 4 == 0:
            yield part | {"items": items[start:n], "continued": start > 0}
            start, size = n, 0
        size += weight(item)
    yield part | {"items": items[start:], "continued": True} if start else part
