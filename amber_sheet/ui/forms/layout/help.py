"""Gives a control its explanation, for the help strip and for screen readers."""

import json

from PySide6.QtWidgets import QWidget

from amber_sheet.text.explanation import Explanation


def explained(widget: QWidget, help: Explanation | None, reason: str = "") -> QWidget:
    """It rides in the status tip, which Qt sends up on pointing, even from a disabled control."""
    widget.setStatusTip(json.dumps([*help, reason]) if help else "")
    widget.setAccessibleDescription(
        " ".join(filter(None, (reason and f"{reason.rstrip('.')}.", help and help.text)))
    )
    return widget


def explanation_in(tip: str) -> tuple[Explanation, str]:
    """With the reason why its control is closed, if it is."""
    *help, reason = json.loads(tip)
    return Explanation(*help), reason


def tip_around(widget: QWidget | None) -> str:
    while widget and not widget.statusTip():
        widget = widget.parentWidget()
    return widget.statusTip() if widget else ""
