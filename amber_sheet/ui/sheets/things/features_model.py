"""The rows for choosing a thing's features."""

from collections.abc import Iterator, Sequence
from functools import partial
from urllib.parse import quote

from amber_sheet.presentation.glossary import of_feature, term
from amber_sheet.presentation.sentences.thing_text import picks_summary
from amber_sheet.rules.building.starters import fill_at_random
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature
from amber_sheet.rules.model.records import Thing
from amber_sheet.rules.sheets import features
from amber_sheet.rules.sheets.features import Offer
from amber_sheet.text.grammar import capital, listed
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    Row,
    TextRow,
    TickRow,
    group,
    remark,
)
from amber_sheet.ui.forms.controls.closed_option import offer_key
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

OWN_MARK = " ✦"
# Before the key of a rung that a line joins to the one before it.
JOINED = "joined:"


def feature_row_key(feature: Feature) -> str:
    """The id of a table's own feature is quoted and prefixed, so that it cannot be another row's key."""
    return f"own:{quote(feature.id)}" if feature.own else feature.id


class FeaturesModel(SheetModel[Thing]):
    def rows_for(self, c: Campaign, record: Thing) -> Iterator[Row]:
        offers, ladders = features.offers(c, record), c.catalog.ladders(record.kind)
        singles = ladders.get("", ())
        yield Row("picks", picks_summary(c, record, ", no limit set"), help=term("picks"))
        yield ButtonRow(
            "surprise",
            "Surprise me",
            partial(
                self.apply,
                "Filled it in at random",
                partial(fill_at_random, id=record.id, random=self.document.random),
            ),
            help=term("surprise"),
        )
        yield group("singles", (feature_row_key(feature) for feature in singles if not feature.asks))
        yield group("asking", (feature_row_key(feature) for feature in singles if feature.asks))
        yield group("ladders", (f"ladder:{quote(name)}" for name in ladders if name))
        for offer in offers.values():
            yield from self._feature(c, record, offer)
        for name, rungs in ladders.items():
            if name:
                yield from self._ladder(f"ladder:{quote(name)}", name, rungs)
        yield remark(
            "own-mark",
            f"{OWN_MARK.strip()} this table's own" if any(o.feature.own for o in offers.values()) else "",
        )
        unknown = {f"unknown:{word}": word for word in record.features if word not in offers}
        yield group("unknown", unknown)
        for key, word in unknown.items():
            drop = partial(features.drop, id=record.id, feature=word)
            name = features.removed_feature_name(c, word)
            yield ButtonRow(key, f"Remove “{name}”", partial(self.apply, f"Removed “{name}”", drop))

    def _feature(self, c: Campaign, thing: Thing, offer: Offer) -> Iterator[Row]:
        feature, help, picks = offer.feature, of_feature(offer.feature), len(offer.climb)
        yield TickRow(
            feature_row_key(feature),
            (feature.rung or capital(feature.label))
            + (OWN_MARK if feature.own else "")
            + (" (hidden)" if feature.hidden else ""),
            offer.held,
            partial(self._toggle, thing, feature),
            reason=offer.reason,
            spoken=help.title,
            help=help,
            look="passed" if offer.passed else "rung",
        )
        text = f"Take {'both' if picks == 2 else f'all {picks}'}, as {picks} features"
        yield ButtonRow(
            offer_key(feature_row_key(feature)), text, partial(self._climb, offer), shown=bool(picks)
        )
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
        # A branch hangs from an earlier rung, so no line joins it to the one before.
        joints = (JOINED if n and rung.needs == rungs[n - 1].id else "" for n, rung in enumerate(rungs))
        yield group(
            f"{key}:rungs", (joint + feature_row_key(rung) for joint, rung in zip(joints, rungs, strict=True))
        )
        yield group(f"{key}:details", (f"{rung.id}:detail" for rung in rungs if rung.asks))

    def _climb(self, offer: Offer) -> bool:
        label = f"Took {listed(rung.label for rung in offer.climb)}"
        return self.apply(label, lambda c: features.take(c, self.id, offer.feature.id, climbing=True))

    def _toggle(self, thing: Thing, feature: Feature, on: bool) -> bool:
        if on:
            return self.apply(f"Took “{feature.label}”", lambda c: features.take(c, thing.id, feature.id))
        fallen = listed(
            f"“{other.label}”"
            for other in features.picks_depending_on(self.document.campaign, thing, feature.id)
        )
        label = f"Dropped “{feature.label}”" + (f", and with it {fallen}" if fallen else "")
        return self.apply(label, lambda c: features.drop(c, thing.id, feature.id))
