"""The form that gains, spends and corrects Respect, on a character's sheet and in the session panel."""

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.play.respect import RESPECT_KINDS
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import LineField
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.labels import Caption, Label
from amber_sheet.ui.forms.layout import column, flow, row
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.stepper import Stepper
from amber_sheet.ui.forms.tick import Shape, Tick


def respect_form(model: FormModel, *first: QWidget) -> QWidget:
    kinds = flow(
        Label("gained as ", "muted"), *(Tick(model, kind, Shape.PILL) for kind in RESPECT_KINDS), spacing=0
    )
    verbs = flow(
        Button(model, "gain"),
        Picker(model, "gain-for"),
        Button(model, "spend"),
        Picker(model, "spend-for"),
        Picker(model, "correct"),
    )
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
