"""Qt's own file dialogs and message boxes, which the other tests script."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

import amber_sheet as amber
from amber_sheet.ui.shell.app import App
from tests.ui.driving import Driver, type_into_file_dialog, when_modal


@pytest.fixture
def ui(qapp, qtbot, folders):
    ui = Driver(App(qapp, folders, Random(1)).start(example=True), qtbot)
    yield ui
    ui.window.work.files.confirm_closing_campaign = lambda: True
    ui.window.close()


def press(label):
    when_modal(QMessageBox, lambda box: next(b for b in box.buttons() if b.text() == label).click())


@pytest.mark.parametrize("name", ["wren.amber.json", "wren.txt", "wren.AMBER", "wren"])
def test_save_as_suggests_an_amber_name_whatever_was_opened(ui, example, tmp_path, name):
    amber.save(example, tmp_path / name)
    ui.window.work.commands.open(tmp_path / name)
    type_into_file_dialog(tmp_path / "again", (suggested := []).append)
    ui.command("Save As…")
    assert (suggested, amber.load(tmp_path / "again.amber")) == (["wren.amber"], example)


@pytest.mark.parametrize(("button", "replaced"), [("Replace", True), ("Cancel", False)])
def test_a_name_that_is_taken_once_it_has_its_suffix_is_asked_about(ui, tmp_path, button, replaced):
    (taken := tmp_path / "game.amber").write_text("earlier")
    type_into_file_dialog(tmp_path / "game")
    press(button)
    ui.command("Save")
    assert (taken.read_text("utf-8") != "earlier") == replaced


def test_a_cancelled_dialog_saves_nothing(ui):
    when_modal(QFileDialog, QFileDialog.reject)
    assert (ui.window.work.files.save(), ui.document.path) == (False, None)


def test_copies_go_into_the_chosen_folder(ui, tmp_path):
    (folder := tmp_path / "copies").mkdir()
    ui.command("Hand Out…")
    type_into_file_dialog(folder)
    ui.click("Save everyone's into a folder…")
    assert len(list(folder.iterdir())) == 4


def test_escape_keeps_unsaved_work_and_only_its_button_drops_it(ui):
    ui.document.apply("", amber.downtime)
    when_modal(QMessageBox, lambda box: QTest.keyClick(box, Qt.Key.Key_Escape))
    assert not ui.window.work.files.confirm_closing_campaign()
    press("Don't save")
    assert ui.window.work.files.confirm_closing_campaign()
