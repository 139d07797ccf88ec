"""Clicks, keys, rolls and undos in the real window, each timed until it is repainted."""

import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.storage.folders import Folders
from amber_sheet.ui.shell.app import App

# The first 40 are the baseline, and 1,000 edits follow.
ROUNDS = 290


def measure(path, sheet, memory):
    app = QApplication([])
    window = App(app, Folders.under(Path(tempfile.mkdtemp())), Random(1)).start(Path(path))
    document = window.document
    document.apply("", lambda c: c if c.clock.running else amber.begin_session(c))
    window.pages.show_view(sheet)
    window.session.roll.ready(document.campaign.records[sheet].holder)
    QTest.qWaitForWindowExposed(window)
    tick, field = (window.pages.page.findChild(QWidget, name) for name in ("traverse", "purpose"))
    roll = window.session.findChild(QWidget, "roll")

    def timed(act):
        start = time.perf_counter()
        act()
        # A change of size goes up through the layouts one pass at a time, and painting follows.
        for _ in range(8):
            app.processEvents()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return (time.perf_counter() - start) * 1000

    def click(widget):
        return lambda: QTest.mouseClick(widget, Qt.MouseButton.LeftButton)

    def key():
        QTest.keyClick(field, Qt.Key.Key_Backspace if field.text().endswith("x") else Qt.Key.Key_X)

    # Four edits a round, and one of them undone.
    acts = [
        ("click", click(tick)),
        ("keystroke", key),
        ("roll", click(roll)),
        ("roll", click(roll)),
        ("undo", document.undo),
    ]
    times = {name: [] for name, _ in acts}
    rounds, lines = [], len(document.campaign.log)
    for n in range(-10, ROUNDS):
        if n == 0:
            times, rounds = {name: [] for name in times}, []
        if n == 40:
            memory_before = memory()
        for name, act in acts:
            times[name].append(timed(act))
        rounds.append(sum(taken[-1] for taken in times.values()))
    assert len(document.campaign.log) == lines + ROUNDS + 10
    figures = {f"{name} p95": sorted(taken)[int(len(taken) * 0.95)] for name, taken in times.items()}
    figures |= {f"{name} worst": max(taken) for name, taken in times.items()}
    figures |= {"early": median(rounds[:40]), "late": median(rounds[-40:]), "grew": memory() - memory_before}

    # Typing at an ordinary pace, through several recovery writes: the longest that the window is busy.
    pauses = []
    for _ in range(40):
        pauses.append(timed(key))
        until = time.perf_counter() + 0.1
        while time.perf_counter() < until:
            pauses.append(timed(lambda: None))
            time.sleep(0.001)
    assert window.autosave.slot.path.exists()

    paragraph = f"**Ten** words, with *a* mention of [[{sheet}]] among the rest. " * 5
    document.apply("", lambda c: editing.edit(c, sheet, notes="\n".join([paragraph] * 40)))
    (notes := window.pages.page.findChild(QWidget, "notes")).setFocus()
    typed = sorted(timed(lambda: QTest.keyClick(notes, Qt.Key.Key_X)) for _ in range(100))
    return figures | {"note p95": typed[95], "pause": max(pauses), "memory": memory_before}
