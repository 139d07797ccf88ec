"""Undo in a text field works as in a word processor, and is one history with everything else."""

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from amber_sheet.rules.building import editing
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.binding import typing_steps


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    """A busy machine must not make one."""
    monkeypatch.setattr(typing_steps, "PAUSE_SECONDS", 1000)


@pytest.fixture(params=["notes", "purpose"])
def field(request, ui):
    ui.document.replace(editing.edit(ui.c, "ember", notes="", purpose=""))
    ui.edit("ember")
    ui.note(request.param).setFocus()
    ui.settle()
    return request.param


def undone(ui, field):
    """The field's text now, and after each undo."""
    texts = [getattr(ui.c.records["ember"], field)]
    while ui.document.history.canUndo():
        ui.keys("Ctrl+Z")
        texts.append(getattr(ui.c.records["ember"], field))
    return texts


def caret():
    widget = QApplication.focusWidget()
    at = widget.cursorPosition() if isinstance(widget, QLineEdit) else widget.textCursor().position()
    return widget.objectName(), at


@pytest.mark.parametrize("pasted", ["x", "pasted"])
def test_a_paste_over_everything_is_undone_by_itself(ui, field, pasted):
    QApplication.clipboard().setText(pasted)
    ui.type("one two")
    ui.keys("Ctrl+A", "Ctrl+V")
    ui.type("!")
    assert undone(ui, field) == [f"{pasted}!", pasted, "one two", ""]
    ui.keys("Ctrl+Y")
    assert getattr(ui.c.records["ember"], field) == "one two"


def test_a_cut_deleting_and_typing_over_each_end_a_step(ui, field):
    ui.type("abcd")
    ui.keys("Shift+Left", "Ctrl+X", "Backspace", "Backspace")
    ui.type("xy")
    ui.keys("Ctrl+A")
    ui.type("new")
    assert undone(ui, field) == ["new", "axy", "a", "abc", "abcd", ""]


def test_a_pause_a_move_and_leaving_each_end_a_step(ui, field, monkeypatch):
    ui.type("ab")
    with monkeypatch.context() as paused:
        paused.setattr(typing_steps, "PAUSE_SECONDS", 0)
        ui.type("c")
    ui.type("d")
    ui.keys("Tab", "Shift+Tab", "End")
    ui.type("ef")
    ui.keys("Home")
    ui.type("gh")
    assert undone(ui, field) == ["ghabcdef", "abcdef", "abcd", "ab", ""]


@pytest.mark.parametrize("field", ["notes"], indirect=True)
def test_a_new_paragraph_ends_a_step(ui, field):
    ui.type("one")
    ui.keys("Return")
    ui.type("two")
    assert undone(ui, field) == ["one\ntwo", "one\n", ""]


def test_the_caret_goes_to_what_was_undone_from_anywhere(ui, field):
    ui.type("𝄞 end")
    ui.keys("Left", "Left", "Left")
    ui.type("the ")
    ui.click("independent")
    ui.go(Page.TABLE)
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert (ui.window.work.pages.view, caret(), ui.c.records["ember"].secure) == ("ember", (field, 3), True)
    ui.keys("Ctrl+Y")
    assert caret() == (field, 7)


def test_a_dialogs_typing_is_undone_there_and_nothing_from_before_it(ui):
    ui.go("corvin")
    ui.click("box:12", "tie:0:more")
    before = ui.c
    ui.click("mc_notes")
    ui.type("abc")
    ui.keys("Backspace", "Ctrl+Z")
    assert ui.find("mc_notes").source_text() == "abc"
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert ui.c is before


@pytest.mark.parametrize("key", ["name", "text"])
def test_text_that_is_not_in_the_campaign_yet_has_its_own_undo(ui, key):
    ui.edit("corvin", step=3)
    ui.click("add-advance", key)
    field = ui.find(key)
    ui.type("first")
    ui.keys("Ctrl+A")
    ui.type("x")
    texts = []
    for keys in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z"):
        ui.keys(keys)
        texts.append(field.text() if key == "name" else field.toPlainText())
    assert texts == ["first", "", "first", "x"]


def test_text_that_waits_for_enter_is_undone_before_the_last_step(ui):
    ui.go(Page.LOG)
    ui.click("note")
    ui.type("kept")
    ui.keys("Return")
    kept = ui.c
    ui.type("oops")
    ui.keys("Ctrl+Z")
    assert (ui.find("note").text(), ui.c) == ("", kept)
    ui.keys("Ctrl+Z")
    assert len(ui.c.log) == len(kept.log) - 1
