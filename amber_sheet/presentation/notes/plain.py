"""A note's words with no markup, for a line of a list, an excerpt or a search."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from amber_sheet.presentation.notes.links import Link, linker
from amber_sheet.presentation.notes.parsing import Span, blocks_of, spans_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.text.grammar import folded


def _lines(c: Campaign, note: str) -> Iterator[list[Link]]:
    link = linker(c)
    for block in blocks_of(note):
        filled = (row.cells for row in block.rows if any(row.cells))
        rows = [[span for cell in cells for span in (Span(" · "), *cell)][1:] for cells in filled]
        for spans in rows or [[Span(block.sign and f"{block.sign} "), *block.spans]]:
            yield [span.link(link) for span in spans]


def plain_text(c: Campaign, note: str) -> str:
    return "\n".join("".join(link.name for link in line) for line in _lines(c, note))


def excerpt(c: Campaign, note: str, ids: set[str], reach: int = 50) -> str:
    """The first mention of any of `ids`, with up to `reach` letters on each side, or ""."""
    for line in _lines(c, note):
        texts = [link.name for link in line]
        for n, link in enumerate(line):
            if link.record in ids:
                before = "".join(texts[:n]).rpartition("\n")[2].lstrip("•☐☑ ")
                after = "".join(texts[n + 1 :]).partition("\n")[0]
                before = "…" + before[-reach:].partition(" ")[2] if len(before) > reach else before
                after = after[:reach].rpartition(" ")[0] + "…" if len(after) > reach else after
                return before + link.name + after
    return ""


def linked_words(c: Campaign, note: str) -> list[tuple[str, str | None]]:
    """A short note on one line, in pieces, each with the id of the record that it opens, or None."""
    link = linker(c)
    return [span.link(link)[:2] for span in spans_of(note)] if note else []


def plain_words(c: Campaign, note: str) -> str:
    return "".join(text for text, _ in linked_words(c, note)).strip()


def find_words(shown: str, words: str) -> tuple[int, int] | None:
    if (at := folded(shown).find(words := folded(words))) < 0 or not words:
        return None
    ends = list(accumulate(len(folded(letter)) for letter in shown))
    return bisect_right(ends, at), bisect_left(ends, at + len(words)) + 1
