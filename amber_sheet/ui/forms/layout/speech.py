"""Having a screen reader say what has just happened, once, after whatever it says of the focus."""

import sys
from typing import cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from amber_sheet.ui.forms.layout.timers import timer

# The pause is doubled after a move of the focus, since a screen reader that is still busy with that would
# cut the news short, or say it twice.
PAUSE_MS = 400


def is_listening() -> bool:
    """Whether a screen reader, or another aid, is attending to the program."""
    return QAccessible.isActive()


def announce(widget: QWidget, text: str) -> None:
    """Have the text spoken. It replaces any other that is still waiting in the widget's window."""
    if text and is_listening():
        announcer_of(widget.window()).say(text)


def announcer_of(window: QWidget) -> "Announcer":
    return next((one for one in window.children() if isinstance(one, Announcer)), None) or Announcer(window)


class Announcer(QObject):
    spoke = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._text = window, ""
        # The control whose description carries the news, that news, and the description that it had.
        self._borrowed: tuple[QWidget, str, str] | None = None
        self._later = timer(self, PAUSE_MS, self._speak, once=True)
        # Any sooner after the focus moves, and the old description would be spoken as it came back.
        self._settling = timer(self, PAUSE_MS, self._give_back, once=True)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._focus_moved)

    def _focus_moved(self) -> None:
        if self._later.isActive():
            self._later.start(2 * PAUSE_MS)
        self._settling.start()

    def say(self, text: str) -> None:
        self._text = text
        self._later.start(2 * PAUSE_MS if self._settling.isActive() else PAUSE_MS)

    def _speak(self) -> None:
        self._give_back()
        focused = QApplication.focusWidget()
        if sys.platform == "linux" and focused:
            # Orca 43 ignores announcements, but every Orca reads a new description of the focused control.
            now = focused.accessibleDescription()
            own = self._borrowed[2] if self._borrowed and self._borrowed[1] == now else now
            news = self._text + " " * (now == self._text)
            self._borrowed = focused, news, own
            focused.setAccessibleDescription(news)
        else:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, self._text))
        self.spoke.emit(self._text)

    def _give_back(self) -> None:
        if self._borrowed and self._borrowed[0] is not QApplication.focusWidget():
            (control, news, own), self._borrowed = self._borrowed, None
            if isValid(control) and control.accessibleDescription() == news:
                control.setAccessibleDescription(own)
