from random import Random

import amber_sheet as amber
from amber_sheet.rules.model.records import Character
from amber_sheet.ui.shell.app import App
from tests.making import respect
from tests.printing.test_pdf import pages_of
from tests.ui.driving import Driver, type_into_file_dialog


def test_from_a_fresh_start_to_a_pdf_by_clicks_and_keys_alone(qapp, qtbot, folders, tmp_path, test_models):
    app = App(qapp, folders, Random(1))
    ui = Driver(app.start(), qtbot)
    ui.click("New character")
    test_models(ui.window)
    ui.type("Wren")
    ui.click("next-step", "Raise Warfare", "Raise Warfare", "Raise Psyche")
    assert ui.said("hint") == "✓ they sum to 3"
    wren = ui.c.records.every(Character)[0].id
    ui.click("next-step", "idea:heirloom")
    ui.type("Needle")
    ui.click("Choose 4 features", "real", "uses-5", "back-to-build")
    test_models(ui.window)
    ui.pick("add-holding", "A blank shadow")
    ui.type("Highfell")
    ui.click("real", "circle", "might:1", "back-to-build")
    test_models(ui.window)
    ui.click("Session and dice", "begin", "Begin session 1")
    ui.type("44")
    ui.keys("Return", "1", "2", "3")
    assert respect(ui.c, wren) == (1, 1)
    ui.type("33")
    ui.keys("Return")
    ui.click("result:0:option0")
    assert ui.said("balance") == "◆2 ◇1"

    type_into_file_dialog(tmp_path / "wren")
    ui.keys("Ctrl+S")
    played = amber.report(ui.c)
    ui.keys("Ctrl+N")
    first, ui = ui, ui.newest()
    assert first.window.close()
    assert len(ui.c.records) == 0
    type_into_file_dialog(tmp_path / "wren.amber")
    ui.keys("Ctrl+O")
    assert (amber.report(ui.c), ui.window.windowTitle()) == (played, "Wren — Amber Sheet")

    ui.keys("Ctrl+E")
    type_into_file_dialog(pdf := tmp_path / "wren.pdf")
    ui.click("attach", "Export…")
    qtbot.waitUntil(lambda: "✓ Exported" in ui.dialog.status.text(), timeout=60_000)
    (text, _), _ = pages_of(pdf.read_bytes())
    assert all(words in text for words in ("Wren", "Needle", "Highfell", "Golden Circle"))
    assert amber.report(amber.load(pdf)) == played
    assert ui.window.close()
