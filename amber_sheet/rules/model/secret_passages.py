"""Finds a note's secret passages. The reader shades exactly what the gate cuts, since both ask here.

They are found in the source, even inside code, so that no reading of the Markdown can let one out.
"""

import re
from typing import NamedTuple

# One that is never closed runs to the end. A callout runs to the next blank line, as a quote may.
PASSAGE = re.compile(
    r"%%(?P<percent>.*?)(?:%%|\Z)|<!--(?P<comment>.*?)(?:-->|\Z)"
    r"|(?<![^\r\n])(?:[ \t>]|[-*+] |\d{1,9}[.)] ){0,40}?>[ \t]{0,9}\[!secrets?(?:\|[^\]\r\n]{0,99})?\]"
    r"[^\r\n]*+(?:(?:\r\n|[\r\n])[ \t]*+[^\s][^\r\n]*+)*+",
    re.DOTALL | re.IGNORECASE,
)
INLINE_OPENING = re.compile("%%|<!--")


class Passage(NamedTuple):
    start: int
    end: int
    # Of its words, without the marks. A callout's marks are Markdown, and so count as its words.
    words_start: int
    words_end: int


def passages_in(note: str) -> list[Passage]:
    """Return the secret passages in order. None overlaps another."""
    if not ("%%" in note or "<!--" in note or "[!" in note):
        return []
    passages, at = [], 0
    while found := PASSAGE.search(note, at):
        at = found.end()
        if found.lastgroup:
            passages.append(Passage(*found.span(), *found.span(found.lastgroup)))
            continue
        # A passage that opens inside a callout may close after it.
        inner = found.start()
        while opening := INLINE_OPENING.search(note, inner, found.end()):
            inner = closed.end() if (closed := PASSAGE.match(note, opening.start())) else found.end()
        at = max(at, inner)
        passages.append(Passage(found.start(), at, found.start(), at))
    return passages


def without_passages(note: str) -> str:
    """Return the note without its secret passages, or any gap that would show where they were."""
    if not (passages := passages_in(note)):
        return note
    kept = note[: passages[0].start]
    for passage, end in zip(passages, [*(one.start for one in passages[1:]), len(note)], strict=True):
        after = note[passage.end : end]
        head, tail = kept.rstrip(), after.lstrip()
        gaps = kept[len(head) :], after[: len(after) - len(tail)]
        kept = head + (max(gaps, key=lambda gap: (gap.count("\n"), len(gap))) if head else "") + tail
    return kept.rstrip()
