"""The system libraries that Qt needs on Linux.

This imports only the standard library, because the launcher reads it too.
"""

import ctypes
import os
import sys
from pathlib import Path

# Each library, and the Debian package that has it.
ALWAYS = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
}
ON_SCREEN = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def missing_packages(on_screen: bool) -> list[str]:
    """Debian's packages for the libraries that will not load. `on_screen` adds those for X11."""
    if sys.platform != "linux":
        return []
    missing = []
    for library, package in (ALWAYS | ON_SCREEN if on_screen else ALWAYS).items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def why_no_window() -> str:
    """Return why no window can be opened on Linux, or "" if nothing is seen to be missing.

    Call this before Qt is loaded, since Qt's own message names a plugin and not the package.
    """
    if sys.platform != "linux":
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if packages := " ".join(missing_packages(on_screen=platform.startswith("xcb"))):
        if Path("/etc/debian_version").exists():
            return (
                "The window needs system libraries that are missing. Install them: "
                f"sudo apt-get install {packages}"
            )
        return f"The window needs system libraries that are missing. Debian calls them: {packages}"
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return "There is no screen to open the window on. See amber-sheet --help for what works without one."
    return ""
