from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple, Protocol

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.folders import Folders
from amber_sheet.storage.settings import Settings
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.shell.theme import Theme


class Windows(Protocol):
    """What one window may ask about the others."""

    def show_campaign(self, asking: QWidget, campaign: Campaign, *, news: str = "") -> None:
        """One that has no file yet. With `news`, it counts as unsaved, and that is said."""

    def show_file(self, asking: QWidget, path: Path) -> None: ...

    def close_file(self, path: Path) -> None:
        """Unless its window has unsaved work."""

    def preview(self, campaign: Campaign) -> None:
        """Shows a player's copy in a window of its own."""

    def documents_beside(self, asking: QWidget) -> list[Document]: ...


class Services(NamedTuple):
    """What the windows of one process share."""

    folders: Folders
    settings: Settings
    theme: Theme
    random: Random
    windows: Windows
    prompts_for: Callable[[QWidget], Prompts] = Prompts
