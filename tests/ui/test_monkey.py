"""Random clicks and keys on the real window. An exception or a Qt warning fails the test."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from PySide6.QtCore import QModelIndex, QPoint, QStringListModel, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QLineEdit,
    QSpinBox,
    QTabBar,
    QTextEdit,
    QWidget,
)

import amber_sheet as amber
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.table_model import TableModel
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, OneLineCaption
from amber_sheet.ui.forms.layout.focus import in_reading_order
from amber_sheet.ui.house_rules.features import FeaturesPart, LadderPreview
from amber_sheet.ui.house_rules.moves import MovesPart
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.outline.model import OutlineModel
from amber_sheet.ui.overview.map import ShadowMap
from amber_sheet.ui.overview.tonight import TonightModel
from tests.making import random_edit, random_play, reloaded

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
    "Show the Players",
    "Show to",
    "Restore",
    "Send to",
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
HALF_TYPED = {
    "Strike the chosen line",
    "Amount of Respect",
    "reason",
    "real",
    "ephemeral",
    "gain",
    "gain-for",
    "spend",
    "spend-for",
    "refusal",
    "terms",
}
TEXTS = ["@", "@e", "- **a** ", "x", "35", "66", "<b>&", "ż", " ", "-", "W" * 30]


@pytest.fixture(autouse=True)
def seeded_ids(monkeypatch):
    """A new record's id decides its place in a list, and so where the monkey goes next."""
    monkeypatch.setattr("os.urandom", Random(0).randbytes)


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
        ui.go(random.choice([*list(Page)[1:], *(record.id for record in ui.c.records.sheets())]))
    elif chance < 0.12 and not ui.dialog:
        offered = (name for name, action in ui.window.work.menus.actions.items() if action.isVisible())
        ui.command(random.choice([name for name in offered if not name.startswith(SPARED)]))
    elif chance < 0.27:
        ui.keys(random.choice(KEYS))
    else:
        part = ui.dialog or random.choice(
            [ui.window.work.pages, ui.window.work.pages, ui.session, ui.session, ui.window.work.outline]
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


def shown_in(part):
    """What a user could read there, from the widgets and not from their models' rows."""
    found, previews = [], part.findChildren(LadderPreview)
    for widget in filter(lambda w: w.isVisibleTo(part), part.findChildren(QWidget)):
        # The offer to say why belongs to the click that was just made, not to the campaign.
        if widget.objectName() == "why" or any(preview.isAncestorOf(widget) for preview in previews):
            continue
        if isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
            found.append((widget.accessibleName(), *sorted(cells_of(widget.model(), QModelIndex()))))
        elif isinstance(widget, ShadowMap):
            widget.set_awake(True)
            found.append(("map", repr(widget.plan), *(spot.about for spot in widget.plan.spots)))
        elif isinstance(widget, QAbstractButton):
            found.append(
                (
                    widget.objectName() or widget.text(),
                    widget.accessibleName(),
                    widget.isChecked(),
                    widget.isEnabled(),
                )
            )
        elif isinstance(widget, QSpinBox):
            found.append((widget.accessibleName(), widget.value()))
        elif isinstance(widget, NoteField):
            found.append((widget.objectName(), widget._shown.note))
        elif isinstance(widget, QTextEdit):
            found.append((widget.objectName(), widget.toPlainText()))
        elif isinstance(widget, OneLineCaption):
            found.append((widget.objectName(), widget.said))
        elif isinstance(widget, Caption | LineField):
            found.append((widget.objectName(), widget.text()))
    # These hold what is half typed, which is no part of the campaign.
    return Counter(item for item in found if item[0] not in HALF_TYPED)


def cells_of(model, parent):
    columns = 1 if isinstance(model, QStringListModel) else model.columnCount(parent)
    for row, column in product(range(model.rowCount(parent)), range(columns)):
        index = model.index(row, column, parent)
        yield f"{index.data(Qt.ItemDataRole.AccessibleTextRole)} {index.data(Qt.ItemDataRole.CheckStateRole)}"
        if isinstance(model, OutlineModel):
            yield from cells_of(model, index)


def open_the_same_parts(sheet, fresh):
    """Copies what a sheet remembers that is no part of the campaign, such as which move is open."""
    theirs = {type(model): model for model in sheet._parts}
    # Opening a step adds its models to this list.
    for model in fresh._parts:
        for name in {"_steps", "_open", "_whole", "_by_hand", "_kept", "_wanted", "_sought"} & {
            *vars(theirs.get(type(model), model))
        }:
            setattr(model, name, getattr(theirs.get(type(model), model), name))
        model.refresh()


def assert_nothing_is_stale(ui, app):
    fresh = app.new_window(ui.c)
    fresh.work.pages.show_view(view := ui.window.work.pages.view)
    if sheet := ui.window.work.pages.sheet:
        fresh.work.pages.switch_mode(sheet.editing)
        open_the_same_parts(sheet, fresh.work.pages.sheet)
    if view in (Page.LOG, Page.LEDGER):
        kept = ui.window.work.pages.page.filters
        fresh.work.pages.page.filters.set(
            character=kept.character, session=kept.session, kind=kept.kind, words=kept.words
        )
    if view is Page.TABLE:
        here, there = (
            next(model for model in window.work.pages.page._models if isinstance(model, TonightModel))
            for window in (ui.window, fresh)
        )
        there._names = here._names
        there.refresh()
    if view in (Page.FAMILY, Page.WEB):
        here, there = ui.window.work.pages.page.view, fresh.work.pages.page.view
        here.set_awake(True)
        there.reader = here.reader
        there.show_only(here.bonds)
        there.select(there.index_of(here.key))
    if view is Page.REALMS:
        for name in ("ruler", "state", "tribute"):
            fresh.work.pages.page.filters.set(name, getattr(ui.window.work.pages.page.filters, name))
    if view is Page.CHRONICLE:
        fresh.work.pages.page.model._session = ui.window.work.pages.page.model._session
        fresh.work.pages.page.model.show(None)
    if view is Page.MAP:
        fresh.work.pages.page.model.pick(ui.window.work.pages.page.model.tribute)
    if view is Page.HOUSE_RULES:
        here, there = ui.window.work.pages.page, fresh.work.pages.page
        there.model.show(here.model.shown)
        if here.model.shown == "moves":
            there.findChild(MovesPart).model.show(here.findChild(MovesPart).model.shown)
        elif here.model.shown == "own-features":
            kept = here.findChild(FeaturesPart).model
            there.findChild(FeaturesPart).model.show(kept.kind, kept.shown)
    for name in ("_miss", "_is_open", "_page", "_made"):
        setattr(fresh.work.session.your_move, name, getattr(ui.session.your_move, name))
    for model, name in (("waiting", "_marked"), ("waiting", "_last_answered"), ("acting", "_against")):
        setattr(getattr(fresh.work.session, model), name, getattr(getattr(ui.session, model), name))
    fresh.work.session.roll._penalties = ui.session.roll._penalties
    fresh.work.session.roll._want(ui.session.roll.attempt)
    fresh.work.session.roll.last_rolled = ui.session.roll.last_rolled
    dice = (box.text() for box in ui.session.findChildren(QLineEdit) if box.property("look") == "die")
    fresh.work.session.roll._dice_typed = "".join(dice)
    fresh.work.session.roll.refresh()
    fresh.work.session.waiting._ticked |= ui.session.waiting._ticked
    fresh.work.session.waiting.refresh()
    (fresh.work.session.fold if ui.session.folded else fresh.work.session.unfold)()
    fresh.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    fresh.show()
    try:
        for window in (ui.window, fresh):
            window.work.session.tabs.hide()
        for part in (lambda w: w.work.pages.page, lambda w: w.work.outline_side, lambda w: w.work.session):
            if part(ui.window).isVisible() and part(fresh).isVisible():
                here, there = shown_in(part(ui.window)), shown_in(part(fresh))
                assert (here - there, there - here) == (Counter(), Counter()), view
    finally:
        ui.session.tabs.show()
        fresh.close()


def wander(ui, random, steps, each=lambda step: None):
    start = ui.c
    for step in range(steps):
        one_action(ui, random)
        ui.settle()
        each(step)
    assert reloaded(ui.c) == ui.c
    assert ui.document.history.index() > steps // 20
    while ui.document.history.canUndo():
        ui.document.undo()
    assert ui.c is start


@pytest.mark.parametrize(
    ("seed", "player", "steps"),
    [
        (5, None, 40),
        *(
            pytest.param(seed, player, 1000, marks=pytest.mark.long)
            for seed, player in [(1, None), (2, None), (3, "tavish")]
        ),
    ],
)
def test_the_monkey_breaks_nothing_and_leaves_nothing_stale(ui, app, seed, player, steps):
    if player:
        ui.document.replace(amber.hand_out(ui.c, player))
    wander(ui, Random(seed), steps, lambda step: step % 20 or ui.dialog or assert_nothing_is_stale(ui, app))


@pytest.mark.long
@pytest.mark.parametrize(
    "view", [Page.TABLE, Page.REALMS, Page.MAP, Page.CHRONICLE, Page.LEDGER, Page.LOG, "corvin", "march"]
)
def test_a_page_follows_changes_that_are_made_elsewhere(ui, app, view):
    random = Random(str(view))
    ui.go(view)
    for step in range(60):
        ui.document.apply("", lambda c: random.choice([random_edit, random_play])(c, random))
        if step % 15 == 14:
            assert_nothing_is_stale(ui, app)


@pytest.mark.long
def test_every_item_model_passes_the_model_tester_through_edit_undo_and_redo(ui, test_models):
    list(ui.everywhere())
    tested = test_models(ui.window)

    def kinds(base):
        return {
            name
            for kind in base.__subclasses__()
            if "tests" not in kind.__module__
            for name in (kinds(kind) or [kind.__name__])
        }

    of_dialogs = {"HighlightsModel", "OrderModel", "PartsModel", "ChangesModel", "HandOutModel"}
    of_dialogs |= {"AdvanceModel", "GiftsModel", "ImportsModel", "ClosingModel", "HandOverModel"}
    of_dialogs |= {"ScreenModel", "ReadingModel", "RevealModel", "AllMovesModel", "StageModel"}
    of_dialogs |= {"HoldingModel", "PrintablesModel", "SecretsModel", "SceneModel", "CheckModel"}
    of_dialogs |= {"LimitsModel", "DealingModel"}
    assert tested >= (kinds(FormModel) | kinds(TableModel) | {"OutlineModel"}) - of_dialogs
    wander(ui, Random(4), 70, lambda step: test_models(ui.window))
    while ui.document.history.canRedo():
        ui.document.redo()
