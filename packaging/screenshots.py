"""Draws the manual's pictures from the example: `.venv/bin/python packaging/screenshots.py`."""

import os
import tempfile
from io import BytesIO
from pathlib import Path
from random import Random

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PIL import Image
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
        return amber.object_move(c, "bailiff", "strength", against="corvin")

    sides = [
        Image.open(BytesIO(side))
        for side in typeset_pictures(document.campaign, Order(records=("corvin",)), ppi=70).files
    ]
    both = Image.new("RGB", (2 * sides[0].width, sides[0].height))
    for n, side in enumerate(sides):
        both.paste(side, (n * side.width, 0))
    both.save(PICTURES / "printed.png")
    shoot("threat", "black-road")
    shoot("realm", "march")
    window.work.pages.edit("march")
    shoot("realm-edit", "march")
    window.work.pages.edit("winterthorn")
    shoot("object", "winterthorn")
    document.apply("The Iron Bailiff grapples Corvin", play)
    panel.roll.prepare_roll("corvin", "physical-struggle")
    shoot("character", "corvin")
    document.navigator.wants_scene.emit("thistledown")
    screen = window.work.players_screen
    assert screen
    screen.resize(1280, 720)
    QTest.qWait(700)
    screen.grab().save(str(PICTURES / "players-screen.png"))
    screen.close()
    app.services.theme.choose("dark")
    shoot("table", Page.TABLE)
    window.work.autosave.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
