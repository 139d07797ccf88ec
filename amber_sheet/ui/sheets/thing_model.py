"""The rows of an object, a location or a shadow, beside its features: uses or tributes, and where it lies."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from amber_sheet.grammar import capital, signed
from amber_sheet.presentation.glossary import of_move, of_use, term
from amber_sheet.presentation.grant_text import grant_phrase
from amber_sheet.presentation.thing_text import BEST_BENEFITS, TIMES, capacity_summary, who_chooses
from amber_sheet.rules.building import counts, editing, realms
from amber_sheet.rules.building.grants import remove_grant
from amber_sheet.rules.building.holdings import places_with
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.records import AnyThing, Location, Member, Object, Shadow, Thing
from amber_sheet.rules.model.values import declarations, new_id
from amber_sheet.rules.model.vocabulary import CHAOS
from amber_sheet.rules.play import acting
from amber_sheet.rules.play.moves import acting_moves
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.document.records import create_location_in, items_or_none, record_items
from amber_sheet.ui.forms.labels import shortened
from amber_sheet.ui.forms.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    NumberRow,
    Row,
    TickRow,
    group,
    one_of,
)
from amber_sheet.ui.sheets.sheet_model import SheetModel

NO_LIMIT = -1


def rating_row(key: str, times: int) -> Row:
    return Row(
        key, signed(counts.RATINGS[times]), look="rating" if times else "faint-rating", help=term("rating")
    )


def pip_rows(
    c: Campaign, thing: AnyThing, apply: Callable[[str, Verb], bool], prefix: str = ""
) -> Iterator[Row]:
    def write(word: str, pip: int, on: bool) -> bool:
        count = pip if on else pip - 1
        return apply(f"{capital(word)}: {TIMES[count]}", lambda c: counts.set_count(c, thing.id, word, count))

    for word, times in counts.counts_of(thing).items():
        for pip in (1, 2):
            yield TickRow(
                f"{prefix}{word}:{pip}",
                f"{thing.title + ': ' if prefix else ''}{capital(word)} {TIMES[pip]}",
                times >= pip,
                partial(write, word, pip),
                reason=counts.why_not(c, thing, word, pip),
                help=of_use(word) if isinstance(thing, Object) else term(word),
            )


def capacity_row(key: str, c: Campaign, thing: AnyThing, text: str) -> Row:
    over = counts.filled(thing) > counts.capacity(c, thing)
    return Row(key, text, look="warning" if over else "", help=term(thing.counted))


class CountsModel(SheetModel[AnyThing]):
    def rows_for(self, c: Campaign, record: AnyThing) -> Iterator[Row]:
        allowance = NO_LIMIT if record.allowance is None else record.allowance
        yield NumberRow(
            "allowance",
            declarations(Thing)["allowance"].label,
            allowance,
            self._allow,
            help=term("allowance"),
        )
        yield group("grants", (f"grant:{n}" for n in range(len(record.grants))))
        for n, grant in enumerate(record.grants):
            text, remove = (
                grant_phrase(c, record, grant),
                partial(remove_grant, thing=record.id, grant=grant.id),
            )
            yield Row(f"grant:{n}", capital(text), help=term("grant"))
            yield ButtonRow(
                f"grant:{n}:remove",
                "×",
                partial(self.apply, "Removed a grant", remove),
                spoken=f"Remove {text}",
            )
        yield capacity_row("capacity", c, record, capacity_summary(c, record))
        yield Row("chooser", who_chooses(record) if isinstance(record, Shadow) else "")
        yield from pip_rows(c, record, self.apply)
        for word, times in counts.counts_of(record).items():
            yield rating_row(f"{word}:rating", times)
            benefit = BEST_BENEFITS[times] if isinstance(record, Object) else ""
            yield Row(f"{word}:note", benefit, help=term(benefit) if benefit else None)
        if isinstance(record, Object):
            yield from self._moves(c, record)

    def _moves(self, c: Campaign, thing: Object) -> Iterator[Row]:
        """Every use keeps its place, so that a pip moves no button."""
        yield Row("acts", "", shown=acting.acts_alone(thing))
        for use, move in acting_moves().items():
            times = counts.times(thing, use)
            left = f", {move.limit - acting.times_made(c, thing, use)} left" if move.limit and times else ""
            yield ButtonRow(
                f"move:{use}",
                move.name + left,
                partial(self.document.wants_act.emit, thing.id, use),
                reason=acting.why_not_move(c, thing, use),
                help=of_move(use, times),
            )

    def _allow(self, picks: int) -> bool:
        allowance = None if picks == NO_LIMIT else picks
        return self.apply(
            "Changed the allowance", lambda c: editing.edit(c, self.id, allowance=allowance), "allowance"
        )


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

    def _location(self, c: Campaign, location: Location) -> Iterator[Row]:
        def destinations() -> list[MenuItem[Verb]]:
            existing = items_or_none(c, Shadow, "No shadow")
            introduce: Verb = partial(editing.introduce_shadow, location=location.id, id=new_id())
            return [
                MenuItem(introduce, "A new shadow, introduced with it"),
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
            partial(self.realm_change, "Moved the location"),
            help=term("location"),
        )
        yield Row("in-shadow", "", reason="" if location.shadow else "It lies in no shadow yet")
        shadow = c.records.find(Shadow, location.shadow)
        yield ButtonRow(
            "open-shadow",
            "Open it" if shadow and shadow.name else "Name it",
            partial(self.document.wants_view.emit, location.shadow)
            if shadow and shadow.name
            else partial(self.document.wants_caret.emit, location.shadow, "name"),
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
        yield group("ways", (f"way:{id}" for id in shadow.ways_to))
        for id in shadow.ways_to:
            yield ButtonRow(
                f"way:{id}",
                f"{c.name_of(id)} ×",
                partial(self._way, shadow, id, False),
                spoken=f"Remove the way to {c.name_of(id)}",
                help=term("ways_to"),
            )
        yield MenuRow(
            "add-way",
            "Add a way",
            lambda: [
                item for item in record_items(c, Shadow) if item.value not in (shadow.id, *shadow.ways_to)
            ],
            lambda id: self._way(shadow, id, True),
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

    def _way(self, shadow: Shadow, to: str, on: bool) -> bool:
        ways = with_item(shadow.ways_to, to, on)
        return self.apply(
            "Added a way" if on else "Removed a way", lambda c: editing.edit(c, shadow.id, ways_to=ways)
        )
