"""The house rules: how mastering works, and a few numbers."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.building.house_rules import set_house_rule
from amber_sheet.rules.model.campaign import Campaign, HouseRules
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.model.vocabulary import MASTERING
from amber_sheet.rules.permissions import why_locked
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import NumberRow, Row, one_of
from amber_sheet.ui.forms.controls.labels import Label, section
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.layout.boxes import card, column, grows, row
from amber_sheet.ui.house_rules.rules_model import RulesModel

WINDOWS = (
    "A window opens at each session's start and each downtime. As written, +3 makes about 11 hits in one."
)
NUMBERS = {
    "base_uses": (
        "An object's room for uses before any feature. "
        "The texts give 3 for tributes only; we use it here too."
    ),
    "advantage_bonus": "Added to a roll for each advantage. The texts give no number, so as written it is 0.",
    "superiority_bonus": "Added to a roll for each superiority. As written it is 0.",
    "term": "How often patrons, clients, captives and standing fall due. The author says 2, 3 or 4 sessions.",
}


class HouseRulesModel(RulesModel):
    def build(self, c: Campaign) -> Iterator[Row]:
        locked, rules = why_locked(c), c.house_rules
        for word, text in MASTERING.items():
            choose = partial(self._set, "mastering", word)
            yield one_of(f"mastering:{word}", text, rules.mastering == word, choose, locked, term("master"))
        for name in NUMBERS:
            label, write = declarations(HouseRules)[name].label, partial(self._set, name)
            yield NumberRow(name, label, getattr(rules, name), write, reason=locked, help=term("house-rules"))

    def _set(self, name: str, value: str | int) -> bool:
        run = name if name in NUMBERS else None
        return self.apply("Changed a house rule", lambda c: set_house_rule(c, name, value), run)


class SwitchesPart(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        model = self.using(HouseRulesModel(document))

        def switch(key: str) -> QWidget:
            words = column(
                Label(declarations(HouseRules)[key].label, "strong"), Label(NUMBERS[key], "muted"), spacing=0
            )
            return card(row(grows(words), Stepper(model, key, int(key == "term"), 20)))

        mastering = (Tick(model, f"mastering:{word}", one_of=True) for word in MASTERING)
        self.fill(
            column(
                section("House rules", Label("a change never rewrites a past roll", "muted")),
                card(Label("Mastering", "strong"), Label(WINDOWS, "muted"), *mastering, spacing=0),
                *map(switch, NUMBERS),
            )
        )
