"""A note's secret passages. The reader shades exactly what the gate cuts, since both ask here.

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
HEADING = re.compile(
    r"^ {0,3}(?:(#{1,6})[ \t]+(.+)|([^\s#>|*+-].{0,99})\r?\n {0,3}(={3,}|-{3,})\s*?$)", re.MULTILINE
)
# The game master, and secrets, as they are called in the languages that vaults are most often kept in.
MCS_HEADING = re.compile(
    r"\b(?:[GD]Ms?|MCs?|SL|MJ|DJ|MG|(?:game|dungeon) ?master|keeper|referee|spielleit\w*|meister\w*"
    r"|se[cg]re[td]\w*|geheim\w*|spoilers?|hidden|private|truth|twists?)\b",
    re.IGNORECASE,
)
INLINE_OPENING = re.compile("%%|<!--")


class Passage(NamedTuple):
    start: int
    end: int
    # Of its words, without the marks. A callout's marks are Markdown, and so count as its words.
    words_start: int
    words_end: int


def passages_in(note: str) -> list[Passage]:
    """In order. None overlaps another."""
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
            inner = whole.end() if (whole := PASSAGE.match(note, opening.start())) else found.end()
        at = max(at, inner)
        passages.append(Passage(found.start(), at, found.start(), at))
    return passages


def without_passages(note: str, but: str = "") -> str:
    """Cut the secret passages, leaving no gap where they were. Those that `but` contains stay."""
    if not (passages := [one for one in passages_in(note) if note[one.start : one.end] not in but]):
        return note
    starts, ends = [0, *(one.end for one in passages)], [*(one.start for one in passages), len(note)]
    kept, gap = list[str](), ""
    for piece in (note[start:end] for start, end in zip(starts, ends, strict=True)):
        words = piece.strip()
        before = piece[: piece.index(words)] if words else piece
        gap = max(gap, before, key=lambda one: (one.count("\n"), len(one)))
        if words:
            kept += [gap if kept else "", words]
            gap = piece[len(before) + len(words) :]
    return "".join(kept)


def closed(passage: str) -> str:
    (one,) = passages_in(passage)
    return passage + ("%%" if passage.startswith("%%") else "-->") * (
        one.start < one.words_start and one.words_end == one.end
    )


def made_secret(note: str, start: int, end: int) -> str:
    """Put a stretch of the note in secret passages. Those that it has already stay as they are."""
    passages = [one for one in passages_in(note) if one.start < end and start < one.end]
    starts, ends = [start, *(one.end for one in passages)], [*(one.start for one in passages), end]
    for first, last in reversed(list(zip(starts, ends, strict=True))):
        if words := note[first:last].strip():
            first = note.index(words, first)
            # On lines of their own, the marks spoil no heading, list or table.
            gap = "\n" if "\n" in words and note[first - 1 : first] in "\n" else " " if "%" in words else ""
            space = " " * note.endswith("%", 0, first)
            note = f"{note[:first]}{space}%%{gap}{words}{gap}%%{note[first + len(words) :]}"
    return note


class NoteSection(NamedTuple):
    heading: str
    start: int
    end: int
    is_for_the_mc: bool


def sections_in(note: str) -> list[NoteSection]:
    """What stands under each open heading, as far as the next that is as large."""
    passages = passages_in(note)
    headings = [
        found
        for found in HEADING.finditer(note)
        if not any(one.start <= found.start() < one.end for one in passages)
    ]
    levels = [len(found[1]) if found[1] else 1 + found[4].startswith("-") for found in headings]
    sections = []
    for n, found in enumerate(headings):
        later = (headings[m].start() for m in range(n + 1, len(headings)) if levels[m] <= levels[n])
        title = found[2] or found[3]
        is_for_the_mc = MCS_HEADING.search(title.replace("_", " ")) is not None
        sections.append(
            NoteSection(title.strip("#*_ \r"), found.start(), next(later, len(note)), is_for_the_mc)
        )
    return sections
