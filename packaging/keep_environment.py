"""Runs first in a bundle, and keeps the user's values of the variables that PyInstaller is about to change.

Its bootloader has already done the same for LD_LIBRARY_PATH.
"""

import os

for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "PATH"):
    os.environ[f"{name}_ORIG"] = os.environ.get(name, "")
