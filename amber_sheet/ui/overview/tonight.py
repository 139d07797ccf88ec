"""This session's prep on the table's page, and names for an NPC."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.plot.prep import left_over, tonights_prep, write_prep
from amber_sheet.rules.plot.quick_names import quick_names
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, TextRow, TickRow, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, OneLineCaption, section
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.layout.boxes import column, flow
from amber_sheet.ui.notes.field import NoteField


class TonightModel(CampaignForm):
    shows_notes = True

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._names: list[str] = []
        self._secret = False

    def build(self, c: Campaign) -> Iterator[Row]:
        yield Row("tonight", "", shown=allowed(c, McOnly.KEEP_SECRETS))
        yield Row("whose", f"session {c.clock.session}'s prep, only for you")
        yield TextRow("prep", "Tonight's prep", tonights_prep(c), self._write, help=term("tonight"))
        unused = "".join(
            f"\n•  {plain_words(c, text)}" for text in ([] if c.clock.running else left_over(c)[:30])
        )
        yield remark(
            "left-over", unused and f"Unused last time, and carried over as the session begins:{unused}"
        )
        yield ButtonRow("quick-name", "A name, quickly", self._think_of_names, help=term("npc"))
        yield TickRow("secret-name", "Secret", self._secret, self._keep_secret, shown=bool(self._names))
        yield group("names", (f"name:{n}" for n in range(len(self._names))))
        for n, name in enumerate(self._names):
            yield ButtonRow(f"name:{n}", name, partial(self._make, name), spoken=f"Make an NPC called {name}")

    def _write(self, prep: str) -> bool:
        return self.document.apply("Changed the prep", partial(write_prep, prep=prep), Page.TABLE, "prep")

    def _think_of_names(self) -> None:
        self._names = quick_names(self.document.campaign, self.document.random)
        self.refresh()

    def _make(self, name: str) -> None:
        make = partial(editing.create_npc, id=new_id(), name=name, secret=self._secret)
        self._names, self._secret = [], False
        self.refresh()
        self.document.apply(f"Made an NPC, {name}", make)

    def _keep_secret(self, on: bool) -> None:
        self._secret = on
        self.refresh()


def tonight(model: TonightModel) -> QWidget:
    prep = NoteField(model.document, model, "prep", "Write what may happen tonight")
    prep.setProperty("plain", True)
    names = repeated(flow(spacing=8), model, "names", lambda key: Button(model, key, "link"))
    content = column(
        section("Tonight", OneLineCaption(model, "whose", right=True), help=term("tonight")),
        prep,
        Caption(model, "left-over", "muted"),
        flow(Button(model, "quick-name", "small-link"), names, Tick(model, "secret-name")),
        spacing=3,
    )
    return shown_with(model, "tonight", content)
