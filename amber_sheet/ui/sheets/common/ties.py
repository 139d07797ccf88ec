"""Shows a record's ties (relationships, such as debts or kinship), and provides the dialog that edits one."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.tie_text import end_name, role_phrase, tie_aside, tie_phrase, title_of
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Faction, Record, Tie
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import may_add
from amber_sheet.rules.sheets import ties
from amber_sheet.rules.sheets.holdings import is_readable_stub, lent_by, proxied_by, ties_of
from amber_sheet.rules.sheets.ties import Role
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.records import items_for
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import without_lone_surrogates
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.labels import Caption, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import column, flow, grows, row
from amber_sheet.ui.secrets.audience import KEY, AudienceModel
from amber_sheet.ui.sheets.common.sheet import Sheet, field_control
from amber_sheet.ui.sheets.common.sheet_model import FieldsModel, SheetModel


class TiesModel(SheetModel[Record]):
    """Builds the rows that list a record's ties (relationships, such as debts or kinship).

    For a character, it also lists the realms they govern on someone else's behalf and the objects they have
    lent.
    """

    wants_end = Signal(object)
    wants_tie = Signal(str)

    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        own = ties_of(c, record.id)
        others: list[tuple[str, Record]] = []
        if isinstance(record, Character):
            others = [("Proxy for", place) for place in proxied_by(c, record.id)]
            others += [(f"Has lent {c.name_of(thing.holder)}", thing) for thing in lent_by(c, record.id)]
        yield group("ties", (f"tie:{n}" for n in range(len(own) + len(others))))
        for n, tie in enumerate(own):
            end = ties.other_end(tie, record.id)
            role = role_phrase(ties.role_in(tie, record.id))
            yield from self._line(
                f"tie:{n}", role, c.records.get(end), end_name(c, tie, end), tie_aside(c, tie, record.id)
            )
            change = partial(self.wants_tie.emit, tie.id)
            yield ButtonRow(f"tie:{n}:more", "⋯", change, spoken=f"Change: {tie_phrase(c, tie, record.id)}")
        for n, (role, thing) in enumerate(others, len(own)):
            yield from self._line(f"tie:{n}", role, thing, thing.title, "")
            yield ButtonRow(f"tie:{n}:more", "", list, shown=False)
        roles = [MenuItem(role, f"{role_phrase(role)}…") for role in ties.roles_for(record)]
        shown = isinstance(record, Character) or not c.copy
        yield MenuRow(
            "add-tie",
            "Add",
            roles.copy,
            self.wants_end.emit,
            spoken="Add a tie",
            help=term("tie"),
            shown=shown,
        )

    def _line(self, key: str, role: str, other: Record | None, name: str, aside: str) -> Iterator[Row]:
        opens = other is not None and (not other.stub or is_readable_stub(other))
        yield Row(key, role if opens else f"{role} {name}", help=term("tie"))
        go = partial(self.document.navigator.wants_view.emit, other.id if other else "")
        yield ButtonRow(f"{key}:other", name, go, shown=opens)
        yield remark(f"{key}:aside", aside)

    def other_end_choices(self, role: Role) -> list[FinderEntry]:
        """List the records with which this record could form a new tie (relationship).

        `role` is the part that this record would play in the tie. Choosing an entry adds the tie.
        """
        c = self.document.campaign
        items = items_for(c, ties.candidates(c, c.records[self.id], role))
        return [FinderEntry(title, partial(self._add, role, id)) for id, title in items]

    def other_end_choices_for_name(self, role: Role, name: str) -> list[FinderEntry]:
        """Return the choices for forming a new tie (relationship) with a name that the user has typed.

        One choice stores just the name, with no record behind it. The other, offered only where allowed,
        creates a faction of that name.
        """
        found = [
            FinderEntry(
                f"“{name}”, as just a name", partial(self._add, role, None, without_lone_surrogates(name))
            )
        ]
        if may_add(self.document.campaign, Faction) and role != Role("member", False):
            found.append(
                FinderEntry(
                    f"“{name}”, as a new faction",
                    partial(self._add_faction, role, without_lone_surrogates(name)),
                )
            )
        return found

    def _add(self, role: Role, other: str | None, name: str = "") -> None:
        self.apply("Added a tie", lambda c: ties.add_tie(c, new_id(), self.id, role, other, name))

    def _add_faction(self, role: Role, name: str) -> None:
        def both(c: Campaign) -> Campaign:
            c = editing.rename(editing.create(c, Faction.kind, id := new_id()), id, name)
            return ties.add_tie(c, new_id(), self.id, role, id)

        self.apply("Added a faction and a tie", both)


def tie_lines(sheet: Sheet, title: str = "Ties") -> Iterator[QWidget]:
    """Yield the widgets of a sheet's section on ties (relationships with other records).

    The section is a heading with an Add menu, followed by a line for each tie.
    """
    model = sheet.add_model(TiesModel(sheet.document, sheet.kind, sheet.id))

    def choose_end(role: Role) -> None:
        question = f"{role_phrase(role)} whom?"
        Finder(
            sheet.window(),
            question,
            model.other_end_choices(role),
            partial(model.other_end_choices_for_name, role),
        ).open()

    def line(key: str) -> QWidget:
        words = flow(
            Caption(model, key),
            Button(model, f"{key}:other", "link"),
            Caption(model, f"{key}:aside", "muted"),
            spacing=3,
        )
        return row(grows(words), Button(model, f"{key}:more", "quiet"), spacing=0)

    model.wants_end.connect(choose_end)
    model.wants_tie.connect(lambda id: TieDialog(sheet.window(), sheet.document, id).open())
    yield section(title, Picker(model, "add-tie", look="small-link"), help=term("tie"))
    yield repeated(column(spacing=0), model, "ties", line)


class TieDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, id: str) -> None:
        tie = document.campaign.the(Tie, id)
        super().__init__(parent, title_of(document.campaign, tie))
        self._document, self._id = document, id
        fields = FieldsModel(document, Tie, id)
        fields.setParent(self)
        fields.set_awake(True)
        names = ["notes", *(["name"] if len(tie.links()) < 2 else []), "since", "dues", "mc_notes"]
        (audience := AudienceModel(document, id)).setParent(self)
        body = scrolled(
            Picker(audience, KEY), *(field_control(fields, name) for name in names), name="The tie"
        )
        self.add_button("Remove the tie", self._remove)
        self.add_close_button()
        self.fill(body, size=(26, self.lines_to_show(body, 26)))

    def _remove(self) -> None:
        self.accept()
        self._document.apply("Removed a tie", lambda c: editing.delete(c, self._id))
