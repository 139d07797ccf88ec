"""Shows the Hand Out dialog, which writes the players' copies."""

from PySide6.QtWidgets import QWidget

from amber_sheet.ui.exchange.hand_out_model import FORMS, HandOutModel
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import card, column, flow, grows

WIDTH = 38
ABOUT = (
    "A copy holds one character, what they hold and rule, and their own ledger and log. "
    "It also has what you have shared. It has nothing from under For the MC, and nothing that is only yours."
)


class HandOutDialog(Dialog):
    def __init__(self, parent: QWidget, model: HandOutModel) -> None:
        super().__init__(parent, "Hand Out")
        self.model = model
        model.setParent(self)
        model.refresh()
        players = [self._player_card(who.id) for who in model.players]
        everyone = self.add_main_button("Save everyone's into a folder…", model.save_all)
        self.add_close_button()
        everyone.setEnabled(bool(players))
        body = scrolled(
            Label(ABOUT, "muted"),
            flow(*(Tick(model, f"form:{paper}", Shape.PILL) for paper in FORMS), spacing=0),
            Label(
                "A PDF is for a player without the app. They fill it in and send it back, for Take In.",
                "muted",
            ),
            *players or [Label("There is no player's character yet.", "strong")],
            name="Players",
        )
        done = flow(Caption(model, "done", "strong"), Button(model, "folder"), apart=True)
        self.fill(column(grows(body), done), size=(WIDTH, self.lines_to_show(body, WIDTH) + 1))

    def done(self, result: int) -> None:
        self.model.stop()
        super().done(result)

    def _player_card(self, id: str) -> QWidget:
        buttons = flow(Button(self.model, f"see:{id}", "link"), Button(self.model, f"save:{id}"))
        return card(
            flow(Caption(self.model, f"name:{id}", "strong"), buttons, apart=True),
            Caption(self.model, f"status:{id}", "muted"),
            Caption(self.model, f"waiting:{id}", "amber"),
            spacing=0,
        )
