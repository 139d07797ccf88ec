"""Turns a note into data for the templates."""

from typing import Any

from amber_sheet.presentation.notes.lists import depth_of
from amber_sheet.presentation.notes.markup import read_note
from amber_sheet.rules.model.campaign import Campaign


def note_data(c: Campaign, note: str) -> list[dict[str, Any]]:
    lines = []
    for line in read_note(c, note) if note else ():
        opening = line.pieces[0].text if line.kind else ""
        lines.append(
            {
                "kind": line.kind,
                "indent": min(16, depth_of(opening)),
                "number": opening.strip(),
                "ticked": line.ticked,
                "pieces": [[one.text, one.bold, one.italic, one.kind == "mention"] for one in line.words],
            }
        )
    return lines
