"""What the first start offers."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.building.editing import lone_character, new_campaign
from amber_sheet.ui.files.open_and_save import OpenAndSave
from amber_sheet.ui.forms.buttons import PushButton
from amber_sheet.ui.forms.labels import Label, section, shortened
from amber_sheet.ui.forms.layout import STRETCH, card, flow, paper


def start_screen(files: OpenAndSave, recent: Sequence[Path]) -> QWidget:
    offers: dict[str, tuple[str, Callable[[], object]]] = {
        "New character": (
            "For a player. Build a character with their objects and realms, and send the file to your MC.",
            lambda: files.start(lone_character()),
        ),
        "New campaign": (
            "For the MC. Keep everyone's sheets, realms and Respect, and run the rolls.",
            lambda: files.start(new_campaign()),
        ),
        "Open a file…": ("An .amber file, or a PDF that Amber Sheet exported.", files.choose_and_open),
        "Try the example": (
            "Four characters after their first session. Nothing that you do to it matters.",
            files.open_example,
        ),
    }
    cards = (
        card(PushButton(name, start, "primary"), Label(about), STRETCH, spacing=8)
        for name, (about, start) in offers.items()
    )
    links = [
        flow(
            PushButton(shortened(path.stem, 50), partial(files.open, path), "link"),
            Label(str(path.parent), "muted"),
        )
        for path in recent
    ]
    return paper(
        STRETCH,
        Label("Amber Sheet", "title"),
        Label(
            "Characters, realms and Respect for the Amber setting of Supernals, by Charles Perez.", "muted"
        ),
        flow(*cards, cell=14, most=2, spacing=10),
        *([section("Recent"), *links] if links else []),
        STRETCH,
        STRETCH,
        name="Welcome",
    )
