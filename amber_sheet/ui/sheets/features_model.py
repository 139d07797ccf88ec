"""The rows of a thing's features: those that stand alone, and the ladders."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from amber_sheet.grammar import capital, counted, listed
from amber_sheet.presentation.thing_text import picks_summary
from amber_sheet.rules.building import features
from amber_sheet.rules.building.features import Offer
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature
from amber_sheet.rules.model.records import AnyThing
from amber_sheet.ui.forms.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, TickRow, group, part, remark
from amber_sheet.ui.sheets.sheet_model import SheetModel


class FeaturesModel(SheetModel[AnyThing]):
    def rows_for(self, c: Campaign, record: AnyThing) -> Iterator[Row]:
        offers, ladders = features.offers(c, record), c.catalog.ladders(record.kind)
        yield Row("picks", picks_summary(c, record))
        yield group("singles", (feature.id for feature in ladders.get("", ())))
        yield group("ladders", (f"ladder:{name}" for name in ladders if name))
        yield remark(
            "remarks", " ".join(feature.note for feature in features.picked(c, record) if feature.note)
        )
        for offer in offers.values():
            yield from self._feature(record, offer)
        for name, rungs in ladders.items():
            if name:
                yield from self._ladder(f"ladder:{name}", name, [offers[rung.id] for rung in rungs])
        unknown = {f"unknown:{word}": word for word in record.features if word not in offers}
        yield group("unknown", unknown)
        for key, word in unknown.items():
            drop = partial(features.drop, id=record.id, feature=word)
            yield ButtonRow(key, f"Remove “{word}”", partial(self.apply, f"Removed “{word}”", drop))

    def _feature(self, thing: AnyThing, offer: Offer) -> Iterator[Row]:
        feature = offer.feature
        yield TickRow(
            feature.id,
            feature.rung or capital(feature.label),
            offer.held,
            partial(self._toggle, thing, feature),
            reason=offer.reason,
            spoken=capital(feature.label),
            look="passed" if offer.passed else "",
        )
        if not feature.ladder:
            yield remark(f"{feature.id}:why", offer.reason)
            yield from self._details(feature.id, thing, [feature])

    def _details(self, key: str, thing: AnyThing, among: Sequence[Feature]) -> Iterator[Row]:
        asking = {f"{f.id}:detail": f for f in among if f.asks and f.id in thing.features}
        yield group(f"{key}:details", asking)
        for at, feature in asking.items():
            text, write = thing.details.get(feature.id, ""), partial(self._set_detail, feature)
            if feature.answers:
                answers = [MenuItem(answer, capital(answer)) for answer in feature.answers]
                yield MenuRow(
                    at, capital(text) or feature.asks, answers.copy, write, spoken=f"{feature.asks}: {text}"
                )
            else:
                yield TextRow(at, feature.asks, text, write)

    def _set_detail(self, feature: Feature, text: str) -> bool:
        return self.apply(
            f"Changed {feature.label}",
            lambda c: features.set_detail(c, self.id, feature.id, text),
            feature.id,
        )

    def _ladder(self, key: str, name: str, offers: Sequence[Offer]) -> Iterator[Row]:
        rungs = [offer.feature for offer in offers]
        yield Row(key, name)
        yield group(f"{key}:rungs", (rung.id for rung in rungs))
        # A branch hangs from the first rung, so no line joins it to the one before.
        yield group(f"{key}:joined", (rung.id for below, rung in pairwise(rungs) if rung.needs == below.id))
        yield from self._details(key, self.document.campaign.thing(self.id), rungs)
        closed = [offer for offer in offers if offer.reason]
        reasons = list(dict.fromkeys(f"{offer.reason}." for offer in closed))
        chained = len(reasons) > 1 and all(offer.feature.instead for offer in closed)
        yield remark(f"{key}:why", "Each needs the one before." if chained else " ".join(reasons))
        climbs = [offer for offer in closed if offer.climb]
        yield part(f"{key}:one-climb", len(climbs) == 1)
        if len(climbs) == 1:
            climb = climbs[0].climb
            text = f"Take {'both' if len(closed) == 1 else f'up to {climb[-1].rung}'}, {len(climb)} picks"
            yield ButtonRow(f"{key}:climb", text, partial(self._climb, climbs[0]))
        items = [MenuItem(o, f"Up to {o.feature.rung}, {len(o.climb)} picks") for o in climbs]
        yield MenuRow(f"{key}:climbs", "Take several", items.copy, self._climb, shown=len(climbs) > 1)

    def _climb(self, offer: Offer) -> bool:
        label = f"Took {listed(rung.label for rung in offer.climb)}, {counted(len(offer.climb), 'pick')}"
        return self.apply(label, lambda c: features.take(c, self.id, offer.feature.id, climbing=True))

    def _toggle(self, thing: AnyThing, feature: Feature, on: bool) -> bool:
        if on:
            return self.apply(f"Took “{feature.label}”", lambda c: features.take(c, thing.id, feature.id))
        fallen = listed(
            f"“{other.label}”" for other in features.falls_with(self.document.campaign, thing, feature.id)
        )
        label = f"Dropped “{feature.label}”" + (f", and with it {fallen}" if fallen else "")
        return self.apply(label, lambda c: features.drop(c, thing.id, feature.id))
