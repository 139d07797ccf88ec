"""The rules page, with one of its three parts open: moves, features or house rules."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.permissions import why_locked
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group, one_of, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, Label
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow, paper
from amber_sheet.ui.house_rules.bring_in import choose_and_bring_in
from amber_sheet.ui.house_rules.features import FeaturesPart
from amber_sheet.ui.house_rules.house_rules import SwitchesPart
from amber_sheet.ui.house_rules.moves import MovesPart
from amber_sheet.ui.house_rules.rules_model import RulesModel

# By their terms in the glossary.
PARTS: dict[str, tuple[str, Callable[[Document], QWidget]]] = {
    "moves": ("Moves", MovesPart),
    "own-features": ("Features", FeaturesPart),
    "house-rules": ("House rules", SwitchesPart),
}


class PartsOfRulesModel(RulesModel):
    wants_file = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.shown = next(iter(PARTS))

    def build(self, c: Campaign) -> Iterator[Row]:
        yield remark("locked", why_locked(c))
        for name, (label, _) in PARTS.items():
            yield one_of(f"part:{name}", label, name == self.shown, partial(self.show, name), help=term(name))
        yield group("part", [self.shown])
        yield ButtonRow("bring-in", "Bring in from another file…", self.wants_file.emit, reason=why_locked(c))

    def show(self, name: str) -> None:
        self.shown = name
        self.refresh()


class RulesPage(Panel):
    def __init__(self, document: Document, prompts: Prompts) -> None:
        super().__init__()
        self.model = model = self.using(PartsOfRulesModel(document))
        model.wants_file.connect(lambda: choose_and_bring_in(self.window(), document, prompts))
        parts = flow(*(Tick(model, f"part:{name}", Shape.PILL) for name in PARTS), spacing=0)
        self.fill(
            paper(
                flow(Label(Page.HOUSE_RULES.value, "title"), Button(model, "bring-in"), apart=True),
                Caption(model, "locked", "amber"),
                parts,
                repeated(column(), model, "part", lambda name: PARTS[name][1](document)),
                STRETCH,
                name=Page.HOUSE_RULES.value,
            )
        )

    def show_move(self, id: str) -> None:
        self.model.show("moves")
        for part in self.findChildren(MovesPart):
            part.model.show(id)
