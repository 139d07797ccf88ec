"""Builds the bundle into dist/, and from it a .deb or a .zip. For Windows, see windows.sh."""

import gzip
import os
import platform
import shutil
import subprocess
import sys
from email.utils import formatdate
from pathlib import Path

from amber_sheet.program.licences import GATHERED
from amber_sheet.program.version import VERSION
from amber_sheet.ui.start.system_libraries import ALWAYS, ON_SCREEN

ROOT = Path(__file__).resolve().parent.parent
PACKAGING, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
ICON = ROOT / "resources" / "icons" / "amber-sheet.svg"
# Debian wants an address. The release workflow gives a real one.
MAINTAINER = f"The Amber Sheet maintainers <{os.environ.get('DEBEMAIL', 'maintainers@amber-sheet.invalid')}>"
ABOUT = """ An offline editor for a tabletop role-playing game. Players build characters,
 objects and realms. The game master runs the rolls and keeps the chronicle.
 Sheets print to PDF."""
# Where each file goes in the .deb. The system's triggers pick them up.
INSTALLED = {
    ICON: "usr/share/icons/hicolor/scalable/apps/amber-sheet.svg",
    PACKAGING / "amber-sheet.desktop": "usr/share/applications/amber-sheet.desktop",
    PACKAGING / "amber-sheet.xml": "usr/share/mime/packages/amber-sheet.xml",
}


def write_documents(root: Path) -> None:
    (doc := root / "usr/share/doc/amber-sheet").mkdir(parents=True)
    bundled = (
        f"\nThe licences of what it bundles are in {GATHERED}.gz, beside this file, and under Help > About.\n"
    )
    (doc / "copyright").write_text((ROOT / "LICENSE").read_text() + bundled)
    signed = f" -- {MAINTAINER}  {formatdate(localtime=True)}"
    changelog = f"amber-sheet ({VERSION}) stable; urgency=medium\n\n  * Version {VERSION}.\n\n{signed}\n"
    manual = ".TH AMBER-SHEET 1\n.SH NAME\namber-sheet \\- character and realm sheets\n.SH USAGE\n.nf\n"
    usage = subprocess.check_output([DIST / "amber-sheet/amber-sheet", "--help"], text=True)
    texts = {
        doc / "changelog": changelog,
        doc / GATHERED: next((DIST / "amber-sheet").rglob(GATHERED)).read_text(),
        root / "usr/share/man/man1/amber-sheet.1": manual + usage,
    }
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        Path(f"{path}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def build_deb() -> Path:
    root = BUILD / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(DIST / "amber-sheet", root / "usr/lib/amber-sheet", symlinks=True)
    for source, place in INSTALLED.items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, root / place)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/amber-sheet").symlink_to("../lib/amber-sheet/amber-sheet")
    write_documents(root)
    for path in root.rglob("*"):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path.name == "amber-sheet" else 0o644)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    # The bundled Python needs a C library no older than the one that it was built with.
    needs = [f"libc6 (>= {platform.libc_ver()[1]})", "libstdc++6", *ALWAYS.values(), *ON_SCREEN.values()]
    control = {
        "Package": "amber-sheet",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": MAINTAINER,
        "Installed-Size": sum(path.lstat().st_size for path in root.rglob("*")) // 1024,
        "Depends": ", ".join([*needs, "shared-mime-info"]),
        "Recommends": "fonts-noto-core, libcups2, libwayland-client0, libwayland-cursor0",
        "Section": "misc",
        "Priority": "optional",
        "Description": "character and realm sheets for the Amber setting of Supernals\n" + ABOUT,
    }
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text("".join(f"{key}: {value}\n" for key, value in control.items()))
    deb = DIST / f"amber-sheet_{VERSION}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "--build", root, deb], check=True)
    return deb


def build_zip() -> Path:
    name = DIST / f"amber-sheet-{VERSION}-{platform.system().lower()}-{platform.machine().lower()}"
    if sys.platform == "darwin":
        # Python's zip would not keep the links inside an app.
        subprocess.run(
            ["ditto", "-c", "-k", "--keepParent", DIST / "Amber Sheet.app", f"{name}.zip"], check=True
        )
        return Path(f"{name}.zip")
    return Path(shutil.make_archive(str(name), "zip", DIST, "amber-sheet"))


if __name__ == "__main__":
    freeze = [
        sys.executable,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level=WARN",
        "packaging/amber-sheet.spec",
    ]
    subprocess.run(freeze, cwd=ROOT, check=True)
    print(build_deb() if shutil.which("dpkg-deb") else build_zip())
