"""Clicks, keys, rolls and undos in the real window, each timed until it is repainted."""

import gc
import tempfile
import time
import tracemalloc
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean, median

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import amber_sheet as amber
from amber_sheet.program.bundled import resource
from amber_sheet.program.garbage_collector import exempt_from_collection
from amber_sheet.rules.building import editing
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.storage.folders import Folders
from amber_sheet.ui.document.navigator import Page, PlayersScreenContent
from amber_sheet.ui.document.record_actions import give_record
from amber_sheet.ui.pictures.dice import Dice
from amber_sheet.ui.shell.app import App

# The first 40 are the baseline, and 1,000 edits follow.
ROUNDS = 290


def opened(path, sheet):
    """In a session, with an object in view."""
    app = App(QApplication([]), Folders.under(Path(tempfile.mkdtemp())), Random(1))
    with exempt_from_collection():
        window = app.start(Path(path))
    window.work.document.apply("", lambda c: c if c.clock.running else amber.begin_session(c))
    # With picks to spare, as the example's has. The last pick closes every other option, which takes longer.
    window.work.document.apply("", lambda c: editing.edit(c, sheet, allowance=8))
    window.work.pages.edit(sheet)
    window.work.session.roll.prepare_roll(window.work.document.campaign.records[sheet].holder)
    QTest.qWaitForWindowExposed(window)
    QTest.qWait(100)
    return window


def timed(act):
    start = time.perf_counter()
    act()
    # A change of size goes up through the layouts one pass at a time, and painting follows.
    for _ in range(8):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return (time.perf_counter() - start) * 1000


class PaintWatcher(QObject):
    has_painted = False

    def eventFilter(self, watched, event):
        self.has_painted |= event.type() == QEvent.Type.Paint
        return False


def until_painted(widget, act):
    """What follows the paint, such as writing the recovery file, is not counted."""
    widget.installEventFilter(watcher := PaintWatcher())
    start = time.perf_counter()
    act()
    while not watcher.has_painted:
        QApplication.processEvents()
    taken = (time.perf_counter() - start) * 1000
    widget.removeEventFilter(watcher)
    timed(lambda: None)
    return taken


def dice_frames(path):
    window, figures = opened(path, "winterthorn"), {}
    window.work.document.navigator.wants_screen.emit(PlayersScreenContent.SCENE)
    window.work.document.apply("", lambda c: amber.roll(c, "corvin", "warfare"))
    screen = window.work.players_screen
    for width, height in ((1920, 1080), (3840, 2160)):
        screen.resize(width, height)
        QTest.qWait(800)
        dice = screen.findChild(Dice)
        figures[str(width)] = median(until_painted(dice, dice.update) for _ in range(60))
    return figures


def long_notes(paragraphs):
    window = opened(resource("example.amber"), "winterthorn")
    document, pages = window.work.document, window.work.pages
    pages.show_view("succession")
    note = "\n\n".join(
        f"Paragraph {n} has **ten** words, with [[corvin]] among the rest." for n in range(paragraphs)
    )
    document.apply("", lambda c: editing.edit(editing.edit(c, "king", notes=note), "succession", notes=""))
    figures = {"open": timed(lambda: pages.show_view("king"))}
    pages.put_caret("succession", "notes")
    (pasted := QMimeData()).setHtml(
        f"<ul>{'<li>An item with <b>ten</b> words, or about as many.</li>' * paragraphs}</ul>"
    )
    return figures | {
        "paste": timed(lambda: pages.page.findChild(QWidget, "notes").insertFromMimeData(pasted))
    }


def first_openings(path):
    """Each page, and each kind's sheet in Play and in Edit. The table's is a return to it."""
    app = App(QApplication([]), Folders.under(Path(tempfile.mkdtemp())), Random(1))
    with exempt_from_collection():
        window = app.start(Path(path))
    QTest.qWaitForWindowExposed(window)
    QTest.qWait(200)
    pages, figures = window.work.pages, {}
    for kind, record in {
        one.kind: one for one in reversed(list(pages._document.campaign.records.sheets()))
    }.items():
        for editing_it in () if kind == "page" else (False, True):
            pages._editing[record.id] = editing_it
            figures[f"{kind} in {'Edit' if editing_it else 'Play'}"] = timed(
                partial(pages.show_view, record.id)
            )
    return figures | {
        page.value: timed(partial(pages.show_view, page)) for page in Page if page is not Page.START
    }


def records_and_screen(path, sheet):
    window = opened(path, sheet)
    document, commands, pages = window.work.document, window.work.menus.records, window.work.pages
    holders = cycle(who.id for who in player_characters(document.campaign)[2:4])
    acts = {
        "give": lambda: give_record(document, sheet, next(holders)),
        "add": partial(commands.new, "object"),
        "delete": commands.delete,
    }
    rounds = [{name: timed(act) for name, act in acts.items()} for _ in range(31)]
    figures = {name: median(one[name] for one in rounds) for name in acts}

    pages.edit(sheet)
    tracemalloc.start()
    acts["give"]()
    before = tracemalloc.get_traced_memory()[0]
    for _ in range(50):
        acts["give"]()
    gc.collect()
    figures["undo KiB"] = (tracemalloc.get_traced_memory()[0] - before) / 50 / 1024
    tracemalloc.stop()

    roll, tick = window.work.session.findChild(QWidget, "roll"), pages.page.findChild(QWidget, "traverse")
    for name, button in (("click", tick), ("roll", roll)):
        click = partial(QTest.mouseClick, button, Qt.MouseButton.LeftButton)
        figures[name] = median(timed(click) for _ in range(30))
    for showing in PlayersScreenContent:
        document.navigator.wants_screen.emit(showing)
        QTest.qWait(200)
        clicks = (
            partial(QTest.mouseClick, button, Qt.MouseButton.LeftButton) for button in [roll, tick] * 10
        )
        figures[f"screen {showing.value}"] = mean(map(timed, clicks))
    return figures


def measure(path, sheet, memory):
    window = opened(path, sheet)
    document = window.work.document
    tick, field = (window.work.pages.page.findChild(QWidget, name) for name in ("traverse", "purpose"))
    roll = window.work.session.findChild(QWidget, "roll")
    field.place_caret(len(field.source_text()))

    def click(widget):
        return lambda: QTest.mouseClick(widget, Qt.MouseButton.LeftButton)

    def key():
        QTest.keyClick(field, Qt.Key.Key_Backspace if field.source_text().endswith("x") else Qt.Key.Key_X)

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
    figures |= {"early": median(rounds[:40]), "late": median(rounds[-40:]), "grew": memory() - memory_before}

    # Typing at an ordinary pace, through several recovery writes: the longest that the window is busy.
    pauses = []
    for _ in range(40):
        pauses.append(timed(key))
        until = time.perf_counter() + 0.1
        while time.perf_counter() < until:
            pauses.append(timed(lambda: None))
            time.sleep(0.001)
    assert window.work.autosave.slot.path.exists()

    paragraph = f"**Ten** words, with *a* mention of [[{sheet}]] among the rest. " * 5
    document.apply("", lambda c: editing.edit(c, sheet, notes="\n".join([paragraph] * 40)))
    (notes := window.work.pages.page.findChild(QWidget, "notes")).setFocus()
    notes.place_caret(0)
    QTest.qWait(100)
    typed = sorted(
        until_painted(notes.viewport(), lambda: QTest.keyClick(notes, Qt.Key.Key_X)) for _ in range(100)
    )
    return figures | {"note p95": typed[95], "pause": max(pauses), "memory": memory_before}
