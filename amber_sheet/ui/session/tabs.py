"""The four tabs at the foot of the session panel."""

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.catalog import acting_moves
from amber_sheet.ui.document import Document
from amber_sheet.ui.models.acting import ActingModel
from amber_sheet.ui.models.history import Filters, LogTailModel
from amber_sheet.ui.models.respect import RespectModel
from amber_sheet.ui.models.roll import OpeningModel, RollModel
from amber_sheet.ui.session.respect import respect_form
from amber_sheet.ui.widgets.binding import repeated, shown_with
from amber_sheet.ui.widgets.buttons import Button, Picker
from amber_sheet.ui.widgets.fields import EntryField, LineField
from amber_sheet.ui.widgets.labels import Caption, Label
from amber_sheet.ui.widgets.layout import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.widgets.panel import Panel
from amber_sheet.ui.widgets.table import Table
from amber_sheet.ui.widgets.tick import Shape, Tick


class OpeningTab(Panel):
    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__()
        empty = "Give a character a place or an object, and its roll will be here."
        self.fill(Table(self.using(OpeningModel(document, roll)), "Opening rolls", empty))


class ActingTab(Panel):
    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__()
        self._model = model = self.using(ActingModel(document))
        model.aimed.connect(roll.ready)
        who = flow(
            Picker(model, "object", "Object"),
            Picker(model, "against", "Target"),
            Caption(model, "harm", "muted"),
        )
        self.fill(
            column(
                who,
                Caption(model, "empty", "muted"),
                repeated(column(spacing=4), model, "moves", self._move),
                STRETCH,
            )
        )

    def _move(self, key: str) -> QWidget:
        model, move = self._model, acting_moves()[key.removeprefix("move:")]
        count = row(
            Caption(model, f"{key}:why", "muted"),
            *(Tick(model, f"{key}:{n}", Shape.PIP) for n in range(move.limit)),
            spacing=0,
        )
        draft = card(
            Caption(model, f"{key}:help", "muted"),
            repeated(column(spacing=0), model, f"{key}:options", lambda option: Tick(model, option)),
            Picker(model, f"{key}:hold", "Hold to cancel"),
            LineField(model, f"{key}:detail", move.asks),
            Button(model, f"{key}:make", "primary"),
            look="live",
        )
        return column(
            flow(Button(model, key), count, apart=True), shown_with(model, f"{key}:help", draft), spacing=4
        )


class RespectTab(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        model = self.using(RespectModel(document))
        form = shown_with(
            model, "character", respect_form(model, Picker(model, "character", "Whose Respect"))
        )
        self.fill(
            column(
                form,
                Label(
                    "◆ Real Respect lasts until spent. "
                    "◇ Ephemeral is spent first, and fades as the session ends.",
                    "muted",
                ),
                STRETCH,
            )
        )


class LogTab(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        lines = Table(
            self.using(LogTailModel(document)),
            "The latest lines of the log",
            "Rolls and moves will be listed here.",
        )
        self.fill(column(EntryField(self.using(Filters(document)), "note"), grows(lines)))
