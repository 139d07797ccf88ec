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
    """What a window can ask of the `App`."""

    def show_campaign(self, asking: QWidget, campaign: Campaign, *, news: str = "") -> None:
        """Show a campaign that has no file yet, in `asking` or in a new window.

        With `news`, say that and count the campaign as unsaved.
        """

    def show_file(self, asking: QWidget, path: Path) -> None: ...

    def close_file(self, path: Path) -> None:
        """Close the window that has this file open, unless it has unsaved work."""

    def preview(self, campaign: Campaign) -> None:
        """Show a copy in a new window, as its player will see it."""

    def other_windows_documents(self, asking: QWidget) -> list[Document]:
        """The documents of every window but `asking`."""


class Services(NamedTuple):
    folders: Folders
    settings: Settings
    theme: Theme
    random: Random
    windows: Windows
    prompts_for: Callable[[QWidget], Prompts] = Prompts
