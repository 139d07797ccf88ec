"""This session's prep on the table's page, with a field to jot more and names for an NPC."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.plot.prep import PrepLine, jot, left_over, session_pages, tick_off, tonights_prep
from amber_sheet.rules.plot.quick_names import quick_names
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.document.record_actions import linked_row
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, TickRow, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, section
from amber_sheet.ui.forms.controls.rich_text import LinkedText
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow, grows, row
from amber_sheet.ui.notes.entry import NoteEntry

MOST_LINES = 30


class TonightModel(CampaignForm):
    shows_notes = True

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._names: list[str] = []
        self._secret = False

    def build(self, c: Campaign) -> Iterator[Row]:
        lines, page, help = (
            tonights_prep(c)[:MOST_LINES],
            session_pages(c).get(c.clock.session),
            term("tonight"),
        )
        yield Row("tonight", "", shown=allowed(c, McOnly.KEEP_SECRETS))
        go = partial(self.document.navigator.wants_view.emit, page.id if page else Page.CHRONICLE)
        yield ButtonRow("prep", f"session {c.clock.session}'s prep", go, shown=page is not None, help=help)
        yield group("preps", (f"prep:{n}" for n in range(len(lines))))
        for n, line in enumerate(lines):
            words = linked_row(self.document, f"prep:{n}:words", line.text)
            yield words
            yield TickRow(f"prep:{n}", "", line.done, partial(self._tick, line), spoken=words.text, help=help)
        waiting = [] if c.clock.running else left_over(c)[:MOST_LINES]
        unused = "".join(f"\n•  {plain_words(c, text)}" for text in waiting)
        yield remark(
            "left-over", unused and f"Unused last time, and carried over as the session begins:{unused}"
        )
        entry = self.entry("jot", "Jot something down, then press Enter", "Added to the prep", _jotting)
        yield replace(entry, help=help)
        yield ButtonRow("quick-name", "A name, quickly", self._think_of_names, help=term("npc"))
        yield TickRow("secret-name", "Secret", self._secret, self._keep_secret, shown=bool(self._names))
        yield group("names", (f"name:{n}" for n in range(len(self._names))))
        for n, name in enumerate(self._names):
            yield ButtonRow(f"name:{n}", name, partial(self._make, name), spoken=f"Make an NPC called {name}")

    def _tick(self, line: PrepLine, done: bool) -> bool:
        label = "Ticked off a scene" if done else "Unticked a scene"
        return self.document.apply(label, lambda c: tick_off(c, line, done), Page.TABLE)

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


def _jotting(text: str) -> Verb:
    return lambda c: jot(c, text)


def tonight(model: TonightModel) -> QWidget:
    def line(key: str) -> QWidget:
        return row(
            column(Tick(model, key), STRETCH, spacing=0), grows(LinkedText(model, f"{key}:words")), spacing=0
        )

    names = repeated(flow(spacing=8), model, "names", lambda key: Button(model, key, "link"))
    content = column(
        section("Tonight", Button(model, "prep", "small-link"), help=term("tonight")),
        repeated(column(spacing=1), model, "preps", line),
        Caption(model, "left-over", "muted"),
        NoteEntry(model.document, model, "jot"),
        flow(Button(model, "quick-name"), names, Tick(model, "secret-name")),
    )
    return shown_with(model, "tonight", content)
