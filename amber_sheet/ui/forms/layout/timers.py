from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def timer(parent: QObject, ms: int, do: Callable[[], object], *, once: bool = False) -> QTimer:
    """Return a timer, not yet started, that calls `do` every `ms` milliseconds, or only `once`.

    Properties are not passed to Qt as keywords: in Turkish, PySide cannot find one that starts with i.
    """
    made = QTimer(parent)
    made.setInterval(ms)
    made.setSingleShot(once)
    made.timeout.connect(do)
    return made
