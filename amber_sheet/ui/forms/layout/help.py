"""Attaches help text to controls, for the window's help strip and for screen readers."""

import json

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from amber_sheet.text.explanation import Explanation


def explained(widget: QWidget, help: Explanation | None, reason: str = "") -> QWidget:
    """Attach help text, and any `reason` why the widget is disabled, to the widget, and return the widget.

    Both are encoded in the widget's status tip, because Qt passes a status tip to the window whenever the
    pointer enters a widget, even a disabled one.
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
    """Decode a status tip into its explanation and the reason, if any, why its control is disabled."""
    *help, reason = json.loads(tip)
    return Explanation(*help), reason


def nearest_status_tip(widget: QWidget | None) -> str:
    """Return the status tip of the widget, or of its nearest ancestor that has one."""
    while widget and not widget.statusTip():
        widget = widget.parentWidget()
    return widget.statusTip() if widget else ""
