from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.folders import Folders
from amber_sheet.storage.settings import Settings
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.shell.theme import Theme


@dataclass(frozen=True)
class Services:
    """What the windows of one process share."""

    folders: Folders
    settings: Settings
    theme: Theme
    random: Random
    # Shows a player's copy in a window of its own.
    preview: Callable[[Campaign], object]
    prompts_for: Callable[[QWidget], Prompts] = Prompts
