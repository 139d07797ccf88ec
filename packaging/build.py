"""Builds the bundle into dist/, and from it a .deb on Debian or a .zip elsewhere."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from amber_sheet.ui.shell.system_libraries import ALWAYS, ON_SCREEN
from amber_sheet.version import VERSION

ROOT = Path(__file__).resolve().parent.parent
PACKAGING, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
ICON = ROOT / "resources" / "icons" / "amber-sheet.svg"
# Where each file goes in the .deb. The system's triggers pick up the last three.
INSTALLED = {
    ROOT / "LICENSE": "usr/share/doc/amber-sheet/copyright",
    ICON: "usr/share/icons/hicolor/scalable/apps/amber-sheet.svg",
    PACKAGING / "amber-sheet.desktop": "usr/share/applications/amber-sheet.desktop",
    PACKAGING / "amber-sheet.xml": "usr/share/mime/packages/amber-sheet.xml",
}


def build_deb() -> Path:
    root = BUILD / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(DIST / "amber-sheet", root / "opt/amber-sheet", symlinks=True)
    for source, place in INSTALLED.items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, root / place)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/amber-sheet").symlink_to("/opt/amber-sheet/amber-sheet")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    # The bundled Python needs a C library no older than the one that it was built with.
    needs = [f"libc6 (>= {platform.libc_ver()[1]})", "libstdc++6", *ALWAYS.values(), *ON_SCREEN.values()]
    control = {
        "Package": "amber-sheet",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": "The Amber Sheet maintainers",
        "Installed-Size": sum(path.lstat().st_size for path in root.rglob("*")) // 1024,
        "Depends": ", ".join([*needs, "shared-mime-info"]),
        "Recommends": "fonts-noto-core, libcups2, libwayland-client0, libwayland-cursor0",
        "Section": "games",
        "Priority": "optional",
        "Description": "Character and realm sheets for the Amber setting of Supernals",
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
