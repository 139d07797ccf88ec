"""What holds on every page: nothing jumps, a new row takes the caret, and every option explains itself."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QScrollArea, QTextEdit, QWidget

import amber_sheet as amber
from amber_sheet.presentation.glossary import whole_glossary
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.starters import starters
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.layout.help import nearest_status_tip
from amber_sheet.ui.shell.help_strip import is_whole


def in_a_fight(ui):
    """Corvin has all that can be in force, and the dice are his."""
    c = amber.roll(amber.begin_session(ui.c), "corvin", "warfare", move="rule", target="march", dice=(6, 6))
    c = amber.choose(c, "corvin", ["respect", "forward", "tribute"])
    c = amber.object_move(amber.begin_conflict(c), "bailiff", "power", against="corvin")
    ui.document.replace(editing.edit(c, "corvin", hold={"luck": 2}))
    ui.go("corvin")
    ui.click("roll:warfare")


def positions(ui, option):
    """Of the controls in its part of the window. A new use may well add a line to the roll card."""
    part = ui.session if ui.session.isAncestorOf(option) else ui.window.work.pages
    kinds = QAbstractButton | QLineEdit | QTextEdit
    controls = (w for w in part.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible())
    return {control: control.mapTo(ui.window, QPoint()) for control in controls}


def options_in_view(ui):
    steps = [w for stepper in ui.window.findChildren(Stepper) for w in stepper.findChildren(QAbstractButton)]
    return [w for w in (*ui.window.findChildren(Tick), *steps) if w.isVisible()]


@pytest.mark.parametrize("share", [0.1, pytest.param(1, marks=pytest.mark.long)])
def test_no_tick_pip_or_stepper_moves_another_control(ui, share):
    ui.window.resize(1366, 720)
    in_a_fight(ui)
    random, jumps, clicked = Random(1), [], 0
    for view in ui.everywhere():
        for option in options_in_view(ui):
            # A move's pill is a tab, which shows another move.
            if random.random() >= share or not option.isEnabled() or option.objectName().startswith("move:"):
                continue
            before, start = positions(ui, option), ui.c
            QTest.mouseClick(option, Qt.MouseButton.LeftButton)
            ui.settle()
            after, clicked = positions(ui, option), clicked + 1
            moved = [w.accessibleName() for w in before if after.get(w, before[w]) != before[w]]
            jumps += [(view, option.accessibleName(), moved[0])] if moved else []
            ui.document.become(start)
            ui.settle()
    assert not jumps, "\n".join(map(str, jumps))
    assert clicked > 200 * share


def test_every_option_has_help(ui):
    in_a_fight(ui)
    unexplained = {
        (view, option.accessibleName())
        for view in ui.everywhere()
        for option in options_in_view(ui)
        if not nearest_status_tip(option) or (isinstance(option, Tick) and not option.accessibleDescription())
    }
    assert unexplained == set()


def clicking(view, *names):
    return lambda ui: (ui.go(view), ui.click(*names))


ADDITIONS = {
    "a bought advance": clicking("tavish", "box:12", "take-advance", "add-advance"),
    "an idea with a holding": clicking("corvin", "Play", "box:12", "take-advance", "idea:heirloom"),
    "a gift": lambda ui: (
        ui.edit("corvin", step=3),
        ui.click("add-advance"),
        ui.pick("add-gift", "A new object"),
    ),
    "a scheme": clicking("corvin", "add-scheme"),
    "a caveat": lambda ui: (ui.edit("second-bloom"), ui.pick("add-caveat", "It takes long")),
    "an option": clicking(Page.HOUSE_RULES, "add-option"),
    "a first advance": lambda ui: (ui.command("Add a character"), ui.click("step:3", "add-advance")),
    "an NPC": lambda ui: ui.command("Add an NPC"),
    "a move": clicking(Page.HOUSE_RULES, "add"),
    "a feature": clicking(Page.HOUSE_RULES, "Features", "add-feature"),
    "a location in a realm": lambda ui: (ui.edit("march"), ui.pick("add-member", "A location in")),
    "a shadow in a realm": lambda ui: (ui.edit("march"), ui.pick("add-member", "Another shadow")),
    "a character": lambda ui: ui.command("Add a character"),
    "a villain's threat": clicking("quill", "first-threat"),
    "a faction": clicking(Page.TABLE, "new-faction"),
    "a duplicate": lambda ui: (ui.go("ember"), ui.keys("Ctrl+D")),
    "a holding": lambda ui: (ui.go("corvin"), ui.pick("add-holding", "A blank object")),
    "a surprise": lambda ui: ui.command("A realm at random"),
    **{id: lambda ui, label=starter.label: ui.command(label) for id, starter in starters().items()},
}


def test_whatever_adds_a_row_puts_the_caret_in_it(ui):
    start = ui.c
    for name, add in ADDITIONS.items():
        add(ui)
        field = QApplication.focusWidget()
        ui.type("A b c")
        assert isinstance(field, QLineEdit), name
        assert (field.text(), QApplication.focusWidget()) == ("A b c", field), name
        if ui.dialog:
            ui.dialog.reject()
        ui.document.replace(start)


def test_a_character_in_play_needs_no_scrolling_on_a_laptop(ui):
    ui.window.resize(1366, 720)
    in_a_fight(ui)
    page = ui.window.work.pages.page.findChild(QScrollArea).viewport()
    chips = ["force:0", "hold:luck"]
    for key in [
        "portrait",
        "balance",
        *chips,
        "held:march",
        "roll:stamina",
        "Take harm…",
        "move:10",
        "box:20",
        "holdings:ember",
    ]:
        control = ui.find(key)
        assert page.rect().contains(control.mapTo(page, control.rect().bottomRight())), key
    assert [ui.said(key).split(" · ")[0] for key in chips] == [
        "−2 next roll",
        "2 hold",
    ]


@pytest.mark.parametrize("zoom", [0, 5])
def test_roll_stays_in_view_while_a_demand_waits(ui, app, zoom):
    ui.window.resize(1280, 720)
    app.services.theme.zoom_by(zoom)
    in_a_fight(ui)
    ui.document.apply(
        "", lambda c: amber.object_move(c, "bailiff", "presence", against="corvin", options=["discomfited"])
    )
    ui.settle()
    for key in ("roll", "dice", "odds", "character"):
        control = ui.find(key, ui.session)
        assert control.visibleRegion().boundingRect() == control.rect(), key


def test_the_page_follows_the_caret_through_long_notes(ui):
    ui.window.resize(1366, 720)
    ui.go("winterthorn")
    (notes := ui.note("mc_notes")).setFocus()
    ui.keys(*["Return"] * 8)
    ui.qtbot.waitUntil(lambda: notes.viewport().visibleRegion().contains(notes.cursorRect().center()))


def test_a_long_text_shows_its_start_once_it_is_left(ui):
    ui.edit("exchequer")
    (purpose := ui.find("ambition")).setFocus()
    ui.type("far " * 30)
    ui.keys("Tab")
    purpose.grab()
    assert purpose.cursorPositionAt(QPoint(1, 5)) == 0


def test_every_explanation_fits_the_help_strip_on_a_small_screen(ui):
    ui.window.resize(1280, 720)
    in_a_fight(ui)
    cut = []
    for word in whole_glossary(ui.c):
        ui.window.work.help.show_help(word)
        cut += [] if is_whole(ui.window.work.help.fitted()) else [word.title]
    assert cut == []
