"""The buttons that move the clock, and the pages of the opening and closing dialogs."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal

from amber_sheet.presentation.names import distinct_titles
from amber_sheet.presentation.session_text import clock_phrase, what_heals
from amber_sheet.rules.building.characters import player_characters
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.play import clock
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.rows import ButtonRow, Row, group
from amber_sheet.ui.sheets.character_model import highlight_rows


class ClockModel(CampaignForm):
    wants_begin = Signal()
    wants_end = Signal()
    window_opened = Signal()

    def follow(self, changes: Changes) -> bool:
        return changes.clock

    def build(self, c: Campaign) -> Iterator[Row]:
        now = c.clock
        yield Row("title", clock_phrase(c))
        scene = f"scene {now.scene}" + (", in conflict" if now.conflict else "")
        yield Row("scene", scene, shown=now.running or now.conflict or now.scene > 1)
        yield ButtonRow("end", "End…", self.wants_end.emit, spoken="End the session", shown=now.running)
        yield ButtonRow("begin", "Begin session…", self.wants_begin.emit, shown=not now.running)
        yield self._step("new-scene", "Scene", "New scene", clock.new_scene)
        if now.conflict:
            yield self._step("conflict", "End conflict", "End the conflict", clock.end_conflict)
        else:
            yield self._step("conflict", "Conflict", "Begin a conflict", clock.begin_conflict)
        yield self._step("respite", "Respite", "Short respite", clock.short_respite)
        yield ButtonRow("downtime", "Downtime", self._downtime)

    def _step(self, key: str, text: str, label: str, verb: Verb) -> Row:
        return ButtonRow(key, text, partial(self.document.apply, label, verb), spoken=label)

    def _downtime(self) -> None:
        label = " ".join(["Downtime passes.", *what_heals(self.document.campaign)])
        self.document.apply(label.rstrip("."), clock.downtime)
        self.window_opened.emit()


class HighlightsModel(CampaignForm):
    def build(self, c: Campaign) -> Iterator[Row]:
        players = player_characters(c)
        yield group("players", (f"who:{who.id}" for who in players))
        for who, title in zip(players, distinct_titles(c, players), strict=True):
            yield Row(f"who:{who.id}", title)
            yield from highlight_rows(self.document, who, f"group:who:{who.id}")
