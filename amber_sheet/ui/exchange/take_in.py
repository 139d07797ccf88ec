"""Take In: choosing which of another file's changes to accept."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.merging import Comparison, comparison
from amber_sheet.grammar import counted
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.files import load
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.dialog import Dialog, scrolled
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.labels import Caption, Label, section, shortened
from amber_sheet.ui.forms.layout import STRETCH, card, column, flow, grows
from amber_sheet.ui.forms.rows import Row, TickRow
from amber_sheet.ui.forms.tick import Tick


class ChangesModel(FormModel):
    """Which changes are accepted. A clash starts on this side's version."""

    def __init__(self, parent: QObject, found: Comparison) -> None:
        super().__init__(parent)
        self._found = found
        self.accepted = {n for n, change in enumerate(found.proposals) if not change.clash}

    def rows(self) -> Iterator[Row]:
        for n, change in enumerate(self._found.proposals):
            taken = n in self.accepted
            if change.clash:
                yield TickRow(
                    f"mine:{n}",
                    "Keep mine",
                    not taken,
                    partial(self._choose, n, False),
                    spoken=f"Keep mine: {change.mine}",
                )
                yield TickRow(
                    f"theirs:{n}",
                    "Take theirs",
                    taken,
                    partial(self._choose, n, True),
                    spoken=f"Take theirs: {change.theirs}",
                )
            else:
                reason = "This comes from the MC alone." if change.binding else ""
                yield TickRow(
                    f"change:{n}", shortened(change.text, 600), taken, partial(self._accept, n), reason=reason
                )
        yield Row(
            "count", f"{len(self.accepted)} of {counted(len(self._found.proposals), 'change')} accepted"
        )

    def _choose(self, n: int, theirs: bool, ticked: bool) -> None:
        self._accept(n, theirs)

    def _accept(self, n: int, on: bool) -> None:
        (self.accepted.add if on else self.accepted.discard)(n)
        self.refresh()


class TakeInDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, found: Comparison, name: str) -> None:
        super().__init__(parent, f"Take In {name}")
        self._document, self._found, self._name, self._compared = document, found, name, document.campaign
        self.model = model = ChangesModel(self, found)
        model.refresh()

        def clash(n: int) -> QWidget:
            change = found.proposals[n]
            sides = (
                column(
                    Tick(model, f"{side}:{n}", one_of=True), Label(getattr(change, side)), STRETCH, spacing=0
                )
                for side in ("mine", "theirs")
            )
            return card(
                Label(shortened(change.text.partition(": ")[0], 90), "strong"),
                flow(*sides, cell=10, most=2, spacing=14),
                look="live",
            )

        clashes = [clash(n) for n, change in enumerate(found.proposals) if change.clash]
        plain = [Tick(model, f"change:{n}") for n, change in enumerate(found.proposals) if not change.clash]
        body = scrolled(
            Label(found.summary),
            *([section("Clashes", Label("both sides changed these", "muted")), *clashes] if clashes else []),
            *(
                [section("Changes", Label("untick one to reject it", "muted")), column(*plain, spacing=0)]
                if plain
                else []
            ),
            name="Changes",
        )
        take = self.add_main_button("Take in", self._take)
        self.add_cancel_button()
        self.fill(column(grows(body), Caption(model, "count", "muted")), size=(40, 28))
        take.setFocus()

    def _take(self) -> None:
        def merged(c: Campaign) -> Campaign:
            if c is not self._compared:
                raise RuleError("The campaign changed while that list was open. Take the file in again.")
            return self._found.merged(self.model.accepted)

        self._document.apply(f"Took in {self._name}", merged)
        self.accept()


def take_in(window: QWidget, document: Document, prompts: Prompts, path: Path) -> None:
    try:
        found = comparison(document.campaign, load(path))
    except (FileError, RuleError) as error:
        prompts.tell(str(error))
        return
    if found.proposals:
        TakeInDialog(window, document, found, path.name).open()
    else:
        document.apply(f"Took in {path.name}", lambda c: found.merged(()))
        prompts.tell(f"{found.summary} There is nothing to change.")
