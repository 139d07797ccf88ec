"""The questions that stop everything until they are answered: messages and file names."""

from pathlib import Path

from PySide6.QtCore import QDir, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from amber_sheet.ui.forms.labels import breakable

SHEETS = "Amber Sheet files (*.amber *.pdf);;All files (*)"
PICTURES = "Pictures (*.jpg *.jpeg *.png *.gif *.bmp *.webp *.svg);;All files (*)"
FILTERS = {
    ".amber": "Amber Sheet files (*.amber)",
    ".pdf": "PDF files (*.pdf)",
    ".csv": "Spreadsheets (*.csv)",
}
CANCEL = "Cancel"


class Prompts:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.folder = Path(QDir.homePath())

    @property
    def busy(self) -> bool:
        """Whether a dialog is open, in the middle of which the campaign should not change."""
        return QApplication.activeModalWidget() is not None

    def tell(self, text: str) -> None:
        self.ask(text, "OK")

    def ask(self, text: str, *answers: str) -> str:
        """The first answer is the default; the last is what Escape gives."""
        box = QMessageBox(
            QMessageBox.Icon.NoIcon, "Amber Sheet", breakable(text[:3000]), parent=self._parent()
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
        box.setDefaultButton(buttons[0])
        box.setEscapeButton(buttons[-1])
        box.exec()
        clicked = box.clickedButton()
        box.deleteLater()
        return next(
            (answer for answer, button in zip(answers, buttons, strict=True) if button is clicked),
            answers[-1],
        )

    def file_to_open(self, title: str, kinds: str = SHEETS) -> Path | None:
        return self._chosen(QFileDialog.getOpenFileName(self._parent(), title, str(self.folder), kinds)[0])

    def file_to_save(self, title: str, name: str) -> Path | None:
        """Always with the suffix that `name` has, so that one kind of file is never written over another."""
        suffix = Path(name).suffix
        path = self._chosen(
            QFileDialog.getSaveFileName(self._parent(), title, str(self.folder / name), FILTERS[suffix])[0]
        )
        if path is None or path.suffix.lower() == suffix:
            return path
        path = path.with_name(path.name + suffix)
        taken = QDir().exists(str(path))
        return (
            None
            if taken and self.ask(f"{path.name} is already there. Replace it?", "Replace", CANCEL) == CANCEL
            else path
        )

    def folder_to_fill(self, title: str) -> Path | None:
        chosen = QFileDialog.getExistingDirectory(self._parent(), title, str(self.folder))
        return Path(chosen) if chosen else None

    def _parent(self) -> QWidget:
        return QApplication.activeModalWidget() or self._window

    def _chosen(self, text: str) -> Path | None:
        if text:
            self.folder = Path(text).parent
        return Path(text) if text else None
