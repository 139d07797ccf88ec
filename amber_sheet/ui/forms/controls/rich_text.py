"""Labels whose text has links or highlights in it."""

import html

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QLabel

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import LinkedRow, MarkedRow
from amber_sheet.ui.forms.controls.labels import breakable
from amber_sheet.ui.forms.layout.palette import colour


class MarkedText(QLabel):
    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignTop)
        self.binding = Binding(self, model, key, MarkedRow, self._show)

    def _show(self, row: RowState) -> None:
        pieces = [f'<span style="color: {colour("muted").name()}">{html.escape(row.text)}</span>']
        for text, marked in row.value:
            escaped = html.escape(breakable(text))
            pieces.append(f'<b style="color: {colour("amber").name()}">{escaped}</b>' if marked else escaped)
        self.setText(f'<span style="white-space: pre-wrap">{"".join(pieces)}</span>')
        self.setAccessibleName(row.text + "".join(text for text, _ in row.value))


class LinkedText(QLabel):
    """Tab skips it, since a long list of links would be slow to pass. The keyboard has Find Anything."""

    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self._pieces: list[tuple[str, str | None]] = []
        self.binding = Binding(self, model, key, LinkedRow, self._show)
        self.linkActivated.connect(lambda n: self.binding.write(self._pieces[int(n)][1]))

    def changeEvent(self, event: QEvent) -> None:
        # Qt takes the links' colour from the palette only as the text is set.
        if event.type() == QEvent.Type.StyleChange and (text := self.text()):
            self.clear()
            self.setText(text)
        super().changeEvent(event)

    def _show(self, row: RowState) -> None:
        self._pieces = list(row.value)
        texts = [html.escape(breakable(text)) for text, _ in self._pieces]
        links = (f'<a href="{n}">{text}</a>' if self._pieces[n][1] else text for n, text in enumerate(texts))
        self.setText(f'<span style="white-space: pre-wrap">{"".join(links)}</span>')
        self.setAccessibleName(row.text)
