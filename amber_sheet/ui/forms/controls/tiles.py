"""Buttons as large as a card, with words and an icon laid out on them."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ItemRole, Row
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.labels import set_look
from amber_sheet.ui.forms.controls.pickers import pop_up_choices
from amber_sheet.ui.forms.controls.readable import labels_in, words_of
from amber_sheet.ui.forms.layout.boxes import grows, row
from amber_sheet.ui.forms.layout.speech import is_listening


class Tile(PushButton):
    def __init__(
        self,
        name: str,
        *content: QWidget,
        press: Callable[[], object] | None = None,
        look: str = "tile",
        margin: int = 6,
    ) -> None:
        super().__init__(press=press, look=look)
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(2 * margin, margin, 2 * margin, margin)
        self._layout.setSpacing(1)
        for widget in content:
            widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._layout.addWidget(widget)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._layout.minimumSize()


class RowTile(Tile):
    def __init__(
        self, model: FormModel, key: str, *content: QWidget, look: str = "tile", margin: int = 6
    ) -> None:
        super().__init__("", *content, look=look, margin=margin)
        self._look, self._name = look, ""
        self.binding = Binding(self, model, key, Row, self._show)
        self.clicked.connect(self._press)
        model.refreshed.connect(self._describe)

    def showEvent(self, event: QShowEvent) -> None:
        self._describe()

    def _describe(self) -> None:
        """Add the captions on the tile to its name, for a screen reader."""
        if is_listening() and self.isVisible():
            said = map(words_of, labels_in(self))
            captions = (words for words in said if words.rstrip(" ★").lower() not in self._name.lower())
            self.setAccessibleName(", ".join([self._name, *captions]))

    def _show(self, row: RowState) -> None:
        if (name := row.spoken or row.text) != self._name:
            self._name = name
            self.setAccessibleName(name)
        set_look(self, row.look or self._look)

    def _press(self) -> None:
        if items := self.binding.data(ItemRole.EditRole):
            pop_up_choices(self, self._name, items(), self.binding.write)
        else:
            self.binding.write()


def titled(icon: QWidget, title: QWidget, *aside: QWidget) -> QWidget:
    return row(icon, grows(title), *aside, spacing=7)
