"""The rows that move the clock on, and those that choose highlights as a session begins."""

from collections.abc import Iterator
from operator import call

from PySide6.QtCore import Signal

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.presentation.sentences.session_text import clock_phrase, what_heals
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.play import clock
from amber_sheet.rules.play.opening import next_opening
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, group
from amber_sheet.ui.sheets.character.traits import highlight_rows


class ClockModel(CampaignForm):
    wants_begin = Signal()
    wants_end = Signal()
    # Emitted after downtime, which opens a fresh window for rolls to master objects.
    downtime_passed = Signal()

    conflict_began = Signal()

    def follow(self, changes: Changes) -> bool:
        return changes.clock or changes.log or changes.grouping

    def build(self, c: Campaign) -> Iterator[Row]:
        now = c.clock
        yield Row("title", clock_phrase(c), help=term("session"))
        yield Row("opening", "", shown=next_opening(c, None) is not None)
        scene = f"scene {now.scene}" + (", in conflict" if now.conflict else "")
        yield Row("scene", scene if now.running or now.conflict or now.scene > 1 else "", help=term("scene"))
        yield ButtonRow(
            "end",
            "End…",
            self.wants_end.emit,
            spoken="End the session",
            help=term("session"),
            shown=now.running,
        )
        yield ButtonRow(
            "begin", "Begin session…", self.wants_begin.emit, help=term("session"), shown=not now.running
        )
        yield ButtonRow(
            "conflict",
            "End conflict" if now.conflict else "Conflict",
            self.toggle_conflict,
            help=term("conflict"),
        )
        yield ButtonRow("respite", "Respite", self.respite, spoken="Take a respite", help=term("respite"))
        more = [MenuItem(self.new_scene, "New scene"), MenuItem(self.downtime, "Downtime")]
        yield MenuRow("more", "More", more.copy, call, spoken="New scene or downtime", help=term("downtime"))

    def toggle_conflict(self) -> None:
        if self.document.campaign.clock.conflict:
            self.document.apply("Ended the conflict", clock.end_conflict)
        else:
            self.document.apply("Began a conflict", clock.begin_conflict)
            self.conflict_began.emit()

    def respite(self) -> None:
        self.document.apply("A short respite", clock.short_respite)

    def new_scene(self) -> None:
        self.document.apply("A new scene", clock.new_scene)

    def downtime(self) -> None:
        label = " ".join(["Downtime passes.", *what_heals(self.document.campaign)])
        self.document.apply(label.rstrip("."), clock.downtime)
        self.downtime_passed.emit()


class HighlightsModel(CampaignForm):
    def build(self, c: Campaign) -> Iterator[Row]:
        players = player_characters(c)
        yield group("players", (f"who:{who.id}" for who in players))
        for who, title in zip(players, distinct_titles(c, players), strict=True):
            yield Row(f"who:{who.id}", title)
            yield from highlight_rows(self.document, who, f"group:who:{who.id}")
