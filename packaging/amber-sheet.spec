# PyInstaller's recipe for Linux, Windows and macOS. Run it through packaging/build.py.
import re
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

from gather_licences import Gatherer
from PyInstaller.utils.hooks import collect_submodules

from amber_sheet.program.emblem_font import PACKAGE, font_file
from amber_sheet.program.licences import GATHERED
from amber_sheet.program.version import VERSION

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
    # Each kind's sheet is imported by its name.
    hiddenimports=collect_submodules("amber_sheet.ui.sheets"),
    runtime_hooks=[str(ROOT / "packaging" / "keep_environment.py")],
    datas=[
        (str(ROOT / "resources"), "amber_sheet/resources"),
        (str(ROOT / "docs" / "rules.md"), "amber_sheet/docs"),
        (str(ROOT / "LICENSE"), "."),
        (str(font_file()), f"{PACKAGE}/fonts"),
        (str(font_file().parents[1] / "glyphmap.json"), PACKAGE),
    ],
    excludes=[
        *("readline", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtOpenGL", "tkinter", "unittest", "pydoc"),
        *("hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools", "pydantic.v1"),
    ],
)


def wanted(entry):
    name, source, _ = entry
    # On Linux the system's own libraries stay the system's; the .deb depends on them.
    of_system = sys.platform == "linux" and source.startswith(("/lib", "/usr/lib/x86_64", "/usr/lib/aarch64"))
    of_python = re.match(r"lib(python|ffi|ssl|crypto|bz2|lzma|mpdec|expat|uuid)", Path(name).name)
    return not UNUSED_QT.search(name.replace("\\", "/")) and (bool(of_python) or not of_system)


def program(name, console):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)


modules = PYZ(analysis.pure)
files = list(filter(wanted, analysis.binaries + analysis.datas))
licences = Path(workpath, GATHERED)
licences.write_text(Gatherer().text(source for _, source, _ in files + analysis.pure), encoding="utf-8")
files.append((f"amber_sheet/resources/{GATHERED}", str(licences), "DATA"))

programs = [program("amber-sheet", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # There a program either always opens a console, or can never write to one.
    programs.append(program("Amber Sheet", console=False))
bundle = COLLECT(*programs, files, name="amber-sheet")

if sys.platform == "darwin":
    KIND = "app.amber-sheet.campaign"
    BUNDLE(
        bundle,
        name="Amber Sheet.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="app.amber-sheet",
        info_plist={
            # What the pinned Qt's binaries were built for.
            "LSMinimumSystemVersion": "14.4",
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
