"""Gives a control its explanation, for the help strip and for screen readers."""

import json

from PySide6.QtWidgets import QWidget

from amber_sheet.text.explanation import Explanation


def explained(widget: QWidget, help: Explanation | None, reason: str = "") -> QWidget:
    """Attach an explanation to the widget, with any reason why it is disabled, and return the widget.

    Both are stored in the status tip, which Qt sends up on pointing, even from a disabled control.
    """
    widget.setStatusTip(json.dumps([*help, reason]) if help else "")
    widget.setAccessibleDescription(
        " ".join(filter(None, (reason and f"{reason.rstrip('.')}.", help and help.text)))
    )
    return widget


def explanation_in(tip: str) -> tuple[Explanation, str]:
    """Decode a status tip into its explanation and the reason, if any, why its control is disabled."""
    *help, reason = json.loads(tip)
    return Explanation(*help), reason


def nearest_status_tip(widget: QWidget | None) -> str:
    """Return the status tip of the widget, or of its nearest ancestor that has one."""
    while widget and not widget.statusTip():
        widget = widget.parentWidget()
    return widget.statusTip() if widget else ""
