"""Opening the first window. It is on the screen while the rules and the file load."""

import signal
import sys
import time
import traceback
from pathlib import Path
from random import Random

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from amber_sheet.program.bundled import resource
from amber_sheet.program.garbage_collector import exempt_from_collection
from amber_sheet.storage.folders import APP, Folders
from amber_sheet.storage.recent import recent_files
from amber_sheet.storage.settings import Settings
from amber_sheet.ui.forms.controls.labels import Label, centered
from amber_sheet.ui.shell.start_screen import StartActions, start_screen
from amber_sheet.ui.shell.theme import Theme
from amber_sheet.ui.shell.window import Window

LONGEST_WAIT = 1.0


def run(path: Path | None, *, example: bool) -> int:
    """Return the exit status, which is 2 if the application could not start."""
    # macOS repeats each file argument as an event, which Qt drops only if it has seen that argument.
    qt = QApplication([*sys.argv[:1], *([str(path)] if path and not str(path).startswith("-") else [])])
    qt.setApplicationName("Amber Sheet")
    qt.setDesktopFileName(APP)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        with exempt_from_collection():
            folders = Folders.of_user()
            settings = Settings(folders.settings)
            theme = Theme(qt, settings)
            # macOS names a double-clicked file in an event, which must not be handled before there is an app.
            on_mac = sys.platform == "darwin"
            bare = None if on_mac else show_early_window(settings, theme, is_opening=bool(path or example))
            from amber_sheet.ui.shell.app import App  # noqa: PLC0415

            app = App(qt, folders, Random(), theme=theme)
            if on_mac:
                qt.installEventFilter(app)
            app.start(path, example=example, bare=bare)
    except Exception as error:
        tell_failure_to_start(error)
        return 2
    sys.excepthook = app.crashed
    QTimer.singleShot(0, lambda: qt.setWindowIcon(QIcon(str(resource("icons/amber-sheet.png")))))
    return qt.exec()


def show_early_window(settings: Settings, theme: Theme, *, is_opening: bool) -> Window:
    """Show a window that does nothing yet.

    Clicks and keys stay queued meanwhile, and go to what then fills it.
    """
    window, idle = Window(settings), [lambda *_: None] * len(StartActions._fields)
    window.menuBar().addAction(" ").setEnabled(False)
    window.setCentralWidget(
        centered(Label("Opening…", "title"))
        if is_opening
        else start_screen(StartActions(*idle), recent_files(settings))
    )
    theme.dress(window)
    window.show()
    until, painting = time.monotonic() + LONGEST_WAIT, QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
    while not window.windowHandle().isExposed() and time.monotonic() < until:
        QApplication.processEvents(painting)
    QApplication.processEvents(painting)
    window.menuBar().clear()
    return window


def tell_failure_to_start(error: Exception) -> None:
    """Report the error on the terminal and in a message box, since the user may see only one of them."""
    text = f"Amber Sheet could not start. {type(error).__name__}: {error}"
    print(f"amber-sheet: {text}", file=sys.stderr)
    box = QMessageBox(QMessageBox.Icon.Critical, "Amber Sheet", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText("".join(traceback.format_exception(error)))
    box.exec()
