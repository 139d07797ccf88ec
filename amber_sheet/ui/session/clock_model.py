"""The buttons that move the clock, and the pages of the opening and closing dialogs."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play import clock, in_force
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.forms.rows import Row, RowsModel, button
from amber_sheet.ui.sheets.character_model import highlight_rows


class ClockModel(RowsModel):
    wants_begin = Signal()
    wants_end = Signal()
    window_opened = Signal()

    def matters(self, before: Campaign, after: Campaign) -> bool:
        return before.clock is not after.clock

    def build(self, c: Campaign) -> Iterator[Row]:
        now = c.clock
        yield Row("title", clock.clock_phrase(c))
        if now.running or now.conflict or now.scene > 1:
            yield Row("scene", f"scene {now.scene}" + (", in conflict" if now.conflict else ""))
        if now.running:
            yield button("end", "End…", self.wants_end.emit, note="End the session")
        else:
            yield button("begin", "Begin session…", self.wants_begin.emit)
        yield self._step("new-scene", "Scene", "New scene", clock.new_scene)
        if now.conflict:
            yield self._step("conflict", "End conflict", "End the conflict", clock.end_conflict)
        else:
            yield self._step("conflict", "Conflict", "Begin a conflict", clock.begin_conflict)
        yield self._step("respite", "Respite", "Short respite", clock.short_respite)
        yield button("downtime", "Downtime", self._downtime)

    def _step(self, key: str, text: str, label: str, verb: Verb) -> Row:
        return button(key, text, partial(self.document.apply, label, verb), note=label)

    def _downtime(self) -> None:
        label = " ".join(["Downtime passes.", *clock.what_heals(self.document.campaign)])
        self.document.apply(label.rstrip("."), clock.downtime)
        self.window_opened.emit()


class HighlightsModel(RowsModel):
    def build(self, c: Campaign) -> Iterator[Row]:
        for who in c.records.every(Character):
            if not who.npc:
                yield Row(f"who:{who.id}", who.title, group="players")
                yield from highlight_rows(self.document, who, f"group:who:{who.id}")


def closing_account(c: Campaign) -> Iterator[tuple[str, list[str], list[str]]]:
    """For each player's character, and any other with something to lose: a name, what fades, what stays."""
    present = {who.id for who in in_force.at_the_table(c)}
    for who in c.records.every(Character):
        fades = clock.what_fades(c, who) if not who.npc or who.id in present else []
        if fades or not who.npc:
            yield who.title, fades, clock.what_stays(c, who)
