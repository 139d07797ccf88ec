"""The overview's forms: the campaign's own texts, and everyone's Respect."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from amber_sheet.presentation.respect_text import spoken_respect
from amber_sheet.rules.building import editing
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.permissions import McOnly, allowed, may_add
from amber_sheet.rules.play.respect import course
from amber_sheet.ui.document.document import Document, Page
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.records import create_record
from amber_sheet.ui.forms.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, ValueRow, group
from amber_sheet.ui.table.realms_model import RealmsModel

MOST_CARDS = 24
CHARTED_SESSIONS = 12


class CampaignModel(CampaignForm):
    def __init__(self, document: Document, realms: RealmsModel) -> None:
        super().__init__(document)
        self._realms = realms
        realms.layoutChanged.connect(self.refresh)

    def build(self, c: Campaign) -> Iterator[Row]:
        yield Row("kind", "A player's copy" if c.copy else "Campaign")
        yield self._text(c, "name", "Name of the campaign")
        yield self._text(c, "notes", "Notes that the players see")
        yield replace(self._text(c, "mc_notes", "The MC's notes"), shown=allowed(c, McOnly.KEEP_SECRETS))
        yield ButtonRow(
            "new-character",
            "New character",
            partial(create_record, self.document, Character.kind, None),
            shown=may_add(c, Character),
        )
        headings = [MenuItem(n, heading) for n, heading in enumerate(RealmsModel.columns)]
        yield MenuRow(
            "sort", f"by {headings[self._realms.sorted_by].label.lower()}", headings.copy, self._realms.sort
        )

    def _text(self, c: Campaign, field: str, text: str) -> Row:
        def write(value: str) -> bool:
            return self.document.apply(
                "Changed the campaign", lambda c: editing.edit_campaign(c, field, value), Page.OVERVIEW, field
            )

        return TextRow(
            field,
            text,
            getattr(c, field),
            write,
            reason="" if allowed(c, McOnly.CHANGE_RULES) else McOnly.CHANGE_RULES.value,
        )


class CourseRow(ValueRow[tuple[Respect, ...]]):
    """What a character had as each of the last few sessions closed."""


class RespectCardsModel(CampaignForm):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._everyone: list[str] = []
        self._courses: dict[str, tuple[Respect, ...]] = {}

    def follow(self, changes: Changes) -> bool:
        c = changes.after
        if changes.grouping:
            self._everyone = [who.id for who in sorted(c.records.every(Character), key=lambda who: who.npc)]
        self._courses = {
            id: tuple(course(c, id, CHARTED_SESSIONS)) if id in changes.affected else self._courses[id]
            for id in self._everyone[:MOST_CARDS]
        }
        return True

    def build(self, c: Campaign) -> Iterator[Row]:
        yield group("cards", (f"who:{id}" for id in self._courses))
        for id, over_time in self._courses.items():
            yield ButtonRow(f"who:{id}", c.name_of(id), partial(self.document.wants_view.emit, id))
            yield Row(f"respect:who:{id}", str(over_time[-1]), spoken=spoken_respect(over_time[-1]))
            yield CourseRow(f"course:who:{id}", f"{c.name_of(id)}'s Respect by session", over_time)
        if more := len(self._everyone) - len(self._courses):
            yield Row("more", f"The outline and the ledger show the other {more}.")
        else:
            yield Row(
                "more",
                "No characters yet. Make one, or take in a player's file from the File menu.",
                shown=not self._everyone,
            )
