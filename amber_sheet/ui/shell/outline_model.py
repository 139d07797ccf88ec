"""The campaign as a tree: its pages, then each character with what they hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Any, assert_never

from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, Qt, QTimer

from amber_sheet.grammar import counted
from amber_sheet.presentation.chronicle import all_pages
from amber_sheet.presentation.names import icon_of
from amber_sheet.presentation.respect_text import spoken_respect
from amber_sheet.rules.building.editing import can_be_given, lead_member, sole_member
from amber_sheet.rules.building.features import new_shadow_of
from amber_sheet.rules.building.holdings import (
    is_readable_stub,
    lent_by,
    objects_of,
    places_of,
    places_with,
    schemes_of,
)
from amber_sheet.rules.building.places import members_of
from amber_sheet.rules.building.realms import drop_verb
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import (
    AnyRecord,
    Character,
    Faction,
    Location,
    NotePage,
    Object,
    Place,
    Scheme,
    Shadow,
    Tie,
)
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.problems import problems_of, unwaived
from amber_sheet.ui.document.document import Document, Page, Verb, View
from amber_sheet.ui.document.records import change_realms
from amber_sheet.ui.forms.roles import ROOT, Index, ItemFlag, Role
from amber_sheet.ui.forms.table_model import Cell

PAGES = {
    Page.TABLE: "table",
    Page.REALMS: "place",
    Page.MAP: "map",
    Page.LEDGER: "ledger",
    Page.CHRONICLE: "log",
    Page.LOG: "dice",
    Page.HOUSE_RULES: "rules",
}
RECORD_ID = "application/x-amber-sheet-record"


class Heading(Enum):
    PLAYERS = "Players"
    MCS = "The MC's"
    UNCLAIMED = "Unclaimed"
    KNOWN = "Known to all"
    MORE = "More"


@dataclass(eq=False, slots=True)
class Node:
    # None for a heading.
    view: View | None
    parent: "Node | None" = None
    row: int = 0
    heading: str = ""
    children: list["Node"] = field(default_factory=list)


class OutlineModel(QAbstractItemModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._campaign = document, document.campaign
        self._cells: dict[Node, Cell] = {}
        self._grow()
        document.changed.connect(self._changed)

    def _grow(self) -> None:
        c = self._campaign
        self._root = Node(None)
        self._nodes: dict[View, Node] = {}

        def add(parent: Node, view: View | None, heading: str = "") -> Node:
            node = Node(view, parent, len(parent.children), heading)
            parent.children.append(node)
            if view is not None:
                self._nodes[view] = node
            return node

        def add_record(parent: Node, record: AnyRecord) -> None:
            if record.id not in self._nodes and (not record.stub or is_readable_stub(record)):
                node = add(parent, record.id)
                # A place and its only member are one row.
                if only := sole_member(c, record):
                    self._nodes.setdefault(only.id, node)
                # So are a place and the first member, whose name it goes by.
                elif lead := lead_member(c, record):
                    self._nodes.setdefault(lead.id, node)
                for inner in _inside(c, only or record):
                    add_record(node, inner)

        # A player's own character comes first, and the pages after.
        if own := c.copy and c.records.get(c.copy.character):
            add_record(self._root, own)
            add(self._root, None, Heading.MORE.value)
        for page in PAGES:
            add(self._root, page)
        # The chronicle lists its own pages.
        self._nodes |= {page.id: self._nodes[Page.CHRONICLE] for page in all_pages(c)}
        groups: dict[Heading, list[AnyRecord]] = {heading: [] for heading in Heading}
        # Places go first, to take their members with them.
        listed = [*c.records.sheets(), *filter(is_readable_stub, c.records)]
        for record in sorted(listed, key=lambda record: not isinstance(record, Place)):
            groups[_heading_of(record)].append(record)
        for heading, records in groups.items():
            if records := [record for record in records if record.id not in self._nodes]:
                add(self._root, None, heading.value)
                for record in records:
                    add_record(self._root, record)

    def _changed(self, changes: Changes) -> None:
        if changes.grouping:
            self.beginResetModel()
            self._campaign, self._cells = changes.after, {}
            self._grow()
            self.endResetModel()
            return
        self._campaign = changes.after
        stale = {self._nodes.get(id) for id in changes.affected}
        for node in [node for node in self._cells if node in stale]:
            del self._cells[node]
            index = self.createIndex(node.row, 0, node)
            self.dataChanged.emit(index, index)

    def node(self, index: Index) -> Node:
        node: Node = index.internalPointer() if index.isValid() else self._root
        return node

    def index_of(self, view: View) -> QModelIndex:
        node = self._nodes.get(view)
        return self.createIndex(node.row, 0, node) if node else ROOT

    def cell(self, node: Node) -> Cell:
        if node not in self._cells:
            self._cells[node] = self._cell(node)
        return self._cells[node]

    def icon(self, node: Node) -> str:
        if isinstance(node.view, str):
            return icon_of(self._campaign, self._campaign.records[node.view])
        return PAGES[node.view] if node.view else ""

    def is_hidden(self, node: Node) -> bool:
        return isinstance(node.view, str) and self._campaign.records[node.view].hidden

    def _cell(self, node: Node) -> Cell:
        c = self._campaign
        if not isinstance(node.view, str):
            return Cell(node.view.value if node.view else node.heading)
        record = c.records[node.view]
        respect = balance(c, record.id) if isinstance(record, Character) and not record.stub else None
        only = sole_member(c, record) or lead_member(c, record)
        problems = sum(len(unwaived(problems_of(c, shown))) for shown in filter(None, (record, only)))
        notes = [
            note
            for note in ("hidden" if record.hidden else "", counted(problems, "problem") if problems else "")
            if note
        ]
        spoken = ", ".join(
            [record.title, record.kind, *notes, *([spoken_respect(respect)] if respect else [])]
        )
        note = counted(problems, "problem") if problems else respect.marks() if respect else ""
        return Cell(record.title, note, "danger" if problems else "muted", spoken=spoken)

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        children = self.node(parent).children
        return (
            self.createIndex(row, 0, children[row])
            if column == 0 and 0 <= row < len(children)
            else QModelIndex()
        )

    def parent(self, index: Index) -> QModelIndex:  # type: ignore[override]
        parent = self.node(index).parent
        return self.createIndex(parent.row, 0, parent) if parent and parent.parent else QModelIndex()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.node(parent).children)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1

    def flags(self, index: Index) -> ItemFlag:
        view = self.node(index).view
        if view is None:
            return ItemFlag.NoItemFlags
        flags = ItemFlag.ItemIsEnabled | ItemFlag.ItemIsSelectable
        if isinstance(view, Page) or self._campaign.records[view].stub:
            return flags
        movable = (
            ItemFlag.ItemIsDragEnabled if can_be_given(self._campaign.records[view]) else ItemFlag.NoItemFlags
        )
        return flags | ItemFlag.ItemIsDropEnabled | movable

    def mimeTypes(self) -> list[str]:
        return [RECORD_ID]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(RECORD_ID, str(self.node(indexes[0]).view).encode())
        return data

    def _drop_verb(self, data: QMimeData, onto: Index) -> Verb | None:
        target = self.node(onto).view
        return (
            drop_verb(self._campaign, _id_in(data), target, handing_over.give)
            if isinstance(target, str)
            else None
        )

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        return self._drop_verb(data, parent) is not None

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        verb, view = self._drop_verb(data, parent), self.node(parent).view
        if verb and view:
            dragged, onto = self._campaign.name_of(_id_in(data)), self.cell(self.node(parent)).text
            given = isinstance(self._campaign.records[str(view)], Character)
            label = f"{'Gave' if given else 'Moved'} {dragged} to {onto}"
            # The view is in the middle of the drop, and this rebuilds its rows.
            QTimer.singleShot(0, self, partial(change_realms, self._document, label, verb, view))
        return verb is not None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (Role.DisplayRole, Role.AccessibleTextRole):
            return None
        cell = self.cell(self.node(index))
        return cell.text if role == Role.DisplayRole else cell.spoken or cell.text


def _id_in(data: QMimeData) -> str:
    return bytes(data.data(RECORD_ID).data()).decode()


def _heading_of(record: AnyRecord) -> Heading:
    """Where it is listed, unless it is inside another record."""
    if record.stub:
        return Heading.KNOWN
    match record:
        case Character():
            return Heading.MCS if record.npc else Heading.PLAYERS
        case Faction() | Tie() | NotePage():
            return Heading.MCS
        case Object() | Shadow() | Location() | Place() | Scheme():
            return Heading.UNCLAIMED
        case _:
            assert_never(record)


def _inside(c: Campaign, record: AnyRecord) -> Sequence[AnyRecord]:
    match record:
        case Character():
            return [
                *objects_of(c, record.id),
                *places_of(c, record.id),
                *schemes_of(c, record.id),
                *(thing for thing in lent_by(c, record.id) if thing.stub),
            ]
        case Place():
            return members_of(c, record)
        case Location():
            introduced = new_shadow_of(c, record)
            return [introduced] if introduced and not places_with(c, introduced.id) else []
        case Object() | Shadow() | Scheme() | Faction() | Tie() | NotePage():
            return []
        case _:
            assert_never(record)
