"""The windows of one process: opening them, recovering unsaved work, and reporting a crash."""

import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from amber_sheet.program.garbage_collector import collect_what_ended
from amber_sheet.program.version import VERSION
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.backups import back_up
from amber_sheet.storage.disk import read_bytes, same_file
from amber_sheet.storage.errors import FileError, OutOfReach
from amber_sheet.storage.file_names import file_name
from amber_sheet.storage.files import load
from amber_sheet.storage.folders import Folders
from amber_sheet.storage.recovery_file import RecoveryFile
from amber_sheet.storage.settings import Settings
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.files.autosave import abandoned_recovery_files
from amber_sheet.ui.files.prompts import Prompts, Reply
from amber_sheet.ui.shell.commands import date_and_time_text
from amber_sheet.ui.shell.services import Services
from amber_sheet.ui.shell.theme import Theme
from amber_sheet.ui.shell.window import Window
from amber_sheet.ui.shell.workspace import Workspace


class App(QObject):
    def __init__(
        self,
        qt: QApplication,
        folders: Folders,
        random: Random,
        prompts_for: Callable[[QWidget], Prompts] = Prompts,
        theme: Theme | None = None,
    ) -> None:
        super().__init__()
        settings = Settings(folders.settings)
        self.services = Services(folders, settings, theme or Theme(qt, settings), random, self, prompts_for)
        self.windows: list[Window] = []
        self._reporting_crash = False

    def new_window(self, campaign: Campaign | None = None, bare: Window | None = None) -> Window:
        """`bare` is an empty window already on screen, to be filled instead of a new one."""
        window = bare or Window(self.services.settings)
        window.work = Workspace(window, self.services)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.closed.connect(lambda: self.windows.remove(window))
        window.destroyed.connect(lambda: QTimer.singleShot(0, collect_what_ended))
        self.windows.append(window)
        self.services.theme.dress(window)
        if campaign:
            window.work.document.replace(campaign)
        return window

    def _window_to_open_in(self, asking: QWidget) -> Window:
        if isinstance(asking, Window) and not (asking.work.document.dirty or asking.work.document.path):
            return asking
        window = self.new_window()
        step = QPoint(28, 28)
        fits = asking.screen().availableGeometry().contains(asking.frameGeometry().translated(step))
        window.move(asking.pos() + step if fits else asking.pos())
        return window

    def _bring_up(self, window: Window) -> None:
        if window.isVisible():
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            window.activateWindow()

    def show_campaign(self, asking: QWidget, campaign: Campaign, *, news: str = "") -> None:
        window = self._window_to_open_in(asking)
        window.work.document.replace(campaign, unsaved=bool(news))
        window.work.document.said.emit(news)
        if window is not asking:
            window.show()

    def show_file(self, asking: QWidget, path: Path, *, beside: bool = False) -> None:
        """Raise the window that has the file open, or else open it: with `beside`, in a new window."""
        for window in self.windows:
            if window.work.document.path and same_file(window.work.document.path, path):
                window.work.files.reload_if_changed_on_disk()
                self._bring_up(window)
                return
        if isinstance(asking, Window) and (opened := asking.work.files.read(path)):
            window = self.new_window() if beside else self._window_to_open_in(asking)
            window.work.files.show(opened, path)
            if window is not asking:
                window.show()

    def other_windows_documents(self, asking: QWidget) -> list[Document]:
        return [window.work.document for window in self.windows if window is not asking]

    def close_file(self, path: Path) -> None:
        for window in list(self.windows):
            if window.work.document.path == path and not window.work.document.dirty:
                window.close()

    def preview(self, campaign: Campaign) -> None:
        window = self.new_window(campaign)
        window.work.mark_as_preview()
        window.show()

    def start(self, path: Path | None = None, *, example: bool = False, bare: Window | None = None) -> Window:
        window = self.new_window(bare=bare)
        if example:
            window.work.commands.open_example()
        elif path:
            self.show_file(window, path)
        if window.work.pages.page is None:
            window.work.pages.show_view(Page.START)
        window.show()
        QTimer.singleShot(0, window, self.offer_recovery)
        return window

    def offer_recovery(self) -> None:
        for slot in abandoned_recovery_files(self.services.folders.recovery):
            try:
                campaign = load(slot.path)
            except FileError as error:
                self._set_aside(slot, error)
                continue
            if self.windows:
                self._ask_to_recover(slot, campaign)

    def _set_aside(self, slot: RecoveryFile, error: FileError) -> None:
        """A recovery file that is only out of reach stays, to be tried again at the next start."""
        path = slot.path if isinstance(error, OutOfReach) else slot.set_aside()
        for window in self.windows[:1]:
            window.work.prompts.tell(
                f"There is unsaved work that cannot be opened. It is kept as {path}\n\n{error}"
            )

    def _ask_to_recover(self, slot: RecoveryFile, campaign: Campaign) -> None:
        first, (origin, digest) = self.windows[0], slot.origin()
        name = origin.name if origin else f"{campaign.title}, which was never saved"
        text = f"Amber Sheet closed with unsaved work from {date_and_time_text(slot.time())}, in {name}."
        answer = first.work.prompts.ask(text, yes="Recover it", no="Discard it", cancel="Ask me next time")
        if answer is Reply.YES:
            free = first.work.pages.view is Page.START or (
                origin and first.work.document.path == origin and not first.work.document.dirty
            )
            window = first if free else self.new_window()
            window.work.document.replace(campaign, origin, digest, unsaved=True)
            window.show()
            if window.work.autosave.write_now():
                slot.clear()
        elif answer is Reply.NO:
            with suppress(FileError):
                path = origin or Path(file_name(campaign.title, ".amber"))
                back_up(self.services.folders.backups, path, read_bytes(slot.path), time.time())
            slot.clear()

    def crashed(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """The hook for uncaught exceptions. Unsaved work is written before anything else is tried."""
        said = [
            f"Something went wrong inside Amber Sheet ({kind.__name__}). Save your work, then start it again."
        ]
        for window in self.windows:
            with suppress(Exception):
                unsaved = window.work.document.dirty or window.work.document.drafts
                if unsaved and (path := window.work.autosave.write_now()):
                    said.append(f"A copy of your unsaved work is in {path}")
        log = self.services.folders.logs / "errors.log"
        details = (
            f"\n{time.ctime()}, Amber Sheet "
            f"{VERSION}\n{''.join(traceback.format_exception(kind, error, trace))}"
        )
        try:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="replace") as file:
                file.write(details)
            said.append(f"The details are in {log}")
        except OSError:
            said.append(details[-600:])
        # An error in painting would come again behind the message.
        if self.windows and not self._reporting_crash:
            self._reporting_crash = True
            QTimer.singleShot(0, self, lambda: self._report_crash("\n\n".join(said)))

    def _report_crash(self, text: str) -> None:
        for window in self.windows[:1]:
            window.work.prompts.tell(text)
        self._reporting_crash = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS reports a double-clicked file in an event, and not on the command line."""
        if not isinstance(event, QFileOpenEvent):
            return False
        idle = [window for window in self.windows if window.work.pages.view is Page.START]
        if asking := next(iter(idle or self.windows), None):
            self.show_file(asking, Path(event.file()), beside=not idle)
        else:
            self.start(Path(event.file()))
        return True
