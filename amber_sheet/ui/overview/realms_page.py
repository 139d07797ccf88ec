"""The list of realms, with its filters."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum, auto
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt, Signal

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.place_text import proxy_name, yield_causes_phrase
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.presentation.sentences.thing_text import counts_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Place
from amber_sheet.rules.model.vocabulary import TRIBUTES
from amber_sheet.rules.play.realm_history import paid_by
from amber_sheet.rules.sheets import realm_yield
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.grammar import capital, in_natural_order
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm, CampaignTable
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.document.record_actions import items_or_none
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import MenuItem, MenuRow, Row, TickRow
from amber_sheet.ui.forms.binding.table_model import Cell
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.labels import Label
from amber_sheet.ui.forms.controls.pickers import Picker, pop_up_choices
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import flow, grows, paper


class Column(IntEnum):
    PLACE = 0
    RULER = auto()
    SECURE = auto()
    UNCHALLENGED = auto()
    YIELDS = auto()
    PAID = auto()
    TRIBUTES = auto()


State = MenuItem[Callable[[Campaign, Place], bool]]
ANY_STATE = State(lambda c, place: True, "Any state")
STATES: dict[str, Callable[[Campaign, Place], bool]] = {
    ANY_STATE.label: ANY_STATE.value,
    "Secure and unchallenged": lambda c, place: place.secure and place.unchallenged,
    "Not secure": lambda c, place: not place.secure,
    "Challenged": lambda c, place: not place.unchallenged,
    "Held by proxy": lambda c, place: not place.in_person,
    "Unclaimed": lambda c, place: place.ruler is None,
    "Hidden": lambda c, place: hider_of(c, place) is not None,
}


class RealmFilters(CampaignForm):
    narrowed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.ruler: str | None = None
        self.tribute, self.state = "", ANY_STATE
        document.replaced.connect(partial(self.set, "ruler", None))

    def lets_through(self, c: Campaign, place: Place) -> bool:
        gives = not self.tribute or realm_yield.tributes_of(c, place)[self.tribute] > 0
        return self.ruler in (None, place.ruler) and self.state.value(c, place) and gives

    def build(self, c: Campaign) -> Iterator[Row]:
        ruler = "Any ruler" if self.ruler is None else c.name_of(self.ruler)
        yield MenuRow(
            "ruler", ruler, partial(items_or_none, c, Character, "Any ruler"), partial(self.set, "ruler")
        )
        states = [MenuItem(MenuItem(test, label), label) for label, test in STATES.items()]
        yield MenuRow("state", self.state.label, states.copy, partial(self.set, "state"))
        for tribute in TRIBUTES:
            pick = partial(self._pick, tribute)
            yield TickRow(tribute, capital(tribute), tribute == self.tribute, pick, help=term(tribute))

    def _pick(self, tribute: str, on: bool) -> None:
        self.set("tribute", tribute if on else "")

    def set(self, name: str, value: Any) -> None:
        setattr(self, name, value)
        self.refresh()
        self.narrowed.emit()


class RealmsModel(CampaignTable[str]):
    columns: ClassVar = {
        "Realm": 3.6,
        "Ruler": 3.4,
        "Secure": 1.7,
        "Unchallenged": 2.9,
        "Yields": 3.6,
        "Has paid": 2.2,
        "Tributes": 4,
    }
    FLAGS: ClassVar[dict[int, str]] = {Column.SECURE: "secure", Column.UNCHALLENGED: "unchallenged"}

    def __init__(self, document: Document, filters: RealmFilters) -> None:
        super().__init__(document)
        self._filters = filters
        filters.narrowed.connect(self.refresh)
        self.sorted_by, self.descending = 0, False

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sorted_by, self.descending = max(0, column), order == Qt.SortOrder.DescendingOrder
        self.layoutAboutToBeChanged.emit()
        old, self.items, self._cells = self.items, self._sorted(self.campaign, self.items), {}
        rows, held = {id: n for n, id in enumerate(self.items)}, self.persistentIndexList()
        self.changePersistentIndexList(held, [self.index(rows[old[at.row()]], at.column()) for at in held])
        self.layoutChanged.emit()

    def follow(self, changes: Changes) -> bool:
        """Other changes leave the rows in order, so that a tick does not move from under the pointer."""
        return changes.grouping or (changes.map and self._filters.tribute != "")

    def build(self, c: Campaign) -> Sequence[str]:
        return self._sorted(
            c, [place.id for place in c.records.every(Place) if self._filters.lets_through(c, place)]
        )

    def _sorted(self, c: Campaign, ids: Sequence[str]) -> list[str]:
        def key(id: str) -> tuple[Any, ...]:
            if self.sorted_by in (Column.YIELDS, Column.PAID):
                respect = (
                    paid_by(c, id)
                    if self.sorted_by == Column.PAID
                    else realm_yield.respect_yield(c, c.the(Place, id)).respect
                )
                return -sum(respect), -respect.real
            cell = self._cell(c, id, self.sorted_by)
            return bool(cell.checked), in_natural_order(cell.text)

        return sorted(ids, key=key, reverse=self.descending)

    def cell(self, item: str, column: int) -> Cell:
        return self._cell(self.campaign, item, column)

    def _cell(self, c: Campaign, item: str, column: int) -> Cell:
        place = c.the(Place, item)
        if flag := self.FLAGS.get(column):
            fine = getattr(place, flag)
            return Cell("" if fine else "no", colour="danger", checked=fine, spoken=f"{place.title}: {flag}")
        if column == Column.PLACE:
            return Cell(place.title, secrecy_phrase(c, place))
        if column == Column.RULER:
            ruler = "unclaimed" if place.ruler is None else c.name_of(place.ruler)
            return Cell(ruler, "" if place.in_person else f"through {proxy_name(c, place)}")
        if column == Column.YIELDS:
            result = realm_yield.respect_yield(c, place)
            return Cell(
                str(result.respect),
                yield_causes_phrase(result),
                "amber",
                spoken=f"{spoken_respect(result.respect)}: {yield_causes_phrase(result)}",
            )
        if column == Column.PAID:
            paid = paid_by(c, item)
            return Cell(paid.marks(), colour="amber", spoken=f"It has paid {spoken_respect(paid)}")
        return Cell(counts_phrase(realm_yield.tributes_of(c, place)))

    def write(self, item: str, column: int, value: Any) -> bool:
        flag = self.FLAGS.get(column)
        label = f"{self.campaign.name_of(item)}: {'' if value else 'not '}{flag}"
        return flag is not None and self.document.apply(
            label, lambda c: editing.edit(c, item, **{flag: value}), Page.REALMS
        )

    def activate(self, item: str) -> None:
        self.document.navigator.wants_view.emit(item)


HEADINGS = [MenuItem(n, heading) for n, heading in enumerate(RealmsModel.columns)]


class RealmsPage(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.filters = filters = self.using(RealmFilters(document))
        self._realms = self.using(RealmsModel(document, filters))
        self._table = Table(
            self._realms,
            "Realms",
            "No realm fits. Give a character a location or a shadow, or widen the filters.",
        )
        self._table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self._table.setSortingEnabled(True)
        sort = PushButton("Sort by ▾", look="link")
        sort.clicked.connect(lambda: pop_up_choices(sort, "Sort by", HEADINGS, self._sort))
        pickers = flow(Picker(filters, "ruler", "Ruler"), Picker(filters, "state", "State"), sort)
        tributes = flow(
            Label("Gives ", "muted"), *(Tick(filters, tribute, Shape.PILL) for tribute in TRIBUTES), spacing=0
        )
        self.fill(
            paper(
                flow(Label(Page.REALMS.value, "title"), pickers, apart=True),
                tributes,
                grows(self._table),
                name="Page of realms",
            )
        )

    def _sort(self, column: int) -> None:
        self._table.sortByColumn(column, Qt.SortOrder.AscendingOrder)
