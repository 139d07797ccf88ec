"""Where the program keeps its own files."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import PlatformDirs

APP = "amber-sheet"


@dataclass(frozen=True)
class Folders:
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
