"""Labels, and helpers for showing text. A user's words are never read as markup."""

import html
import re
import textwrap
from typing import Self

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QLabel, QSizePolicy, QVBoxLayout, QWidget

from amber_sheet.text.explanation import Explanation
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import Row
from amber_sheet.ui.forms.layout.boxes import STRETCH, beside_or_under, column, em, flow, ruled
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.forms.layout.palette import smaller

# In lines of text. In less room than this, the words beside a heading go under it.
NARROW = 16
LONG_WORD = re.compile(r"\S{22,}")


def breakable(text: str) -> str:
    """Put zero-width spaces in very long words, so that they wrap and are not cut off."""
    return LONG_WORD.sub(lambda word: "\u200b".join(re.findall(r".{1,4}", word[0])), text)


def tooltip(text: str) -> str:
    """The first 600 characters, as a tooltip that wraps and is never read as markup."""
    if "<" in text or "&" in text:
        return f"<p>{html.escape(breakable(text[:600]))}</p>"
    # A screen reader would speak the tags.
    return textwrap.fill(text[:600], 70)


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def fitted_in(width: int, font: QFont, text: str) -> tuple[QFont, str]:
    """The font and the text to paint on one line: smaller letters if those fit, or else fewer words."""
    text = shortened(text, 600)
    for tried in (font, smaller(font), smaller(smaller(font))):
        if QFontMetrics(tried).horizontalAdvance(text) <= width:
            return tried, text
    return font, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width)


def escaped_for_menu(text: str, most: int = 160) -> str:
    """One short line for a button or a menu, with each & doubled so that it marks no shortcut."""
    return (
        (text if len(text) <= most else text[: most - 1] + "…")
        .replace("&", "&&")
        .replace("\t", " ")
        .replace("\n", " ")
    )


def set_look(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("look", look)
        self.say(text)

    def say(self, text: str) -> None:
        self.setText(breakable(text))

    def sizeHint(self) -> QSize:
        """Wide enough for one line. Qt would wrap the text into a short block."""
        size = self.fontMetrics().size(0, self.text()[:400])
        padding = self.width() - self.contentsRect().width() + 2
        return QSize(size.width() + padding, size.height() + self.height() - self.contentsRect().height())


class Caption(Label):
    def __init__(self, model: FormModel, key: str, look: str = "") -> None:
        super().__init__("", look)
        self._look = look
        self.binding = Binding(self, model, key, Row, self._show)

    def _show(self, row: RowState) -> None:
        self.say(row.text)
        self.setAccessibleName(row.spoken)
        set_look(self, row.look or self._look)


class OneLine(QLabel):
    """Text that is shrunk or cut to fit, so that changing it never shifts the layout."""

    def __init__(self, text: str = "", look: str = "muted", *, right: bool = False) -> None:
        super().__init__()
        self.said = ""
        self._side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.say(text, look)

    def say(self, text: str = "", look: str = "muted") -> None:
        set_look(self, look)
        if text != self.said:
            self.said = text
            self.setAccessibleName(text)
            self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(tooltip(self.said) if self.fitted()[1].endswith("…") else "")
        return super().event(event)

    def centered(self) -> Self:
        self._side = Qt.AlignmentFlag.AlignHCenter
        return self

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def fitted(self) -> tuple[QFont, str]:
        return fitted_in(self.contentsRect().width(), self.font(), self.said)

    def paintEvent(self, event: QPaintEvent) -> None:
        font, text = self.fitted()
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(self.contentsRect(), self._side | Qt.AlignmentFlag.AlignVCenter, text)


class OneLineCaption(OneLine):
    def __init__(self, model: FormModel, key: str, look: str = "muted", *, right: bool = False) -> None:
        super().__init__("", look, right=right)
        self._look = look
        self.binding = Binding(self, model, key, Row, self._show)

    def _show(self, row: RowState) -> None:
        self.say(row.text, row.look or self._look)
        self.setAccessibleName(row.spoken or row.text)


class Sentence(QWidget):
    """One line where there is room, so that a change moves nothing. In a narrow place it wraps."""

    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__()
        self._line, self._narrow = OneLineCaption(model, key, "prose"), column(Caption(model, key, "prose"))
        self._narrow.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._line)
        layout.addWidget(self._narrow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() > 28 * em(self)
        self._line.setVisible(is_wide)
        self._narrow.setVisible(not is_wide)


def centered(label: QLabel) -> QLabel:
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return label


def word(text: str, help: Explanation, look: str = "term") -> QWidget:
    """A term of the game, which is explained when pointed at."""
    return explained(Label(text, look), help)


def section(title: str, *beside: QWidget, help: Explanation | None = None, least: float = 25) -> QWidget:
    name = Label(title, "section")
    match beside:
        case [OneLine() as changing]:
            line = beside_or_under(name, changing, NARROW, shares=(0, 1))
        case [OneLine() as changing, links]:
            line = beside_or_under(beside_or_under(name, changing, NARROW, shares=(0, 1)), links, least)
        case _:
            line = flow(name, *beside, spacing=12, apart=True)
    return explained(ruled(line), help)


def labelled(model: FormModel, field: QWidget) -> QWidget:
    key, label = field.objectName(), Label(look="muted")
    box = column(label, field, STRETCH, spacing=2)
    Binding(box, model, key, Row, lambda state: label.say(state.text))
    box.setObjectName("")
    return box
