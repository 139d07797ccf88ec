from random import Random

import pytest
from PySide6.QtCore import QAbstractItemModel, QEvent
from PySide6.QtTest import QAbstractItemModelTester

from amber_sheet.storage.folders import Folders
from amber_sheet.ui.shell.app import App
from tests.ui.driving import Driver, ScriptedPrompts


@pytest.fixture
def folders(tmp_path):
    return Folders.under(tmp_path / "own")


@pytest.fixture
def app(qapp, qtbot, folders):
    app = App(qapp, folders, Random(1), ScriptedPrompts)
    yield app
    for window in list(app.windows):
        window.work.files.confirm_closing_campaign = lambda: True
        window.close()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def ui(app, qtbot, example):
    """The example, open in a window."""
    window = app.start(example=True)
    window.work.document.replace(example)
    return Driver(window, qtbot)


@pytest.fixture
def test_models():
    """Call it to attach Qt's model tester to every item model that a window has by then."""
    testers = {}

    def attach(window):
        for model in window.findChildren(QAbstractItemModel):
            if model not in testers and type(model).__module__.startswith("amber_sheet"):
                testers[model] = QAbstractItemModelTester(
                    model, QAbstractItemModelTester.FailureReportingMode.Warning, model
                )
        return {type(model).__name__ for model in testers}

    return attach
