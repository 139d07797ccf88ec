"""The rows for choosing a thing's features."""

from collections.abc import Iterator, Sequence
from functools import partial
from urllib.parse import quote

from amber_sheet.presentation.glossary import of_feature, term
from amber_sheet.presentation.sentences.thing_text import (
    picks_left_phrase,
    picks_sources,
    picks_summary,
    what_it_is,
)
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.starters import fill_at_random
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import ROOM, Feature, free_fields, groups_for, ladder_words
from amber_sheet.rules.model.records import Land, Location, Member, Thing
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.sheets import features
from amber_sheet.rules.sheets.features import NONE_LEFT, Offer
from amber_sheet.rules.sheets.realm_yield import same_place_of_power
from amber_sheet.text.grammar import capital, listed, uncapital
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    Row,
    TextRow,
    TickRow,
    group,
)
from amber_sheet.ui.forms.controls.closed_option import offer_key
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

OWN_MARK = " ✦"
# Before the key of a rung that a line joins to the one before it.
JOINED = "joined:"
LONGEST_METER = 12


def feature_row_key(feature: Feature) -> str:
    """The id of a table's own feature is quoted and prefixed, so that it cannot be another row's key."""
    return f"own:{quote(feature.id)}" if feature.own else feature.id


class FeaturesModel(SheetModel[Thing]):
    def rows_for(self, c: Campaign, record: Thing) -> Iterator[Row]:
        offers = features.offers_in_view(c, record)
        groups = {f"group:{record.kind}:{id}": id for id in groups_for(record.kind)}
        yield group("groups", groups)
        yield group("room", [room := f"room:{record.kind}"])
        for key, id in (groups | {room: ROOM}).items():
            yield Row(key, groups_for(record.kind).get(id, ""), help=term("picks"))
            yield from self._group(record, key, id, [one for one in offers if one.feature.group == id])
        for offer in offers:
            yield from self._feature(c, record, offer)
        yield from self._spending(c, record)
        known = c.catalog.features(record.kind)
        unknown = {f"unknown:{word}": word for word in record.features if word not in known}
        yield group("unknown", unknown)
        for key, word in unknown.items():
            drop = partial(features.drop, id=record.id, feature=word)
            name = features.removed_feature_name(c, word)
            yield ButtonRow(key, f"Remove “{name}”", partial(self.apply, f"Removed “{name}”", drop))

    def _spending(self, c: Campaign, thing: Thing) -> Iterator[Row]:
        help, allowance = term("picks"), features.allowance_of(thing) or 0
        taken, sources = len(features.picked(c, thing)), picks_sources(c, thing)
        yield Row("sentence", what_it_is(c, thing))
        yield Row(
            "picks", picks_left_phrase(c, thing), look="danger" if taken > allowance > 0 else "", help=help
        )
        meter = "■" * min(taken, allowance) + "□" * (allowance - taken) if allowance <= LONGEST_METER else ""
        yield Row("meter", meter, spoken=picks_summary(c, thing), help=help)
        about = (f"for {thing.title}" * isinstance(thing, Land), sources and f"from {sources}")
        yield Row("picks-from", ", ".join(filter(None, about)), help=help)
        fill = partial(fill_at_random, id=thing.id, random=self.document.random)
        surprise = partial(self.apply, "Filled it in at random", fill)
        yield ButtonRow("surprise", "Surprise me", surprise, help=term("surprise"))

    def _group(self, thing: Thing, key: str, id: str, offers: Sequence[Offer]) -> Iterator[Row]:
        free = {field: words for field, words in free_fields(thing.kind).items() if words[0] == id}
        alone = [feature_row_key(one.feature) for one in offers if not one.feature.ladder]
        # What a free tick brings into view comes after it, and so moves nothing.
        yield group(f"{key}:tiles", [*free, *alone] if isinstance(thing, Location) else [*alone, *free])
        for field, (_, name, gist) in free.items():
            is_moot = isinstance(thing, Location) and not thing.shadow and not getattr(thing, field)
            reason = "It lies in no shadow yet" if is_moot else ""
            write, label = partial(self._set_free, field, name), declarations(type(thing))[field].label
            yield TickRow(
                field,
                name,
                getattr(thing, field),
                write,
                spoken=label,
                note=reason or gist,
                reason=reason,
                help=term(field),
            )
        ladders: dict[str, list[Offer]] = {}
        for offer in (one for one in offers if one.feature.ladder):
            ladders.setdefault(offer.feature.ladder, []).append(offer)
        yield group(f"{key}:ladders", (f"ladder:{quote(name)}" for name in ladders))
        for name, rungs in ladders.items():
            yield from self._ladder(f"ladder:{quote(name)}", name, rungs)

    def _set_free(self, field: str, name: str, on: bool) -> bool:
        return self.apply(f"Changed “{name}”", lambda c: editing.edit(c, self.id, **{field: on}))

    def _feature(self, c: Campaign, thing: Thing, offer: Offer) -> Iterator[Row]:
        feature, help, picks = offer.feature, of_feature(offer.feature), len(offer.climb)
        twin = feature.id == "place-of-power" and isinstance(thing, Member) and same_place_of_power(c, thing)
        gist = f"+0: {shortened(twin.title, 14)} has it already" if twin else feature.gist
        yield TickRow(
            feature_row_key(feature),
            (feature.rung or feature.short or capital(feature.label))
            + (OWN_MARK if feature.own else "")
            + (" (hidden)" if feature.hidden else ""),
            offer.held,
            partial(self._toggle, thing, feature),
            reason=offer.reason,
            spoken=help.title,
            help=help,
            look="passed" if offer.passed else "",
            # Out of picks, a player still wants to read what the rest would give.
            note=gist if offer.reason in ("", NONE_LEFT) or offer.climb else uncapital(offer.reason),
        )
        text = f"Take {'both' if picks == 2 else f'all {picks}'}, as {picks} features"
        yield ButtonRow(
            offer_key(feature_row_key(feature)), text, partial(self._climb, offer), shown=bool(picks)
        )
        if not feature.asks:
            return
        key, write = f"{feature.id}:detail", partial(self._set_detail, feature)
        given = features.detail(c, thing, feature.id) if offer.held else ""
        closed = "" if feature.id in thing.features else offer.reason
        if feature.answers:
            answers = [MenuItem(answer, capital(answer)) for answer in feature.answers]
            yield MenuRow(
                key,
                capital(given) or "Which",
                answers.copy,
                write,
                spoken=f"{feature.asks}: {given}",
                reason=closed,
                help=help,
                shown=offer.held,
            )
        else:
            yield TextRow(key, feature.asks, given, write, reason=closed, help=help, shown=offer.held)

    def _set_detail(self, feature: Feature, text: str) -> bool:
        return self.apply(
            f"Changed {feature.label}",
            lambda c: features.set_detail(c, self.id, feature.id, text),
            feature.id,
        )

    def _ladder(self, key: str, ladder: str, offers: Sequence[Offer]) -> Iterator[Row]:
        (name, gist), rungs = ladder_words(ladder), [offer.feature for offer in offers]
        held = [offer.feature.gist for offer in offers if offer.held]
        yield Row(
            key, name, note=held[-1] if held else gist, look="live" if held else "card", help=term("ladder")
        )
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
