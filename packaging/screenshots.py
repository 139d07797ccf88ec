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
from amber_sheet.ui.document.navigator import Page, View
from amber_sheet.ui.shell.app import App

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


def main(home: Path) -> None:
    app = App(QApplication([]), Folders.under(home), Random(1))
    window = app.start(example=True)
    document, panel = window.work.document, window.work.session
    window.resize(1366, 740)

    def shoot(name: str, view: View) -> None:
        window.work.pages.show_view(view)
        QTest.qWait(400)
        window.grab().save(str(PICTURES / f"{name}.png"))

    def play(c: amber.Campaign) -> amber.Campaign:
        c = amber.roll(amber.begin_session(c), "corvin", "warfare", move="rule", target="march", dice=(3, 5))
        c = amber.begin_conflict(amber.choose(c, "corvin", ["respect", "forward", "tribute"]))
        return amber.object_move(c, "bailiff", "power", against="corvin")

    (sheet,) = typeset_pictures(document.campaign, Order(records=("maren",)), ppi=80).files
    (PICTURES / "printed.png").write_bytes(sheet)
    shoot("threat", "black-road")
    shoot("family", Page.FAMILY)
    shoot("chronicle", "session-1")
    window.work.pages.edit("winterthorn")
    shoot("object", "winterthorn")
    document.apply("The Iron Bailiff opposes Corvin", play)
    panel.roll.prepare_roll("corvin", trait="warfare")
    shoot("character", "corvin")
    document.navigator.wants_scene.emit("thistledown")
    screen = window.work.players_screen
    assert screen
    screen.resize(1280, 720)
    QTest.qWait(700)
    screen.grab().save(str(PICTURES / "players-screen.png"))
    screen.close()
    panel.fold()
    app.services.theme.choose("dark")
    shoot("realm", "march")
    shoot("table", Page.TABLE)
    window.work.autosave.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
