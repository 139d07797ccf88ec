"""Letting the user point at, click or tab to a disabled tick, to learn why it is closed."""

from collections.abc import Set
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import FormRole, ItemRole
from amber_sheet.ui.forms.controls.labels import escaped_for_menu
from amber_sheet.ui.forms.controls.tick import ARROW_STEPS, Tick


def offer_key(key: str) -> str:
    """The key of the row, if the model has one, that offers a way to open the closed option."""
    return f"{key}:offer"


class ClosedOption(QWidget):
    """Takes the focus and clicks for a disabled tick. A click pops up the reason and any offer."""

    pointed = Signal(str)

    def __init__(self, tick: Tick) -> None:
        super().__init__()
        self.tick = tick
        self._model, self._key = tick.binding.model, tick.binding.key
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(tick)
        self._model.refreshed.connect(self._refreshed)
        self._refreshed({self._key})

    def _refreshed(self, keys: Set[str]) -> None:
        if self._key in keys:
            closed = not self.tick.isEnabled()
            if not closed and self.hasFocus():
                self.tick.setFocus()
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if closed else Qt.FocusPolicy.NoFocus)
            self.setAccessibleName(f"{self.tick.accessibleName()}, closed" if closed else "")
            self.setAccessibleDescription(self.tick.accessibleDescription() if closed else "")
            self.setStatusTip(self.tick.statusTip())
            (self.tick.installEventFilter if closed else self.tick.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A disabled button swallows its clicks, where other widgets pass them up.
        if event.type() == QEvent.Type.MouseButtonPress:
            self._explain()
        return False

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit(self._key)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit("")

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.pointed.emit(self._key)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.pointed.emit("")
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._explain()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._explain()
        elif (forward := ARROW_STEPS.get(Qt.Key(event.key()))) is not None:
            self.focusNextPrevChild(forward)
        else:
            event.ignore()

    def _explain(self) -> None:
        if self.tick.isEnabled():
            return
        model, offered = self._model, self._model.index_of(offer_key(self._key))
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(
            escaped_for_menu(self.tick.binding.data(ItemRole.AccessibleDescriptionRole))
        ).setEnabled(False)
        if model.data(offered, FormRole.SHOWN):
            menu.addAction(
                escaped_for_menu(model.data(offered)), partial(press_row, model, offer_key(self._key))
            )
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[-1])

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(self.tick.pos())
                self.tick.paint_focus(painter)


def press_row(model: FormModel, key: str, checked: bool = False) -> None:
    model.setData(model.index_of(key), None)
