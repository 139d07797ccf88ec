"""Shows a sentence with links in it."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import LinkedRow
from amber_sheet.ui.forms.controls.labels import breakable


class LinkedText(QLabel):
    """Shows a `LinkedRow`, and writes a clicked link's target to the row.

    Tab skips it: a list of these would take long to get through, and Find Anything reaches any record.
    """

    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self._pieces: list[tuple[str, str | None]] = []
        self.binding = Binding(self, model, key, LinkedRow, self._show)
        self.linkActivated.connect(lambda n: self.binding.write(self._pieces[int(n)][1]))

    def _show(self, row: RowState) -> None:
        self._pieces = list(row.value)
        texts = [html.escape(breakable(text)) for text, _ in self._pieces]
        links = (
            f'<a href="{n}" style="text-decoration: none">{text}</a>' if self._pieces[n][1] else text
            for n, text in enumerate(texts)
        )
        self.setText(f'<span style="white-space: pre-wrap">{"".join(links)}</span>')
        self.setAccessibleName(row.text)
