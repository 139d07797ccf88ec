"""The rows of a thing's features: those that stand alone, and the ladders."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from amber_sheet.grammar import capital, counted, listed
from amber_sheet.presentation.glossary import of_feature, term
from amber_sheet.presentation.thing_text import picks_summary
from amber_sheet.rules.building import features
from amber_sheet.rules.building.features import Offer
from amber_sheet.rules.building.starters import surprise
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature
from amber_sheet.rules.model.records import AnyThing
from amber_sheet.ui.forms.gate import offer_key
from amber_sheet.ui.forms.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, TickRow, group
from amber_sheet.ui.sheets.sheet_model import SheetModel


class FeaturesModel(SheetModel[AnyThing]):
    def rows_for(self, c: Campaign, record: AnyThing) -> Iterator[Row]:
        offers, ladders = features.offers(c, record), c.catalog.ladders(record.kind)
        singles = ladders.get("", ())
        yield Row("picks", picks_summary(c, record), help=term("picks"))
        yield ButtonRow(
            "surprise",
            "Surprise me",
            partial(
                self.apply,
                "Filled it in at random",
                partial(surprise, id=record.id, random=self.document.random),
            ),
            help=term("surprise"),
        )
        yield group("singles", (feature.id for feature in singles if not feature.asks))
        yield group("asking", (feature.id for feature in singles if feature.asks))
        yield group("ladders", (f"ladder:{name}" for name in ladders if name))
        for offer in offers.values():
            yield from self._feature(c, record, offer)
        for name, rungs in ladders.items():
            if name:
                yield from self._ladder(f"ladder:{name}", name, rungs)
        unknown = {f"unknown:{word}": word for word in record.features if word not in offers}
        yield group("unknown", unknown)
        for key, word in unknown.items():
            drop = partial(features.drop, id=record.id, feature=word)
            yield ButtonRow(key, f"Remove “{word}”", partial(self.apply, f"Removed “{word}”", drop))

    def _feature(self, c: Campaign, thing: AnyThing, offer: Offer) -> Iterator[Row]:
        feature, help, picks = offer.feature, of_feature(offer.feature), len(offer.climb)
        yield TickRow(
            feature.id,
            feature.rung or capital(feature.label),
            offer.held,
            partial(self._toggle, thing, feature),
            reason=offer.reason,
            spoken=capital(feature.label),
            help=help,
            look="passed" if offer.passed else "",
        )
        text = f"Take {'both' if picks == 2 else f'all {picks}'}, {picks} picks"
        yield ButtonRow(offer_key(feature.id), text, partial(self._climb, offer), shown=bool(picks))
        if not feature.asks:
            return
        key, write = f"{feature.id}:detail", partial(self._set_detail, feature)
        given = features.detail(c, thing, feature.id) if offer.held else ""
        closed = (
            ""
            if feature.id in thing.features
            else offer.reason
            if offer.held
            else f"Take “{feature.rung or feature.label}” first"
        )
        if feature.answers:
            answers = [MenuItem(answer, capital(answer)) for answer in feature.answers]
            yield MenuRow(
                key,
                capital(given) or feature.asks,
                answers.copy,
                write,
                spoken=f"{feature.asks}: {given}",
                reason=closed,
                help=help,
            )
        else:
            yield TextRow(key, feature.asks, given, write, reason=closed, help=help)

    def _set_detail(self, feature: Feature, text: str) -> bool:
        return self.apply(
            f"Changed {feature.label}",
            lambda c: features.set_detail(c, self.id, feature.id, text),
            feature.id,
        )

    def _ladder(self, key: str, name: str, rungs: Sequence[Feature]) -> Iterator[Row]:
        yield Row(key, name, help=term("ladder"))
        yield group(f"{key}:rungs", (rung.id for rung in rungs))
        # A branch hangs from the first rung, so no line joins it to the one before.
        yield group(f"{key}:joined", (rung.id for below, rung in pairwise(rungs) if rung.needs == below.id))
        yield group(f"{key}:details", (f"{rung.id}:detail" for rung in rungs if rung.asks))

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
