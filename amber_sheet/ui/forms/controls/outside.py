"""Opening a file, a folder or a web address in the desktop's own program."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

# A bundle points these at its own libraries, which would crash another program. It keeps the user's values
# under the same names with this ending.
BUNDLE_VARIABLES, USERS_OWN = ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "PATH"), "_ORIG"


def open_outside(target: Path | QUrl) -> bool:
    ours = {name: os.environ.get(name) for name in BUNDLE_VARIABLES}
    try:
        if getattr(sys, "frozen", False):
            # Qt starts the program with this process's environment, and takes no other.
            _set_variables({name: os.environ.get(name + USERS_OWN) for name in BUNDLE_VARIABLES})
        return QDesktopServices.openUrl(
            target if isinstance(target, QUrl) else QUrl.fromLocalFile(target.absolute())
        )
    finally:
        _set_variables(ours)


def _set_variables(values: Mapping[str, str | None]) -> None:
    for name, value in values.items():
        if value:
            os.environ[name] = value
        else:
            os.environ.pop(name, None)
