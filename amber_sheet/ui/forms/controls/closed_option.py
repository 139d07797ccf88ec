"""Letting the user point at, click or tab to a disabled tick, to learn why it is closed."""

from collections.abc import Set
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QWidget

from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import FormRole, ItemRole
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.labels import OneLine, escaped_for_menu
from amber_sheet.ui.forms.controls.tick import ARROW_STEPS, Tick
from amber_sheet.ui.forms.layout.palette import colour


def offer_key(key: str) -> str:
    """The key of the row, if the model has one, that offers a way to open the closed option."""
    return f"{key}:offer"


class ClosedOption(QWidget):
    """Takes the focus and clicks for a disabled tick. A click pops up the reason and any offer."""

    pointed = Signal(str)

    def __init__(self, tick: Tick, *, round: bool = False) -> None:
        super().__init__()
        self._tick, self._round = tick, round
        self._model, self._key = tick.binding.model, tick.binding.key
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(tick)
        self._model.refreshed.connect(self._refreshed)
        self._refreshed({self._key})

    def _refreshed(self, keys: Set[str]) -> None:
        if self._key in keys:
            closed = not self._tick.isEnabled()
            if not closed and self.hasFocus():
                self._tick.setFocus()
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if closed else Qt.FocusPolicy.NoFocus)
            self.setAccessibleName(f"{self._tick.accessibleName()}, closed" if closed else "")
            self.setAccessibleDescription(self._tick.accessibleDescription() if closed else "")
            self.setStatusTip(self._tick.statusTip())

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit(self._key)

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
        if self._tick.isEnabled():
            return
        model, offered = self._model, self._model.index_of(offer_key(self._key))
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(
            escaped_for_menu(self._tick.binding.data(ItemRole.AccessibleDescriptionRole))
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
                painter.setPen(QPen(colour("amber"), 1.6))
                radius = self.height() / 2 if self._round else 4
                painter.drawRoundedRect(QRectF(self._tick.outline()).adjusted(1, 1, -1, -1), radius, radius)


def press_row(model: FormModel, key: str, checked: bool = False) -> None:
    model.setData(model.index_of(key), None)


class GateHint(QWidget):
    """Why the option pointed at is closed, with a link to any offer. Each hides if it has no room."""

    def __init__(self, model: FormModel) -> None:
        super().__init__()
        self._model, self._key = model, ""
        self._why, self._offer = OneLine(), PushButton(press=self._press_offer, look="link")
        self._offer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for widget in (self._why, self._offer):
            widget.setParent(self)
            widget.hide()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        model.refreshed.connect(self._read)

    def point_at(self, key: str) -> None:
        self._key = key
        self._read()

    def _press_offer(self) -> None:
        press_row(self._model, offer_key(self._key))

    def _read(self) -> None:
        if not self._key and self._why.isHidden():
            return
        model, offered = self._model, self._model.index_of(offer_key(self._key))
        reason = model.data(model.index_of(self._key), ItemRole.AccessibleDescriptionRole) or ""
        self._why.say(reason)
        self._offer.setText(escaped_for_menu(model.data(offered) or ""))
        self._why.ensurePolished()
        why, link = self._why.fontMetrics().horizontalAdvance(reason) + 8, self._offer.sizeHint()
        self._why.setGeometry(0, 0, why, link.height() + 4)
        self._offer.setGeometry(why, 2, link.width(), link.height())
        self._why.setVisible(bool(reason) and why <= self.width())
        self._offer.setVisible(
            bool(model.data(offered, FormRole.SHOWN)) and why + link.width() <= self.width()
        )
