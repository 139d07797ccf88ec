"""Where the program keeps its own files."""

from pathlib import Path
from typing import NamedTuple

from platformdirs import PlatformDirs

APP = "amber-sheet"


class Folders(NamedTuple):
    settings: Path
    backups: Path
    recovery: Path
    logs: Path

    @classmethod
    def of_user(cls) -> "Folders":
        dirs = PlatformDirs(APP, appauthor=False)
        data = dirs.user_data_path
        return cls(dirs.user_config_path, data / "backups", data / "recovery", dirs.user_log_path)

    @classmethod
    def under(cls, root: Path) -> "Folders":
        return cls(root / "settings", root / "backups", root / "recovery", root / "logs")
