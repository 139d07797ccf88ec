"""The page of house rules and of the table's own moves."""

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.campaign import HouseRules
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.model.vocabulary import BANDS, MASTERING, TRAITS
from amber_sheet.ui.document.document import Document, Page
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import LineField, TextField
from amber_sheet.ui.forms.groups import optional, repeated
from amber_sheet.ui.forms.labels import Caption, Label, labelled, section
from amber_sheet.ui.forms.layout import STRETCH, card, column, flow, grows, paper, row
from amber_sheet.ui.forms.panel import Panel
from amber_sheet.ui.forms.stepper import Stepper
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.house_rules.model import NUMBERS, HouseModel

EXPLAINED = {
    "base_uses": (
        "An object's room for uses before any feature. "
        "The texts give 3 for tributes only; we use it here too."
    ),
    "advantage_bonus": "Added to a roll for each advantage. The texts give no number, so as written it is 0.",
    "superiority_bonus": "Added to a roll for each superiority. As written it is 0.",
}


class HousePage(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.model = model = self.using(HouseModel(document))

        def switch(key: str) -> QWidget:
            words = column(
                Label(declarations(HouseRules)[key].label, "strong"),
                Label(EXPLAINED[key], "muted"),
                spacing=0,
            )
            return card(row(grows(words), Stepper(model, key, 0, 20)))

        def band(name: str) -> QWidget:
            counts = (
                row(Label(text, "muted"), Stepper(model, f"{name}:{key}", 0, 20), spacing=0)
                for key, text in (("hold", "hold"), ("choices", "choose"))
            )
            return flow(
                labelled(model, LineField(model, f"{name}:text", "What happens", width=20)),
                *counts,
                spacing=10,
            )

        def move() -> QWidget:
            return card(
                row(grows(labelled(model, LineField(model, "name"))), Button(model, "remove", "link")),
                Label("Rolled with (any trait, if none is chosen)", "muted"),
                flow(*(Tick(model, f"trait:{trait}", Shape.PILL) for trait in TRAITS), spacing=0),
                *map(band, BANDS),
                labelled(model, TextField(model, "options")),
            )

        mastering = (
            "A window opens at each session's start and each downtime. "
            "As written, +3 makes about 11 hits in one."
        )
        self.fill(
            paper(
                Label(Page.HOUSE_RULES.value, "title"),
                Caption(model, "locked", "amber"),
                section("House rules", Label("a change never rewrites a past roll", "muted")),
                card(
                    Label("Mastering", "strong"),
                    Label(mastering, "muted"),
                    *(Tick(model, f"mastering:{word}", one_of=True) for word in MASTERING),
                    spacing=0,
                ),
                *map(switch, NUMBERS),
                section("The table's own moves", Label("rolled from the session panel", "muted")),
                flow(
                    repeated(flow(spacing=0), model, "moves", lambda key: Tick(model, key, Shape.PILL)),
                    Button(model, "add"),
                ),
                optional(model, "move", move),
                STRETCH,
                name=Page.HOUSE_RULES.value,
            )
        )
