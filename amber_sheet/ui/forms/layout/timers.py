from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def timer(parent: QObject, ms: int, do: Callable[[], object], *, once: bool = False) -> QTimer:
    """A timer that is not yet started.

    It is built with setters, since in Turkish PySide cannot find a keyword that starts with i, such as
    `interval`.
    """
    made = QTimer(parent)
    made.setInterval(ms)
    made.setSingleShot(once)
    made.timeout.connect(do)
    return made
