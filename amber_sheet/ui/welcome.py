"""What the first start offers."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.editing import lone_character, new_campaign
from amber_sheet.ui.desk import Desk
from amber_sheet.ui.widgets.buttons import Press
from amber_sheet.ui.widgets.labels import Label, section, shortened
from amber_sheet.ui.widgets.layout import STRETCH, card, flow, paper


def welcome(desk: Desk, recent: Sequence[Path]) -> QWidget:
    offers: dict[str, tuple[str, Callable[[], object]]] = {
        "New character": (
            "For a player. Build a character with their objects and realms, and send the file to your MC.",
            lambda: desk.start(lone_character()),
        ),
        "New campaign": (
            "For the MC. Keep everyone's sheets, realms and Respect, and run the rolls.",
            lambda: desk.start(new_campaign()),
        ),
        "Open a file…": ("An .amber file, or a PDF that Amber Sheet exported.", desk.choose_and_open),
        "Try the example": (
            "Four characters after their first session. Nothing that you do to it matters.",
            desk.open_example,
        ),
    }
    cards = (
        card(Press(name, start, "primary"), Label(about), STRETCH, spacing=8)
        for name, (about, start) in offers.items()
    )
    files = [
        flow(
            Press(shortened(path.stem, 50), partial(desk.open, path), "link"),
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
        *([section("Recent"), *files] if files else []),
        STRETCH,
        STRETCH,
        name="Welcome",
    )
