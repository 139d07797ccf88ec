"""A character's holdings, as tiles that open them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from operator import call

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.place_text import holding_phrases
from amber_sheet.rules.building.starters import starters
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Holding, Location, Object, Place, Shadow
from amber_sheet.rules.sheets.holdings import objects_of, places_of
from amber_sheet.ui.document.record_actions import SURPRISES, create_at_random, create_from, create_record
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import MenuItem, MenuRow, Row, group
from amber_sheet.ui.forms.controls.labels import section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import column
from amber_sheet.ui.pictures.views import artwork_row, picture_tile
from amber_sheet.ui.sheets.common.in_force import awaited_event_lines, event_rows
from amber_sheet.ui.sheets.common.sections import Section
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class HoldingsModel(SheetModel[Character]):
    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        held: list[Holding] = [*places_of(c, record.id), *objects_of(c, record.id)]
        yield group("holdings", (f"holdings:{thing.id}" for thing in held))
        yield from event_rows(self.document, record)
        for thing in held:
            help = term("respect" if isinstance(thing, Place) else "object")
            yield replace(self.link(f"holdings:{thing.id}", thing), help=help)
            yield from holding_rows(c, f"holdings:{thing.id}", thing)
        blank = [
            MenuItem(partial(create_record, self.document, kind, record.id), f"A blank {kind}")
            for kind in (Object.kind, Shadow.kind, Location.kind)
        ]
        random = [
            MenuItem(partial(create_at_random, self.document, kind, record.id, self.document.random), label)
            for kind, label in SURPRISES.items()
        ]
        ready = [
            MenuItem(partial(create_from, self.document, starter, record.id), starter.label)
            for starter in starters().values()
        ]
        more = MenuRow(
            "add-holding",
            "Add",
            lambda: [*ready, *blank, *random],
            call,
            spoken="Add a holding",
            help=term("holdings"),
        )
        yield more
        yield replace(more, key="first-holding", text="Add a holding", shown=not held)


def holding_rows(c: Campaign, key: str, thing: Holding) -> Iterator[Row]:
    aside, about = holding_phrases(c, thing)
    secret = secrecy_phrase(c, thing)
    yield artwork_row(f"{key}:picture", artwork_of(c, thing))
    yield Row(
        f"{key}:aside", aside, look="gain" if isinstance(thing, Place) else "warning" if thing.harm else ""
    )
    yield Row(f"{key}:about", f"{secret} · {about}" if secret else about)


def holdings_section(model: FormModel) -> Section:
    content = column(
        section("Holdings", Picker(model, "add-holding", look="small-link"), help=term("holdings")),
        holding_cards(model),
        awaited_event_lines(model),
        spacing=5,
    )
    return Section(shown_with(model, "holdings", content), Picker(model, "first-holding", look="small-link"))


def holding_cards(model: FormModel) -> QWidget:
    return repeated(column(spacing=5), model, "holdings", partial(picture_tile, model))
