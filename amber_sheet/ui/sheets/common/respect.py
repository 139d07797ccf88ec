"""Shows a character's Respect (the game's currency) on a card on their sheet.

It also provides the dialog for gaining or spending any amount of Respect, for any reason.
"""

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.play.respect import RESPECT_KINDS
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, centered
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.respect_model import RespectModel


def respect_menus(model: RespectModel, *keys: str, look: str = "") -> list[Picker]:
    """Return the menus with these keys, whose last item opens the Respect dialog."""
    menus = [Picker(model, key, look=look) for key in keys]
    model.wants_form.connect(lambda how: RespectDialog(menus[0].window(), model, how).open())
    return menus


def respect_figure(model: RespectModel) -> QWidget:
    """Build a character's Respect as a large figure, over the Gain and Spend menus."""
    shown = column(
        STRETCH,
        centered(Label("Respect", "muted")),
        OneLineCaption(model, "balance", "total").centered(),
        row(*respect_menus(model, "quick-gain", "quick-spend"), spacing=4),
        STRETCH,
        spacing=0,
    )
    return explained(shown, term("respect"))


class RespectDialog(Dialog):
    def __init__(self, parent: QWidget, model: RespectModel, how: str) -> None:
        """Enter presses the button `how`, which is "gain" or "spend". With "" it presses neither."""
        super().__init__(parent, f"{model.document.campaign.name_of(model.id)}'s Respect")
        kinds = flow(
            Label("gained as ", "muted"),
            *(Tick(model, kind, Shape.PILL) for kind in RESPECT_KINDS),
            spacing=0,
        )
        reason, ledger = LineField(model, "reason", "A reason of your own"), Button(model, "ledger", "link")
        buttons = {key: Button(model, key) for key in ("gain", "spend")}
        body = scrolled(
            flow(Caption(model, "balance", "figure"), ledger, apart=True),
            flow(Stepper(model, "amount", 1), kinds, spacing=14),
            reason,
            flow(
                buttons["gain"],
                Picker(model, "gain-for"),
                buttons["spend"],
                Picker(model, "spend-for"),
                Picker(model, "correct"),
            ),
            Caption(model, "refusal", "muted"),
            name="Respect",
        )
        model.dealt.connect(self.accept)
        ledger.clicked.connect(self.reject)
        self.add_cancel_button()
        self.fill(body, size=(24, 14))
        if how:
            buttons[how].setDefault(True)
        reason.setFocus()
