"""Times the first opening of each kind of sheet. It is run by its path, on this tree or a released one."""

import json
import os
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import mean

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from amber_sheet.storage.folders import Folders
from amber_sheet.ui.shell.app import App

KINDS = ("character", "object", "shadow", "location", "place", "scheme", "faction")


def first_opening(window, kind):
    record = next(one for one in window.work.document.campaign.records if one.kind == kind)
    start = time.perf_counter()
    window.work.pages.show_view(record.id)
    for _ in range(8):
        QApplication.processEvents()
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    app = App(QApplication([]), Folders.under(Path(tempfile.mkdtemp())), Random(1))
    window = app.start(example=True)
    QTest.qWaitForWindowExposed(window)
    QTest.qWait(200)
    print(json.dumps({"ms": mean(first_opening(window, kind) for kind in KINDS)}), flush=True)
    os._exit(0)
