import pytest

import amber_sheet as amber
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.ui.document.navigator import Page
from tests.exchange.secrecy.test_secrets import SECRETS, lair


@pytest.fixture
def mc(ui):
    ui.document.replace(lair())
    ui.go("x1")
    return ui


def test_revealing_asks_about_the_rest_and_is_one_step(mc):
    before = mc.c
    mc.pick("audience", "Ordinary")
    assert (mc.c, mc.find("Brand").isChecked(), mc.find("Keep").isChecked()) == (before, True, False)
    mc.click("Brand's ring", "Reveal")
    assert concealed(mc.c) == SECRETS - {"x1", "x2"}
    assert "not hidden" in mc.said("audience")
    mc.keys("Ctrl+Z")
    assert mc.c is before


def test_cancel_reveals_nothing(mc):
    before = mc.c
    mc.command("Who sees it: Known")
    mc.click("Cancel")
    assert mc.c is before


def test_a_row_that_is_secret_because_of_another_says_so_at_once(mc):
    outline = mc.window.work.outline.source

    def spoken(id):
        return outline.cell(outline.node(outline.index_of(id))).spoken

    assert "hidden with Brand" in mc.said("holdings:x2:about")
    assert ("hidden" in spoken("sword"), "hidden with Brand" in spoken("mist")) == (False, True)
    mc.go("ann")
    mc.click("Play")
    assert mc.said("tie:0:aside") == "hidden with Brand"
    mc.pick("audience", "Hidden")
    assert "hidden with Ann" in spoken("sword")
    mc.go("x2")
    assert "hidden with Brand" in mc.said("audience")


def test_a_sessions_page_is_shared_by_the_same_control(mc):
    mc.go(Page.CHRONICLE)
    mc.pick("audience", "Known")
    assert [page.session for page in amber.hand_out(mc.c, "ann").records if page.kind == "page"] == [1]


def test_a_player_has_no_such_control_and_no_box_that_takes_no_text(mc):
    mc.document.replace(amber.hand_out(mc.c, "ann"))
    assert not mc.has("audience")
    mc.go(Page.CHRONICLE)
    assert (mc.find("notes").isReadOnly(), mc.has("audience")) == (False, False)
