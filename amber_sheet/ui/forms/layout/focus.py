"""The order in which Tab goes, and where the focus goes when a control disappears."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.speech import is_listening

# Properties of a widget. The first makes it a stop for Tab while a screen reader is on. The second makes all
# the boxes in it one stop, with the arrow keys to move among them.
FOR_LISTENERS, ONE_STOP = "forListeners", "oneStop"


def one_stop(boxes: QWidget) -> QWidget:
    boxes.setProperty(ONE_STOP, True)
    return boxes


def in_reading_order(widget: QWidget) -> list[QWidget]:
    if widget.isHidden():
        return []
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus or (is_listening() and widget.property(FOR_LISTENERS)):
        return [widget]
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        return in_reading_order(content)
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    layout = widget.layout()
    placed = sorted(
        (c for c in children if not c.isWindow()), key=lambda c: layout.indexOf(c) if layout else 0
    )
    stops = [found for child in placed for found in in_reading_order(child)]
    if widget.property(ONE_STOP):
        return sorted(stops, key=lambda one: (one is not one.window().focusWidget(), not one.isEnabled()))[:1]
    return stops


def chain_focus(*parts: QWidget) -> None:
    widgets = [widget for part in parts for widget in in_reading_order(part)]
    for first, second in pairwise(widgets):
        QWidget.setTabOrder(first, second)


def pass_focus_on(*parts: QWidget, forward: bool) -> bool:
    """Focus the next or previous control in reading order, coming round at the ends.

    Return False, and do nothing, if the focus is on none of the controls inside `parts`.
    """
    focused = parts[0].window().focusWidget()
    widgets = [w for part in parts for w in in_reading_order(part) if w.isEnabled()]
    at = next(
        (n for n, w in enumerate(widgets) if focused and (w is focused or w.isAncestorOf(focused))), None
    )
    if at is not None:
        following = widgets[(at + (1 if forward else -1)) % len(widgets)]
        following.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
        reveal(following)
    return at is not None


def move_focus_out_of(leaving: QWidget) -> None:
    """Call this before hiding or disabling a widget, to pass its focus to a control nearby.

    Qt would give the focus to a distant control, and scroll the page there.
    """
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


def reveal(widget: QWidget, point: QPoint | None = None) -> None:
    around = widget.parentWidget()
    while around:
        if isinstance(around, QScrollArea) and (content := around.widget()):
            at = widget.mapTo(content, widget.rect().center() if point is None else point)
            around.ensureVisible(at.x(), at.y(), 0, 2 * em(widget))
        around = around.parentWidget()


def focus_first_control(widget: QWidget) -> None:
    """Focus and reveal the first control inside the widget. A one-line field has its text selected."""
    (widget := next(iter(in_reading_order(widget)), widget)).setFocus(Qt.FocusReason.OtherFocusReason)
    if isinstance(widget, QLineEdit):
        widget.selectAll()
    QTimer.singleShot(20, widget, partial(reveal, widget))
