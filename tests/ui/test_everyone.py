from itertools import pairwise, product

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QAccessible, QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QTabBar,
    QTextEdit,
    QWidget,
)

from amber_sheet.presentation.pictures.card import FIELD_COLOURS
from amber_sheet.rules.building import editing
from amber_sheet.ui.forms.controls.labels import OneLine
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.layout.focus import ONE_STOP, in_reading_order
from amber_sheet.ui.forms.layout.palette import colour, readable_on_paper
from amber_sheet.ui.shell.theme import COLOURS
from tests.ui.driving import Driver


def luminance(name):
    parts = QColor(name).getRgbF()[:3]
    linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("theme", COLOURS)
def test_text_contrast(theme):
    for pair in product(
        ("ink", "muted", "amber", "danger", "chaos", "good"), ("panel", "paper", "card", "tint")
    ):
        dark, light = sorted(luminance(COLOURS[theme][name]) for name in pair)
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


@pytest.mark.parametrize("theme", COLOURS)
def test_the_edges_of_fields_and_the_rulers_colours_stand_out(theme, app):
    app.services.theme.choose(theme)
    wanted = {COLOURS[theme]["faint"]: 3} | {
        readable_on_paper(one).name(): 4.5 for one in FIELD_COLOURS.values()
    }
    for (shade, least), ground in product(wanted.items(), ("panel", "paper", "card")):
        dark, light = sorted(map(luminance, (shade, COLOURS[theme][ground])))
        assert (light + 0.05) / (dark + 0.05) >= least, (shade, ground)


def test_every_control_has_an_accessible_name_and_state(ui):
    for view in ui.everywhere():
        for widget in in_reading_order(ui.window.centralWidget()):
            interface = QAccessible.queryAccessibleInterface(widget)
            assert widget.accessibleName() or interface.text(QAccessible.Text.Name), (view, widget)
            assert bool(interface.state().disabled) != widget.isEnabled()
            if isinstance(widget, QAbstractButton) and widget.isCheckable():
                assert bool(interface.state().checked) == widget.isChecked()


def tabbed_through(ui):
    """The controls that Tab reaches from the top of the window, until it comes round."""
    ui.find("Find anything").setFocus()
    reached = []
    while (widget := QApplication.focusWidget()) not in reached:
        reached.append(widget)
        QTest.keyClick(widget, Qt.Key.Key_Tab)
    return reached


def test_tab_reaches_every_control_and_goes_right_or_down(ui):
    kinds = QAbstractButton | QLineEdit | QTextEdit | QSpinBox | QAbstractItemView | QTabBar
    for view in ui.everywhere():
        reached = tabbed_through(ui)
        controls = [
            w
            for w in ui.window.findChildren(QWidget)
            if isinstance(w, kinds) and w.isVisible() and w.isEnabled()
        ]
        wanted = {w for w in controls if w.focusPolicy() & Qt.FocusPolicy.TabFocus and not w.focusProxy()}
        rows = [one for one in ui.window.findChildren(QWidget) if one.property(ONE_STOP)]
        wanted -= {
            box for row in rows if any(map(row.isAncestorOf, reached)) for box in row.findChildren(Tick)
        }
        assert wanted - set(reached) == set(), view
        for area in (areas := ui.window.findChildren(QScrollArea)):
            area.verticalScrollBar().setValue(0)
        boxes = [QRect(w.mapTo(ui.window, QPoint()), w.size()) for w in reached]
        for (here, this), (there, following) in pairwise(zip(boxes, reached, strict=True)):
            # What stays in view under a long page comes after all of that page.
            leaves_page = any(area.isAncestorOf(this) and not area.isAncestorOf(following) for area in areas)
            assert leaves_page or there.top() > here.center().y() or there.left() > here.left(), (
                view,
                this,
                following,
            )


def test_tab_begins_a_sheet_at_its_top(ui):
    ui.go("winterthorn")
    keys = [w.objectName() for w in tabbed_through(ui) if ui.window.work.pages.page.isAncestorOf(w)]
    assert keys[:6] == ["portrait", "secure", "unchallenged", "harm", "name", "holder"]


def test_the_wheel_never_changes_a_value(ui):
    start, turned = ui.c, 0
    for _ in ui.everywhere():
        for spin in ui.window.findChildren(QSpinBox):
            spin.setFocus()
            none = (
                Qt.MouseButton.NoButton,
                Qt.KeyboardModifier.NoModifier,
                Qt.ScrollPhase.NoScrollPhase,
                False,
            )
            event, value = (
                QWheelEvent(QPointF(5, 5), QPointF(), QPoint(), QPoint(0, 120), *none),
                spin.value(),
            )
            QApplication.sendEvent(spin, event)
            assert (spin.value(), event.isAccepted()) == (value, False)
            turned += 1
    assert (ui.c is start, turned > 20) == (True, True)


@pytest.mark.parametrize(
    ("scale", "steps"),
    [
        (1, 0),
        *(
            pytest.param(*size, marks=pytest.mark.long)
            for size in [(1280 / 1366, 0), (1.5, 0), (2, 0), (1, 5)]
        ),
    ],
)
def test_nothing_is_clipped_on_a_small_screen(ui, app, scale, steps):
    ui.window.resize(*(size := (int(1280 / scale), int(720 / scale))))
    app.services.theme.zoom_by(steps)
    ui.keys("Ctrl+B", "Return", "5", "5", "Return")
    cut = set()
    for view in ui.everywhere():
        ui.settle()
        assert ui.window.size().toTuple() == size
        for area in filter(QWidget.isVisible, ui.window.findChildren(QScrollArea)):
            assert area.horizontalScrollBar().maximum() == 0, (view, area.accessibleName())
        for widget in filter(QWidget.isVisible, ui.window.findChildren(QWidget)):
            if isinstance(widget, QLabel | QAbstractButton | QLineEdit) and not isinstance(
                widget.parent(), QAbstractScrollArea
            ):
                assert widget.parentWidget().rect().contains(widget.geometry()), (view, widget)
                if isinstance(widget, OneLine) and widget.fitted()[1].endswith("…"):
                    cut.add(widget.said)
                if (
                    isinstance(widget, QPushButton)
                    and widget.text()
                    and widget.width() < widget.sizeHint().width() - 8
                ):
                    cut.add(widget.text())
                if widget.hasHeightForWidth():
                    assert widget.height() >= widget.heightForWidth(widget.width()), (view, widget)
    # A user's own words may be of any length, so those are cut to fit.
    cut -= {record.title for record in ui.c.records}
    assert not cut, " | ".join(sorted(cut))


def test_a_users_text_stays_text(ui):
    marked = "<b>Bold</b> & <img src=x>"
    for record in ui.c.records.own():
        ui.document.apply("", lambda c, id=record.id: editing.edit(c, id, name=marked))
    shown = 0
    for _ in ui.everywhere():
        for widget in ui.window.findChildren(QWidget):
            assert "<b>" not in widget.toolTip()
            if isinstance(widget, QLabel | QAbstractButton) and "<b>" in widget.text():
                shown += 1
                assert (
                    widget.textFormat() == Qt.TextFormat.PlainText
                    if isinstance(widget, QLabel)
                    else " & " not in widget.text()
                )
    assert shown > 10


def test_the_window_and_theme_come_back_as_they_were_left(ui, app, qtbot):
    ui.window.resize(790, 640)
    ui.command("Dark Theme")
    ui.window.close()
    again = Driver(app.start(), qtbot)
    again.click("Look round the example")
    assert (again.window.height(), app.services.settings.get("theme", "")) == (640, "dark")
    assert colour("paper").name() == COLOURS["dark"]["paper"]


def test_the_rules_can_be_searched_and_mark_our_rulings(ui):
    ui.keys("F1")
    whole = ui.dialog.text.toPlainText()
    ui.dialog.words.setText("PROXY")
    found = ui.dialog.text.toPlainText()
    assert ("proxy" in found, "Our ruling" in found, len(found) < len(whole) / 2) == (True, True, True)
