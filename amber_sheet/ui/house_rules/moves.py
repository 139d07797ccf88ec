"""Shows the editor for the campaign's custom moves (the actions that players roll dice for)."""

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.vocabulary import BANDS, TRAITS
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Label, OneLineCaption, labelled, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.house_rules.moves_model import COUNTS, FLAGS, MovesModel


class MovesPart(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.model = model = self.using(MovesModel(document))
        self.fill(
            column(
                section(
                    "Moves", flow(Button(model, "basics", "small-link"), Button(model, "add", "small-link"))
                ),
                repeated(flow(spacing=0), model, "moves", lambda key: Tick(model, key, Shape.PILL)),
                optional(model, "move", self._move_editor),
            )
        )

    def _move_editor(self) -> QWidget:
        model = self.model
        return card(
            LineField(model, "name", "Name it", "name"),
            LineField(model, "trigger", "When you…"),
            OneLineCaption(model, "draft"),
            self._trait_pills("Rolled with (any, if none is chosen)", "trait"),
            *map(self._outcome_editor, BANDS),
            flow(*(Tick(model, flag) for flag in (*FLAGS, "hidden")), spacing=14),
            self._trait_pills(
                "If an option brings +1 forward, it is for (any, if none is chosen)", "forward"
            ),
            section("Options to choose, or to spend hold on", Button(model, "add-option", "small-link")),
            repeated(column(spacing=3), model, "options", self._option_editor),
            Button(model, "remove", "link"),
            spacing=3,
        )

    def _trait_pills(self, title: str, prefix: str) -> QWidget:
        pills = (Tick(self.model, f"{prefix}:{trait}", Shape.PILL) for trait in TRAITS)
        return column(Label(title, "muted"), flow(*pills, spacing=0), spacing=0)

    def _outcome_editor(self, band: str) -> QWidget:
        def count(field: str) -> QWidget:
            label = Label(COUNTS[field], "muted")
            label.setWordWrap(False)
            return column(label, Stepper(self.model, f"{band}:{field}", 0, 20), STRETCH, spacing=2)

        text = labelled(self.model, LineField(self.model, f"{band}:text", "What happens"))
        return flow(text, flow(*map(count, COUNTS), spacing=12), cell=18, most=2, spacing=12)

    def _option_editor(self, key: str) -> QWidget:
        model = self.model
        rest = row(
            Picker(model, f"{key}:brings", look="link"), STRETCH, Button(model, f"{key}:remove", "quiet")
        )
        return flow(grows(LineField(model, key), 2), rest, cell=12, most=2)
