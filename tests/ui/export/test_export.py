import errno
import os
from pathlib import Path

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QLabel

import amber_sheet as amber
from amber_sheet.ui.export.dialog import in_print_order
from tests.exchange.filled_pdf.viewer import filled
from tests.printing.test_pdf import pages_of


@pytest.fixture
def dialog(ui):
    ui.go("corvin")
    ui.keys("Ctrl+E")
    return ui.dialog


def finish(ui, dialog):
    ui.qtbot.waitUntil(lambda: ui.dialog is None or not dialog.typesetter.busy, timeout=60_000)


def test_the_preview_and_the_notice_follow_the_choices(ui, dialog, test_models):
    test_models(ui.window)
    assert not ui.has("notice")
    ui.click("attach")
    assert "Corvin's own copy" in ui.find("notice").text()
    assert "ledger and log" in ui.find("notice").text()
    ui.click_cell("Sheets to print", "Maren")
    ui.qtbot.waitUntil(lambda: len(dialog.preview.pages) == 4, timeout=60_000)
    assert not ui.has("attach")
    assert "give it to them alone" in ui.find("readers").text()


def test_a_cancelled_or_failed_export_leaves_the_earlier_pdf(ui, dialog, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "")

    (path := tmp_path / "old.pdf").write_bytes(b"earlier")
    ui.prompts.answers += [path, path]
    ui.click("Export…", "Cancel the export")
    assert not dialog.typesetter.busy
    monkeypatch.setattr(os, "fsync", full)
    ui.click("Export…")
    finish(ui, dialog)
    assert ("The disk is full" in ui.prompts.asked[-1], path.read_bytes()) == (True, b"earlier")


def test_an_opened_pdf_is_saved_under_another_name(ui, dialog, tmp_path, monkeypatch):
    shown = []
    ui.prompts.answers.append(pdf := tmp_path / "corvin.pdf")
    ui.click("attach", "Export…")
    finish(ui, dialog)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: shown.append(url.toLocalFile()) or True)
    ui.click("Open the PDF")
    assert ([Path(name) for name in shown], ui.dialog) == ([pdf], None)
    ui.window.work.commands.open(pdf)
    ui.prompts.answers.append(path := tmp_path / "corvin.amber")
    ui.command("Save")
    assert amber.report(amber.load(path)) == amber.report(amber.load(pdf))


def test_printing_sends_every_page(ui, dialog, tmp_path):
    ui.click_cell("Sheets to print", "Reference")
    printer = QPrinter()
    printer.setOutputFileName(str(path := tmp_path / "printed.pdf"))
    dialog.print_to(printer)
    finish(ui, dialog)
    assert len(pages_of(path.read_bytes())) == 4


def test_pages_print_in_reverse_when_asked(qapp, tmp_path):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    printer.setFromTo(2, 4)
    assert in_print_order([1, 2, 3, 4, 5], printer) == [4, 3, 2]


def test_each_kind_starts_with_what_is_usual_for_it(ui, dialog):
    ui.click("mc")
    found = {}
    for kind in ("fillable", "cards", "screen", "sheets"):
        ui.click(kind)
        found[kind] = len(dialog.model.order.records), dialog.model.order.mc
    assert found == {"fillable": (1, False), "cards": (20, True), "screen": (0, True), "sheets": (1, True)}


def test_everyones_fillable_sheet_is_handed_out_and_one_comes_back(ui, tmp_path):
    (folder := tmp_path / "sheets").mkdir()
    ui.command("Hand Out…")
    ui.prompts.answers.append(folder)
    ui.click("form:phone", "Save everyone's into a folder…")
    ui.qtbot.waitUntil(lambda: "✓" in ui.said("status:tavish"), timeout=60_000)
    ui.keys("Escape")
    corvins, *others = sorted(folder.iterdir())
    corvins.write_bytes(filled(corvins.read_bytes(), "harm.taxed", spent="lots"))
    ui.prompts.answers.append(corvins)
    ui.command("Take In a File That Was Sent…")
    assert any("“lots”" in label.text() and label.isVisible() for label in ui.dialog.findChildren(QLabel))
    ui.click("Take in")
    assert (ui.c.records["corvin"].harm, len(others)) == (("bloodied", "taxed"), 3)
