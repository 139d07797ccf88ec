"""A realm's yield, members and tributes, and how it is held."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Place
from amber_sheet.rules.model.vocabulary import TRIBUTES
from amber_sheet.text.grammar import capital
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.controls.buttons import Button, full_width
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.finder import Finder
from amber_sheet.ui.forms.controls.icons import Icon, row_icon
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLine, OneLineCaption, section, word
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tiles import titled
from amber_sheet.ui.forms.layout.boxes import (
    STRETCH,
    beside_or_under,
    card,
    column,
    columns,
    flow,
    grows,
    row,
    ruled,
)
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.pictures.views import ArtworkView, picture_tile
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.spending import way_back_to_build
from amber_sheet.ui.sheets.common.ties import tie_section
from amber_sheet.ui.sheets.place.model import PlaceModel
from amber_sheet.ui.sheets.things.features import pips
from amber_sheet.ui.sheets.things.had import HadModel, count_tiles


class PlaceSheet(Sheet):
    kind = Place
    rare_fields = ("secure", "unchallenged")

    def body(self) -> Iterator[QWidget]:
        had = self.add_model(HadModel(self.document, Place, self.id))
        model = self._model
        yield self.heading()
        yield flow(self.states(), Caption(model, "held-how", "muted"), apart=True)
        yield self._yield_card()
        yield from count_tiles(had, "What it gives", term("tributes"))
        members = column(
            section("What it is made of", help=term("place")),
            repeated(column(spacing=5), model, "lands", partial(picture_tile, model)),
            STRETCH,
        )
        told = column(sections(self.notes(), tie_section(self, "Factions")), self.story(), STRETCH)
        yield columns(members, told, least=19)

    @cached_property
    def _model(self) -> PlaceModel:
        return self.add_model(PlaceModel(self.document, Place, self.id))

    def rare_controls(self) -> Iterator[QWidget]:
        yield from super().rare_controls()
        yield Picker(self._model, "regroup")

    def _yield_card(self) -> QWidget:
        model = self._model

        def term_of(key: str) -> QWidget:
            return column(
                STRETCH, Caption(model, key), Caption(model, f"{key}:from", "muted"), STRETCH, spacing=0
            )

        working = repeated(flow(cell=8, most=4), model, "working", term_of)
        total = flow(word("Respect\nit yields", term("yield")), Caption(model, "yield", "total"))
        return explained(card(beside_or_under(total, working, 28, shares=(1, 4)), margin=6), term("yield"))


class PlaceEditSheet(PlaceSheet):
    editing = True

    def body(self) -> Iterator[QWidget]:
        model = self._model
        model.wants_proxy.connect(
            lambda: Finder(self.window(), "Held through whom?", model.proxies(), model.proxies_named).open()
        )
        yield self.heading()
        yield way_back_to_build(self)
        yield self._yield_card()
        yield section("What it is made of", help=term("place"))
        additions = column(
            repeated(
                column(spacing=4),
                model,
                "add-locations",
                lambda key: full_width(Button(model, key, "invitation")),
            ),
            *(full_width(Button(model, key, "invitation")) for key in ("new-location", "new-shadow")),
            shown_with(self.head, "in-play", column(full_width(Picker(model, "regroup", look="invitation")))),
            STRETCH,
            spacing=4,
        )
        yield flow(
            grows(repeated(flow(cell=14, most=2), model, "members", self._member), 3),
            additions,
            cell=20,
            most=2,
        )
        yield section(
            "Tributes",
            Label("a shadow's pips add to its best location's, up to two", "muted"),
            help=term("tributes"),
        )
        yield self._tribute_grid()
        held = column(
            section("How it is held", Picker(model, "center", "Center", "small-link")),
            flow(Button(model, "proxy"), Button(model, "open-proxy", "link")),
            shown_with(
                model,
                "several",
                column(self.field("why"), Caption(model, "why-hint", "muted"), self.field("connected")),
            ),
            STRETCH,
            spacing=4,
        )
        yield columns(column(sections(self.notes()), STRETCH), held, least=17)

    def _member(self, key: str) -> QWidget:
        model = self._model
        name = LineField(model, f"{key}:name", "Name it", "name")
        return card(
            titled(
                ArtworkView(model, f"{key}:picture", (2, 1.5)), name, Button(model, f"{key}:open", "link")
            ),
            Caption(model, f"{key}:about", "muted"),
            repeated(flow(spacing=4), model, f"{key}:features", lambda chip: Caption(model, chip, "chip")),
            STRETCH,
            spacing=3,
        )

    def _tribute_grid(self) -> QWidget:
        model = self._model
        names = (explained(OneLine(capital(tribute)).centered(), term(tribute)) for tribute in TRIBUTES)
        ratings = (full_width(Button(model, f"{tribute}:rating", "rating")) for tribute in TRIBUTES)
        return column(
            ruled(_grid_line(QWidget(), names), 0),
            repeated(column(spacing=0), model, "members", self._tributes),
            card(
                _grid_line(row(Icon("place"), grows(OneLine("Click to roll", "strong"))), ratings),
                look="band",
                margin=0,
            ),
            spacing=0,
        )

    def _tributes(self, key: str) -> QWidget:
        model = self._model
        name = row(
            row_icon(model, f"{key}:icon"),
            grows(OneLineCaption(model, key, "strong"), 2),
            grows(OneLineCaption(model, f"{key}:capacity")),
        )
        return ruled(
            _grid_line(
                name,
                (row(STRETCH, pips(model, f"{key}:{tribute}"), STRETCH, spacing=0) for tribute in TRIBUTES),
            ),
            3,
        )


def _grid_line(name: QWidget, cells: Iterable[QWidget]) -> QWidget:
    """One line of the tribute grid. All lines have the same proportions, so the columns line up."""
    longest = max(TRIBUTES, key=len)
    sized = (
        grows(cell, 4 if tribute == longest else 3) for tribute, cell in zip(TRIBUTES, cells, strict=True)
    )
    line = flow(
        name, grows(flow(*sized, cell=3.7, most=len(TRIBUTES), spacing=0), 4), cell=18, most=2, spacing=0
    )
    return column(line, margin=2)


PLAY, EDIT = PlaceSheet, PlaceEditSheet
