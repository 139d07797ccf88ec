"""The campaign as a tree: its pages, then each character with what they hold."""

from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex

from amber_sheet.grammar import counted
from amber_sheet.rules.building.features import new_shadow_of
from amber_sheet.rules.building.holdings import places_with
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Object, Place, Record, Thing
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.problems import affected, problems_of, unwaived
from amber_sheet.ui.document.document import Document, Page, View
from amber_sheet.ui.forms.rows import ROOT, Index, ItemFlag, Role
from amber_sheet.ui.forms.table_model import Cell

PAGES = (Page.OVERVIEW, Page.LEDGER, Page.LOG, Page.HOUSE_RULES)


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
        self._campaign = document.campaign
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

        def add_record(parent: Node, record: Record) -> None:
            if record.id not in self._nodes and not record.stub:
                node = add(parent, record.id)
                for inner in _inside(c, record):
                    add_record(node, inner)

        for page in PAGES:
            add(self._root, page)
        everyone = c.records.every(Character)
        groups: dict[str, list[Record]] = {
            "Characters": [who for who in everyone if not who.npc],
            "The MC's": [who for who in everyone if who.npc],
            "Unclaimed": [*c.records.every(Place), *c.records.every(Thing)],
        }
        for heading, records in groups.items():
            if records := [record for record in records if record.id not in self._nodes]:
                add(self._root, None, heading)
                for record in records:
                    add_record(self._root, record)

    def _changed(self, before: Campaign, after: Campaign) -> None:
        regrouped = before.records.index is not after.records.index or any(
            getattr(before.records[id], flag, None) != getattr(after.records[id], flag, None)
            for id in after.records.changed_since(before.records)
            for flag in ("npc", "stub", "new_shadow")
        )
        if regrouped:
            self.beginResetModel()
            self._campaign, self._cells = after, {}
            self._grow()
            self.endResetModel()
            return
        self._campaign = after
        ids = affected(before, after)
        for node in [node for node in self._cells if ids is None or node.view in ids]:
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

    def _cell(self, node: Node) -> Cell:
        c = self._campaign
        if not isinstance(node.view, str):
            return Cell(node.view.value if node.view else node.heading)
        record = c.records[node.view]
        respect = balance(c, record.id) if isinstance(record, Character) else None
        problems = len(unwaived(problems_of(c, record)))
        notes = ["hidden"] * record.hidden + [counted(problems, "problem")] * bool(problems)
        spoken = ", ".join([record.title, record.kind, *notes, *([respect.spoken()] if respect else [])])
        note = " ".join([*notes, respect.marks() if respect else ""]).strip()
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
        return (
            ItemFlag.NoItemFlags
            if self.node(index).view is None
            else ItemFlag.ItemIsEnabled | ItemFlag.ItemIsSelectable
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (Role.DisplayRole, Role.AccessibleTextRole):
            return None
        cell = self.cell(self.node(index))
        return cell.text if role == Role.DisplayRole else cell.spoken or cell.text


def _inside(c: Campaign, record: Record) -> list[Record]:
    if isinstance(record, Character):
        return [
            r
            for r in c.records.naming(record.id, Record)
            if isinstance(r, Object) or getattr(r, "ruler", None) == record.id
        ]
    if isinstance(record, Place):
        return [
            member
            for id in record.members
            if (member := c.records.find(Thing, id)) and member.kind != "object"
        ]
    introduced = new_shadow_of(c, record) if isinstance(record, Thing) else None
    return [introduced] if introduced and not places_with(c, introduced.id) else []
