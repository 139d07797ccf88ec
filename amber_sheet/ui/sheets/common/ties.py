"""A record's ties, and the dialog that changes one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.card import Card
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.tie_text import (
    end_name,
    relations_phrase,
    role_phrase,
    tie_aside,
    tie_phrase,
    tie_role,
    title_of,
)
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.editing import may_add_npc
from amber_sheet.rules.building.relatives import kinships_for, retie_kin
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Faction, Record, Tie
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import is_the_mcs, may_add
from amber_sheet.rules.sheets import ties
from amber_sheet.rules.sheets.family import Relation
from amber_sheet.rules.sheets.holdings import is_readable_stub, lent_by, proxied_by, ties_of
from amber_sheet.rules.sheets.ties import Role
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.document.record_actions import items_for
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden, shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import without_lone_surrogates
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.controls.pickers import Picker, pop_up_choices
from amber_sheet.ui.forms.layout.boxes import column, flow, grows, row
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.pictures.views import ArtworkView, artwork_row, card_shape
from amber_sheet.ui.secrets.audience import KEY, AudienceModel
from amber_sheet.ui.sheets.common.sections import NOTE_FIELDS, NotesModel, Section, notes_section
from amber_sheet.ui.sheets.common.sheet import Sheet, field_control
from amber_sheet.ui.sheets.common.sheet_model import FieldsModel, SheetModel

# The relations that no tie of the sheet's own states.
DERIVED = set(Relation) - {Relation.CHILD, Relation.SPOUSE, Relation.PARENT}


class TiesModel(SheetModel[Record]):
    """Besides ties, it lists the realms that a character is proxy for, and what they have lent."""

    wants_end = Signal(object)
    wants_tie = Signal(str)

    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        own = ties_of(c, record.id)
        others: list[tuple[str, Record]] = []
        if isinstance(record, Character):
            others = [("Proxy for", place) for place in proxied_by(c, record.id)]
            others += [(f"Has lent {c.name_of(thing.holder)}", thing) for thing in lent_by(c, record.id)]
        # Ties that have this record's name in plain text are offered at its end too.
        loose = {tie.id: (tie, one) for tie in own if (one := ties.named_by(c, tie))}
        loose |= {tie.id: (tie, record) for tie in ties.ties_naming(c, record)}
        has_any = bool(own or others or loose)
        yield remark(
            "relations", relations_phrase(c, record.id, DERIVED) if isinstance(record, Character) else ""
        )
        yield Row("has-ties", "", shown=has_any)
        yield group("joins", (f"join:{id}" for id in loose))
        for tie, one in loose.values():
            hides = hider_of(c, one) and not hider_of(c, tie)
            warning = (
                " That is a secret, so joining them takes the tie away from the players." if hides else ""
            )
            yield Row(
                f"join:{tie.id}",
                f"“{title_of(c, tie)}” has only a name, and no link to {one.title}.{warning}",
            )
            join = partial(
                self.apply, f"Joined a tie to {one.title}", partial(ties.join_tie, id=tie.id, other=one.id)
            )
            yield ButtonRow(f"join:{tie.id}:do", "Join them", join, spoken=f"Join the tie to {one.title}")
        yield group("ties", (f"tie:{n}" for n in range(len(own) + len(others))))
        for n, tie in enumerate(own):
            end = ties.other_end(tie, record.id)
            role = tie_role(tie, record.id)
            yield from self._line(
                f"tie:{n}", role, c.records.get(end), end_name(c, tie, end), tie_aside(c, tie, record.id)
            )
            change = partial(self.wants_tie.emit, tie.id)
            yield ButtonRow(f"tie:{n}:more", "⋯", change, spoken=f"Change: {tie_phrase(c, tie, record.id)}")
        for n, (role, thing) in enumerate(others, len(own)):
            yield from self._line(f"tie:{n}", role, thing, thing.title, "")
            yield ButtonRow(f"tie:{n}:more", "", list, shown=False)
        roles = [
            MenuItem(
                role, f"{role_phrase(role)}…" + " (a mother or father)" * (role == Role("parent", False))
            )
            for role in ties.roles_for(record)
        ]
        shown = isinstance(record, Character) or is_the_mcs(c)
        add = MenuRow("add-tie", "Add", roles.copy, self.wants_end.emit, spoken="Add a tie", help=term("tie"))
        yield replace(add, shown=shown)
        first = {Character: "Add a parent, a rival or another tie", Faction: "Add a tie"}.get(
            type(record), "Add it to a faction"
        )
        yield replace(add, key="first-tie", text=first, shown=shown and not has_any)

    def _line(self, key: str, role: str, other: Record | None, name: str, aside: str) -> Iterator[Row]:
        opens = other is not None and (not other.stub or is_readable_stub(other))
        art = artwork_of(self.document.campaign, other) if other and opens else None
        yield artwork_row(f"{key}:card", art if art and isinstance(art.painted, Card) else None)
        yield Row(key, role if opens else f"{role} {name}", help=term("tie"))
        go = partial(self.document.navigator.wants_view.emit, other.id if other else "")
        yield ButtonRow(f"{key}:other", name, go, shown=opens)
        yield remark(f"{key}:aside", aside)

    def other_end_choices(self, role: Role) -> list[FinderEntry]:
        """`role` is this record's own in the new tie. Choosing an entry adds the tie."""
        c = self.document.campaign
        items = items_for(c, ties.candidates(c, c.records[self.id], role))
        return [FinderEntry(title, partial(self._add, role, id)) for id, title in items]

    def other_end_choices_for_name(self, role: Role, name: str) -> list[FinderEntry]:
        c, name = self.document.campaign, without_lone_surrogates(name)
        kinds = ties.kinds_for(role)
        makers: dict[str, Callable[..., Campaign]] = {}
        if Character.kind in kinds and may_add_npc(c):
            makers["NPC"] = editing.create_npc
        if Faction.kind in kinds and may_add(c, Faction):
            makers["faction"] = partial(editing.create_named, kind=Faction.kind)
        ways = {"known by name": False} if ties.is_read_by_players(c, c.records[self.id], role) else {}
        return [
            *(
                FinderEntry(
                    f"“{name}”, as a new {noun}, {how}",
                    partial(self._add_new, role, name, partial(make, secret=secret)),
                )
                for noun, make in makers.items()
                for how, secret in (ways | {"secret": True}).items()
            ),
            FinderEntry(f"“{name}”, as just a name", partial(self._add, role, None, name)),
        ]

    def _add(self, role: Role, other: str | None, name: str = "") -> None:
        self._add_after("Added a tie", lambda c: c, role, other, name)

    def _add_new(self, role: Role, name: str, make: Callable[..., Campaign]) -> None:
        id = new_id()
        self._add_after(f"Added {name}, and a tie", partial(make, id=id, name=name), role, id, "")

    def _add_after(self, label: str, first: Verb, role: Role, other: str | None, name: str) -> None:
        id = new_id()
        if (
            self.apply(label, lambda c: ties.add_tie(first(c), id, self.id, role, other, name))
            and role.bond == "debt"
        ):
            self.wants_tie.emit(id)


def tie_section(sheet: Sheet, title: str = "Ties") -> Section:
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
        card = keep_space_when_hidden(ArtworkView(model, f"{key}:card", card_shape(1.15)))
        return row(card, grows(words), Button(model, f"{key}:more", "quiet"))

    def join(key: str) -> QWidget:
        return flow(Caption(model, key, "muted"), Button(model, f"{key}:do", "small-link"))

    model.wants_end.connect(choose_end)
    model.wants_tie.connect(lambda id: TieDialog(sheet.window(), sheet.document, id).open())
    content = column(
        section(title, Picker(model, "add-tie", look="small-link"), help=term("tie")),
        repeated(column(spacing=0), model, "ties", line),
        Caption(model, "relations", "muted"),
        repeated(column(spacing=0), model, "joins", join),
        spacing=3,
    )
    return Section(shown_with(model, "has-ties", content), Picker(model, "first-tie", look="small-link"))


class TieDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, id: str) -> None:
        tie = document.campaign.the(Tie, id)
        super().__init__(parent, title_of(document.campaign, tie))
        self._document, self._id = document, id
        fields = FieldsModel(document, Tie, id)
        fields.setParent(self)
        fields.set_awake(True)
        terms = ["since", "dues"] if ties.can_have_dues(tie) else []
        names = [*(["name"] if len(tie.links()) < 2 else []), *terms, *["foster"] * (tie.bond == "parent")]
        (notes := NotesModel(document, id, open=NOTE_FIELDS)).setParent(self)
        notes.set_awake(True)
        (audience := AudienceModel(document, id)).setParent(self)
        body = scrolled(
            Picker(audience, KEY),
            *([Label("What is owed? Write it in the notes.", "strong")] if tie.bond == "debt" else []),
            notes_section(notes, fields, plain=False).content,
            *(field_control(fields, name) for name in names),
            name="The tie",
        )
        if kinships_for(document.campaign, tie):
            self._retie = self.add_button("Say how they are kin ▾", partial(self._offer_relations, tie))
        self.add_button("Remove the tie", self._remove)
        self.add_close_button()
        self.fill(body, size=(26, self.lines_to_show(body, 26)))
        if tie.bond == "debt" and (field := self.findChild(NoteField, "notes")):
            QTimer.singleShot(0, field, partial(field.place_caret, len(tie.notes)))

    def _offer_relations(self, tie: Tie) -> None:
        c = self._document.campaign
        start, end = end_name(c, tie, tie.start), end_name(c, tie, tie.to)
        kinds = kinships_for(c, tie)
        items = [MenuItem(relation, f"{start} is a {relation.value} of {end}") for relation in kinds]
        pop_up_choices(self._retie, "How are they kin?", items, self._turn_into)

    def _turn_into(self, relation: Relation) -> None:
        self.accept()
        self._document.apply("Said how they are kin", lambda c: retie_kin(c, self._id, relation))

    def _remove(self) -> None:
        self.accept()
        self._document.apply("Removed a tie", lambda c: editing.delete(c, self._id))
