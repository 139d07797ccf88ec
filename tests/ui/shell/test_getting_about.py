import subprocess
import sys

import pytest
from PySide6.QtCore import QPersistentModelIndex, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Move
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.rules.problems import all_problems, waive
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.outline.view import Outline
from tests.making import problems, sheet_of
from tests.ui.driving import Driver


def test_the_start_screen_leads_with_the_last_file(ui, app, qtbot, tmp_path):
    ui.prompts.answers.append(path := tmp_path / "game.amber")
    ui.keys("Ctrl+S")
    ui.window.close()
    again = Driver(app.start(), qtbot)
    assert QApplication.focusWidget().accessibleName() == "Continue The Empty Chair"
    again.keys("Return")
    assert again.document.path == path


def test_each_campaign_has_a_window_and_a_file_has_only_one(ui, app, example, tmp_path):
    ui.document.apply("", amber.downtime)
    amber.save(example, path := tmp_path / "other.amber")
    for _ in range(2):
        ui.window.work.commands.open(path)
    assert [(w.work.document.path, w.work.document.dirty) for w in app.windows] == [
        (None, True),
        (path, False),
    ]


def test_back_and_forward_pass_over_what_is_gone(ui):
    for view in ("corvin", "ember", "march"):
        ui.go(view)
    ui.document.apply("", lambda c: editing.delete(c, "ember"))
    seen = []
    for keys in ("Alt+Left", "Alt+Left", "Alt+Left", "Alt+Right", "Alt+Right"):
        ui.keys(keys)
        seen.append(ui.window.work.pages.view)
    assert seen == ["corvin", Page.TABLE, Page.TABLE, "corvin", "march"]


def test_the_breadcrumb_leads_up_through_the_realm_to_its_ruler(ui):
    ui.window.resize(1366, 720)
    ui.go("gannet")
    ui.click("Go to The Thistle March", "Go to Corvin")
    assert ui.window.work.pages.view == "corvin"


def test_a_players_outline_begins_with_them_and_a_lone_member_has_no_row(ui, example):
    ui.document.replace(amber.hand_out(example, "maren"))
    model = ui.window.work.outline.source
    maren = model.index(0, 0)
    held = [model.index(n, 0, maren) for n in range(model.rowCount(maren))]
    assert maren.data() == "Maren"
    assert [(row.data(), model.rowCount(row)) for row in held] == [
        ("The Lesser Signet", 0),
        ("Amber", 0),
        ("The Petrels", 0),
    ]


def dragged(ui, id, onto):
    model = ui.window.work.outline.source
    data = model.mimeData([model.index_of(id)])
    done = model.dropMimeData(data, Qt.DropAction.MoveAction, -1, -1, model.index_of(onto))
    ui.settle()
    return done


def test_dragging_gives_a_thing_and_moves_a_location(ui):
    assert [dragged(ui, "ember", onto) for onto in ("corvin", "brine", "maren")] == [False, False, True]
    assert dragged(ui, "gannet", "brine")
    assert (ui.c.records["ember"].holder, ui.c.records["gannet"].shadow) == ("maren", "brine")
    assert ("gannet" in ui.c.records["tolls"].members, problems(ui.c)) == (False, [])


def test_a_right_click_in_the_outline_offers_the_sheets_menu(ui):
    outline = ui.window.work.outline
    at = outline.visualRect(outline.source.index_of("ember")).center()
    QApplication.sendEvent(
        outline.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, QPoint())
    )
    menu = QApplication.activePopupWidget()
    assert (ui.window.work.pages.view, "&Give to…" in [action.text() for action in menu.actions()]) == (
        "ember",
        True,
    )
    menu.close()


def test_giving_filters_and_nothing_is_chosen_at_first(ui):
    ui.go("ember")
    ui.keys("Ctrl+G", "Return")
    assert ui.c.records["ember"].holder == "corvin"
    ui.type("yso")
    ui.keys("Return")
    assert ui.c.records["ember"].holder == "ysolde"


@pytest.mark.parametrize("field", ["notes", "purpose"])
def test_text_keys_stay_in_text_and_ctrl_e_exports(ui, field):
    ui.edit("ember")
    ui.note(field).setFocus()
    ui.keys("Ctrl+B", "Ctrl+I")
    assert (ui.dialog, ui.prompts.asked) == (None, [])
    ui.keys("Ctrl+E")
    assert "Export" in ui.dialog.windowTitle()


def test_no_dialog_acts_on_a_stray_space(ui):
    start = ui.c
    ui.keys("Ctrl+B", "Space", "Space")
    assert (ui.c is start, ui.dialog.windowTitle()) == (True, "Begin session 2")


def test_the_session_panel_starts_folded_unless_a_session_is_running(ui):
    assert ui.session.folded
    ui.document.replace(amber.begin_session(ui.c))
    assert not ui.session.folded


def test_a_location_added_with_a_shadow_open_is_in_its_realm(ui):
    ui.document.replace(amber.hand_out(ui.c, "corvin"))
    ui.go("thistledown")
    ui.command("Add a location")
    ui.type("Mill")
    mill = ui.c.records["march"].members[-1]
    ui.click(f"member:{mill}:commerce:1")
    assert (ui.c.records[mill].shadow, problems(ui.c)) == ("thistledown", [])
    assert (sheet_of(ui.c, "march")["tributes"]["commerce"], ui.said("commerce:rating")) == (2, "+2")


def test_sorting_realms_keeps_persistent_indexes_and_moves_the_arrow(ui):
    ui.go(Page.REALMS)
    table = ui.click_cell("Realms", "The Tolls", column=2)
    kept = QPersistentModelIndex(table.model().index(0, 0))
    name = kept.data()
    ui.pick("Sort by ▾", "Ruler")
    assert (kept.data(), kept.row() > 0, table.horizontalHeader().sortIndicatorSection()) == (name, True, 1)


def test_f1_opens_at_the_word_in_hand_and_ctrl_k_finds_words(ui):
    ui.edit("winterthorn")
    ui.find("real").setFocus()
    ui.keys("F1")
    assert ui.dialog.text.toPlainText().startswith("Something of the Real\n")
    ui.keys("Escape", "Ctrl+K")
    ui.type("superiority")
    ui.keys("Return")
    assert "superiority" in ui.dialog.text.toPlainText().splitlines()[0].lower()


def test_a_problem_goes_with_its_struck_line_and_a_waiver_survives_a_rename(ui):
    odd = Move(id="odd", name="Odd", traits=("luck",))
    ui.document.apply("", lambda c: c.but(moves=(odd, *c.moves)))
    ui.document.apply("", lambda c: waive(c, all_problems(c)[0], "Ours"))
    ui.go(Page.HOUSE_RULES)
    ui.click("Odd")
    ui.find("name").setFocus()
    ui.type("er")
    assert (ui.c.moves[0].name != "Odd", problems(ui.c)) == (True, [])

    line = next(reversed(amber.roll(ui.c, "corvin", "warfare", dice=(1, 1)).log))
    ui.document.apply("", lambda c: c.logged(type(line).model_validate({**line.model_dump(), "typo": 1})))
    ui.go(Page.TABLE)
    listed = ui.find("Problems").model()
    before = listed.rowCount()
    ui.document.apply("", lambda c: strike(c, next(reversed(c.log))))
    assert (before, listed.rowCount()) == (2, 1)


def test_the_start_screen_is_painted_before_the_rules_are_imported(tmp_path):
    script = """
import os, sys
from PySide6.QtWidgets import QApplication
from amber_sheet.cli import main
def watch(event, arguments):
    if event == "import" and arguments[0] == "pydantic":
        shown = [w for w in QApplication.topLevelWidgets() if w.isVisible()]
        print([w.windowHandle().isExposed() for w in shown], flush=True)
        os._exit(0)
sys.addaudithook(watch)
main([])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).strip() == "[True]"


def test_about_has_the_licences(ui):
    ui.command("About Amber Sheet")
    for n, name in enumerate(("Qt", "GNU LESSER GENERAL", "GNU GENERAL PUBLIC", "SIL OPEN FONT")):
        ui.dialog.titles.setCurrentRow(n)
        text = ui.dialog.licences.toPlainText()
        assert name in text and max(map(len, text.splitlines())) > 200 and "-----" not in text


def test_namesakes_in_the_outline_follow_their_epithets(ui):
    ui.document.apply("", lambda c: editing.edit(c, "maren", name="Corvin", epithet="the Elder"))
    outline = ui.window.findChild(Outline).source
    assert outline.index_of("maren").data() == "Corvin (the Elder)"
    ui.document.apply("", lambda c: editing.edit(c, "maren", epithet="the Younger"))
    assert outline.index_of("maren").data() == "Corvin (the Younger)"
