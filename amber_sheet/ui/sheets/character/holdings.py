"""Shows a character's holdings (objects and realms) and schemes (long-term plans) as cards.

Clicking a card opens that record. The cards appear on both the play sheet and the edit sheet.
"""

from collections.abc import Iterator
from functools import partial
from operator import call

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.grant_text import progress_phrase
from amber_sheet.presentation.sentences.place_text import holding_phrases
from amber_sheet.rules.building.starters import starters
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Holding, Location, Object, Place, Scheme, Shadow
from amber_sheet.rules.sheets.holdings import objects_of, places_of, schemes_of
from amber_sheet.text.grammar import article, capital
from amber_sheet.ui.document.records import SURPRISES, create_at_random, create_from, create_record
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.icons import Icon, row_icon
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.controls.tiles import RowTile, titled
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow, grows, row
from amber_sheet.ui.pictures.views import ArtworkView, artwork_row
from amber_sheet.ui.sheets.common.in_force import event_rows
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class HoldingsModel(SheetModel[Character]):
    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        held: list[Holding] = [*places_of(c, record.id), *objects_of(c, record.id)]
        yield from self.links("holdings", held)
        yield Row(
            "no-holdings", "Nothing yet. Objects help your rolls, and realms yield Respect.", shown=not held
        )
        yield from event_rows(self.document, record)
        for thing in held:
            key = f"holdings:{thing.id}"
            aside, about = holding_phrases(c, thing)
            secret = secrecy_phrase(c, thing)
            yield artwork_row(f"{key}:picture", artwork_of(c, thing))
            yield Row(
                f"{key}:aside",
                aside,
                look="gain" if isinstance(thing, Place) else "warning" if thing.harm else "",
            )
            yield Row(f"{key}:about", f"{secret} · {about}" if secret else about)
        schemes = sorted(schemes_of(c, record.id), key=lambda scheme: scheme.state != "open")
        yield from self.links("schemes", schemes)
        for scheme in schemes:
            secret = secrecy_phrase(c, scheme)
            yield Row(f"schemes:{scheme.id}:icon", "hidden" if secret else scheme.kind)
            yield Row(f"schemes:{scheme.id}:aside", progress_phrase(scheme))
            yield remark(f"schemes:{scheme.id}:about", secret)
        add = partial(create_record, self.document, Scheme.kind, record.id)
        yield ButtonRow("add-scheme", "Add", add, spoken="Add a scheme", help=term("scheme"))
        for id, starter in starters().items():
            yield ButtonRow(
                f"starter:{id}",
                starter.label,
                partial(create_from, self.document, starter, record.id),
                help=term("object" if starter.object else "place"),
            )
        blank = [
            MenuItem(
                partial(create_record, self.document, kind, record.id), f"{capital(article(kind))} {kind}"
            )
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
        yield MenuRow("blank", "A blank sheet", blank.copy, call, help=term("holdings"))
        yield MenuRow("surprise", "Surprise me", random.copy, call, help=term("surprise"))
        yield MenuRow(
            "add-holding",
            "Add",
            lambda: [*ready, *blank],
            call,
            spoken="Add a holding",
            help=term("holdings"),
        )


def holding_cards(model: FormModel) -> QWidget:
    def card(key: str) -> QWidget:
        title = row(grows(Caption(model, key, "heading")), Caption(model, f"{key}:aside", "muted"))
        words = column(STRETCH, title, Caption(model, f"{key}:about", "muted"), STRETCH, spacing=0)
        line = row(ArtworkView(model, f"{key}:picture", (3.3, 2.5)), grows(words), spacing=9)
        return RowTile(model, key, line, margin=3)

    return repeated(column(spacing=5), model, "holdings", card)


def scheme_cards(model: FormModel) -> Iterator[QWidget]:
    def card(key: str) -> QWidget:
        aside = Caption(model, f"{key}:aside", "muted")
        title = titled(row_icon(model, f"{key}:icon"), Caption(model, key, "strong"), aside)
        return RowTile(model, key, title, Caption(model, f"{key}:about", "muted"), margin=4)

    yield section("Schemes", Button(model, "add-scheme", "small-link"), help=term("scheme"))
    yield repeated(column(spacing=5), model, "schemes", card)


def starter_cards(model: FormModel) -> QWidget:
    """Build the clickable cards that give the character a new object or piece of territory.

    The new record is made from a template, left blank or filled in at random, depending on the card.
    """

    def card(key: str, icon: str, label: str, about: str) -> QWidget:
        return RowTile(
            model, key, titled(Icon(icon), Label(label, "strong")), Label(about, "muted"), look="invitation"
        )

    return flow(
        *(card(f"starter:{id}", s.icon, s.label, s.about) for id, s in starters().items()),
        card("blank", "sheet", "A blank sheet ▾", "object, shadow or location"),
        card("surprise", "dice", "Surprise me ▾", "a legal build at random"),
        cell=10,
        most=2,
    )
