"""The licences of all that a bundle holds, as one text. A file whose owner is not found stops the build."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from amber_sheet.program.licences import joined, own_licences

ROOT = Path(__file__).resolve().parent.parent
TEXTS = ROOT / "packaging" / "licences"
LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice")


class Gatherer:
    def __init__(self) -> None:
        self.sections: dict[str, str] = {}
        # The standard licences that parts name, whose texts go at the end.
        self._named: set[str] = set()
        self._embedded = tomllib.loads((TEXTS / "embedded.toml").read_text(encoding="utf-8"))

    def text(self, sources: Iterable[str]) -> str:
        left = {Path(source).resolve() for source in sources if source and Path(source).is_file()}
        for wheel in metadata.distributions():
            files = {Path(str(file.locate())).resolve() for file in wheel.files or ()}
            if left & files or wheel.name.lower() == "pyinstaller":
                self._add_wheel(wheel)
                left -= files
        left -= self._add_conda_packages(left)
        for path in sorted(left):
            if not self._add_debian_package(path) and not self._add_python(path) and not _is_ours(path):
                sys.exit(f"No licence is known for {path}")
        standard = {
            name: _read(TEXTS / f"{name}.txt") for name in sorted(self._named - own_licences().keys())
        }
        return joined({**own_licences(), **dict(sorted(self.sections.items())), **standard})

    def _add_wheel(self, wheel: metadata.Distribution) -> None:
        files = [file for file in wheel.files or () if file.parts[0].endswith(".dist-info")]
        said = [" ".join(wheel.metadata.get_all("License-Expression") or ())]
        said += [
            _read(Path(str(file.locate())))
            for file in files
            if LICENCE_FILE.search(file.name) and "Commercial" not in file.name
        ]
        parts = dict(self._embedded.get(wheel.name.lower().replace("_", "-"), {}))
        for file in (file for file in files if file.name.endswith(".cyclonedx.json")):
            parts |= dict(_crates(json.loads(_read(Path(str(file.locate()))))))
        if parts:
            said.append("It contains these. Each licence that is named has a section of its own.")
            said.append("\n".join(f"- {part}: {self._chosen(licence)}" for part, licence in parts.items()))
        if wheel.name.lower().startswith(("pyside6", "shiboken6")):
            said[0] = "Under the GNU Lesser General Public License, version 3: see the top."
        if not any(said):
            sys.exit(f"{wheel.name} has no licence file.")
        self.sections[f"{wheel.name} {wheel.version}"] = "\n\n".join(filter(None, said))

    def _chosen(self, expression: str) -> str:
        """Where there is a choice, the first licence whose text we have."""
        chosen = []
        for choice in expression.split(" AND "):
            names = [
                name
                for name in re.findall(r"[\w.-]+", choice)
                if (TEXTS / f"{name}.txt").is_file() or name in own_licences()
            ]
            chosen.append(names[0] if names else sys.exit(f"Add the text of {choice} to {TEXTS}"))
        self._named.update(chosen)
        return " and ".join(chosen)

    def _add_conda_packages(self, paths: set[Path]) -> set[Path]:
        """Windows' Python comes from these."""
        found = set()
        for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
            package = json.loads(_read(record))
            if files := paths & {Path(sys.base_prefix, name).resolve() for name in package["files"]}:
                folder = Path(package["extracted_package_dir"], "info", "licenses")
                texts = [
                    _read(path)
                    for path in sorted(folder.rglob("*"))
                    if path.is_file() and path.suffix.lower() not in (".rtf", ".docx")
                ]
                self.sections[f"{package['name']} {package['version']}"] = (
                    "\n\n".join(texts) or package["license"]
                )
                found |= files
        return found

    def _add_debian_package(self, path: Path) -> bool:
        if not shutil.which("dpkg-query") or not path.is_relative_to("/usr"):
            return False
        names = (path, Path("/", path.relative_to("/usr")))
        found = subprocess.run(
            ["dpkg-query", "--search", *names], capture_output=True, text=True, check=False
        )
        if package := found.stdout.partition(":")[0]:
            self.sections[package] = _read(Path("/usr/share/doc", package, "copyright"))
        return bool(package)

    def _add_python(self, path: Path) -> bool:
        if ours := path.is_relative_to(Path(sys.base_prefix).resolve()) and "site-packages" not in path.parts:
            self.sections[f"Python {sysconfig.get_python_version()}"] = _read(
                Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
            )
        return ours


def _is_ours(path: Path) -> bool:
    return path.is_relative_to(ROOT) and not path.is_relative_to(Path(sys.prefix).resolve())


def _crates(bill: dict[str, list[dict[str, object]]]) -> Iterator[tuple[str, str]]:
    for crate in bill["components"]:
        licences = crate.get("licenses")
        if crate.get("scope") != "excluded" and isinstance(licences, list):
            authors = re.sub(r" *<[^>]*>", "", str(crate.get("author", "its authors")))
            yield f"{crate['name']} {crate['version']}, by {authors}", licences[0]["expression"]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()
