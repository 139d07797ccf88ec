"""A text field that is declared on a record shows wherever its sheet does."""

import pytest

from amber_sheet.presentation.description import text_fields
from amber_sheet.printing.order import has_card
from amber_sheet.rules.model.records import SHEET_KINDS, Faction, Place, Scheme, Threat
from amber_sheet.ui.sheets.common import sheet
from amber_sheet.ui.sheets.common.reading import ReadingSheet
from amber_sheet.vault.exporting import export_notes
from tests.making import campaign
from tests.printing.test_pdf import pages_of, pdf_of
from tests.ui.overview.test_table import words_in

FIELDS = [(kind, field) for kind in SHEET_KINDS.values() for field in text_fields(kind)]


def test_the_fields_are_found_from_their_declarations():
    assert {(Faction, "ambition"), (Scheme, "means"), (Threat, "impulse"), (Place, "why")} < set(FIELDS)


@pytest.mark.parametrize("kind", SHEET_KINDS.values())
def test_each_shows_in_the_window_the_pdf_the_card_and_the_markdown(ui, tmp_path, kind):
    markers = {field: f"zq{n}x" for n, field in enumerate(text_fields(kind))}
    ui.document.replace(c := campaign().put(record := kind(id="it", name="It", **markers)))
    reading = ReadingSheet(ui.document)
    reading.show_record("it")
    export_notes(c, tmp_path / "notes", mc=True)
    outputs = {
        "window": words_in(reading),
        "markdown": next((tmp_path / "notes").rglob("It.md")).read_text(encoding="utf-8"),
        "book": str(pages_of(pdf_of(c, mc=True, kind="book"))),
        **{
            form: str(pages_of(pdf_of(c, mc=True, records=("it",), kind=form)))
            for form in ["sheets", *["cards"] * has_card(record)]
        },
    }
    assert [
        (name, field) for name, text in outputs.items() for field in markers if markers[field] not in text
    ] == []


def test_one_that_its_sheet_gives_no_place_can_be_typed_there(ui, monkeypatch):
    monkeypatch.setattr(sheet, "PLACED_FIELDS", sheet.PLACED_FIELDS - {"forfeit"})
    ui.go("corvin")
    ui.click("forfeit")
    ui.type("My name")
    assert ui.c.records["corvin"].forfeit == "My name"
