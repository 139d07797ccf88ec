"""Continuing, indenting and renumbering a note's lists as it is edited."""

import re

from amber_sheet.presentation.notes.editing import OPENING, Selection, inserted, line_around
from amber_sheet.presentation.notes.links import LINE_END

ITEMS = ("bullet", "number", "tick")
ONE_LEVEL = re.compile(r"\A(\t| {1,4})")


def _kind_of(line: str) -> str | None:
    return found.lastgroup if (found := OPENING.match(line)) else None


def _depth_of(line: str) -> int:
    return len(line.removesuffix(line.lstrip()).expandtabs(4))


# The start of a row, with its number if it is one to roll on.
TABLE_ROW = re.compile(r"\|(?: *(\d{1,3}) *\|)?")


def with_new_line(edit: Selection) -> Selection:
    """Insert a line break that carries a list, quote or table on. On an empty item, go out one level."""
    first, last = line_around(edit.note, edit.start)
    # Until it has the line under its head, it is no table yet.
    if (
        edit.start == last
        and "-|" in edit.note[:first].replace(" ", "")
        and (row := TABLE_ROW.match(edit.note, first, last))
    ):
        is_empty = not edit.note[row.end() : last].strip("| ")
        following = f"\n| {int(row[1]) + 1} | " if row[1] else "\n| "
        return inserted(Selection(edit.note, first, last), "\n") if is_empty else inserted(edit, following)
    found = OPENING.match(edit.note[first : edit.start])
    if not found or found.lastgroup == "heading":
        return inserted(edit, "\n")
    if first + found.end() == last:
        return with_indent_changed(edit, deeper=False) or inserted(Selection(edit.note, first, last), "")
    return _renumbered(inserted(edit, "\n" + re.sub("[xX]", " ", found[0])), closing_gaps=False)


def with_indent_changed(edit: Selection, *, deeper: bool) -> Selection | None:
    """Move the selected list items in or out by one level. None if no item can move."""
    first, last = line_around(edit.note, edit.start)[0], line_around(edit.note, edit.end)[1]
    parts = re.split(f"({LINE_END.pattern})", edit.note[first:last])
    moved = [
        line if _kind_of(line) not in ITEMS else "\t" + line if deeper else ONE_LEVEL.sub("", line)
        for line in parts
    ]
    if moved == parts:
        return None
    text = "".join(moved)
    start = max(first, edit.start + len(moved[0]) - len(parts[0]))
    end = max(start, edit.end + len(text) - (last - first))
    return _renumbered(Selection(edit.note[:first] + text + edit.note[last:], start, end), closing_gaps=True)


def _renumbered(edit: Selection, *, closing_gaps: bool) -> Selection:
    """Number the list around the caret afresh. It keeps its first number, and inner lists begin at 1."""
    note, start, end = edit
    first = line_around(note, start)[0]
    for before in reversed(note[:first].splitlines(keepends=True)):
        if _kind_of(before) not in ITEMS:
            break
        first -= len(before)
    lines, at = note[first:].splitlines(keepends=True), first
    counts: dict[int, int] = {}
    for n, line in enumerate(lines):
        if (kind := _kind_of(line)) not in ITEMS:
            break
        depth = _depth_of(line)
        counts = {level: count for level, count in counts.items() if level < depth + (kind == "number")}
        if kind == "number":
            typed = re.findall("[0-9]+", line)[0]
            counts[depth] = counts[depth] + 1 if depth in counts else 1 if depth else int(typed)
            # Numbers with gaps between them may be years.
            counts[depth] = counts[depth] if closing_gaps else max(counts[depth], int(typed))
            lines[n] = line.replace(typed, str(counts[depth]), 1)
            start, end = (place + (len(lines[n]) - len(line)) * (place > at) for place in (start, end))
        at += len(lines[n])
    return Selection(note[:first] + "".join(lines), start, end)
