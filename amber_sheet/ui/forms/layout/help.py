"""A control's help, for the footer and for screen readers."""

import json

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from amber_sheet.text.explanation import Explanation


def explained(widget: QWidget, help: Explanation | None, reason: str = "") -> QWidget:
    """Give a widget its help, and any reason why it is disabled.

    Both go in its status tip, which Qt passes to the window whenever the pointer enters a widget, even a
    disabled one.
    """
    widget.setStatusTip(status_tip(help, reason) if help else "")
    # Orca would say "panel" on the way into a mere container that had a description.
    if not widget.layout() or widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
        widget.setAccessibleDescription(
            " ".join(filter(None, (reason and f"{reason.rstrip('.')}.", help and help.text)))
        )
    return widget


def status_tip(help: Explanation, reason: str = "") -> str:
    return json.dumps([*help, reason])


def explanation_in(tip: str) -> tuple[Explanation, str]:
    *help, reason = json.loads(tip)
    return Explanation(*help), reason


def nearest_status_tip(widget: QWidget | None) -> str:
    while widget and not widget.statusTip():
        widget = widget.parentWidget()
    return widget.statusTip() if widget else ""
