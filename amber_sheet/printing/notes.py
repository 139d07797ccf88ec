"""Turns a note into data for the templates."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from amber_sheet.presentation.notes.links import Linker, linker
from amber_sheet.presentation.notes.parsing import Block, Span, blocks_of
from amber_sheet.rules.model.campaign import Campaign

# A wider table is printed in parts, each with its first column.
MOST_COLUMNS = 9
DEEPEST, LONGEST_ADDRESS = 8, 200
# A longer word in a table may be broken.
LONGEST_WORD = 12


def note_data(c: Campaign, note: str) -> list[dict[str, Any]]:
    link = linker(c)
    return [
        {
            "kind": block.kind,
            "level": block.level,
            "indent": min(DEEPEST, block.indent),
            "bars": [bar for bar in block.bars if bar < DEEPEST],
            "sign": block.sign,
            "close": block.is_close,
            "opens": block.opens_quote,
            "pieces": _pieces(block.spans, link),
            **table,
        }
        for block in blocks_of(note)
        for table in (_tables(block, link) if block.rows else [{}])
    ]


def _pieces(spans: Sequence[Span], link: Linker) -> list[list[Any]]:
    """Each span's words and styles. Paper cannot be clicked, so an address follows its words."""
    pieces: list[list[Any]] = []
    for address, group in groupby(spans, lambda span: span.address):
        start = len(pieces)
        for span in group:
            is_mention = span.key is not None and link(span.key) is not None
            pieces.append([span.link(link).name, sorted(span.styles) + ["mention"] * is_mention])
        words = "".join(words for words, _ in pieces[start:])
        if address and words.rpartition("://")[2] not in (
            address.partition("://")[2],
            unquote(address).partition("://")[2],
        ):
            pieces.append([f" ({address[:LONGEST_ADDRESS]})", [*pieces[-1][1], "address"]])
    return pieces


def _tables(table: Block, link: Linker) -> Iterator[dict[str, Any]]:
    rows = [[_pieces(cell, link) for cell in row.cells] for row in table.rows]
    for first in range(1, max(2, len(table.aligns)), MOST_COLUMNS - 1):
        columns = [0, *range(first, min(len(table.aligns), first + MOST_COLUMNS - 1))]
        yield {
            "rows": [[row[n] for n in columns] for row in rows],
            "aligns": [table.aligns[n] for n in columns],
            "needs": _needs([["".join(words for words, _ in row[n]) for row in rows] for n in columns]),
        }


def _needs(columns: Sequence[Sequence[str]]) -> list[tuple[int, float]]:
    """For each column, its longest word and a weight for what it has to wrap, or none if nothing wraps."""
    lengths = [max(map(len, cells)) for cells in columns]
    if sum(lengths) + 3 * len(lengths) <= 40:
        return []
    words = [min(LONGEST_WORD, max(map(len, " ".join(cells).split()), default=1)) for cells in columns]
    return [
        (word, max(1, min(length, 200) - word) ** 0.6) for length, word in zip(lengths, words, strict=True)
    ]
