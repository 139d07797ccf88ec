"""Shows the sheet that a character is played from. An NPC's leaves out what has not been asked for."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.vocabulary import TRAITS
from amber_sheet.rules.sheets.characters import BOXES
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import LineField, TitleField
from amber_sheet.ui.forms.controls.labels import Caption, OneLineCaption, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, beside_or_under, column, columns, flow, grows, row
from amber_sheet.ui.forms.layout.focus import one_stop
from amber_sheet.ui.pictures.views import card_shape
from amber_sheet.ui.sheets.character.advances import advances_in_play, wire_advances_model
from amber_sheet.ui.sheets.character.band import Band
from amber_sheet.ui.sheets.character.harm import harm_section
from amber_sheet.ui.sheets.character.holdings import HoldingsModel, holdings_section
from amber_sheet.ui.sheets.character.moves import MovesModel, moves_section
from amber_sheet.ui.sheets.character.play_model import PlayModel
from amber_sheet.ui.sheets.common.card_column import BesideCard
from amber_sheet.ui.sheets.common.in_force import in_force_chips
from amber_sheet.ui.sheets.common.respect import respect_figure
from amber_sheet.ui.sheets.common.respect_model import RespectModel
from amber_sheet.ui.sheets.common.schemes import scheme_section
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.spending import SpendingModel, spending_strip
from amber_sheet.ui.sheets.common.ties import tie_section

# A page wider than this many lines of text has room for a large card.
ROOM_FOR_CARD = 66


class PlaySheet(Sheet):
    kind = Character

    def body(self) -> Iterator[QWidget]:
        model = self.add_model(PlayModel(self.document, Character, self.id))
        holdings = self.add_model(HoldingsModel(self.document, Character, self.id))
        spending = self.add_model(SpendingModel(self.document, Record, self.id))
        moves = self.add_model(MovesModel(self.document, Character, self.id))
        advances = wire_advances_model(self)
        small_card = column(self.card_button(card_shape(6)), STRETCH, spacing=0)
        parts = (
            holdings_section(holdings),
            tie_section(self, "Family and ties"),
            scheme_section(self),
            self.notes(),
        )
        right = column(
            shown_with(model, "whole", column(moves_section(moves))),
            harm_section(self),
            shown_with(model, "player", _experience(model)),
            advances_in_play(advances),
            Button(model, "show-whole", "small-link"),
            self.story(),
            STRETCH,
            spacing=4,
        )
        strip = spending_strip(spending, Picker(spending, "spend-left"))
        main = column(
            Band(self.picture, self._head(model, small_card)),
            shown_with(model, "has-traits", trait_tiles(model)),
            shown_with(spending, "has-left", strip),
            columns(column(sections(*parts), STRETCH), right, least=19),
            STRETCH,
            spacing=8,
        )
        yield BesideCard(self.card_button(), [], main, ROOM_FOR_CARD, small_card)

    def _head(self, model: FormModel, card: QWidget) -> QWidget:
        words = column(
            STRETCH,
            TitleField(self.fields, self.name_hint),
            LineField(self.fields, "epithet", "Known as…", "epithet"),
            flow(
                Caption(model, "fate-said", "alarm"),
                in_force_chips(model),
                Caption(self.head, "known", "chip"),
            ),
            STRETCH,
            spacing=2,
        )
        respect = respect_figure(self.add_model(RespectModel(self.document, self.id)))
        return beside_or_under(
            row(card, grows(words), spacing=16), shown_with(model, "has-respect", respect), 28
        )


def trait_tiles(model: FormModel) -> QWidget:
    def tile(key: str) -> QWidget:
        name, value = (
            OneLineCaption(model, f"{key}:name", "strong"),
            OneLineCaption(model, f"{key}:value", "number"),
        )
        return RowTile(model, key, name.centered(), value.centered(), margin=2)

    return flow(*(tile(f"roll:{trait}") for trait in TRAITS), cell=4.9, most=len(TRAITS), spacing=5)


def _experience(model: FormModel) -> QWidget:
    fives = (range(start, start + 5) for start in range(1, BOXES, 5))
    return column(
        section("Experience", OneLineCaption(model, "experience", right=True), help=term("experience")),
        one_stop(
            flow(
                *(row(*(Tick(model, f"box:{n}", Shape.SQUARE) for n in five), spacing=0) for five in fives),
                spacing=8,
            )
        ),
        spacing=5,
    )
