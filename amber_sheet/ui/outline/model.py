"""The campaign as a tree: each character with what they hold beneath."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, Qt, QTimer

from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.rules.building.editing import can_be_given, lead_member, sole_member
from amber_sheet.rules.building.realms import edit_for_drop
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.kinds import Home
from amber_sheet.rules.model.records import (
    Character,
    Faction,
    Location,
    Place,
    Record,
)
from amber_sheet.rules.permissions import is_the_mcs, own_character
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.problems import problems_of, unwaived
from amber_sheet.rules.sheets.features import new_shadow_of
from amber_sheet.rules.sheets.holdings import (
    held_by,
    is_readable_stub,
    lent_by,
    places_with,
    schemes_of,
)
from amber_sheet.rules.sheets.realm_yield import members_of
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.grammar import counted
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.document.navigator import View
from amber_sheet.ui.document.record_actions import change_realms
from amber_sheet.ui.forms.binding.rows import ROOT, Index, ItemFlag, ItemRole
from amber_sheet.ui.forms.binding.table_model import Cell
from amber_sheet.ui.forms.controls.labels import tooltip

CHOSEN = ItemFlag.ItemIsEnabled | ItemFlag.ItemIsSelectable
DROPPED_ON = CHOSEN | ItemFlag.ItemIsDropEnabled
MOVED = DROPPED_ON | ItemFlag.ItemIsDragEnabled
# A title of more letters than this may be cut short, and so has a tooltip.
ALWAYS_FITS = 13
RECORD_ID = "application/x-amber-sheet-record"


class Heading(IntEnum):
    """The groups of the outline's top rows, in the order shown."""

    OWN = auto()
    PLAYERS = auto()
    MCS = auto()
    UNCLAIMED = auto()
    KNOWN = auto()


HEADINGS = dict(zip(Heading, ("", "Players", "The MC's", "Unclaimed", "Shared"), strict=True))


@dataclass(eq=False, slots=True)
class Node:
    # None for a heading.
    view: str | None
    parent: "Node | None" = None
    row: int = 0
    heading: str = ""
    flags: ItemFlag = ItemFlag.NoItemFlags
    # The member that shares a place's row.
    twin: str | None = None
    children: list["Node"] = field(default_factory=list)


class OutlineModel(QAbstractItemModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._campaign = document, document.campaign
        self._cells: dict[Node, Cell] = {}
        self._pictures: dict[Node, Artwork | None] = {}
        self._titles: dict[Node, dict[Node, str]] = {}
        self._root = Node(None)
        self._nodes: dict[View, Node] = {}
        # Each top row of a record, and where it sorts.
        self._tops: dict[Node, tuple[Heading, bool, int]] = {}
        self._rebuild_branches(self._campaign.records.ids())
        document.changed.connect(self._changed)

    def _rebuild_branches(self, ids: Iterable[str]) -> None:
        """Rebuild the top branches that hold these records, and add any new. Others keep their nodes."""
        c, loose = self._campaign, set(ids)
        for top in {_top_of(self._nodes[id]) for id in loose if id in self._nodes}:
            del self._tops[top]
            for id in _ids_under(top):
                loose.add(id)
                del self._nodes[id]
        own = own_character(c)
        # Places go first, to take their members with them.
        ranks = {
            (
                _heading_of(record, own),
                not isinstance(record, Place),
                c.records.index.position[record.id],
            ): record
            for record in filter(None, map(c.records.get, loose))
        }
        for rank in sorted(ranks):
            if self._needs_row(ranks[rank]):
                self._tops[self._build_branch(ranks[rank], self._root)] = rank
        groups = groupby(sorted(self._tops, key=self._tops.__getitem__), lambda top: self._tops[top][0])
        rows: list[Node] = []
        for heading, tops in groups:
            rows += [Node(None, self._root, heading=HEADINGS[heading])] if HEADINGS[heading] else []
            rows += tops
        _set_children(self._root, rows)

    def _build_branch(self, record: Record, parent: Node) -> Node:
        c = self._campaign
        flags = CHOSEN if record.stub else MOVED if can_be_given(record) else DROPPED_ON
        node = self._nodes[record.id] = Node(record.id, parent, flags=flags)
        # A place is one row with its only member, or with the first member, whose name it goes by.
        only = sole_member(c, record)
        if (twin := only or lead_member(c, record)) and twin.id not in self._nodes:
            self._nodes[twin.id], node.twin = node, twin.id
        _set_children(
            node,
            [
                self._build_branch(inner, node)
                for inner in _records_inside(c, only or record)
                if self._needs_row(inner)
            ],
        )
        return node

    def _needs_row(self, record: Record) -> bool:
        """Pages and ties get no row, since the chronicle and the sheets list them."""
        listed = record.declared.home is Home.OWN_SHEET and (not record.stub or is_readable_stub(record))
        return listed and record.id not in self._nodes

    def _changed(self, changes: Changes) -> None:
        if changes.grouping or changes.is_another_copy:
            self.beginResetModel()
            self._campaign, self._cells, self._pictures, self._titles = changes.after, {}, {}, {}
            copied = not (is_the_mcs(changes.before) and is_the_mcs(changes.after))
            self._rebuild_branches(changes.every_id if copied else changes.changed_and_related_ids)
            self.endResetModel()
            return
        self._campaign = changes.after
        stale = {self._nodes.get(id) for id in changes.affected}
        # An object has the colours of its owner or its holder.
        stale |= {self._nodes.get(thing.id) for id in changes.records for thing in lent_by(changes.after, id)}
        stale |= {child for node in stale if node for child in node.children}
        if changes.names:
            # A namesake's title may have changed too.
            lists = {node.parent for node in stale if node}
            self._titles = {parent: titles for parent, titles in self._titles.items() if parent not in lists}
            stale |= {node for node in self._cells if node.parent in lists}
        for node in [node for node in self._cells if node in stale]:
            del self._cells[node]
            self._pictures.pop(node, None)
            index = self.createIndex(node.row, 0, node)
            self.dataChanged.emit(index, index)

    def node(self, index: Index) -> Node:
        node: Node = index.internalPointer() if index.isValid() else self._root
        return node

    def index_of(self, view: View) -> QModelIndex:
        """`ROOT` for a view that has no row."""
        node = self._nodes.get(view)
        return self.createIndex(node.row, 0, node) if node else ROOT

    def cell(self, node: Node) -> Cell:
        if node not in self._cells:
            self._cells[node] = self._cell(node)
        return self._cells[node]

    def icon(self, node: Node) -> str:
        return "" if node.view is None else self._campaign.records[node.view].kind

    def artwork(self, node: Node) -> Artwork | None:
        if node not in self._pictures:
            record = self._campaign.records[node.view] if isinstance(node.view, str) else None
            self._pictures[node] = artwork_of(self._campaign, record) if record else None
        return self._pictures[node]

    def is_hidden(self, node: Node) -> bool:
        """Whether the node's record is hidden from the players."""
        return isinstance(node.view, str) and bool(
            hider_of(self._campaign, self._campaign.records[node.view])
        )

    def _cell(self, node: Node) -> Cell:
        c = self._campaign
        if node.view is None:
            return Cell(node.heading)
        record = c.records[node.view]
        title = self._title(node)
        respect = balance(c, record.id) if isinstance(record, Character) and not record.stub else None
        only = sole_member(c, record) or lead_member(c, record)
        problems = sum(len(unwaived(problems_of(c, shown))) for shown in filter(None, (record, only)))
        notes = [
            note
            for note in (secrecy_phrase(c, record), counted(problems, "problem") if problems else "")
            if note
        ]
        spoken = ", ".join([title, record.kind, *notes, *([spoken_respect(respect)] if respect else [])])
        note = counted(problems, "problem") if problems else respect.marks() if respect else ""
        return Cell(title, note, "danger" if problems else "muted", spoken=spoken)

    def _title(self, node: Node) -> str:
        assert node.parent
        if node.parent not in self._titles:
            rows = [row for row in node.parent.children if row.view is not None]
            records = [self._campaign.records[row.view or ""] for row in rows]
            self._titles[node.parent] = dict(zip(rows, distinct_titles(self._campaign, records), strict=True))
        return self._titles[node.parent][node]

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
        # Qt asks for every top row each time that it lays them out.
        return self.node(index).flags

    def mimeTypes(self) -> list[str]:
        return [RECORD_ID]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(RECORD_ID, str(self.node(indexes[0]).view).encode())
        return data

    def _drop_verb(self, data: QMimeData, onto: Index) -> Verb | None:
        target = self.node(onto).view
        return (
            edit_for_drop(self._campaign, _id_in(data), target, handing_over.give)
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

    def data(self, index: Index, role: int = ItemRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (
            ItemRole.DisplayRole,
            ItemRole.AccessibleTextRole,
            ItemRole.ToolTipRole,
        ):
            return None
        cell = self.cell(self.node(index))
        if role == ItemRole.ToolTipRole:
            return tooltip(cell.text) if len(cell.text) > ALWAYS_FITS else None
        return cell.text if role == ItemRole.DisplayRole else cell.spoken or cell.text


def _set_children(parent: Node, children: list[Node]) -> None:
    parent.children = children
    for row, child in enumerate(children):
        child.row = row


def _top_of(node: Node) -> Node:
    return _top_of(node.parent) if node.parent and node.parent.parent else node


def _ids_under(node: Node) -> list[str]:
    own = [id for id in (node.view, node.twin) if isinstance(id, str)]
    return own + [id for child in node.children for id in _ids_under(child)]


def _id_in(data: QMimeData) -> str:
    return bytes(data.data(RECORD_ID).data()).decode()


def _heading_of(record: Record, own: str | None) -> Heading:
    if record.id == own:
        return Heading.OWN
    if record.stub:
        return Heading.KNOWN
    if isinstance(record, Character) and not record.npc:
        return Heading.PLAYERS
    return Heading.UNCLAIMED if record.declared.held_by else Heading.MCS


def _records_inside(c: Campaign, record: Record) -> Sequence[Record]:
    match record:
        case Character():
            return [*held_by(c, record.id), *(thing for thing in lent_by(c, record.id) if thing.stub)]
        case Faction():
            return schemes_of(c, record.id)
        case Place():
            return members_of(c, record)
        case Location():
            introduced = new_shadow_of(c, record)
            return [introduced] if introduced and not places_with(c, introduced.id) else []
        case _:
            return []
