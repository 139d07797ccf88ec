"""The order in which Tab goes, and where the focus goes when a control leaves."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget


def in_reading_order(widget: QWidget) -> list[QWidget]:
    """The widgets that Tab reaches, in the order of their layouts and not of their making."""
    if widget.isHidden():
        return []
    if isinstance(widget, QTabWidget):
        return [widget.tabBar(), *in_reading_order(widget.currentWidget())]
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        return [widget]
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        return in_reading_order(content)
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    layout = widget.layout()
    placed = sorted(
        (c for c in children if not c.isWindow()), key=lambda c: layout.indexOf(c) if layout else 0
    )
    return [found for child in placed for found in in_reading_order(child)]


def chain_focus(*parts: QWidget) -> None:
    widgets = [widget for part in parts for widget in in_reading_order(part)]
    for first, second in pairwise(widgets):
        QWidget.setTabOrder(first, second)


def pass_focus_back(leaving: QWidget) -> None:
    """To a neighbour. Left to itself, Qt would send it, and the scroll with it, somewhere far off."""
    focused = leaving.window().focusWidget()
    around = (
        leaving.parentWidget() if focused and (focused is leaving or leaving.isAncestorOf(focused)) else None
    )
    while around:
        others = [
            w
            for w in in_reading_order(around)
            if w.isEnabled() and w is not leaving and not leaving.isAncestorOf(w)
        ]
        if others:
            others[0].setFocus()
            return
        around = around.parentWidget()
