"""Help > About: the version, the credits and the licences."""

from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from amber_sheet.program.licences import all_licences, reflowed
from amber_sheet.program.version import VERSION
from amber_sheet.ui.forms.controls.dialog import Dialog
from amber_sheet.ui.forms.controls.labels import Label, section
from amber_sheet.ui.forms.layout.boxes import column, grows, row

CREDIT = (
    "For the Amber setting of Supernals, an Apocalypse World hack by Charles Perez, "
    "in the world of Roger Zelazny's novels."
)


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget, backups: Path) -> None:
        super().__init__(parent, "About Amber Sheet")
        texts, self.titles, self.licences = all_licences(), QListWidget(), QPlainTextEdit()
        self.titles.setAccessibleName("Whose licence")
        self.titles.addItems(list(texts))
        self.titles.currentTextChanged.connect(
            lambda title: self.licences.setPlainText(reflowed(texts[title]))
        )
        self.titles.setCurrentRow(0)
        self.licences.setReadOnly(True)
        self.licences.setTabChangesFocus(True)
        self.licences.setAccessibleName("Licences")
        kept = Label(f"Backups are kept in {backups}", "muted")
        kept.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.add_close_button()
        licences = section("Licences", Label(f"with Qt {qVersion()}", "muted"))
        body = column(
            Label(f"Amber Sheet {VERSION}", "heading"),
            Label(CREDIT),
            kept,
            licences,
            grows(row(grows(self.titles), grows(self.licences, 3))),
            spacing=8,
        )
        self.fill(body, size=(46, 32))
