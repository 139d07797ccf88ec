# PyInstaller's recipe for Linux, Windows and macOS. Run it through packaging/build.py.
import re
import sys
from pathlib import Path

from amber_sheet.version import VERSION

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "resources" / "icons" / "amber-sheet.png") if sys.platform != "linux" else None
UNUSED_QT = re.compile(
    r"Qt6?(Quick|Qml|Network|Pdf|OpenGL|VirtualKeyboard|EglFS|EglFs|WlShell|Test)"
    r"|/translations/|/plugins/(tls|networkinformation|generic|egldeviceintegrations|xcbglintegrations)/"
    r"|/plugins/wayland-graphics|libq(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|gtk3|pdf|tga|wbmp)|opengl32sw",
)

analysis = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources"), "amber_sheet/resources"),
        (str(ROOT / "docs" / "rules.md"), "amber_sheet/docs"),
        (str(ROOT / "LICENSE"), "."),
    ],
    excludes=[
        *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtOpenGL", "tkinter", "unittest", "pydoc"),
        *("hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools", "pydantic.v1"),
    ],
)


def wanted(entry):
    name, source, _ = entry
    # On Linux the system's own libraries stay the system's; the .deb depends on them.
    of_system = sys.platform == "linux" and source.startswith(("/lib", "/usr/lib/x86_64", "/usr/lib/aarch64"))
    of_python = re.match(r"lib(python|ffi|ssl|crypto|bz2|lzma|mpdec|expat|readline|tinfo|uuid)", Path(name).name)
    return not UNUSED_QT.search(name.replace("\\", "/")) and (bool(of_python) or not of_system)


program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="amber-sheet",
    console=sys.platform == "linux",
    icon=ICON,
)
bundle = COLLECT(program, filter(wanted, analysis.binaries), filter(wanted, analysis.datas), name="amber-sheet")

if sys.platform == "darwin":
    KIND = "app.amber-sheet.campaign"
    BUNDLE(
        bundle,
        name="Amber Sheet.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="app.amber-sheet",
        info_plist={
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "Amber Sheet file", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [KIND]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": KIND,
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["amber"]},
                }
            ],
        },
    )
