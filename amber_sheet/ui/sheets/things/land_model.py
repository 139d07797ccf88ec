"""The rows of one shadow or location in Edit: its features, and where it lies."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.thing_text import who_chooses
from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.records import Location, Shadow, Thing
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import CHAOS
from amber_sheet.rules.sheets.realm_yield import unexplained_ways
from amber_sheet.text.grammar import capital, listed
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.document.record_actions import focus_name_field, items_or_none, record_items
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ButtonRow, ChosenItem, MenuItem, MenuRow, Row, TickRow
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.sheets.things.features_model import FeaturesModel
from amber_sheet.ui.sheets.things.pips import room_row

ADDING = "A shadow's pips and one of its locations' add up, to two at most."
NEARNESS = {
    "none": "Choosing where it lies costs nothing.",
    "influence": "Here it can be malleable.",
    "vicinity": "Here it can be malleable, or hold its shape.",
}


class LandModel(FeaturesModel):
    def rows_for(self, c: Campaign, record: Thing) -> Iterator[Row]:
        yield from super().rows_for(c, record)
        yield room_row(c, record, f"{shortened(record.title, 20)}: ")
        yield Row("chooser", who_chooses(c, record) if isinstance(record, Shadow) else ADDING)
        if isinstance(record, Location):
            yield from self._location(c, record)
        elif isinstance(record, Shadow):
            yield from self._shadow(c, record)

    def _location(self, c: Campaign, location: Location) -> Iterator[Row]:
        def destinations() -> list[MenuItem[Verb]]:
            introduce: Verb = partial(editing.introduce_shadow, location=location.id, id=new_id())
            moves = (
                MenuItem(partial(realms.move_location, id=location.id, shadow=id), name)
                for id, name in items_or_none(c, Shadow, "No shadow")
            )
            return [MenuItem(introduce, "A new shadow, made for it"), *moves]

        lies_in = f"In {'no shadow' if location.shadow is None else c.name_of(location.shadow)}"
        move = partial(self.apply_realm_change, "Moved the location")
        yield MenuRow("shadow", lies_in, destinations, move, help=term("location"))
        happen = partial(self._set_free, "happened", "Its event has happened")
        yield TickRow(
            "happened",
            "Its event has happened",
            location.happened,
            happen,
            shown=location.has_event,
            help=term("happened"),
        )
        shadow = c.records.find(Shadow, location.shadow)
        name = partial(focus_name_field, self.document, location.shadow or "")
        yield ButtonRow(
            "name-shadow", "Name it", name, shown=shadow is not None and not (shadow.stub or shadow.name)
        )

    def _shadow(self, c: Campaign, shadow: Shadow) -> Iterator[Row]:
        chaos = [
            (ChosenItem if word == shadow.chaos else MenuItem)(word, f"{capital(text)}\n{NEARNESS[word]}")
            for word, text in CHAOS.items()
        ]
        yield MenuRow(
            "chaos",
            capital(CHAOS.get(shadow.chaos, shadow.chaos)),
            chaos.copy,
            self._set_chaos,
            help=term("chaos"),
        )

        def ways() -> list[MenuItem[str]]:
            others = (
                item for item in record_items(c, Shadow) if item.value not in (shadow.id, *shadow.ways_to)
            )
            return [
                *(MenuItem(id, f"Remove the way to {c.name_of(id)}") for id in shadow.ways_to),
                *(MenuItem(id, f"Add a way to {name}") for id, name in others),
            ]

        ends = listed(map(c.name_of, shadow.ways_to))
        text = f"Leads to {shortened(ends, 24)}" if ends else "Leads nowhere on the map"
        help, look = term("ways_to"), "chip"
        if unexplained := listed(end.title for end in unexplained_ways(c, shadow)):
            look = "doubtful-chip"
            help = help._replace(text=f"Neither end of the way to {unexplained} has the feature Ways.")
        yield MenuRow("add-way", text, ways, partial(self._toggle_way, shadow), look=look, help=help)

    def _set_chaos(self, word: str) -> bool:
        return self.apply(capital(CHAOS[word]), partial(editing.edit, id=self.id, chaos=word))

    def _toggle_way(self, shadow: Shadow, to: str) -> bool:
        is_new = to not in shadow.ways_to
        change = partial(editing.edit, id=shadow.id, ways_to=with_item(shadow.ways_to, to, is_new))
        return self.apply("Added a way" if is_new else "Removed a way", change)


def whereabouts_controls(model: FormModel, group: str) -> list[QWidget]:
    """What stands in the heading of a group of features."""
    if group == "group:shadow:lies":
        return [Picker(model, "chaos", "It lies", "chip"), Picker(model, "add-way", look="chip")]
    if group == "group:location:lies":
        return [
            Picker(model, "shadow", look="chip"),
            Button(model, "name-shadow", "small-link"),
            keep_space_when_hidden(Tick(model, "happened")),
        ]
    return []
