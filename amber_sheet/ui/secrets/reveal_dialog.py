"""Provides the dialog that opens when the MC reveals a record that other records were hidden with.

The MC ticks which of those other records to reveal as well.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.sentences.audience_text import audience_line, ordinary_readers
from amber_sheet.presentation.sentences.tie_text import title_of
from amber_sheet.rules.building.revealing import (
    members_coming_along,
    set_audience,
    stages_coming_along,
    staying_hidden,
)
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.sheets.visibility import Audience
from amber_sheet.text.grammar import capital, listed, one_line
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import Row, TickRow
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label, section, shortened
from amber_sheet.ui.forms.controls.tick import Tick, under_tick
from amber_sheet.ui.forms.layout.boxes import column

WIDTH, MOST_OF_NOTES = 38, 140
ADVICE = "They were hidden with it. Whatever you leave unticked stays hidden, until you reveal it by itself."


def apply_audience(document: Document, id: str, audience: Audience, also: Collection[str]) -> None:
    """Set who sees a record, and reveal the records in `also` with it, in one undo step."""
    c = document.campaign
    label = f"Made {title_of(c, c.records[id])} {audience.value.lower()}"
    document.apply(label, lambda c: set_audience(c, id, audience, also), id)


class RevealModel(FormModel):
    def __init__(self, parent: QObject, c: Campaign, title: str, groups: Sequence[Sequence[Record]]) -> None:
        super().__init__(parent)
        self._campaign, self._title, self._groups = c, title, groups
        self._ticks = [False] * len(groups)
        self.refresh()

    @property
    def ticked_ids(self) -> list[str]:
        return [one.id for group, on in zip(self._groups, self._ticks, strict=True) if on for one in group]

    def rows(self) -> Iterator[Row]:
        c = self._campaign
        yield TickRow("itself", self._title, True)
        for n, (record, *members) in enumerate(self._groups):
            title = shortened(title_of(c, record), 120)
            yield TickRow(f"also:{n}", title, self._ticks[n], partial(self._tick, n))
            names = listed(member.title for member in members if member.name != record.name)
            kind = record.noun
            notes = shortened(one_line(with_names(c, record.notes)), MOST_OF_NOTES)
            what = capital(kind) + (f", with {names}" if names else "")
            about = [what, notes and f"“{notes}”", f"if ticked: {ordinary_readers(c, record)}"]
            yield Row(f"also:{n}:about", " · ".join(filter(None, about)))

    def _tick(self, n: int, on: bool) -> None:
        self._ticks[n] = on
        self.refresh()


class RevealDialog(Dialog):
    def __init__(
        self, document: Document, id: str, audience: Audience, groups: Sequence[Sequence[Record]]
    ) -> None:
        c, record = document.campaign, document.campaign.records[id]
        title = shortened(title_of(c, record), 60)
        super().__init__(cast(QWidget, document.parent()).window(), f"Reveal {title}")
        members = listed(member.title for member in members_coming_along(c, id, audience))
        model = RevealModel(self, c, title + (f", with {members}" if members else ""), groups)
        ticks = [
            column(
                Tick(model, f"also:{n}"), under_tick(Caption(model, f"also:{n}:about", "muted")), spacing=0
            )
            for n in range(len(groups))
        ]
        staying = "\n".join(shortened(title_of(c, other), 120) for other in staying_hidden(c, id))
        stages = "\n".join(f"✓  {plain_words(c, text)}" for text in stages_coming_along(c, id, audience))
        meaning = Label(audience_line(c, record, audience), "muted")
        body = scrolled(
            column(Tick(model, "itself"), under_tick(meaning), spacing=0),
            *([section("They also learn"), Label(stages)] if stages else []),
            *([section("Reveal these too?"), Label(ADVICE, "muted"), *ticks] if ticks else []),
            *([section("These stay hidden"), Label(staying, "muted")] if staying else []),
            name="What would come to light",
        )
        self.add_main_button("Reveal", self.accept)
        self.add_cancel_button()
        self.accepted.connect(lambda: apply_audience(document, id, audience, model.ticked_ids))
        self.fill(body, size=(WIDTH, self.lines_to_show(body, WIDTH) - 2))
