"""The rows of an object, a location or a shadow: features, uses or tributes, and its own fields."""

from collections.abc import Iterator, Sequence
from functools import partial

from amber_sheet.grammar import capital, counted, listed, signed
from amber_sheet.rules.building import counts, editing, features
from amber_sheet.rules.building.features import Offer
from amber_sheet.rules.building.holdings import places_with
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature, ladders_of
from amber_sheet.rules.model.records import Location, Object, Shadow, Thing
from amber_sheet.rules.model.values import new_id, with_item
from amber_sheet.rules.model.vocabulary import CHAOS
from amber_sheet.rules.play.opening import past_mastering
from amber_sheet.ui.forms.rows import MenuItem, Row, button
from amber_sheet.ui.sheets.sheet_model import SheetModel, choices_of

NO_LIMIT = -1
NEW_SHADOW = True


class FeaturesModel(SheetModel[Thing]):
    def rows(self, c: Campaign, record: Thing) -> Iterator[Row]:
        offers = features.offers(c, record)
        yield Row("picks", features.picks_summary(record))
        for offer in offers.values():
            yield from self._feature(record, offer)
        for name, rungs in ladders_of(record.kind).items():
            if name:
                yield from self._ladder(name, [offers[rung.id] for rung in rungs])
        for word in record.features:
            if word not in offers:
                drop = partial(features.drop, id=record.id, feature=word)
                yield button(
                    f"unknown:{word}",
                    f"Remove “{word}”",
                    partial(self.apply, f"Removed “{word}”", drop),
                    group="unknown",
                )

    def _feature(self, thing: Thing, offer: Offer) -> Iterator[Row]:
        feature = offer.feature
        yield Row(
            feature.id,
            feature.rung or capital(feature.label),
            checked=offer.held,
            reason=offer.reason,
            note=capital(feature.label),
            look="passed" if offer.passed else "",
            write=partial(self._toggle, thing, feature),
        )
        if offer.reason and not feature.ladder:
            yield Row(f"{feature.id}:why", offer.reason)
        if feature.id not in thing.features:
            return
        if feature.note:
            yield Row(f"{feature.id}:note", feature.note)
        if feature.asks:
            text = thing.details.get(feature.id, "")
            yield Row(
                f"{feature.id}:detail",
                (capital(text) or feature.asks) if feature.answers else feature.asks,
                text,
                options=lambda: [MenuItem(answer, capital(answer)) for answer in feature.answers],
                write=lambda new: self.apply(
                    f"Changed {feature.label}",
                    lambda c: features.set_detail(c, thing.id, feature.id, new),
                    feature.id,
                ),
            )

    def _ladder(self, name: str, offers: Sequence[Offer]) -> Iterator[Row]:
        closed = [offer for offer in offers if offer.reason]
        climbs = [offer for offer in closed if offer.climb]
        if closed:
            reasons = list(dict.fromkeys(offer.reason for offer in closed))
            chained = len(reasons) > 1 and all(offer.feature.instead for offer in closed)
            yield Row(f"{name}:why", "Each needs the one before." if chained else f"{'. '.join(reasons)}.")
        if len(climbs) == 1:
            rungs = climbs[0].climb
            text = f"Take {'both' if len(closed) == 1 else f'up to {rungs[-1].rung}'}, {len(rungs)} picks"
            yield button(f"{name}:climb", text, partial(self._climb, climbs[0]))
        elif climbs:
            options = [MenuItem(o, f"Up to {o.feature.rung}, {len(o.climb)} picks") for o in climbs]
            yield Row(f"{name}:climbs", "Take several", options=lambda: options, write=self._climb)

    def _climb(self, offer: Offer) -> bool:
        label = f"Took {listed(rung.label for rung in offer.climb)}, {counted(len(offer.climb), 'pick')}"
        return self.apply(label, lambda c: features.take(c, self.id, offer.feature.id, climbing=True))

    def _toggle(self, thing: Thing, feature: Feature, on: bool) -> bool:
        if on:
            return self.apply(f"Took “{feature.label}”", lambda c: features.take(c, thing.id, feature.id))
        fallen = listed(f"“{other.label}”" for other in features.falls_with(thing, feature.id))
        label = f"Dropped “{feature.label}”" + (f", and with it {fallen}" if fallen else "")
        return self.apply(label, lambda c: features.drop(c, thing.id, feature.id))


def count_rows(word: str, times: int, note: str) -> Iterator[Row]:
    yield Row(f"{word}:rating", signed(counts.RATINGS[times]), look="figure" if times else "faint-figure")
    yield Row(f"{word}:note", note or " ")


class CountsModel(SheetModel[Thing]):
    def rows(self, c: Campaign, record: Thing) -> Iterator[Row]:
        over = counts.filled(record) > counts.capacity(c, record)
        yield Row("capacity", counts.capacity_summary(c, record), look="danger" if over else "muted")
        if chooser := counts.who_chooses(record):
            yield Row("chooser", chooser)
        for word, times in counts.counts_of(record).items():
            yield from count_rows(word, times, counts.BENEFITS[times] if isinstance(record, Object) else "")
            for pip, how in ((1, "once over"), (2, "twice over")):
                yield Row(
                    f"{word}:{pip}",
                    f"{capital(word)} {how}",
                    checked=times >= pip,
                    reason=counts.why_not(c, record, word, pip),
                    write=partial(self._set, word, pip),
                )

    def _set(self, word: str, pip: int, on: bool) -> bool:
        count = pip if on else pip - 1
        label = f"{capital(word)}: {('none', 'once over', 'twice over')[count]}"
        return self.apply(label, lambda c: counts.set_count(c, self.id, word, count))


class ThingFieldsModel(SheetModel[Thing]):
    def rows(self, c: Campaign, record: Thing) -> Iterator[Row]:
        allowance = NO_LIMIT if record.allowance is None else record.allowance
        yield Row("allowance", "Allowance of picks", allowance, write=self._allow)
        yield self.field(record, "allowance_note", "Granted by")
        yield self.field(record, "extra", f"Extra {record.counted}")
        yield self.field(record, "extra_note", "Extra from")
        if isinstance(record, Object):
            yield from self._object(record)
            return
        yield from (
            self.link(f"place:{place.id}", place, group="places") for place in places_with(c, record.id)
        )
        yield Row(
            "part-of",
            "Part of the place"
            if places_with(c, record.id)
            else "Part of no place yet, so it yields nothing.",
        )
        if isinstance(record, Location):
            yield from self._location(c, record)
        elif isinstance(record, Shadow):
            yield from self._shadow(c, record)

    def _allow(self, picks: int) -> bool:
        allowance = None if picks == NO_LIMIT else picks
        return self.apply(
            "Changed the allowance", lambda c: editing.edit(c, self.id, allowance=allowance), "allowance"
        )

    def _object(self, thing: Object) -> Iterator[Row]:
        yield self.field(thing, "purpose", "Purpose")
        yield self.field(thing, "function", "Function")
        yield self.field(thing, "form", "Form and materials")
        yield self.field(thing, "independent", "Acts on its own by nature")
        yield self.field(thing, "yours", "Indefinitely yours, by the MC's grant")
        yield self.field(thing, "harm", "Harm taken")
        if past_mastering(thing):
            yield Row("mastered", "Indefinitely yours and innocuous, so past mastering. Its uses still work.")

    def _location(self, c: Campaign, location: Location) -> Iterator[Row]:
        yield Row(
            "shadow",
            "no shadow" if location.shadow is None else c.name_of(location.shadow),
            options=lambda: [
                MenuItem(NEW_SHADOW, "A new shadow, introduced with it"),
                *choices_of(c, Shadow, "No shadow"),
            ],
            write=self._move_to,
        )
        if location.shadow is not None:
            if (shadow := c.records.find(Shadow, location.shadow)) and not shadow.stub:
                go = partial(self.document.wants_view.emit, shadow.id)
                yield button("open-shadow", "Name it" if editing.is_untouched(shadow) else "Open it", go)
            yield self.field(location, "new_shadow", "That shadow was introduced with it")
            yield self.field(location, "additive", "Adds to its shadow's tributes")

    def _move_to(self, shadow: str | bool | None) -> bool:
        if shadow is NEW_SHADOW:
            return self.realm_change(
                "Introduced a shadow", lambda c: editing.introduce_shadow(c, self.id, new_id())
            )
        return self.realm_change("Moved the location", lambda c: editing.edit(c, self.id, shadow=shadow))

    def _shadow(self, c: Campaign, shadow: Shadow) -> Iterator[Row]:
        for word, text in CHAOS.items():
            change = partial(editing.edit, id=shadow.id, chaos=word)
            yield button(
                f"chaos:{word}",
                text,
                partial(self.apply, capital(text), change),
                checked=shadow.chaos == word,
            )
        for id in shadow.ways_to:
            yield Row(
                f"way:{id}", c.name_of(id), checked=True, group="ways", write=partial(self._way, shadow, id)
            )
        yield Row(
            "add-way",
            "Add a way",
            options=lambda: [o for o in choices_of(c, Shadow) if o.value not in (shadow.id, *shadow.ways_to)],
            write=lambda id: self._way(shadow, id, True),
        )
        inside = [location for location in c.records.naming(shadow.id, Location) if not location.stub]
        yield from (self.link(f"location:{location.id}", location, group="locations") for location in inside)
        if inside:
            yield Row("contains", "Contains")

    def _way(self, shadow: Shadow, to: str, on: bool) -> bool:
        ways = with_item(shadow.ways_to, to, on)
        return self.apply(
            "Added a way" if on else "Removed a way", lambda c: editing.edit(c, shadow.id, ways_to=ways)
        )
