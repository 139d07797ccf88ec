"""Shows every kind of log line, about every kind of record that it may name, in every output."""

import re
from itertools import product
from typing import Literal, get_args, get_origin

import pytest

import amber_sheet as amber
from amber_sheet.presentation.chronicle import plot_in, story_of
from amber_sheet.presentation.sentences.log_text import markdown, sentence
from amber_sheet.rules.model.lines import LogLine
from amber_sheet.rules.model.records import RECORD_KINDS
from amber_sheet.rules.model.values import referring_fields
from amber_sheet.ui.chronicle.story import MOST_LINES
from amber_sheet.ui.document.navigator import Page
from amber_sheet.vault.exporting import export_notes
from tests.printing.test_pdf import pages_of, pdf_of

# For the fields that a line must have, and that name no record.
NEEDED = {
    "trait": "warfare",
    "dice": (3, 4),
    "use": "power",
    "amount": 1,
    "text": "Words",
    "line": "gone",
    "what": "roll",
    "advance": "gone",
    "move_name": "A move",
}


def every_line(kind, ids):
    """Each of its sorts, with each field that names a record naming each kind of record in turn."""
    fields, named = kind.model_fields, referring_fields(kind)
    sorts = {
        name: get_args(one.annotation)
        for name, one in fields.items()
        if get_origin(one.annotation) is Literal
    }
    needed = {
        name: NEEDED[name]
        for name, one in fields.items()
        if one.is_required() and name not in {"id", *sorts, *named}
    }
    needed |= {name: ids[kinds[0]] for name, kinds in named.items() if fields[name].is_required()}
    names = [
        {name: [id] if fields[name].default == () else id}
        for name, kinds in named.items()
        for id in (*(ids[one] for one in kinds), "deleted")
    ]
    for words, naming in product(product(*sorts.values()), names or [{}]):
        yield needed | dict(zip(sorts, words, strict=True)) | naming


@pytest.mark.parametrize("kind", get_args(LogLine), ids=lambda kind: kind.__name__)
def test_it_shows_in_the_window_the_pdf_and_markdown(ui, kind, tmp_path):
    start = amber.begin_session(ui.c)
    ids = {name: start.records.of_kind(one)[0].id for name, one in RECORD_KINDS.items()}
    lines = [kind.of(**start.clock.stamp(), **fields) for fields in every_line(kind, ids)]
    # The chronicle shows only so many lines at once.
    for first in range(0, len(lines), MOST_LINES):
        ui.document.replace(start.logged(*lines[first : first + MOST_LINES]))
        for view in (Page.CHRONICLE, Page.LOG, ids["character"], ids["place"]):
            ui.go(view)
            ui.paint()
    c = start.logged(*lines)
    export_notes(c, tmp_path / "notes", mc=True)
    printed = "".join(text for text, _ in pages_of(pdf_of(c, pages=("log", "chronicle"), mc=True)))
    for output in (printed, markdown(c, c.log)):
        letters = letters_of(output)
        assert [said for line in lines if letters_of(said := sentence(c, line)) not in letters] == []
    chronicle = (tmp_path / "notes" / "Chronicle.md").read_text(encoding="utf-8")
    told = letters_of(re.sub(r"\[\[[^]|]*\|", "", chronicle))
    assert [
        said for line in plot_in(story_of(c, 2)) if letters_of(said := sentence(c, line)) not in told
    ] == []


def letters_of(text):
    return "".join(filter(str.isalnum, text))
