import pytest

from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.records import SHEET_KINDS
from amber_sheet.text.grammar import article
from amber_sheet.ui.document.navigator import Page
from tests.making import problems


@pytest.mark.parametrize("kind", SHEET_KINDS)
def test_every_kind_of_record_is_made_listed_shown_and_found(ui, kind):
    before = ui.c
    ui.command("Add an empty realm" if kind == "place" else f"Add {article(kind)} {kind}")
    ui.type("Quince")
    (id,) = ui.c.records.changed_since(before.records)
    assert ui.window.work.outline.source.index_of(id).data() == (None if kind == "page" else "Quince")
    ui.go(Page.TABLE)
    ui.keys("Ctrl+K")
    ui.type("quince")
    ui.keys("Return")
    assert (ui.window.work.pages.view, ui.find("name").text()) == (id, "Quince")


def test_the_features_on_a_sheet_are_the_campaigns_whatever_their_ids(ui):
    ui.edit("signet")
    ui.document.apply("", lambda c: c.but(features=(*c.features, OwnFeature(id="picks", label="wings"))))
    ui.settle()
    ui.click("Wings (this table's)")
    assert ("picks" in ui.c.records["signet"].features, problems(ui.c)) == (True, [])
