"""The overview's models: everyone's Respect, the realms, and the problems."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt

from amber_sheet.grammar import folded
from amber_sheet.rules.building import editing, places
from amber_sheet.rules.building.counts import counts_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Place
from amber_sheet.rules.play.respect import Respect, balance, course
from amber_sheet.rules.problems import Problem, affected, campaign_problems, problems_of, waive
from amber_sheet.ui.document.document import Document, Page
from amber_sheet.ui.forms.rows import MenuItem, Row, RowsModel, button
from amber_sheet.ui.forms.table_model import Cell, TableModel
from amber_sheet.ui.sheets.character_model import create

MOST_CARDS = 24
CHARTED_SESSIONS = 12


class CampaignModel(RowsModel):
    def __init__(self, document: Document, realms: "RealmsModel") -> None:
        super().__init__(document)
        self._realms = realms
        realms.layoutChanged.connect(self.refresh)

    def build(self, c: Campaign) -> Iterator[Row]:
        yield Row("kind", "A player's copy" if c.copy else "Campaign")
        yield self._text(c, "name", "Name of the campaign")
        yield self._text(c, "notes", "Notes that the players see")
        if not c.copy:
            yield self._text(c, "mc_notes", "The MC's notes")
            yield button("new-character", "New character", partial(create, self.document, "character", None))
        headings = list(RealmsModel.columns)
        options = [MenuItem(n, heading) for n, heading in enumerate(headings)]
        yield Row(
            "sort",
            f"by {headings[self._realms.sorted_by].lower()}",
            options=lambda: options,
            write=self._realms.sort,
        )

    def _text(self, c: Campaign, field: str, text: str) -> Row:
        def write(value: str) -> bool:
            return self.document.apply(
                "Changed the campaign", lambda c: editing.edit_campaign(c, field, value), Page.OVERVIEW, field
            )

        return Row(field, text, getattr(c, field), write=write)


class RespectCardsModel(RowsModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._courses: dict[str, tuple[Respect, list[Respect]]] = {}
        self._charted: Campaign | None = None
        self._everyone: list[str] = []

    def build(self, c: Campaign) -> Iterator[Row]:
        before, self._charted = self._charted, c
        stale = affected(before, c) if before else None
        self._courses = {} if stale is None else {id: v for id, v in self._courses.items() if id not in stale}
        if stale is None or (
            before
            and any(
                getattr(before.records[id], "npc", 0) != getattr(c.records[id], "npc", 0)
                for id in stale
                if id in c.records
            )
        ):
            self._everyone = [who.id for who in sorted(c.records.every(Character), key=lambda who: who.npc)]
        for id in self._everyone[:MOST_CARDS]:
            if id not in self._courses:
                self._courses[id] = balance(c, id), course(c, id, CHARTED_SESSIONS)
            now, over_time = self._courses[id]
            yield button(
                f"who:{id}", c.name_of(id), partial(self.document.wants_view.emit, id), group="cards"
            )
            yield Row(f"respect:who:{id}", str(now), note=now.spoken())
            yield Row(f"course:who:{id}", f"{c.name_of(id)}'s Respect by session", tuple(over_time))
        if not self._everyone:
            yield Row("more", "No characters yet. Make one, or take in a player's file from the File menu.")
        elif len(self._everyone) > MOST_CARDS:
            yield Row(
                "more", f"The outline and the ledger show the other {len(self._everyone) - MOST_CARDS}."
            )


class RealmsModel(TableModel[str]):
    columns: ClassVar = {
        "Place": 3.6,
        "Ruler": 3.4,
        "Secure": 1.7,
        "Unchallenged": 2.9,
        "Yields": 3.6,
        "Tributes": 4.4,
    }
    FLAGS: ClassVar = {2: "secure", 3: "unchallenged"}

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sorted_by, self._descending = 0, False

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sorted_by, self._descending = max(0, column), order == Qt.SortOrder.DescendingOrder
        self.layoutAboutToBeChanged.emit()
        self.items, self._cells = self._sorted(self.campaign, self.items), {}
        self.layoutChanged.emit()

    def build(self, before: Campaign | None, c: Campaign) -> Sequence[str]:
        """Rows keep their order through an edit, so that a tick does not move from under the mouse."""
        if before and before.records.index is c.records.index:
            return self.items
        return self._sorted(c, [place.id for place in c.records.every(Place)])

    def _sorted(self, c: Campaign, ids: Sequence[str]) -> list[str]:
        def key(id: str) -> tuple[Any, ...]:
            if self.sorted_by == list(self.columns).index("Yields"):
                respect = places.respect_yield(c, c.the(Place, id)).respect
                return -sum(respect), -respect.real
            cell = self.cell(c, id, self.sorted_by)
            return bool(cell.checked), folded(cell.text)

        return sorted(ids, key=key, reverse=self._descending)

    def cell(self, c: Campaign, item: str, column: int) -> Cell:
        place = c.the(Place, item)
        if flag := self.FLAGS.get(column):
            fine = getattr(place, flag)
            return Cell("" if fine else "no", colour="danger", checked=fine, spoken=f"{place.title}: {flag}")
        if column == 0:
            return Cell(place.title, "hidden" * place.hidden)
        if column == 1:
            ruler = "unclaimed" if place.ruler is None else c.name_of(place.ruler)
            return Cell(ruler, "" if place.in_person else f"through {place.proxy}")
        if column == 4:
            result = places.respect_yield(c, place)
            return Cell(
                str(result.respect),
                result.because,
                "amber",
                spoken=f"{result.respect.spoken()}: {result.because}",
            )
        return Cell(counts_phrase(places.tributes_of(c, place)))

    def write(self, item: str, column: int, value: Any) -> bool:
        flag = self.FLAGS.get(column)
        label = f"{self.campaign.name_of(item)}: {'' if value else 'not '}{flag}"
        return flag is not None and self.document.apply(
            label, lambda c: editing.edit(c, item, **{flag: value}), Page.OVERVIEW
        )

    def activate(self, item: str) -> None:
        self.document.wants_view.emit(item)


class ProblemsModel(TableModel[Problem]):
    columns: ClassVar = {"Sheet": 3.5, "Problem": 8, "Waived": 2, "Why it is waived": 4.5}
    editable_column = 3

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._found: dict[str | None, list[Problem]] = {}

    def build(self, before: Campaign | None, c: Campaign) -> Sequence[Problem]:
        stale = affected(before, c) if before else None
        if stale is None or not before or before.moves is not c.moves or before.unknown is not c.unknown:
            self._found = {None: campaign_problems(c)}
            stale = set(c.records.index.position)
        for id in stale:
            if id in c.records and (found := problems_of(c, c.records[id])):
                self._found[id] = found
            else:
                self._found.pop(id, None)
        ids = sorted(self._found, key=lambda id: c.records.index.position.get(id or "", -1))
        return [problem for id in ids for problem in self._found[id]]

    def cell(self, c: Campaign, item: Problem, column: int) -> Cell:
        waiver = item.waiver
        return (
            Cell("The campaign" if item.record is None else c.name_of(item.record)),
            Cell(item.message, colour="muted" if waiver else "danger"),
            Cell("yes" if waiver else "no")
            if c.copy
            else Cell(checked=waiver is not None, spoken=f"Waive: {item.message}"),
            Cell(waiver.note if waiver else ""),
        )[column]

    def write(self, item: Problem, column: int, value: Any) -> bool:
        if column < 2 or (value == "" and not item.waiver):
            return False
        note = value if column == self.editable_column else "" if value else None
        label = "Stopped waiving a problem" if note is None else "Waived a problem"
        return self.document.apply(label, lambda c: waive(c, item, note), Page.OVERVIEW)

    def activate(self, item: Problem) -> None:
        self.document.wants_view.emit(Page.HOUSE_RULES if item.record is None else item.record)
