"""Random clicks and keys on the real window. An exception or a Qt warning fails the test."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QLineEdit, QTabBar, QTextEdit

import amber_sheet as amber
from amber_sheet.ui.document.document import Page
from amber_sheet.ui.forms.layout import in_reading_order
from amber_sheet.ui.forms.rows import RowsModel
from amber_sheet.ui.forms.table_model import TableModel
from tests.making import reloaded

# These leave the campaign, or start another process or window.
SPARED = (
    "New C",
    "Open",
    "Close",
    "Quit",
    "Export",
    "Hand Out",
    "Zoom",
    "Usual",
    "Light",
    "Dark",
    "System",
    "Show or",
)
KEYS = [
    "Tab",
    "Shift+Tab",
    "Space",
    "Return",
    "Up",
    "Down",
    "Left",
    "Right",
    "Backspace",
    "1",
    "3",
    "5",
    "F6",
    "Ctrl+Z",
    "Ctrl+Y",
]
TEXTS = ["x", "35", "66", "<b>&", "ż", " ", "-", "W" * 30]


def one_action(ui, random):
    if popup := QApplication.activePopupWidget():
        ui.keys(*["Down"] * random.randrange(5), "Return")
        if QApplication.activePopupWidget() is popup:
            popup.close()
        return
    if ui.dialog and (ui.dialog.windowTitle() == "Find anything" or random.random() < 0.2):
        ui.dialog.reject()
        return
    chance = random.random()
    if chance < 0.07 and not ui.dialog:
        ui.go(random.choice([*list(Page)[1:], *(record.id for record in ui.c.records)]))
    elif chance < 0.12 and not ui.dialog:
        ui.command(random.choice([name for name in ui.window.menus.actions if not name.startswith(SPARED)]))
    elif chance < 0.27:
        ui.keys(random.choice(KEYS))
    else:
        part = ui.dialog or random.choice(
            [ui.window.pages, ui.window.pages, ui.session, ui.session, ui.window.outline]
        )
        if widgets := [widget for widget in in_reading_order(part) if widget.isEnabled()]:
            poke(ui, random.choice(widgets), random)


def poke(ui, widget, random):
    widget.setFocus()
    if isinstance(widget, QAbstractButton):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    elif isinstance(widget, QAbstractItemView | QTabBar):
        target = widget if isinstance(widget, QTabBar) else widget.viewport()
        QTest.mouseClick(
            target,
            Qt.MouseButton.LeftButton,
            pos=QPoint(*(random.randrange(max(1, n)) for n in target.size().toTuple())),
        )
    elif isinstance(widget, QLineEdit | QTextEdit) and widget.hasFocus():
        ui.type(random.choice(TEXTS))
        ui.keys("Return")
    else:
        ui.keys(random.choice(["Up", "Down"]))


def wander(ui, random, steps, each=lambda: None):
    start = ui.c
    for _ in range(steps):
        one_action(ui, random)
        ui.settle()
        each()
    assert reloaded(ui.c) == ui.c
    assert ui.document.history.index() > steps // 20
    while ui.document.history.canUndo():
        ui.document.undo()
    assert ui.c is start


@pytest.mark.parametrize(("seed", "player"), [(1, None), (2, None), (3, "tavish")])
def test_the_monkey_breaks_nothing_and_undoes_to_the_start(ui, seed, player):
    if player:
        ui.document.replace(amber.hand_out(ui.c, player))
    wander(ui, Random(seed), 1000)


def test_every_item_model_passes_the_model_tester_through_edit_undo_and_redo(ui, test_models):
    for view in [*list(Page)[1:], "corvin", "ember", "march", "gannet", "brine"]:
        ui.go(view)
    for tab in ("Objects", "Respect", "Log", "Opening"):
        ui.tab(tab)
    tested = test_models(ui.window)

    def kinds(base):
        return {name for kind in base.__subclasses__() for name in (kinds(kind) or [kind.__name__])}

    of_dialogs = {"HighlightsModel", "OrderModel", "PartsModel", "ChangesModel"}
    assert tested >= (kinds(RowsModel) | kinds(TableModel) | {"OutlineModel"}) - of_dialogs
    wander(ui, Random(4), 150, lambda: test_models(ui.window))
    while ui.document.history.canRedo():
        ui.document.redo()
