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


def first_paint(launched, which):
    from PySide6.QtWidgets import QApplication, QMainWindow

    def until_painted(app):
        window = next(widget for widget in app.topLevelWidgets() if isinstance(widget, QMainWindow))
        while not window.windowHandle().isExposed():
            app.processEvents()
        app.processEvents()
        finish(ms=(time.time() - float(launched)) * 1000, mib=memory())

    if which == "empty":
        app, window = QApplication([]), QMainWindow()
        window.resize(1440, 860)
        window.show()
        until_painted(app)
    QApplication.exec = until_painted
    from amber_sheet.cli.arguments import main

    main(["--example"])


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
    finish(**figures)


def bare_json(path):
    from pathlib import Path

    start = time.perf_counter()
    data = json.loads(Path(path).read_bytes())
    finish(ms=(time.perf_counter() - start) * 1000, keys=len(data))


def window_work(path, sheet):
    from tests.benchmarks.interactions import measure

    finish(**measure(path, sheet, memory))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
