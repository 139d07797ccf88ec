"""With a screen reader on, each result is said once, and all text can be reached by keys."""

import sys

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from amber_sheet.rules.model.records import Character
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.layout.focus import in_reading_order
from amber_sheet.ui.forms.layout.speech import announcer_of


@pytest.fixture
def hear(ui, monkeypatch):
    """Returns a function that presses keys, and returns what is then announced."""
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)

    def hear(*keys):
        ui.keys(*keys)
        with ui.qtbot.waitSignal(announcer_of(ui.dialog or ui.window).spoke) as heard:
            pass
        return heard.args[0]

    return hear


def stops(ui):
    return in_reading_order(ui.window.work.pages.page)


def test_a_roll_and_its_undoing_are_heard_with_the_new_total(ui, hear):
    had = ui.c.records["maren"].experience
    assert hear("Ctrl+R", "3", "5", "Return") == (
        "Maren rolls Psyche: 3+5 +2 Psyche = 10. A strong hit. "
        f"Earns 1 experience. Maren: {had + 1} experience"
    )
    assert hear("Ctrl+Z") == f"Undid: Maren rolls. Maren: {had} experience"


def test_the_key_that_switches_a_sheet_says_which_way(ui, hear):
    ui.go("corvin")
    assert [hear("F4").split(". ")[-1] for _ in range(2)] == ["Edit", "Play"]


def test_a_row_of_boxes_is_one_stop_and_a_tick_says_the_total(ui, hear):
    ui.go("corvin")
    (box,) = [one for one in stops(ui) if one.objectName().startswith("box:")]
    box.setFocus()
    assert hear(*["Right"] * 15, "Space").endswith("Corvin: 16 experience")


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the news is an announcement")
def test_the_news_leaves_a_controls_own_description_once_the_focus_moves_on(ui, hear):
    ui.go("corvin")
    (box := ui.find("box:1")).setFocus()
    own = box.accessibleDescription()
    hear("Space")
    assert box.accessibleDescription() != own
    ui.keys("Tab")
    ui.qtbot.waitUntil(lambda: box.accessibleDescription() == own)


def test_a_pages_key_names_it_and_the_arrows_walk_it(ui, hear):
    assert "parent of Maren" in hear("Ctrl+2", "Right")
    assert hear("Ctrl+1") == Page.TABLE.value
    assert ui.window.work.pages.isAncestorOf(QApplication.focusWidget())


def test_each_match_of_a_search_is_heard(ui, hear):
    ui.keys("Ctrl+K")
    ui.type("corvin")
    assert hear().startswith("Corvin · character (1 of")
    assert "(2 of" in hear("Down")


def test_what_happened_is_read_line_by_line(ui, hear):
    ui.go(Page.CHRONICLE)
    next(one for one in stops(ui) if one.accessibleName() == "What happened").setFocus()
    assert "(1 of" in hear()
    assert "(2 of" in hear("Down")


def test_walking_the_outline_builds_no_sheet_until_another_key_or_a_pause(ui, hear):
    ui.go("maren")
    ui.window.work.outline.setFocus()
    ui.keys("Down")
    assert ui.window.work.pages.view == "maren"
    ui.keys("Ctrl+D")
    assert ui.document.history.undoText() == "Duplicated The Lesser Signet"


def test_no_markup_is_spoken_and_every_menu_says_that_it_is_one(ui, hear):
    for view in ui.everywhere():
        for widget in filter(QWidget.isVisible, ui.window.findChildren(QWidget)):
            interface = QAccessible.queryAccessibleInterface(widget)
            assert "<p>" not in interface.text(QAccessible.Text.Description), (view, widget)
            if isinstance(widget, QPushButton) and widget.text().endswith("▾"):
                assert widget.accessibleName().endswith(", menu"), (view, widget.text())


def test_a_notes_text_stays_as_it_is_when_the_focus_comes(ui, hear):
    ui.go(Page.CHRONICLE)
    shown = (field := ui.note("mc_notes")).toPlainText()
    field.setFocus()
    assert field.toPlainText() == shown != field.source_text()


def test_no_container_of_a_control_has_a_description_for_orca_to_speak(ui, hear):
    for view in ui.everywhere():
        for stop in stops(ui):
            while stop := stop.parentWidget():
                assert not stop.accessibleDescription(), (view, stop)


def test_a_build_says_what_is_left_and_what_to_send(ui, hear):
    ui.document.apply("", lambda c: c.put(Character(id="new", name="Isolde")))
    ui.go("new")
    ui.click("step:3")
    next(one for one in stops(ui) if one.accessibleName().startswith("A realm")).setFocus()
    assert hear("Space").endswith("Isolde: left to spend, 2 major advances and 1 minor advance")
    ui.click("step:4")
    named = {one.accessibleName(): one for one in stops(ui)}
    named["Left to spend"].setFocus()
    assert hear().startswith("3 trait points")
    assert "What to send" in named
