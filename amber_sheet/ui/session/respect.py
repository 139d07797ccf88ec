"""The form that gains, spends and corrects Respect, on a character's sheet and in the session panel."""

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.respect import KINDS
from amber_sheet.ui.models.rows import RowsModel
from amber_sheet.ui.widgets.buttons import Button, Picker
from amber_sheet.ui.widgets.fields import LineField, Stepper
from amber_sheet.ui.widgets.labels import Caption, Label
from amber_sheet.ui.widgets.layout import column, flow, row
from amber_sheet.ui.widgets.tick import Shape, Tick


def respect_form(model: RowsModel, *first: QWidget) -> QWidget:
    kinds = flow(Label("gained as ", "muted"), *(Tick(model, kind, Shape.PILL) for kind in KINDS), spacing=0)
    verbs = flow(*(Picker(model, key) for key in ("gain", "spend", "correct")))
    return column(
        flow(*first, Caption(model, "balance", "figure"), Button(model, "ledger", "link"), spacing=10),
        flow(
            row(Stepper(model, "amount", 1)),
            kinds,
            LineField(model, "reason", "A reason of your own"),
            verbs,
        ),
        Caption(model, "refusal", "muted"),
        spacing=4,
    )
