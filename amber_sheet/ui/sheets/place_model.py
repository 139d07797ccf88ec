"""The rows of a place: its yield with the working, its stacked tributes and its members."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.grammar import capital
from amber_sheet.rules.building import editing, places, realms
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Place, Shadow
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import CENTERS
from amber_sheet.ui.forms.rows import MenuItem, Row, button
from amber_sheet.ui.sheets.sheet_model import SheetModel, choices_of, with_yields
from amber_sheet.ui.sheets.thing_model import count_rows


class PlaceModel(SheetModel[Place]):
    def rows(self, c: Campaign, record: Place) -> Iterator[Row]:
        result = places.respect_yield(c, record)
        yield Row("yield", str(result.respect), note=result.respect.spoken())
        yield Row("working", "\n".join(result.working()) or "It has no members yet, so it yields nothing.")
        yield Row("proxy", "Proxy", record.proxy or "", write=self._set_proxy)
        yield Row(
            "center",
            capital(CENTERS.get(record.center or "", "neither center")),
            options=lambda: with_yields(
                c, [MenuItem(None, "Neither"), *(MenuItem(*item) for item in CENTERS.items())], self._centered
            ),
            write=lambda center: self.realm_change("Changed the center", lambda c: self._centered(c, center)),
        )
        for tribute, stack in places.stacks(c, record).items():
            yield from count_rows(tribute, stack.times, " + ".join(member.title for member in stack.members))
            yield from (
                Row(f"{tribute}:{pip}", f"{tribute} {pip}", checked=stack.times >= pip) for pip in (1, 2)
            )
        yield from self._members(c, record)

    def _members(self, c: Campaign, place: Place) -> Iterator[Row]:
        members = places.members_of(c, place)
        for member in members:
            key = f"member:{member.id}"
            yield self.link(key, member, group="members")
            yield Row(f"gives:{key}", f"{capital(member.kind)} · {places.contribution(c, place, member)}")
            yield Row(
                f"move:{key}",
                "Move",
                note=f"Move {member.title}",
                options=partial(self._destinations, c, member.id, len(members) > 1),
                write=partial(self._move, member.id),
            )
        if len(members) > 1:
            yield self.field(place, "why", "Why they are one place")
            yield self.field(
                place,
                "connected",
                "Its inhabitants can get from each to all the others with no outside power",
            )
        yield Row(
            "add",
            "Add a member",
            options=lambda: with_yields(
                c,
                [o for o in choices_of(c, Shadow) + choices_of(c, Location) if o.value not in place.members],
                self._added,
            ),
            write=lambda id: self.realm_change(f"Added to {place.title}", lambda c: self._added(c, id)),
        )
        yield Row(
            "join",
            "Join another place to this",
            options=lambda: with_yields(c, self._others(c), self._joined),
            write=lambda id: self.realm_change(f"Joined to {place.title}", lambda c: self._joined(c, id)),
        )
        for kind in ("location", "shadow"):
            yield button(f"new-{kind}", f"New {kind}", partial(self._new_member, kind))

    def _others(self, c: Campaign) -> list[MenuItem]:
        return [option for option in choices_of(c, Place) if option.value != self.id]

    def _destinations(self, c: Campaign, member: str, can_split: bool) -> list[MenuItem]:
        options = [MenuItem(None, "Split off as its own place")] * can_split
        options += [MenuItem(id, f"To {name}") for id, name in self._others(c)]
        return with_yields(c, options, lambda c, to: self._moved(c, member, to))

    def _move(self, member: str, to: str | None) -> bool:
        return self.realm_change(
            f"Moved {self.document.campaign.name_of(member)}", lambda c: self._moved(c, member, to)
        )

    def _moved(self, c: Campaign, member: str, to: str | None) -> Campaign:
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
