"""Reads and plays from sheets in Play."""

from PySide6.QtWidgets import QApplication

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.rules.play import dues
from amber_sheet.rules.play.dice import odds, percent
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets import ties
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.controls.labels import OneLine
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.sheets.common.ties import TieDialog
from tests.making import campaign


def test_a_move_opens_to_be_read_and_loads_the_dice(ui):
    ui.go("corvin")
    ui.click("move:0")
    assert ui.said("open:trigger") == "When you hold a place against all comers."
    assert (ui.said("open:about"), ui.said("band:10+:text")) == (
        "roll +Warfare · from Marcher lord",
        "Hold 3.",
    )
    assert "Turn a blow aside" in ui.said("open:options")
    ui.type("66")
    ui.keys("Return")
    assert ui.c.records["corvin"].hold == {"Stand guard": 3}


def test_a_miss_says_what_happens_next(ui):
    ui.go("corvin")
    ui.click("roll:psyche")
    ui.type("11")
    ui.keys("Return")
    assert "The MC says what happens next." in ui.said("result:0:outcome")


def test_harm_shows_what_is_marked_and_a_click_clears_it(ui):
    ui.go("corvin")
    assert not ui.has("harm:taxed")
    ui.take_harm("taxed")
    assert ui.said("marked:taxed") == "taxed until a respite ×"
    ui.click("marked:bloodied")
    assert ui.c.records["corvin"].harm == ("taxed",)


def test_an_npc_has_six_boxes(ui):
    ui.go("quill")
    ui.click("Take harm…")
    assert sum(tick.isVisible() for tick in ui.dialog.findChildren(Tick)) == 6


def test_an_object_shows_what_it_has_and_whose_each_number_is(ui):
    ui.go("winterthorn")
    assert ui.has("has:real") and not any(map(ui.has, ("uses-7", "has:traverse", "had:fortune")))
    assert (ui.said("had:stamina:with"), ui.said("stamina:rating")) == (
        "Roll Corvin's +1 with it",
        "Roll its own rating, +1",
    )
    ui.click("had:warfare:with")
    attempt = ui.session.roll.attempt
    assert (attempt.trait, attempt.using, attempt.rated_by) == ("warfare", ("winterthorn",), None)


def test_an_object_is_brought_into_the_panel_from_its_sheet(ui):
    ui.go("ember")
    ui.click("Have it act", "actor:ember:stamina")
    act, attempt = list(ui.c.log)[-1], ui.session.roll.attempt
    assert (act.character, act.penalty, attempt.character, attempt.move) == (
        "maren",
        -2,
        "maren",
        "outperform",
    )
    assert ui.find("actor:ember:stamina").text() == "Outlast ●○"


def test_an_empty_section_is_a_link_and_an_emptied_note_keeps_its_field(ui):
    ui.go("ember")
    assert not ui.has("notes")
    ui.click("add:notes")
    ui.type("a")
    ui.keys("Backspace")
    assert QApplication.focusWidget() is ui.find("notes")
    ui.go("winterthorn")
    ui.go("ember")
    assert ui.has("add:notes")


def test_beginning_a_session_puts_every_sheet_in_play(ui):
    ui.edit("ember")
    ui.edit("corvin")
    ui.keys("Ctrl+B", "Return")
    assert ui.has("roll:warfare")
    ui.go("ember")
    assert not ui.has("purpose")


def test_a_tie_to_a_plain_name_is_joined_to_whoever_gets_that_name(ui):
    ui.document.apply("", lambda c: ties.add_tie(c, "t", "corvin", ties.Role("rival", True), None, "Brisa"))
    ui.document.apply("", lambda c: editing.create_npc(c, "brisa", "brisa"))
    ui.go("brisa")
    ui.click("join:t:do")
    assert (ui.c.records["t"].to, ui.has("join:t")) == ("brisa", False)


def test_only_a_tie_with_terms_has_a_box_for_respect(ui):
    ui.go("maren")
    for bond, has_box in (("kin", False), ("patron", True)):
        ui.document.apply(
            "", lambda c, bond=bond: ties.add_tie(c, bond, "maren", ties.Role(bond, True), "quill")
        )
        (dialog := TieDialog(ui.window, ui.document, bond)).open()
        ui.settle()
        assert ui.has("dues") is has_box
        dialog.reject()


def test_a_wide_window_gives_the_card_a_column(ui):
    ui.go("corvin")
    widths = []
    for size in ((1366, 720), (1920, 1080)):
        ui.window.resize(*size)
        ui.settle()
        widths.append(ui.find("portrait").width())
    assert widths[1] > 3 * widths[0]


def test_the_log_and_the_list_of_realms_are_a_click_inside_their_pages(ui):
    for entry, mode, page in (("page:CHRONICLE", "Log", Page.LOG), ("page:MAP", "List", Page.REALMS)):
        ui.click(entry, mode)
        assert (ui.window.work.pages.view, ui.find(entry).property("look")) == (page, "open-entry")


def test_namesakes_in_the_outline_are_told_apart_as_they_are_typed(ui):
    outline = ui.window.work.outline.source
    assert outline.index_of("winterthorn").data() == "Winterthorn"
    ui.document.apply("", lambda c: editing.rename(c, "ember", "Winterthorn"))
    assert [outline.index_of(id).data() for id in ("winterthorn", "ember")] == [
        "Winterthorn (no. 1)",
        "Winterthorn (no. 2)",
    ]


def test_a_joined_tie_is_not_paid_twice():
    c = ties.add_tie(
        amber.begin_session(campaign(characters={"a": {}})), "t", "a", ties.Role("power", True), None, "Guild"
    )
    c = dues.settle(c, {due.id for due in dues.due_now(c)})
    c = ties.join_tie(editing.create_named(c, "faction", "g", "Guild"), "t", "g")
    assert (dues.due_now(c), sum(balance(c, "a"))) == ([], 1)


def test_a_choice_that_harms_someone_asks_who_though_another_has_rolled_since(ui):
    ui.go("corvin")
    ui.click("Psychic struggle, with psyche 0")
    ui.type("44")
    ui.keys("Return")
    ui.document.apply("", lambda c: amber.roll(c, "maren", "warfare", dice=(3, 3)))
    ui.settle()
    ui.click("result:0:option1")
    ui.pick("result:0:harm:discomfited:whom", "Lord Quill")
    assert (ui.c.records["quill"].harm, ui.has("result:0:harm:discomfited:whom")) == (("discomfited",), False)


def test_f1_marks_a_phrase_and_not_its_letters(ui):
    ui.keys("F1")
    ui.type("on a miss")
    assert {mark.cursor.selectedText().lower() for mark in ui.dialog.text.extraSelections()} == {"on a miss"}


def test_the_odds_add_up_to_a_hundred():
    assert [percent(throws) for throws in odds(0).values()] == [42, 42, 17]


def test_tabbing_into_the_outline_opens_nothing(ui):
    ui.go(Page.LEDGER)
    ui.find("page:CHRONICLE").setFocus()
    ui.keys("Tab")
    assert ui.window.work.pages.view is Page.LEDGER
    ui.keys("Return")
    assert ui.window.work.pages.view == "maren"


def test_each_harm_track_is_named_beside_its_boxes(ui):
    ui.go("corvin")
    ui.click("Take harm…")
    label = next(one for one in ui.dialog.findChildren(OneLine) if one.said == "Health")
    heights = [one.mapTo(ui.dialog, one.rect().center()).y() for one in (label, ui.find("harm:battered"))]
    assert abs(heights[0] - heights[1]) <= 1
