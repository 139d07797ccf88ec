"""What the window remembers between runs. A damaged settings file never stops the program starting."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from amber_sheet.storage.disk import read_bytes_if_exists, write_file
from amber_sheet.storage.errors import FileError

T = TypeVar("T", str, int, bool)

RECENT = 10


class Settings:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "settings.json"

    def get(self, key: str, default: T) -> T:
        value = self._read().get(key)
        return value if isinstance(value, type(default)) and type(value) is type(default) else default

    def set(self, **values: object) -> None:
        with suppress(OSError, FileError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_file(
                self._path,
                json.dumps(_settings_in(read_bytes_if_exists(self._path)) | values, indent=2).encode(),
            )

    def recent(self) -> list[Path]:
        paths = self._read().get("recent")
        texts = paths[:RECENT] if isinstance(paths, list) else []
        return [Path(text) for text in texts if isinstance(text, str) and text and "\0" not in text]

    def remember(self, path: Path) -> None:
        path = path.absolute()
        self.set(recent=[str(p) for p in (path, *(p for p in self.recent() if p != path))][:RECENT])

    def _read(self) -> dict[str, Any]:
        """Read from disk every time, since another window may have changed the settings."""
        try:
            return _settings_in(read_bytes_if_exists(self._path))
        except FileError:
            return {}


def _settings_in(content: bytes | None) -> dict[str, Any]:
    try:
        data = json.loads(content or b"{}")
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
