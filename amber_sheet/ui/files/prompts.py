"""The modal prompts: messages, questions and file dialogs."""

from collections.abc import Callable, Mapping
from enum import Enum
from pathlib import Path

from PySide6.QtCore import QDir, QFileInfo, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from amber_sheet.storage.file_names import file_name
from amber_sheet.ui.forms.controls.labels import breakable

SHEETS = "Amber Sheet files (*.amber *.pdf);;All files (*)"
PICTURES = "Pictures (*.jpg *.jpeg *.png *.gif *.bmp *.webp *.svg);;All files (*)"
NOTES = "Markdown files (*.md *.markdown)"
FILTERS = {
    ".amber": "Amber Sheet files (*.amber)",
    ".pdf": "PDF files (*.pdf)",
    ".csv": "Spreadsheets (*.csv)",
}


class Reply(Enum):
    """Each value is Qt's role for the button, which decides where it appears."""

    YES = QMessageBox.ButtonRole.AcceptRole
    NO = QMessageBox.ButtonRole.DestructiveRole
    CANCEL = QMessageBox.ButtonRole.RejectRole


class Prompts:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.folder = Path(QDir.homePath())

    @property
    def busy(self) -> bool:
        """Whether a modal dialog is open, during which the campaign should not change."""
        return QApplication.activeModalWidget() is not None

    def tell(self, text: str) -> None:
        self._show_message(text, {Reply.YES: "OK"})

    def ask(self, text: str, *, yes: str, no: str = "", cancel: str = "Cancel") -> Reply:
        """An empty label leaves its button out. Enter chooses `yes`, and Escape `cancel`."""
        labels = {Reply.YES: yes, Reply.NO: no, Reply.CANCEL: cancel}
        return self._show_message(text, {reply: label for reply, label in labels.items() if label})

    def file_to_open(self, title: str, kinds: str = SHEETS) -> Path | None:
        return self._accept_first_path(
            self._show_file_dialog(QFileDialog.getOpenFileName, title, str(self.folder), kinds)
        )

    def files_to_open(self, title: str, kinds: str = SHEETS) -> list[Path]:
        chosen = self._show_file_dialog(QFileDialog.getOpenFileNames, title, str(self.folder), kinds)
        return [path for text in chosen if (path := self._accept_first_path([text]))]

    def file_to_save(self, title: str, name: str, suffix: str, folder: Path | None = None) -> Path | None:
        """None if the user cancels.

        The path always ends in `suffix`, so that one kind of file is never written over another.
        """
        suggested = str((folder or self.folder) / file_name(name, suffix))
        path = self._accept_first_path(
            self._show_file_dialog(QFileDialog.getSaveFileName, title, suggested, FILTERS[suffix])
        )
        if path is None or path.suffix.lower() == suffix:
            return path
        # The dialog has asked about the name as it was typed, not about this one.
        path = path.with_name(path.name + suffix)
        if (
            QFileInfo.exists(str(path))
            and self.ask(f"{path.name} is already there. Replace it?", yes="Replace") is not Reply.YES
        ):
            return None
        return path

    def choose_folder(self, title: str, folder: Path | None = None) -> Path | None:
        chosen = self._show_file_dialog(QFileDialog.getExistingDirectory, title, str(folder or self.folder))
        if not chosen:
            return None
        self.folder = Path(chosen[0])
        return self.folder

    def _show_message(self, text: str, labels: Mapping[Reply, str]) -> Reply:
        box = QMessageBox(
            QMessageBox.Icon.NoIcon, "Amber Sheet", breakable(text[:3000]), parent=self._parent()
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        buttons = {reply: box.addButton(label, reply.value) for reply, label in labels.items()}
        box.setDefaultButton(buttons[Reply.YES])
        # It can open in the middle of a sentence, whose next space must not answer it.
        QTimer.singleShot(0, box, box.setFocus)
        box.exec()
        box.deleteLater()
        return next(
            (reply for reply, button in buttons.items() if button is box.clickedButton()), Reply.CANCEL
        )

    def _show_file_dialog(
        self, show: Callable[..., str | tuple[str | list[str], str]], *arguments: str
    ) -> list[str]:
        answer = show(self._parent(), *arguments)
        names = answer if isinstance(answer, str) else answer[0]
        return [name for name in ([names] if isinstance(names, str) else names) if name]

    def _parent(self) -> QWidget:
        return QApplication.activeModalWidget() or self._window

    def _accept_first_path(self, names: list[str]) -> Path | None:
        if not names:
            return None
        self.folder = Path(names[0]).parent
        return Path(names[0])
