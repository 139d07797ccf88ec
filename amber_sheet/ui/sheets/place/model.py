"""The rows of a realm's sheet: its yield and the working, its members, and their tributes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.place_text import (
    member_phrase,
    members_in_order,
    proxy_name,
    yield_terms,
)
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.presentation.sentences.thing_text import counts_phrase, listed_feature_phrases, whereabouts
from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Location, Member, Place, Shadow
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import CENTERS
from amber_sheet.rules.sheets import counts, places
from amber_sheet.rules.sheets.holdings import places_with, proxy_of
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.document.record_actions import (
    create_location_in,
    focus_name_field,
    items_for,
    record_items,
    with_yields,
)
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, group, remark
from amber_sheet.ui.forms.controls.fields import without_lone_surrogates
from amber_sheet.ui.forms.controls.finder import FinderEntry
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.pictures.views import artwork_row
from amber_sheet.ui.sheets.common.sheet_model import SheetModel
from amber_sheet.ui.sheets.things.counts_model import capacity_row, pip_rows, rating_rows


class PlaceModel(SheetModel[Place]):
    wants_proxy = Signal()

    def rows_for(self, c: Campaign, record: Place) -> Iterator[Row]:
        result, members = places.respect_yield(c, record), members_in_order(c, record)
        yield Row("yield", str(result.respect), spoken=spoken_respect(result.respect), help=term("yield"))
        parts = yield_terms(result) or [("Nothing yet", "add a shadow or a location")]
        yield group("working", (f"working:{n}" for n in range(len(parts))))
        for n, (what, source) in enumerate(parts):
            yield from (Row(f"working:{n}", what), Row(f"working:{n}:from", source))
        yield group("members", (f"member:{member.id}" for member in members))
        for member in members:
            yield from self._member(c, record, member)
        yield from self.links("lands", members)
        for member in members:
            key, has = f"lands:{member.id}", ", ".join(listed_feature_phrases(c, member))
            yield artwork_row(f"{key}:picture", artwork_of(c, member))
            yield Row(f"{key}:aside", whereabouts(c, member))
            yield Row(
                f"{key}:about", " · ".join(filter(None, (has, counts_phrase(counts.counts_of(member)))))
            )
        yield from rating_rows(self.document, record)
        yield from self._additions(c, record, members)
        yield from self._how_it_is_held(c, record, several=len(members) > 1)

    def _member(self, c: Campaign, place: Place, member: Member) -> Iterator[Row]:
        key = f"member:{member.id}"
        yield Row(key, member.title)
        yield Row(f"{key}:icon", member.kind)
        yield artwork_row(f"{key}:picture", artwork_of(c, member))
        yield TextRow(
            f"{key}:name",
            f"Name of this {member.kind}",
            member.name,
            partial(self.rename, member.id),
            help=term(member.kind),
        )
        yield Row(f"{key}:about", member_phrase(c, place, member))
        yield ButtonRow(
            f"{key}:open",
            "Features…",
            partial(self.document.navigator.wants_edit.emit, member.id),
            spoken=f"Features of {member.title}",
            help=term("picks"),
        )
        phrases = listed_feature_phrases(c, member)
        yield group(f"{key}:features", (f"{key}:feature{n}" for n in range(len(phrases))))
        yield from (Row(f"{key}:feature{n}", shortened(phrase, 60)) for n, phrase in enumerate(phrases))
        yield capacity_row(
            f"{key}:capacity", c, member, f"{counts.capacity_used(member)} of {counts.capacity(c, member)}"
        )
        yield from pip_rows(c, member, self.apply, f"{key}:")

    def _additions(self, c: Campaign, place: Place, members: Sequence[Member]) -> Iterator[Row]:
        shadows = [member for member in members if isinstance(member, Shadow) and not member.stub]
        yield group("add-locations", (f"add-location:{shadow.id}" for shadow in shadows))
        for shadow in shadows:
            text = "+ A location" + f" in {shortened(shadow.title, 9)}" * (len(shadows) > 1)
            yield ButtonRow(
                f"add-location:{shadow.id}",
                text,
                partial(create_location_in, self.document, shadow.id),
                spoken=f"Add a location in {shadow.title}",
                help=term("location"),
            )
        yield ButtonRow(
            "new-location",
            "+ A location",
            partial(self._new_member, Location.kind),
            help=term("location"),
            shown=not shadows,
        )
        yield ButtonRow(
            "new-shadow",
            "+ Another shadow" if shadows else "+ A shadow",
            partial(self._new_member, Shadow.kind),
            help=term("shadow"),
        )
        yield MenuRow(
            "regroup",
            "Join or split",
            partial(self._regroupings, c, place, members),
            partial(self.apply_realm_change, f"Changed {place.title}"),
            help=term("place"),
        )

    def _regroupings(self, c: Campaign, place: Place, members: Sequence[Member]) -> list[MenuItem[Verb]]:
        """The splits, joins and moves on offer. Each says how yields would change, unless that is slow."""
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

    def _new_member(self, kind: str) -> None:
        id = new_id()
        if self.apply_realm_change(f"Made a {kind}", lambda c: realms.add_member(c, self.id, kind, id)):
            focus_name_field(self.document, id)

    def _how_it_is_held(self, c: Campaign, place: Place, *, several: bool) -> Iterator[Row]:
        yield Row("several", "", shown=several)
        hint = "Several shadows and locations need a reason to count as one realm."
        yield remark("why-hint", "" if place.why.strip() else hint)
        text = "Held in person" if place.in_person else f"Held through {proxy_name(c, place)}"
        yield ButtonRow("proxy", f"{text} ▾", self.wants_proxy.emit, help=term("proxy"))
        center = capital(CENTERS.get(place.center or "", ""))
        yield remark("held-how", " · ".join(filter(None, (center, "" if place.in_person else text))))
        proxy = proxy_of(c, place)
        yield replace(
            self.link("open-proxy", proxy or place), text="Their sheet", shown=bool(proxy and not proxy.stub)
        )
        centers: list[MenuItem[str | None]] = [
            MenuItem(None, "Not a center"),
            *(MenuItem(id, capital(label)) for id, label in CENTERS.items()),
        ]
        yield MenuRow(
            "center",
            capital(CENTERS.get(place.center or "", "not a center of Order or Chaos")),
            centers.copy,
            self._set_center,
            help=term("center"),
        )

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
        """One entry, which makes the bare `name` the proxy and creates no character."""
        return [
            FinderEntry(f"“{name}”, as just a name", partial(self._set_proxy, without_lone_surrogates(name)))
        ]

    def _set_proxy(self, name: str) -> bool:
        label = "Changed the proxy, which leaves the yield as it is"
        return self.apply(label, lambda c: editing.edit(c, self.id, proxy=name or None))
