"""The rows of an object, a location or a shadow, beside its features: uses or tributes, and where it lies."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.grammar import capital, signed
from amber_sheet.presentation.thing_text import BENEFITS, TIMES, capacity_summary, who_chooses
from amber_sheet.rules.building import counts, editing
from amber_sheet.rules.building.holdings import places_with
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.records import AnyThing, Location, Member, Object, Shadow, Thing
from amber_sheet.rules.model.values import declarations, new_id
from amber_sheet.rules.model.vocabulary import CHAOS
from amber_sheet.rules.play.opening import past_mastering
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.document.records import items_or_none, record_items
from amber_sheet.ui.forms.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    NumberRow,
    Row,
    TickRow,
    group,
    one_of,
    remark,
)
from amber_sheet.ui.sheets.sheet_model import SheetModel

NO_LIMIT = -1


def count_rows(word: str, times: int, note: str) -> Iterator[Row]:
    yield Row(f"{word}:rating", signed(counts.RATINGS[times]), look="figure" if times else "faint-figure")
    yield Row(f"{word}:note", note or " ")


class CountsModel(SheetModel[AnyThing]):
    def rows_for(self, c: Campaign, record: AnyThing) -> Iterator[Row]:
        allowance = NO_LIMIT if record.allowance is None else record.allowance
        yield NumberRow("allowance", declarations(Thing)["allowance"].label, allowance, self._allow)
        over = counts.filled(record) > counts.capacity(c, record)
        yield Row("capacity", capacity_summary(c, record), look="danger" if over else "muted")
        yield remark("chooser", who_chooses(record) if isinstance(record, Shadow) else "")
        yield Row(
            "mastered",
            "Indefinitely yours and innocuous, so past mastering. Its uses still work.",
            shown=isinstance(record, Object) and past_mastering(record),
        )
        for word, times in counts.counts_of(record).items():
            yield from count_rows(word, times, BENEFITS[times] if isinstance(record, Object) else "")
            for pip in (1, 2):
                yield TickRow(
                    f"{word}:{pip}",
                    f"{capital(word)} {TIMES[pip]}",
                    times >= pip,
                    partial(self._set, word, pip),
                    reason=counts.why_not(c, record, word, pip),
                )

    def _allow(self, picks: int) -> bool:
        allowance = None if picks == NO_LIMIT else picks
        return self.apply(
            "Changed the allowance", lambda c: editing.edit(c, self.id, allowance=allowance), "allowance"
        )

    def _set(self, word: str, pip: int, on: bool) -> bool:
        count = pip if on else pip - 1
        return self.apply(
            f"{capital(word)}: {TIMES[count]}", lambda c: counts.set_count(c, self.id, word, count)
        )


class WhereaboutsModel(SheetModel[Member]):
    def rows_for(self, c: Campaign, record: Member) -> Iterator[Row]:
        within = places_with(c, record.id)
        yield from self.links("places", within)
        yield Row("part-of", "Part of the place" if within else "Part of no place yet, so it yields nothing.")
        yield from self._location(c, record) if isinstance(record, Location) else self._shadow(c, record)

    def _location(self, c: Campaign, location: Location) -> Iterator[Row]:
        def destinations() -> list[MenuItem[Verb]]:
            existing = items_or_none(c, Shadow, "No shadow")
            introduce: Verb = partial(editing.introduce_shadow, location=location.id, id=new_id())
            return [
                MenuItem(introduce, "A new shadow, introduced with it"),
                *(MenuItem(partial(editing.edit, id=location.id, shadow=id), name) for id, name in existing),
            ]

        lies_in = "no shadow" if location.shadow is None else c.name_of(location.shadow)
        yield MenuRow("shadow", lies_in, destinations, partial(self.realm_change, "Moved the location"))
        yield Row("in-shadow", "", shown=location.shadow is not None)
        shadow = c.records.find(Shadow, location.shadow)
        yield ButtonRow(
            "open-shadow",
            "Open it" if shadow and shadow.name else "Name it",
            partial(self.document.wants_view.emit, location.shadow),
            shown=shadow is not None and not shadow.stub,
        )

    def _shadow(self, c: Campaign, shadow: Shadow) -> Iterator[Row]:
        for word, text in CHAOS.items():
            change = partial(editing.edit, id=shadow.id, chaos=word)
            yield one_of(
                f"chaos:{word}", text, shadow.chaos == word, partial(self.apply, capital(text), change)
            )
        yield group("ways", (f"way:{id}" for id in shadow.ways_to))
        for id in shadow.ways_to:
            yield TickRow(f"way:{id}", c.name_of(id), True, partial(self._way, shadow, id))
        yield MenuRow(
            "add-way",
            "Add a way",
            lambda: [
                item for item in record_items(c, Shadow) if item.value not in (shadow.id, *shadow.ways_to)
            ],
            lambda id: self._way(shadow, id, True),
        )
        inside = [location for location in c.records.naming(shadow.id, Location) if not location.stub]
        yield from self.links("locations", inside)
        yield Row("contains", "Contains", shown=bool(inside))

    def _way(self, shadow: Shadow, to: str, on: bool) -> bool:
        ways = with_item(shadow.ways_to, to, on)
        return self.apply(
            "Added a way" if on else "Removed a way", lambda c: editing.edit(c, shadow.id, ways_to=ways)
        )
