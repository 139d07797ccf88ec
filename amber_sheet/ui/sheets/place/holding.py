"""How a realm is held: its proxy, whether it is a center, why it is one, and joining or splitting it."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.place_text import members_in_order, proxy_name
from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.building.editing import sole_member
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Location, Member, Place, Record, Shadow
from amber_sheet.rules.model.vocabulary import CENTERS
from amber_sheet.rules.sheets.holdings import places_with
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.document.record_actions import items_for, record_items, with_yields
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import without_lone_surrogates
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.labels import section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import column, flow
from amber_sheet.ui.sheets.common.sheet import Sheet, field_control
from amber_sheet.ui.sheets.common.sheet_model import FieldsModel, SheetModel


class HoldingModel(SheetModel[Place]):
    wants_proxy = Signal()
    regrouped = Signal()

    def rows_for(self, c: Campaign, record: Place) -> Iterator[Row]:
        members = members_in_order(c, record)
        yield Row("several", "", shown=len(members) > 1)
        text = "Held in person" if record.in_person else f"Held through {proxy_name(c, record)}"
        yield ButtonRow("proxy", f"{text} ▾", self.wants_proxy.emit, help=term("proxy"))
        centers: list[MenuItem[str | None]] = [
            MenuItem(None, "Not a center"),
            *(MenuItem(id, capital(label)) for id, label in CENTERS.items()),
        ]
        center = capital(CENTERS.get(record.center or "", "not a center of Order or Chaos"))
        yield MenuRow("center", center, centers.copy, self._set_center, help=term("center"))

        def regroup(verb: Verb) -> None:
            self.regrouped.emit()
            self.apply_realm_change(f"Changed {record.title}", verb)

        yield MenuRow(
            "regroup",
            "Join or split",
            partial(self._regroupings, c, record, members),
            regroup,
            help=term("place"),
        )

    def _regroupings(self, c: Campaign, place: Place, members: Sequence[Member]) -> list[MenuItem[Verb]]:
        """Each item says how the change would alter the yields."""
        items: list[MenuItem[Verb]] = []
        if len(members) > 1:
            items += [
                MenuItem(partial(realms.split_off, place=place.id, member=id), f"Split off {name}")
                for id, name in items_for(c, members)
            ]
        items += [
            MenuItem(partial(realms.join, place=id, into=place.id), f"Join {name} to this")
            for id, name in record_items(c, Place)
            if id != place.id
        ]
        for id, name in record_items(c, Shadow) + record_items(c, Location):
            # One that is a realm by itself is listed already.
            if id not in place.members and all(len(other.members) > 1 for other in places_with(c, id)):
                items.append(
                    MenuItem(partial(realms.move_member, member=id, to=place.id), f"Move {name} here")
                )
        return with_yields(c, items, lambda c, verb: verb(c))

    def _set_center(self, center: str | None) -> bool:
        return self.apply_realm_change(
            "Changed the center", lambda c: editing.edit(c, self.id, center=center)
        )

    def proxies(self) -> list[FinderEntry]:
        c = self.document.campaign
        others = [item for item in record_items(c, Character) if item.value != c.the(Place, self.id).ruler]
        return [
            FinderEntry(title, partial(self._set_proxy, id))
            for id, title in [("", "Nobody: held in person"), *others]
        ]

    def proxies_named(self, name: str) -> list[FinderEntry]:
        """Only the name is stored. No character is made."""
        return [
            FinderEntry(f"“{name}”, as just a name", partial(self._set_proxy, without_lone_surrogates(name)))
        ]

    def _set_proxy(self, name: str) -> bool:
        label = "Changed the proxy, which leaves the yield as it is"
        return self.apply(label, lambda c: editing.edit(c, self.id, proxy=name or None))


def holding_controls(dialog: QWidget, sheet: Sheet) -> Iterator[QWidget]:
    (model := HoldingModel(sheet.document, Place, sheet.id)).setParent(dialog)
    model.set_awake(True)
    # The rest of the dialog is about members that may have left.
    model.regrouped.connect(dialog.close)
    model.wants_proxy.connect(
        lambda: Finder(dialog, "Held through whom?", model.proxies(), model.proxies_named).open()
    )
    c = sheet.document.campaign
    place = c.the(Place, sheet.id)
    if (land := sole_member(c, place)) and land.name != place.name and not land.stub:
        (own := FieldsModel(sheet.document, Record, land.id)).setParent(dialog)
        own.set_awake(True)
        yield from (section(f"Its {land.kind} has another name"), field_control(own, "name"))
    yield section("How it is held")
    yield flow(Button(model, "proxy"), Picker(model, "center", "Center"), Picker(model, "regroup"))
    yield from map(sheet.field, ("secure", "unchallenged"))
    yield shown_with(model, "several", column(sheet.field("why"), sheet.field("connected")))
