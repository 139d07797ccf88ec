"""Builds the wheel, installs it afresh, and runs its window and an export outside the checkout."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

OPENS_AND_EXPORTS = """
import sys
from pathlib import Path
from random import Random
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import amber_sheet
from amber_sheet.program.bundled import resource
from amber_sheet.printing.order import Order
from amber_sheet.printing.worker import Task
from amber_sheet.storage.folders import Folders
from amber_sheet.ui.shell.app import App
from amber_sheet.ui.export.typesetter import Typesetter

assert "site-packages" in str(resource("example.amber"))
app = QApplication([])
window = App(app, Folders.under(Path.cwd()), Random()).start(example=True)
window.work.commands.rules()
assert "The Empty Chair" in window.windowTitle()

def exported(done):
    Path("corvin.pdf").write_bytes(done.files[0].read_bytes())
    typesetter.cancel()
    app.exit(0)

typesetter = Typesetter(window)
typesetter.failed.connect(lambda reason: (print(reason), app.exit(1)))
order = Order(records=("corvin",), kind="fillable")
typesetter.start(window.work.document.campaign, Task(order), exported)
sys.exit(app.exec())
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "PYTHONPATH": ""}

        def run(*command: str | Path) -> None:
            subprocess.run(command, cwd=folder, env=environment, check=True, timeout=1200)

        programs = Path(folder, "venv", "Scripts" if os.name == "nt" else "bin")
        pip = (programs / "python", "-m", "pip", "--quiet", "--disable-pip-version-check")
        run(sys.executable, "-m", "venv", "venv")
        run(*pip, "wheel", "--no-deps", ROOT)
        run(*pip, "install", "-c", ROOT / "packaging" / "constraints.txt", *Path(folder).glob("*.whl"))
        run(programs / "python", "-c", OPENS_AND_EXPORTS)
        run(programs / "amber-sheet", "check", "corvin.pdf")
        run(programs / "amber-sheet", "pdf", "corvin.pdf", "-o", "again.pdf")
    print("The wheel runs the window, the example and an export.")


if __name__ == "__main__":
    main()
