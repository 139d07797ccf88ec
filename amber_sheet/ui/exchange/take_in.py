"""Shows the Take In dialog, for choosing which of another file's changes to accept."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.merge.merging import Comparison
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.text.grammar import counted
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.exchange.take_in_model import ChangesModel
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.controls.marked import MarkedText
from amber_sheet.ui.forms.controls.outside import open_outside
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.tick import Tick, under_tick
from amber_sheet.ui.forms.controls.tray import Tray
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows
from amber_sheet.ui.forms.layout.speech import announce

WIDTH = 50


class TakeInDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        found: Comparison,
        name: str,
        more: int = 0,
        pdf: Path | None = None,
    ) -> None:
        """Build the dialog that lists the changes `found` in the file called `name`.

        `more` is the number of files still waiting to be reviewed. `pdf` is the file's path, if the file is a
        PDF.
        """
        super().__init__(parent, f"Take In {name}")
        self._document, self._name, self._compared = document, name, document.campaign
        self.model = model = ChangesModel(self, found, at_mc=not document.campaign.copy)
        model.refresh()
        model.clashed.connect(partial(announce, self))
        numbered = list(enumerate(found.proposals))
        clashes = [self._choice_card(n, change) for n, change in numbered if change.clash]
        claims = [
            self._choice_card(n, change) for n, change in numbered if change.needs_word and not change.clash
        ]
        plain = [
            (n, change) for n, change in numbered if not (change.clash or change.needs_word or change.remark)
        ]
        news = [Label(f"•  {change.text}") for _, change in plain if change.binding]
        removals = [self._change_widget(n) for n, change in plain if change.removes and not change.binding]
        others = [self._change_widget(n) for n, change in plain if not (change.removes or change.binding)]
        remarks = [card(Label(f"{change.text}."), look="live") for change in found.proposals if change.remark]
        body = scrolled(
            Label(found.summary, "heading"),
            *([card(Label(found.warning), look="live")] if found.warning else []),
            *remarks,
            *([Readable("What comes with it", column(*news, spacing=2))] if news else []),
            *_titled_section("Clashes", "these do not agree: choose what to keep", clashes),
            *_titled_section("Needs your word", "what you leave for later stays in their file", claims),
            *_titled_section("Would be removed", "untick one to keep it", removals),
            *_titled_section("Changes", "untick one to reject it", others),
            name="Changes",
        )
        self.add_main_button("Take in", self._merge_and_close)
        if pdf and remarks:
            self.add_button("Open the sheet", partial(self._open_sheet, pdf))
        if more:
            self.add_button("Skip this file", self.accept)
        self.add_cancel_button()
        waiting = Label(f"{counted(more, 'more file')} to come" if more else "", "muted")
        self.fill(
            column(
                grows(body),
                self._half_act_card(),
                flow(Caption(model, "count", "muted"), waiting, apart=True),
            ),
            size=(WIDTH, self.lines_to_show(body, WIDTH)),
        )

    def _open_sheet(self, path: Path) -> None:
        if not open_outside(path):
            self._document.refused.emit(f"No program on this computer would open it. It is at {path}.")

    def _half_act_card(self) -> QWidget:
        model = self.model
        answers = flow(*(Tick(model, f"half-act:{key}", one_of=True) for key in ("wait", "take")), spacing=14)
        clash = card(Tray(Readable("A clash", Caption(model, "half-act")), 0.2), answers, look="live")
        return shown_with(model, "half-act", clash)

    def _choice_card(self, n: int, change: Proposal) -> QWidget:
        picks = self.model.choices(change)
        versions = (
            column(
                Tick(self.model, f"{pick.name}:{n}", one_of=True),
                under_tick(MarkedText(self.model, f"{pick.name}:{n}:value")),
                STRETCH,
                spacing=0,
            )
            for pick in picks
        )
        return card(
            Caption(self.model, f"clash:{n}", "strong"),
            flow(*versions, cell=10, most=len(picks), spacing=14),
            look="live",
        )

    def _change_widget(self, n: int) -> QWidget:
        versions = (under_tick(MarkedText(self.model, f"change:{n}:{which}")) for which in ("old", "new"))
        return column(
            Tick(self.model, f"change:{n}"), flow(*versions, cell=12, most=2, spacing=14), spacing=0
        )

    def _merge_and_close(self) -> None:
        """Merge the accepted changes and close. The merge is refused if the campaign changed meanwhile."""

        def merged(c: Campaign) -> Campaign:
            if c is not self._compared:
                raise RuleError("The campaign changed while that list was open. Take the file in again.")
            return self.model.merged()

        is_taken = self._document.apply(f"Took in {self._name}", merged)
        self.accept()
        if is_taken:
            self._document.navigator.wants_saving.emit()
            saved = "" if self._document.dirty else ", and saved"
            advice = "" if self._compared.copy else ". They will have the result at the next hand-out"
            self._document.did.emit(f"Took in {self._name}{saved}{advice}")


def _titled_section(title: str, advice: str, items: Sequence[QWidget]) -> list[QWidget]:
    """Return a heading with the items below it, or nothing if there are no items."""
    return [section(title, Label(advice, "muted")), column(*items, spacing=4)] if items else []
