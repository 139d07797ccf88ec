"""One window: the outline on the left, a page in the middle, the session panel on the right."""

from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QDialog, QDockWidget, QMainWindow, QToolBar, QWidget

from amber_sheet.rules.building.editing import new_campaign
from amber_sheet.ui.document.document import Document, Page, View
from amber_sheet.ui.files.autosave import Autosave
from amber_sheet.ui.files.open_and_save import OpenAndSave
from amber_sheet.ui.forms.buttons import PushButton
from amber_sheet.ui.forms.focus import chain_focus
from amber_sheet.ui.forms.labels import Label, Status, announce, shortened
from amber_sheet.ui.forms.layout import column, em, grows
from amber_sheet.ui.session.panel import SessionPanel
from amber_sheet.ui.shell.commands import Commands
from amber_sheet.ui.shell.menus import Menus
from amber_sheet.ui.shell.outline import Outline
from amber_sheet.ui.shell.pages import Pages
from amber_sheet.ui.shell.services import Services
from amber_sheet.ui.shell.start_screen import start_screen

# The widths of the outline and the session panel, in lines of text.
OUTLINE_WIDTH, SESSION_WIDTH = 12.5, 20.5


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._settings = services.settings
        self._preview_bar: QToolBar | None = None
        self.document = document = Document(new_campaign(), self)
        self.prompts = services.prompts_for(self)
        self.files = OpenAndSave(document, self.prompts, services.folders, services.settings)
        self.autosave = Autosave(document, services.folders.recovery)
        self.outline, self.session = Outline(document), SessionPanel(document, services.random)
        self.pages = Pages(
            document, self.prompts, lambda: start_screen(self.files, services.settings.recent())
        )
        self.commands = Commands(self, document, self.prompts, self.files, self.pages, services)
        self.setCentralWidget(self.pages)
        find, new = (
            PushButton(f"Find anything   {_keys('Ctrl+K')}", look="find"),
            PushButton("+ New…", look="link"),
        )
        find.setSizePolicy(self.outline.sizePolicy().horizontalPolicy(), find.sizePolicy().verticalPolicy())
        self.docks = (
            self._dock(
                "Outline",
                column(find, grows(self.outline), new, margin=6),
                Qt.DockWidgetArea.LeftDockWidgetArea,
            ),
            self._dock("Session panel", self.session, Qt.DockWidgetArea.RightDockWidgetArea),
        )
        self.menus = Menus(self.menuBar(), self.commands, self.session, self.docks, services)
        services.theme.zoomed.connect(self.fit_docks)
        find.clicked.connect(self.menus.find)
        new.clicked.connect(lambda: self.menus.new.popup(new.mapToGlobal(new.rect().bottomLeft())))
        self.status, self._state = Status(), Status(right=True)
        self.statusBar().addWidget(self.status, 3)
        self.statusBar().addPermanentWidget(self._state, 1)
        self.statusBar().setSizeGripEnabled(False)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.outline.chosen.connect(self.pages.show_view)
        self.pages.shown.connect(self._shown)
        document.did.connect(self._offer_undo)
        document.said.connect(self.status.say)
        document.refused.connect(self._refuse)
        self.autosave.failed.connect(self._refuse)
        document.changed.connect(self._retitle)
        document.filed.connect(self._retitle)
        document.replaced.connect(self.status.say)
        self._restore_layout()
        self._retitle()

    def _dock(self, name: str, content: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(name, self)
        dock.setObjectName(name)
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(content)
        self.addDockWidget(area, dock)
        return dock

    def _restore_layout(self) -> None:
        def stored(key: str) -> QByteArray:
            return QByteArray.fromHex(self._settings.get(key, "").encode(errors="ignore"))

        if not self.restoreGeometry(stored("geometry")):
            room = self.screen().availableSize()
            self.resize(min(1440, room.width()), min(900, room.height() - 40))
        self._docks_fit = self.restoreState(stored("panels"))
        self._layout_to_restore: QByteArray | None = None

    def showEvent(self, event: QShowEvent) -> None:
        if not self._docks_fit:
            self.fit_docks()

    def fit_docks(self) -> None:
        self.outline.ensurePolished()
        shares = ((OUTLINE_WIDTH, 0.17), (SESSION_WIDTH, 0.35))
        widths = [int(min(lines * em(self.outline), share * self.width())) for lines, share in shares]
        self._docks_fit = self._layout_to_restore is None
        self.resizeDocks(self.docks, widths, Qt.Orientation.Horizontal)

    def mark_as_preview(self) -> None:
        bar = self.addToolBar("Preview")
        bar.setObjectName("Preview")
        bar.setMovable(False)
        bar.addWidget(
            Label(
                " A preview of what this player will see. Nothing done here reaches your campaign. ", "amber"
            )
        )
        bar.addWidget(PushButton("Close the preview", self.close, "primary"))
        self._preview_bar = bar
        self.document.replaced.connect(self._end_preview)
        self.resize(self.size() * 0.88)

    def _end_preview(self) -> None:
        """Once it opens something else, what is done here is real."""
        if self._preview_bar:
            self.removeToolBar(self._preview_bar)
            self._preview_bar.deleteLater()
            self._preview_bar = None

    def _shown(self, view: View) -> None:
        # The start screen has the window to itself.
        if view is Page.START and self._layout_to_restore is None:
            self._layout_to_restore = self.saveState()
            for dock in self.docks:
                dock.hide()
        elif view is not Page.START and self._layout_to_restore is not None:
            self.restoreState(self._layout_to_restore)
            self._layout_to_restore = None
            if not self._docks_fit:
                self.fit_docks()
        self.outline.follow(view)
        self.menus.update()
        record = self.document.campaign.records.get(view if isinstance(view, str) else None)
        if record and not record.name and not self.outline.hasFocus():
            self.commands.rename()

    def _offer_undo(self, step: str) -> None:
        self.status.say(f"{step} · {_keys(QKeySequence.StandardKey.Undo)} undoes it")

    def _refuse(self, reason: str) -> None:
        self.status.say(reason, "danger")
        announce(self, reason)

    def _retitle(self) -> None:
        document = self.document
        # Qt takes [*] in a title for its own mark.
        name = shortened(document.title, 80).replace("[*]", "[ * ]")
        title = f"{'• ' if document.dirty else ''}{name} — Amber Sheet"
        if title != self.windowTitle():
            self.setWindowTitle(title)
        name = document.path.name if document.path else "No file yet"
        self._state.say(
            f"{name} · {'not saved' if document.dirty else 'saved'}"
            if document.path or document.dirty
            else name
        )

    def focusNextPrevChild(self, forward: bool) -> bool:
        chain_focus(self.docks[0], self.pages, self.docks[1])
        return super().focusNextPrevChild(forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.commands.receive(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        self.commands.finish_typing()
        if not self.files.may_drop():
            event.ignore()
            return
        panels = self.saveState() if self._layout_to_restore is None else None
        if not self._preview_bar:
            self._settings.set(
                geometry=_hex(self.saveGeometry()), **({"panels": _hex(panels)} if panels else {})
            )
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.files.watch.stop()
        self.autosave.close()
        self.closed.emit()


def _hex(data: QByteArray) -> str:
    return bytes(data.data()).hex()


def _keys(keys: QKeySequence.StandardKey | str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
