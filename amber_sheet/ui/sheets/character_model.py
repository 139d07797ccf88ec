"""The rows of a character's sheet."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.grammar import capital, listed
from amber_sheet.rules.building import characters, editing, places
from amber_sheet.rules.building.counts import counts_of, counts_phrase
from amber_sheet.rules.building.holdings import objects_of, places_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.values import new_id, with_item
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, DERIVED_FROM, HARM_TRACKS
from amber_sheet.rules.play import in_force
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.forms.rows import Row, button
from amber_sheet.ui.sheets.sheet_model import SheetModel

ADVANCES = {"major_advances": "major", "minor_advances": "minor"}


def highlight_rows(document: Document, who: Character, prefix: str) -> Iterator[Row]:
    def write(group: str, on: bool) -> bool:
        label = f"{who.title} {'highlights' if on else 'no longer highlights'} {group}"
        return document.apply(label, lambda c: characters.set_highlight(c, who.id, group, on), who.id)

    for group in BASIC_TRAITS:
        yield Row(
            f"{prefix}:{group}",
            capital(group),
            checked=group in who.highlighted,
            reason=characters.why_not_highlight(who, group),
            note=f"{who.title}: highlight {characters.group_label(group)}",
            write=partial(write, group),
        )


class CharacterModel(SheetModel[Character]):
    def rows(self, c: Campaign, record: Character) -> Iterator[Row]:
        yield self.field(record, "epithet", "Known as")
        yield from self._traits(record)
        yield from highlight_rows(self.document, record, "highlight")
        yield from self._experience(record)
        for track, levels in HARM_TRACKS.items():
            for level in levels:
                text, write = f"{capital(level)} ({track})", partial(self._harm, record, level)
                yield Row(f"harm:{level}", text, checked=level in record.harm, write=write)
        yield from self._hold(record)
        yield from self._holdings(c, record)
        if sources := in_force.forwards(c, record.id):
            yield Row("forwards", f"+1 forward to spend, from {listed(map(c.name_of, sources))}")

    def _traits(self, who: Character) -> Iterator[Row]:
        if not who.experience:
            yield Row("hint", characters.creation_hint(who))
        for trait, value in characters.traits_of(who).items():
            yield Row(trait, capital(trait), value, write=partial(self._set_trait, trait))
            if trait in DERIVED_FROM:
                yield Row(f"{trait}:from", characters.derivation(who, trait))
                if trait in who.traits:
                    yield button(f"{trait}:derive", "Derive it", partial(self._set_trait, trait, None))

    def _set_trait(self, trait: str, value: int | None) -> bool:
        verb = partial(characters.set_trait, id=self.id, trait=trait, value=value)
        return self.apply(f"Changed {trait}", verb, None if value is None else trait)

    def _experience(self, who: Character) -> Iterator[Row]:
        yield Row(
            "experience", f"{who.experience} of {characters.BOXES} · 10 buy a minor advance, 20 a major"
        )
        for box in range(1, characters.BOXES + 1):
            yield Row(
                f"box:{box}",
                f"Experience box {box}",
                checked=who.experience >= box,
                write=partial(self._check, who, box),
            )
        for field, size in ADVANCES.items():
            major, advances = size == "major", getattr(who, field)
            for n, text in enumerate(advances):
                key = f"{size}:{n}"
                yield Row(
                    key,
                    f"{capital(size)} advance",
                    text,
                    group="advances",
                    write=partial(self._advance, field, advances, n),
                )
                yield button(
                    f"{key}:remove",
                    "Remove",
                    partial(self._advance, field, advances, n, None),
                    note=f"Remove {text}",
                )
            yield button(
                f"add-{size}", f"Add a {size}", partial(self._advance, field, advances, len(advances), "")
            )
            if not characters.why_not_buy(who, major):
                buy = partial(characters.buy_advance, id=who.id, major=major)
                text = f"Buy a {size} for {characters.advance_cost(major)}"
                yield button(f"buy-{size}", text, partial(self.apply, f"Bought a {size} advance", buy))

    def _check(self, who: Character, box: int, on: bool) -> bool:
        boxes = box if on or box < who.experience else box - 1
        return self.apply(f"{boxes} experience", lambda c: editing.edit(c, self.id, experience=boxes))

    def _advance(self, field: str, advances: tuple[str, ...], n: int, text: str | None) -> bool:
        changed = (*advances[:n], *([] if text is None else [text]), *advances[n + 1 :])
        typing = f"{field} {n}" if len(changed) == len(advances) else None
        return self.apply(
            "Changed the advances", lambda c: editing.edit(c, self.id, **{field: changed}), typing
        )

    def _harm(self, who: Character, level: str, on: bool) -> bool:
        label = f"{who.title} is {'' if on else 'no longer '}{level}"
        return self.apply(label, lambda c: editing.edit(c, who.id, harm=with_item(who.harm, level, on)))

    def _hold(self, who: Character) -> Iterator[Row]:
        for n, (kind, count) in enumerate(who.hold.items()):
            yield Row(f"hold:{n}", kind, group="hold")
            yield Row(f"hold:{n}:count", f"Hold for {kind}", count, write=partial(self._set_hold, kind))
            yield button(
                f"hold:{n}:remove", "Remove", partial(self._set_hold, kind, None), note=f"Remove {kind}"
            )

        def added(kind: str) -> Verb:
            return lambda c: characters.set_hold(
                c, who.id, kind, c.the(Character, who.id).hold.get(kind, 0) + 1
            )

        yield Row(
            "new-hold",
            "Name a new kind of hold, then press Enter",
            who.id,
            write=lambda kind: self.apply(f"Changed hold for {kind}", added(kind)),
            draft=added,
        )

    def _set_hold(self, kind: str, count: int | None) -> bool:
        return self.apply(f"Changed hold for {kind}", lambda c: characters.set_hold(c, self.id, kind, count))

    def _holdings(self, c: Campaign, who: Character) -> Iterator[Row]:
        for place in places_of(c, who.id):
            how = "in person" if place.in_person else f"through {place.proxy}"
            yield self.link(f"holding:{place.id}", place, group="holdings")
            text = (
                f"Place · yields {places.respect_yield(c, place).respect} · "
                f"{how}, {places.hold_phrase(place)}"
            )
            yield Row(f"about:holding:{place.id}", text)
        for thing in objects_of(c, who.id):
            yield self.link(f"holding:{thing.id}", thing, group="holdings")
            yield Row(
                f"about:holding:{thing.id}", f"Object · {counts_phrase(counts_of(thing)) or 'no uses yet'}"
            )
        for kind in ("object", "location", "shadow"):
            yield button(f"new-{kind}", f"New {kind}", partial(create, self.document, kind, who.id))


def create(document: Document, kind: str, holder: str | None) -> None:
    id = new_id()
    if document.apply(f"Made a new {kind}", lambda c: editing.create(c, kind, id, holder), id):
        document.wants_view.emit(id)
