"""Each probe runs in a fresh process and prints its figures as JSON."""

import json
import os
import sys
import time


def memory():
    """In MiB."""
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmRSS")) / 1024


def finish(**figures):
    print(json.dumps(figures), flush=True)
    os._exit(0)


def first_paint(launched, which, early=""):
    """`which` is a file, "start" or "empty". With `early`, it stops at the first window."""

    def painted():
        finish(ms=(time.time() - float(launched)) * 1000, mib=memory())

    def until_painted():
        from PySide6.QtWidgets import QApplication, QMainWindow

        window = next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow))
        while not window.windowHandle().isExposed():
            QApplication.processEvents()
        QApplication.processEvents()
        painted()

    if which == "empty":
        from PySide6.QtWidgets import QApplication, QMainWindow

        _, window = QApplication([]), QMainWindow()
        window.resize(1440, 860)
        window.show()
        until_painted()

    # Importing Qt here, to stand in for its loop, would change the order of the program's imports.
    class Watcher:
        def find_spec(self, name, *_):
            if name == "amber_sheet.ui.shell.app":
                if early:
                    painted()
                sys.modules["PySide6.QtWidgets"].QApplication.exec = staticmethod(until_painted)

    sys.meta_path.insert(0, Watcher())
    from amber_sheet.cli.arguments import main

    main([] if which == "start" else [which])


def file_work(small, path):
    import tracemalloc

    import amber_sheet as amber

    def timed(name, work):
        start = time.perf_counter()
        result = work()
        figures[f"{name} ms"] = (time.perf_counter() - start) * 1000
        tracemalloc.start()
        work()
        figures[f"{name} mib"] = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        return result

    figures = {}
    # So that building pydantic's validators, a fixed cost, does not flatter the ratios.
    amber.save(warm := amber.load(small), f"{path}.out")
    amber.report(warm)
    c = timed("open", lambda: amber.load(path))
    timed("save", lambda: amber.save(c, f"{path}.out"))
    timed("report", lambda: amber.report(c))
    copy = amber.roll(amber.hand_out(c, "c0"), "c0", "warfare")
    timed("merge", lambda: amber.merge(c, copy))
    finish(**figures)


def bare_json(path):
    from pathlib import Path

    start = time.perf_counter()
    data = json.loads(Path(path).read_bytes())
    finish(ms=(time.perf_counter() - start) * 1000, keys=len(data))


def window_work(path, sheet):
    from tests.benchmarks.interactions import measure

    finish(**measure(path, sheet, memory))


def next_character(path):
    from itertools import cycle
    from statistics import median

    from tests.benchmarks.interactions import opened, timed

    pages = opened(path, "winterthorn").work.pages
    ids = cycle(("maren", "corvin", "ysolde", "tavish"))
    finish(ms=median([timed(lambda: pages.show_view(next(ids))) for _ in range(44)][4:]))


def dice_frames(path):
    from tests.benchmarks import interactions

    finish(**interactions.dice_frames(path))


def long_notes(size):
    from tests.benchmarks import interactions

    finish(**interactions.long_notes(int(size)))


def records_and_screen(path, sheet):
    from tests.benchmarks import interactions

    finish(**interactions.records_and_screen(path, sheet))


def first_openings(path):
    from tests.benchmarks import interactions

    finish(**interactions.first_openings(path))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
