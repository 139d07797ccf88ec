import pytest

from amber_sheet.grammar import article
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.catalog import Catalog, Feature
from amber_sheet.rules.model.records import RECORD_KINDS
from amber_sheet.ui.document.document import Page
from tests.making import problems


@pytest.mark.parametrize("kind", RECORD_KINDS)
def test_every_kind_of_record_is_made_listed_shown_and_found(ui, kind):
    before = ui.c
    ui.command("Add an empty realm" if kind == "place" else f"Add {article(kind)} {kind}")
    ui.type("Quince")
    (id,) = ui.c.records.changed_since(before.records)
    assert ui.window.outline.source.index_of(id).data() == "Quince"
    ui.go(Page.OVERVIEW)
    ui.keys("Ctrl+K")
    ui.type("quince")
    ui.keys("Return")
    assert (ui.window.pages.view, ui.find("name").text()) == (id, "Quince")


def test_the_features_on_a_sheet_are_the_campaigns(ui):
    objects = {**ui.c.catalog.features("object"), "winged": Feature("winged", "wings")}
    ui.go("ember")
    ui.document.apply("", lambda c: c.but(catalog=Catalog({**c.catalog.by_kind, "object": objects})))
    ui.document.apply("", lambda c: editing.edit(c, "ember", allowance=None))
    ui.click("winged")
    assert ("winged" in ui.c.records["ember"].features, problems(ui.c)) == (True, [])
