"""Sets Amber Sheet up in .venv and opens it. Needs only Python; once set up, needs no network.

python3 packaging/launch.py [ARGUMENTS]      opens the app, or runs one of its commands
python3 packaging/launch.py test [ARGUMENTS] runs the tests
python3 packaging/launch.py test --oldest    runs them with the oldest dependencies that the project allows
"""

from __future__ import annotations

import hashlib
import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
WITHOUT_WINDOW = ("check", "report", "pdf", "hand-out", "--version", "--help", "-h")
# In pip's words. With no network it also says that it found no version, so that is asked first.
NO_NETWORK = re.compile(
    r"NewConnectionError|ConnectTimeout|ReadTimeout|ProxyError|SSLError|NameResolutionError"
)
NO_SUCH_VERSION = re.compile(r"No matching distribution|ResolutionImpossible")


def say(text: str) -> None:
    print(f"Amber Sheet: {text}", file=sys.stderr, flush=True)


def run(*command: str | Path) -> bool:
    """Set-up talks on standard error, which leaves standard output to the app."""
    return subprocess.run(command, stdout=sys.stderr, cwd=ROOT, check=False).returncode == 0


def install_system_packages(packages: list[str]) -> None:
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        sys.exit(f"Amber Sheet needs these, as Debian names them. Install them, then try again: {names}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo:
        say(f"These system packages are missing: {names}")
        asking = sys.stdin.isatty() and shutil.which("sudo")
        if not asking or input("Install them now with sudo? [Y/n] ").strip().lower() not in ("", "y", "yes"):
            sys.exit(f"Install them, then try again: sudo apt-get install {names}")
    say(f"Installing {names}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*apt, "update")
    if not run(*apt, "install", "-y", "--no-install-recommends", *packages):
        sys.exit(f"They could not be installed. Try: sudo apt-get install {names}")


def make_venv() -> None:
    try:
        import ensurepip  # noqa: F401
    except ImportError:
        install_system_packages([f"python3.{sys.version_info.minor}-venv"])
    say(f"Making {VENV}")
    if not run(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("The .venv folder could not be made.")


def install(*wanted: str) -> str:
    """What pip said, if it failed."""
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wanted]
    done = subprocess.run(pip, capture_output=True, cwd=ROOT, text=True, errors="replace", check=False)
    return (done.stderr.strip() or "pip failed.") if done.returncode else ""


def install_app(testing: bool) -> None:
    app = ("-e", ".[test]" if testing else ".")
    failure = install("-c", "packaging/constraints.txt", *app)
    if NO_SUCH_VERSION.search(failure) and not NO_NETWORK.search(failure):
        say("The usual versions are not made for this computer. Taking the newest that are.")
        failure = install(*app)
    if NO_NETWORK.search(failure):
        sys.exit("What it needs could not be fetched. Check the network connection, then try again.")
    if failure:
        sys.exit(f"{failure}\n\nWhat it needs could not be installed. The reason is above.")


def refresh(testing: bool) -> None:
    """Installs again only when the dependencies, the Python or the folder have changed."""
    home = f"{ROOT} {sys.version}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    stamp = VENV / "amber-sheet.stamp"
    had = stamp.read_text(encoding="utf-8").split("\n") if stamp.is_file() and PYTHON.exists() else []
    if had[:2] == [home, wanted] and (not testing or "test" in had):
        return
    if had[:1] != [home]:
        make_venv()
    say("Installing what it needs. The first time, this takes a minute or two.")
    install_app(testing)
    stamp.write_text("\n".join([home, wanted, "test" if testing else ""]), encoding="utf-8")


def oldest_allowed() -> list[str]:
    """Return a pin for each dependency, at the oldest version that pyproject.toml allows."""
    import tomllib

    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    return [requirement.partition(",")[0].replace(">=", "==") for requirement in wanted]


def test_with_oldest(arguments: list[str]) -> int:
    """Run the tests in an environment of their own, which is thrown away afterwards."""
    with tempfile.TemporaryDirectory(prefix="amber-sheet-oldest-") as folder:
        python = Path(folder, PYTHON.relative_to(VENV))
        say(f"Installing {' '.join(oldest_allowed())}")
        pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        if not (run(sys.executable, "-m", "venv", folder) and run(*pip, "-e", ".[test]", *oldest_allowed())):
            sys.exit("The oldest dependencies could not be installed. The reason is above.")
        return subprocess.call([python, "-m", "pytest", *arguments], cwd=ROOT)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Amber Sheet needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    if not arguments or arguments[0] not in WITHOUT_WINDOW:
        libraries = runpy.run_path(str(ROOT / "amber_sheet" / "ui" / "start" / "system_libraries.py"))
        if packages := libraries["missing_packages"](on_screen=not testing):
            install_system_packages(packages)
    if testing and "--oldest" in arguments:
        return test_with_oldest([argument for argument in arguments[1:] if argument != "--oldest"])
    refresh(testing)
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "amber_sheet", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
