"""The rows of a place: its yield with the working, its stacked tributes and its members."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from amber_sheet.grammar import capital
from amber_sheet.presentation.place_text import contribution, working
from amber_sheet.presentation.respect_text import spoken_respect
from amber_sheet.rules.building import editing, places, realms
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Place, Shadow
from amber_sheet.rules.model.values import declarations, new_id
from amber_sheet.rules.model.vocabulary import CENTERS
from amber_sheet.ui.document.records import record_items, with_yields
from amber_sheet.ui.forms.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, TickRow
from amber_sheet.ui.sheets.sheet_model import SheetModel
from amber_sheet.ui.sheets.thing_model import count_rows

V = TypeVar("V")


class PlaceModel(SheetModel[Place]):
    def rows_for(self, c: Campaign, record: Place) -> Iterator[Row]:
        result = places.respect_yield(c, record)
        yield Row("yield", str(result.respect), spoken=spoken_respect(result.respect))
        yield Row("working", "\n".join(working(result)) or "It has no members yet, so it yields nothing.")
        yield TextRow("proxy", declarations(Place)["proxy"].label, record.proxy or "", self._set_proxy)
        centers: list[MenuItem[str | None]] = [
            MenuItem(None, "Neither"),
            *(MenuItem(*item) for item in CENTERS.items()),
        ]
        yield self._menu(
            "center",
            capital(CENTERS.get(record.center or "", "neither center")),
            "Changed the center",
            centers.copy,
            self._centered,
        )
        for tribute, stack in places.stacks(c, record).items():
            yield from count_rows(tribute, stack.times, " + ".join(member.title for member in stack.members))
            yield from (TickRow(f"{tribute}:{pip}", f"{tribute} {pip}", stack.times >= pip) for pip in (1, 2))
        yield from self._members(c, record)

    def _menu(
        self,
        key: str,
        text: str,
        label: str,
        items: Callable[[], list[MenuItem[V]]],
        verb: Callable[[Campaign, V], Campaign],
        spoken: str = "",
    ) -> MenuRow[V]:
        """Each item says what it would do to the yields."""
        return MenuRow(
            key,
            text,
            lambda: with_yields(self.document.campaign, items(), verb),
            lambda value: self.realm_change(label, lambda c: verb(c, value)),
            spoken=spoken,
        )

    def _members(self, c: Campaign, place: Place) -> Iterator[Row]:
        members = places.members_of(c, place)
        yield from self.links("member", members)
        for member in members:
            key = f"member:{member.id}"
            yield Row(f"gives:{key}", f"{capital(member.kind)} · {contribution(c, place, member)}")
            destinations = partial(self._destinations, c, can_split=len(members) > 1)
            yield self._menu(
                f"move:{key}",
                "Move",
                f"Moved {member.title}",
                destinations,
                partial(self._moved, member.id),
                f"Move {member.title}",
            )
        yield Row("several", "", shown=len(members) > 1)

        def outsiders() -> list[MenuItem[str]]:
            return [
                item
                for item in record_items(c, Shadow) + record_items(c, Location)
                if item.value not in place.members
            ]

        yield self._menu("add", "Add a member", f"Added to {place.title}", outsiders, self._added)
        yield self._menu(
            "join",
            "Join another place to this",
            f"Joined to {place.title}",
            partial(self._others, c),
            self._joined,
        )
        for kind in (Location.kind, Shadow.kind):
            yield ButtonRow(f"new-{kind}", f"New {kind}", partial(self._new_member, kind))

    def _others(self, c: Campaign) -> list[MenuItem[str]]:
        return [item for item in record_items(c, Place) if item.value != self.id]

    def _destinations(self, c: Campaign, can_split: bool) -> list[MenuItem[str | None]]:
        others: list[MenuItem[str | None]] = [MenuItem(id, f"To {name}") for id, name in self._others(c)]
        return [MenuItem(None, "Split off as its own place"), *others] if can_split else others

    def _moved(self, member: str, c: Campaign, to: str | None) -> Campaign:
        return realms.split_off(c, self.id, member) if to is None else realms.move_member(c, member, to)

    def _added(self, c: Campaign, member: str) -> Campaign:
        return realms.move_member(c, member, self.id)

    def _joined(self, c: Campaign, place: str) -> Campaign:
        return realms.join(c, place, self.id)

    def _centered(self, c: Campaign, center: str | None) -> Campaign:
        return editing.edit(c, self.id, center=center)

    def _new_member(self, kind: str) -> None:
        id = new_id()
        if self.realm_change(f"Made a {kind}", lambda c: self._added(editing.create(c, kind, id), id)):
            self.document.wants_view.emit(id)

    def _set_proxy(self, name: str) -> bool:
        label = "Changed the proxy, which leaves the yield as it is"
        return self.apply(label, lambda c: editing.edit(c, self.id, proxy=name or None), "proxy")
