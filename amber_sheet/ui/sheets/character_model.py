"""The rows of a character's sheet."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.grammar import capital, listed
from amber_sheet.presentation.character_text import creation_hint, derivation, experience_summary, group_label
from amber_sheet.presentation.place_text import hold_phrase, proxy_name
from amber_sheet.presentation.thing_text import counts_phrase
from amber_sheet.rules.building import advances, characters, places
from amber_sheet.rules.building.counts import counts_of
from amber_sheet.rules.building.holdings import objects_of, places_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Location, Object, Shadow
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, DERIVED_FROM, HARM_TRACKS
from amber_sheet.rules.play import in_force
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.records import create_record
from amber_sheet.ui.forms.rows import ButtonRow, NumberRow, Row, TextRow, TickRow, group, remark
from amber_sheet.ui.sheets.sheet_model import SheetModel


def highlight_rows(document: Document, who: Character, prefix: str) -> Iterator[Row]:
    def write(trait: str, on: bool) -> bool:
        label = f"{who.title} {'highlights' if on else 'no longer highlights'} {trait}"
        return document.apply(label, lambda c: characters.set_highlight(c, who.id, trait, on), who.id)

    for trait in BASIC_TRAITS:
        yield TickRow(
            f"{prefix}:{trait}",
            capital(trait),
            trait in who.highlighted,
            partial(write, trait),
            reason=characters.why_not_highlight(who, trait),
            spoken=f"{who.title}: highlight {group_label(trait)}",
        )


class CharacterModel(SheetModel[Character]):
    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        yield from self._traits(record)
        yield from highlight_rows(self.document, record, "highlight")
        yield from self._experience(record)
        yield from self._advances(record)
        for track, levels in HARM_TRACKS.items():
            for level in levels:
                text = f"{capital(level)} ({track})"
                yield TickRow(f"harm:{level}", text, level in record.harm, partial(self._harm, record, level))
        yield from self._hold(record)
        yield from self._holdings(c, record)
        sources = listed(map(c.name_of, in_force.forwards(c, record.id)))
        yield remark("forwards", sources and f"+1 forward to spend, from {sources}")

    def _traits(self, who: Character) -> Iterator[Row]:
        yield Row("hint", creation_hint(who), shown=not who.experience)
        for trait, value in characters.traits_of(who).items():
            yield NumberRow(trait, capital(trait), value, partial(self._set_trait, trait))
        for trait in DERIVED_FROM:
            yield Row(f"{trait}:from", derivation(who, trait))
            yield ButtonRow(
                f"{trait}:derive",
                "Derive it",
                partial(self._set_trait, trait, None),
                shown=trait in who.traits,
            )

    def _set_trait(self, trait: str, value: int | None) -> bool:
        verb = partial(characters.set_trait, id=self.id, trait=trait, value=value)
        return self.apply(f"Changed {trait}", verb, None if value is None else trait)

    def _experience(self, who: Character) -> Iterator[Row]:
        yield Row("experience", experience_summary(who))
        for box in range(1, characters.BOXES + 1):
            yield TickRow(
                f"box:{box}", f"Experience box {box}", who.experience >= box, partial(self._tick_box, box)
            )

    def _tick_box(self, box: int, on: bool) -> bool:
        return self.apply("Changed experience", lambda c: characters.tick_experience(c, self.id, box))

    def _advances(self, who: Character) -> Iterator[Row]:
        taken = [
            (size, n, name)
            for size in advances.COSTS
            for n, name in enumerate(advances.advances_of(who, size))
        ]
        yield group("advances", (f"{size}:{n}" for size, n, _ in taken))
        for size, n, name in taken:
            key, remove = f"{size}:{n}", partial(advances.remove_advance, id=who.id, size=size, n=n)
            yield TextRow(key, f"{capital(size)} advance", name, partial(self._name_advance, size, n))
            yield Row(f"{key}:size", size)
            yield ButtonRow(
                f"{key}:remove",
                "Remove",
                partial(self.apply, "Removed an advance", remove),
                spoken=f"Remove {name}",
            )
        for size, cost in advances.COSTS.items():
            add, buy = (
                partial(verb, id=who.id, size=size) for verb in (advances.add_advance, advances.buy_advance)
            )
            yield ButtonRow(
                f"add-{size}", f"Add a {size}", partial(self.apply, f"Added a {size} advance", add)
            )
            yield ButtonRow(
                f"buy-{size}",
                f"Buy a {size} for {cost}",
                partial(self.apply, f"Bought a {size} advance", buy),
                shown=not advances.why_not_buy(who, size),
            )

    def _name_advance(self, size: str, n: int, name: str) -> bool:
        return self.apply(
            "Named an advance", lambda c: advances.name_advance(c, self.id, size, n, name), f"{size} {n}"
        )

    def _harm(self, who: Character, level: str, on: bool) -> bool:
        label = f"{who.title} is {'' if on else 'no longer '}{level}"
        return self.apply(label, lambda c: characters.set_harm(c, who.id, level, on))

    def _hold(self, who: Character) -> Iterator[Row]:
        yield group("hold", (f"hold:{n}" for n in range(len(who.hold))))
        for n, (kind, count) in enumerate(who.hold.items()):
            yield Row(f"hold:{n}", kind)
            yield NumberRow(f"hold:{n}:count", f"Hold for {kind}", count, partial(self._set_hold, kind))
            yield ButtonRow(
                f"hold:{n}:remove", "Remove", partial(self._set_hold, kind, None), spoken=f"Remove {kind}"
            )
        yield self.entry(
            "new-hold",
            "Name a new kind of hold, then press Enter",
            "Added hold",
            lambda kind: partial(characters.add_hold, id=who.id, kind=kind),
            whose=who.id,
        )

    def _set_hold(self, kind: str, count: int | None) -> bool:
        return self.apply(f"Changed hold for {kind}", lambda c: characters.set_hold(c, self.id, kind, count))

    def _holdings(self, c: Campaign, who: Character) -> Iterator[Row]:
        realms, objects = places_of(c, who.id), objects_of(c, who.id)
        yield from self.links("holdings", [*realms, *objects])
        for place in realms:
            how = "in person" if place.in_person else f"through {proxy_name(place)}"
            text = f"Place · yields {places.respect_yield(c, place).respect} · {how}, {hold_phrase(place)}"
            yield Row(f"about:holdings:{place.id}", text)
        for thing in objects:
            yield Row(
                f"about:holdings:{thing.id}", f"Object · {counts_phrase(counts_of(thing)) or 'no uses yet'}"
            )
        for kind in (Object.kind, Location.kind, Shadow.kind):
            yield ButtonRow(f"new-{kind}", f"New {kind}", partial(create_record, self.document, kind, who.id))
