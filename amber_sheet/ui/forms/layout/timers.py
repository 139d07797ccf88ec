from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def timer(parent: QObject, ms: int, do: Callable[[], object], *, once: bool = False) -> QTimer:
    """Not yet started.

    No Qt class is given a property as a keyword: in Turkish, PySide cannot find one that starts with i.
    """
    made = QTimer(parent)
    made.setInterval(ms)
    made.setSingleShot(once)
    made.timeout.connect(do)
    return made
