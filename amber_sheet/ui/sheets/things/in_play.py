"""What a thing or a realm has, in Play: its features, and a tile for each use or tribute."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from operator import call

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import of_feature, of_use, term
from amber_sheet.presentation.sentences.grant_text import unspent_phrase
from amber_sheet.presentation.sentences.thing_text import (
    BENEFITS,
    TIMES,
    object_description,
    phrases_by_feature,
)
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Object, Place, Shadow, Thing
from amber_sheet.rules.model.vocabulary import CHAOS
from amber_sheet.rules.play.ratings import ratings_of
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.sheets.characters import trait_of
from amber_sheet.rules.sheets.counts import TWICE, counts_of
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.rules.sheets.realm_yield import tributes_of
from amber_sheet.text.grammar import capital, signed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, group, remark
from amber_sheet.ui.forms.controls.buttons import Button, full_width
from amber_sheet.ui.forms.controls.labels import Caption, OneLineCaption, section, shortened
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.sheets.common.sections import Section
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

PIPS = ("○○", "●○", "●●")


def rating_rows(document: Document, rated: Thing | Place) -> Iterator[ButtonRow]:
    """A button for each rating, which loads its holder's roll of it."""
    c = document.campaign
    holder = holder_of(c, rated)
    for word, rating in ratings_of(c, rated.id).items():
        yield ButtonRow(
            f"{word}:rating",
            signed(rating),
            partial(
                document.navigator.wants_roll.emit,
                Attempt(holder.id if holder else "", word, rated_by=rated.id),
            ),
            spoken=f"Roll {word} {signed(rating)}, the rating of {rated.title}",
            reason="" if holder and not holder.stub else "Nobody holds it, so nobody can roll it",
            help=term("rating"),
        )


class InPlayModel(SheetModel[Thing | Place]):
    def rows_for(self, c: Campaign, record: Thing | Place) -> Iterator[Row]:
        if isinstance(record, Thing):
            yield from self._features(c, record)
        counts = tributes_of(c, record) if isinstance(record, Place) else counts_of(record)
        had = sorted((word for word in counts if counts[word]), key=lambda word: -counts[word])
        yield group("had", (f"had:{word}" for word in had))
        rolls = {row.key.removesuffix(":rating"): row for row in rating_rows(self.document, record)}
        for word in had:
            times, key = min(counts[word], TWICE), f"had:{word}"
            yield Row(key, capital(word), help=of_use(word) if isinstance(record, Object) else term(word))
            yield Row(f"{key}:pips", PIPS[times], spoken=TIMES[times])
            yield from self._benefit(c, record, word, times)
            own = "its own rating" if isinstance(record, Object) else "its rating"
            yield replace(rolls[word], text=f"Roll {own}, {rolls[word].text}")
            yield Row(f"{key}:figure", rolls[word].text)
        others = [
            MenuItem(row.press, f"{capital(word)} {row.text}")
            for word, row in rolls.items()
            if word not in had
        ]
        reason = next(iter(rolls.values())).reason
        yield MenuRow(
            "other-rating", "Roll another rating", others.copy, call, reason=reason, help=term("rating")
        )
        noun = "uses" if isinstance(record, Object) else "tributes"
        edit = partial(self.document.navigator.wants_edit.emit, record.id)
        yield ButtonRow("first-count", f"Choose its {noun}", edit, shown=not had, help=term(noun))

    def _features(self, c: Campaign, thing: Thing) -> Iterator[Row]:
        phrases, catalog = phrases_by_feature(c, thing), c.catalog.features(thing.kind)
        near_chaos = isinstance(thing, Shadow) and thing.chaos != "none" and CHAOS.get(thing.chaos)
        yield remark("near-chaos", near_chaos or "")
        yield group("features", (f"has:{id}" for id in phrases))
        for id, phrase in phrases.items():
            yield Row(f"has:{id}", shortened(phrase, 90), help=of_feature(catalog[id]))
        unspent, edit = unspent_phrase(c, thing), partial(self.document.navigator.wants_edit.emit, thing.id)
        yield ButtonRow("unspent", f"{unspent} to choose", edit, shown=bool(unspent), help=term("picks"))
        yield remark("description", object_description(thing) if isinstance(thing, Object) else "")

    def _benefit(self, c: Campaign, rated: Thing | Place, use: str, times: int) -> Iterator[Row]:
        """What an object gives to its holder's own roll, and the button that loads the dice with that."""
        is_object, who = isinstance(rated, Object), holder_of(c, rated)
        help = term("superiority" if times == TWICE else "advantage")
        yield Row(f"had:{use}:gets", f"You get {BENEFITS[times]}", shown=is_object, help=help)
        if not (is_object and who and not who.stub):
            yield ButtonRow(f"had:{use}:with", "", list, shown=False)
            return
        bonus = signed(trait_of(who, use))
        yield ButtonRow(
            f"had:{use}:with",
            f"Roll {shortened(who.title, 12)}'s {bonus} with it",
            partial(self.document.navigator.wants_roll.emit, Attempt(who.id, use, using=(rated.id,))),
            spoken=f"Roll {who.title}'s {use} {bonus} with {rated.title}",
            help=of_use(use),
        )


def feature_chips(model: InPlayModel) -> QWidget:
    chips = repeated(flow(spacing=4), model, "features", lambda key: Caption(model, key, "chip"))
    return flow(Caption(model, "near-chaos", "chip"), chips, Button(model, "unspent", "link"))


def count_tiles(model: InPlayModel, *, of_object: bool = False) -> Section:
    title, help = (
        ("What it is good for", term("uses"))
        if of_object
        else ("Tributes: click one to roll it", term("tributes"))
    )

    def tile(key: str) -> QWidget:
        return card(
            row(grows(Caption(model, key, "strong")), Caption(model, f"{key}:pips", "amber")),
            Caption(model, f"{key}:gets", "muted"),
            STRETCH,
            full_width(Button(model, f"{key}:with", "small")),
            full_width(Button(model, f"{key.removeprefix('had:')}:rating", "small")),
            spacing=3,
        )

    def rating(key: str) -> QWidget:
        line = row(grows(OneLineCaption(model, key, "strong")), Caption(model, f"{key}:figure", "to-do"))
        return RowTile(model, f"{key.removeprefix('had:')}:rating", line, margin=5)

    content = column(
        section(title, Picker(model, "other-rating", look="small-link"), help=help),
        repeated(flow(cell=9.6, most=5), model, "had", tile if of_object else rating),
    )
    return Section(content, Button(model, "first-count", "small-link"))
