"""Shows text with some of its words highlighted."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import MarkedRow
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
