"""The rows that say where a location or a shadow lies, and what lies round about it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.records import Location, Member, Place, Record, Shadow
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import CHAOS
from amber_sheet.rules.sheets.holdings import is_readable_stub, places_with
from amber_sheet.rules.sheets.places import unexplained_ways
from amber_sheet.text.grammar import capital, listed
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.document.record_actions import create_location_in, items_or_none, record_items
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    Row,
    group,
    one_of,
)
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.pictures.views import artwork_row
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class WhereaboutsModel(SheetModel[Member]):
    def rows_for(self, c: Campaign, record: Member) -> Iterator[Row]:
        realm = next(iter(places_with(c, record.id)), None)
        text = (
            f"Its realm, {shortened(realm.title, 24)}" if realm and realm.name != record.name else "Its realm"
        )
        yield replace(
            self.link("realm", realm or record), text=text, help=term("place"), shown=realm is not None
        )
        yield from self._location(c, record) if isinstance(record, Location) else self._shadow(c, record)
        yield from self._neighbours(c, record, realm)

    def _neighbours(self, c: Campaign, land: Member, realm: Place | None) -> Iterator[Row]:
        found: list[tuple[Record | None, str]] = [(realm, "the realm that it is part of")]
        if isinstance(land, Location):
            found.append((c.records.find(Shadow, land.shadow), "the shadow that it lies in"))
        else:
            found += [(at, "a location in it") for at in c.records.naming(land.id, Location)]
            found += [(c.records.find(Shadow, id), "a way leads there") for id in dict.fromkeys(land.ways_to)]
        near = {one.id: (one, how) for one, how in found if one and (not one.stub or is_readable_stub(one))}
        yield from self.links("neighbours", [one for one, _ in near.values()])
        for id, (one, how) in near.items():
            yield artwork_row(f"neighbours:{id}:picture", artwork_of(c, one))
            yield Row(f"neighbours:{id}:aside", secrecy_phrase(c, one))
            yield Row(f"neighbours:{id}:about", how)

    def _location(self, c: Campaign, location: Location) -> Iterator[Row]:
        def destinations() -> list[MenuItem[Verb]]:
            existing = items_or_none(c, Shadow, "No shadow")
            introduce: Verb = partial(editing.introduce_shadow, location=location.id, id=new_id())
            return [
                MenuItem(introduce, "A new shadow, made for it"),
                *(
                    MenuItem(partial(realms.move_location, id=location.id, shadow=id), name)
                    for id, name in existing
                ),
            ]

        lies_in = "no shadow" if location.shadow is None else c.name_of(location.shadow)
        yield MenuRow(
            "shadow",
            lies_in,
            destinations,
            partial(self.apply_realm_change, "Moved the location"),
            help=term("location"),
        )
        yield Row("has-event", "", shown=location.has_event)
        yield Row("in-shadow", "", reason="" if location.shadow else "It lies in no shadow yet")
        shadow = c.records.find(Shadow, location.shadow)
        yield ButtonRow(
            "open-shadow",
            "Open it" if shadow and shadow.name else "Name it",
            partial(self.document.navigator.wants_view.emit, location.shadow)
            if shadow and shadow.name
            else partial(self.document.navigator.wants_caret.emit, location.shadow, "name"),
            shown=shadow is not None and not shadow.stub,
        )

    def _shadow(self, c: Campaign, shadow: Shadow) -> Iterator[Row]:
        for word, text in CHAOS.items():
            change = partial(editing.edit, id=shadow.id, chaos=word)
            yield one_of(
                f"chaos:{word}",
                text,
                shadow.chaos == word,
                partial(self.apply, capital(text), change),
                help=term("chaos"),
            )
        unexplained = listed(end.title for end in unexplained_ways(c, shadow))
        hint = f"Neither end of the way to {unexplained} has “ways to other shadows” as a feature."
        yield Row("ways-hint", hint if unexplained else "")
        yield group("ways", (f"way:{id}" for id in shadow.ways_to))
        for id in shadow.ways_to:
            yield ButtonRow(
                f"way:{id}",
                f"{c.name_of(id)} ×",
                partial(self._set_way, shadow, id, False),
                spoken=f"Remove the way to {c.name_of(id)}",
                help=term("ways_to"),
            )
        yield MenuRow(
            "add-way",
            "Add a way",
            lambda: [
                item for item in record_items(c, Shadow) if item.value not in (shadow.id, *shadow.ways_to)
            ],
            lambda id: self._set_way(shadow, id, True),
            help=term("ways_to"),
        )
        yield from self.links(
            "locations", [at for at in c.records.naming(shadow.id, Location) if not at.stub]
        )
        yield ButtonRow(
            "add-location",
            "+ A location in it",
            partial(create_location_in, self.document, shadow.id),
            help=term("location"),
        )

    def _set_way(self, shadow: Shadow, to: str, on: bool) -> bool:
        ways = with_item(shadow.ways_to, to, on)
        return self.apply(
            "Added a way" if on else "Removed a way", lambda c: editing.edit(c, shadow.id, ways_to=ways)
        )
