"""Draws the manual's pictures from the example: `.venv/bin/python packaging/screenshots.py`."""

import os
import tempfile
from pathlib import Path
from random import Random

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import amber_sheet as amber
from amber_sheet.printing.order import Order
from amber_sheet.printing.typeset import typeset_pictures
from amber_sheet.storage.folders import Folders
from amber_sheet.ui.document.document import Page
from amber_sheet.ui.shell.app import App

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


def main(home: Path) -> None:
    app = App(QApplication([]), Folders.under(home), Random(1))
    window = app.start(example=True)
    document, panel = window.document, window.session
    window.resize(1440, 900)

    def shoot(name: str) -> None:
        window.fit_sides()
        QTest.qWait(400)
        window.grab().save(str(PICTURES / f"{name}.png"))

    def rule(c: amber.Campaign) -> amber.Campaign:
        return amber.roll(c, "corvin", "warfare", move="rule", target="march", dice=(3, 5))

    (sheet,) = typeset_pictures(document.campaign, Order(records=("corvin",)), ppi=80).files
    (PICTURES / "printed.png").write_bytes(sheet)
    document.apply("Began session 2", amber.begin_session)
    document.apply("Corvin rules The Thistle March", rule)
    window.pages.show_view("winterthorn")
    panel.roll.ready("maren", "rule", "amber")
    shoot("sheet")

    document.apply("Corvin chooses", lambda c: amber.choose(c, "corvin", ["respect", "forward", "tribute"]))
    document.apply("Begin a conflict", amber.begin_conflict)
    document.apply("Ember: outlast", lambda c: amber.object_move(c, "ember", "stamina", against="maren"))
    app.services.theme.choose("dark")
    window.pages.show_view(Page.OVERVIEW)
    panel.tabs.setCurrentIndex(1)
    panel.roll.ready("maren", trait="stamina")
    shoot("overview")
    window.autosave.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
