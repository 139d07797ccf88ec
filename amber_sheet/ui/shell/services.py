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
    """Lists the requests that one window may make about the others."""

    def show_campaign(self, asking: QWidget, campaign: Campaign, *, news: str = "") -> None:
        """Show a campaign that has no file yet. Any `news` is announced, and marks the campaign unsaved."""

    def show_file(self, asking: QWidget, path: Path) -> None: ...

    def close_file(self, path: Path) -> None:
        """Close the window that has this file open, unless it has unsaved work."""

    def preview(self, campaign: Campaign) -> None:
        """Show a player's copy in a window of its own."""

    def other_windows_documents(self, asking: QWidget) -> list[Document]:
        """Return the documents of every window but the asking one."""


class Services(NamedTuple):
    """Holds the objects that the windows of one process share."""

    folders: Folders
    settings: Settings
    theme: Theme
    random: Random
    windows: Windows
    prompts_for: Callable[[QWidget], Prompts] = Prompts
