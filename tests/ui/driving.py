"""Works the real window by clicks and keys."""

from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QScrollArea,
    QTableView,
    QWidget,
)

from amber_sheet.storage.picture_files import portrait_from
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.files.prompts import Prompts, Reply
from amber_sheet.ui.forms.controls.labels import OneLine

TABS = ["Now", "Opening"]


class ScriptedPrompts(Prompts):
    """Presses the buttons that a test has queued, and remembers what it was asked."""

    def __init__(self, window):
        super().__init__(window)
        self.answers, self.asked, self.suggested = [], [], []

    def _show_message(self, text, labels):
        self.asked.append(text)
        if len(labels) == 1 or not self.answers:
            return Reply.CANCEL
        return {label: reply for reply, label in labels.items()}[self.answers.pop(0)]

    def _show_file_dialog(self, show, title, suggested, *more):
        self.asked.append(title)
        self.suggested.append(Path(suggested))
        answer = self.answers.pop(0) if self.answers else []
        return [str(path) for path in (answer if isinstance(answer, list) else [answer])]


def when_modal(kind, answer):
    """Calls `answer` with the next dialog of that kind, from inside the call that waits for it."""

    def look():
        if isinstance(dialog := QApplication.activeModalWidget(), kind):
            # Cancelled, the test fails; left open, it would never end.
            QTimer.singleShot(5000, dialog, dialog.reject)
            answer(dialog)
        else:
            QTimer.singleShot(10, look)

    QTimer.singleShot(0, look)


def type_into_file_dialog(path, seen=lambda suggested: None):
    def answer(dialog):
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        seen(name.text())
        dialog.activateWindow()
        name.setFocus()
        QApplication.processEvents()
        name.selectAll()
        QTest.keyClicks(name, str(path))
        if popup := QApplication.activePopupWidget():
            popup.close()
        box = dialog.findChild(QDialogButtonBox)
        accept = next(b for b in box.buttons() if box.buttonRole(b) == box.ButtonRole.AcceptRole)
        QTest.mouseClick(accept, Qt.MouseButton.LeftButton)

    when_modal(QFileDialog, answer)


def base64_portrait(image):
    buffer = QBuffer()
    image.save(buffer, "PNG")
    return portrait_from(bytes(buffer.data().data()))


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.document, self.prompts, self.session = (
            window.work.document,
            window.work.prompts,
            window.work.session,
        )
        self.settle()

    @property
    def c(self):
        return self.document.campaign

    @property
    def dialog(self):
        return next(
            (dialog for dialog in reversed(self.window.findChildren(QDialog)) if dialog.isVisible()), None
        )

    def settle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        front = self.dialog or self.window
        if not QApplication.activePopupWidget() and not front.isActiveWindow():
            front.activateWindow()
        # A change of size goes up through the layouts one pass at a time.
        for _ in range(9):
            QApplication.processEvents()

    def find(self, name, within=None):
        """A widget in view, by its row's key or by its text."""
        for root in [within] if within else filter(None, (self.dialog, self.window.work.pages, self.window)):
            for widget in root.findChildren(QWidget):
                text = widget.text().replace("&", "") if isinstance(widget, QAbstractButton) else None
                if widget.isVisible() and name in (
                    widget.objectName(),
                    text,
                    widget.accessibleName().removesuffix(", menu"),
                ):
                    return widget
        raise LookupError(name)

    def has(self, name):
        try:
            return bool(self.find(name))
        except LookupError:
            return False

    def click(self, *names, within=None):
        for name in names:
            widget = self.find(name, within)
            assert widget.isEnabled(), name
            for area in widget.window().findChildren(QScrollArea):
                if area.isAncestorOf(widget):
                    area.ensureWidgetVisible(widget)
            top = widget.window()
            under = top.childAt(widget.mapTo(top, widget.rect().center()))
            assert under is widget or widget.isAncestorOf(under), f"{name} is covered by {under}"
            widget.setFocus()
            # A real mouse reaches the child that lies on top, which may not pass the click on.
            QTest.mouseClick(
                under, Qt.MouseButton.LeftButton, pos=under.mapFrom(widget, widget.rect().center())
            )
            self.settle()

    def pick(self, name, option, within=None):
        self.click(name, within=within)
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text().startswith(option))
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        self.settle()
        return action

    def click_cell(self, table, text, column=0):
        view = next(
            v for v in (self.dialog or self.window).findChildren(QTableView) if v.accessibleName() == table
        )
        model = view.model()
        cells = [(row, n) for row in range(model.rowCount()) for n in range(model.columnCount())]
        index = model.index(next(row for row, n in cells if text in model.index(row, n).data()), column)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
        self.settle()
        return view

    def keys(self, *sequences):
        for sequence in sequences:
            target = (
                QApplication.activePopupWidget() or QApplication.focusWidget() or self.dialog or self.window
            )
            QTest.keySequence(target, QKeySequence(sequence))
            self.settle()

    def type(self, text):
        for letter in text:
            if letter.isascii():
                QTest.keyClicks(QApplication.focusWidget(), letter)
            else:
                # keyClicks aborts the process on any other letter.
                event = QInputMethodEvent()
                event.setCommitString(letter)
                QApplication.sendEvent(QApplication.focusWidget(), event)
        self.settle()

    def drop(self, *paths, on=None):
        (dropped := QMimeData()).setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        target, event = on or self.window, QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *buttons)
        # Qt delivers a drop only at the end of a real drag.
        if editor := getattr(target, "editor", None):
            editor.eventFilter(target, event)
        else:
            target.dropEvent(event)
        self.settle()

    def go(self, view):
        self.window.work.pages.show_view(view)
        self.settle()

    def edit(self, record, step=None):
        self.go(record)
        self.click("Edit", within=self.window.work.pages.bar)
        if step:
            self.click(f"step:{step}")

    def take_harm(self, level):
        self.click("Take harm…", f"harm:{level}", "Done")

    def note(self, key):
        """The field of a sheet's note, which is opened first if it is empty."""
        if self.has(f"add:{key}"):
            self.click(f"add:{key}")
        return self.find(key)

    def said(self, name):
        widget = self.find(name)
        return widget.said if isinstance(widget, OneLine) else widget.text()

    def newest(self):
        """A driver for the window that was opened last."""
        self.settle()
        return Driver(self.window.work.commands._services.windows.windows[-1], self.qtbot)

    def everywhere(self):
        """Shows each kind of page in turn, beside each tab of the session panel."""
        pages = [page for page in Page if page is not Page.START]
        views = [
            *pages,
            "winterthorn",
            "ember",
            "tollhaven",
            "slack",
            "march",
            "second-bloom",
            "exchequer",
            "black-road",
            "corvin",
            "quill",
        ]
        for view, tab in zip(views, cycle(TABS)):
            self.go(view)
            self.tab(tab)
            if self.window.work.pages.sheet:
                self.edit(view)
                for step in [key for key in ("step:1", "step:2", "step:3", "step:4") if self.has(key)]:
                    self.click(step)
                    yield f"{view}, {step}"
                yield f"{view}, in Edit"
                self.click("Play", within=self.window.work.pages.bar)
            if view is Page.HOUSE_RULES:
                for part in ("own-features", "house-rules"):
                    self.click(f"part:{part}")
                    yield part
                self.click("part:moves")
            yield view

    def paint(self):
        """Paints the window, and what must be scrolled to."""
        self.window.grab()
        for area in self.window.work.pages.findChildren(QScrollArea):
            if area.isVisible() and area.widget():
                area.widget().grab()

    def command(self, name):
        self.window.work.menus.actions[name].trigger()
        self.settle()

    def tab(self, name):
        self.session.unfold()
        tabs = self.session.tabs
        tabs.bar.setCurrentIndex([tabs.bar.tabText(n) for n in range(tabs.bar.count())].index(name))
        self.settle()
