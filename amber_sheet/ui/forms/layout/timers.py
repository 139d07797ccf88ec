from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def timer(parent: QObject, ms: int, do: Callable[[], object], *, once: bool = False) -> QTimer:
    """Return an unstarted timer that calls `do` every `ms` milliseconds, or a single time if `once` is true.

    The timer is configured with setters rather than constructor keywords, because under a Turkish locale
    PySide fails to find properties whose names start with "i", such as `interval`.
    """
    made = QTimer(parent)
    made.setInterval(ms)
    made.setSingleShot(once)
    made.timeout.connect(do)
    return made
