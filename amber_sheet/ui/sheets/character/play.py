"""The sheet that a character is played from. An NPC's leaves out what has not been asked for."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.vocabulary import TRAITS
from amber_sheet.rules.permissions import own_character
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.sheets import characters
from amber_sheet.rules.sheets.characters import BOXES
from amber_sheet.text.direction import isolated
from amber_sheet.text.explanation import Explanation
from amber_sheet.text.grammar import capital, one_line, signed
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, TickRow, remark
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
from amber_sheet.ui.sheets.character.band import ColouredHead
from amber_sheet.ui.sheets.character.harm import harm_section
from amber_sheet.ui.sheets.character.holdings import HoldingsModel, holdings_section
from amber_sheet.ui.sheets.character.moves import MovesModel, moves_section
from amber_sheet.ui.sheets.common.card_column import BesideCard
from amber_sheet.ui.sheets.common.in_force import holding_lines, in_force_chips, in_force_rows
from amber_sheet.ui.sheets.common.respect import RespectModel, respect_figure
from amber_sheet.ui.sheets.common.schemes import scheme_section
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel
from amber_sheet.ui.sheets.common.spending import LeftToSpendModel, spending_strip
from amber_sheet.ui.sheets.common.threats import threat_section
from amber_sheet.ui.sheets.common.ties import tie_section


class PlayModel(SheetModel[Character]):
    _whole = False

    def show(self, id: str) -> None:
        self._whole = False
        super().show(id)

    def _show_whole(self) -> None:
        self._whole = True
        self.refresh()

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        whole = self._whole or not record.npc
        yield Row("player", "", shown=not record.npc)
        yield remark("fate-said", isolated(one_line(record.fate).strip()))
        yield Row("whole", "", shown=whole)
        yield Row("has-traits", "", shown=whole or any(characters.traits_of(record).values()))
        yield Row("has-respect", "", shown=whole or any(balance(c, record.id)))
        yield ButtonRow("show-whole", "Show traits, moves and Respect", self._show_whole, shown=not whole)
        is_time = own_character(c) == record.id and not c.clock.running
        begin = self.document.navigator.wants_session.emit
        yield ButtonRow(
            "begin", f"Begin session {c.clock.session}…", begin, shown=is_time, help=term("session")
        )
        yield from in_force_rows(self.document, record)
        for trait, value in characters.traits_of(record).items():
            starred = not record.npc and characters.is_highlighted(record, trait)
            spoken = f"Roll {trait} {signed(value)}" + (", highlighted" if starred else "")
            yield ButtonRow(
                f"roll:{trait}",
                capital(trait),
                partial(self.document.navigator.wants_roll.emit, Attempt(record.id, trait)),
                spoken=spoken,
                help=_with_highlight(term(trait)) if starred else term(trait),
            )
            yield Row(f"roll:{trait}:name", capital(trait) + (" ★" if starred else ""))
            yield Row(f"roll:{trait}:value", signed(value))
        yield from self._experience(record)

    def _experience(self, who: Character) -> Iterator[Row]:
        yield Row("experience", f"{who.experience} of {characters.BOXES}")
        for box in range(1, characters.BOXES + 1):
            yield TickRow(
                f"box:{box}",
                f"Experience box {box}",
                who.experience >= box,
                partial(self._tick_box, box),
                help=term("experience"),
            )

    def _tick_box(self, box: int, on: bool) -> bool:
        return self.apply("Changed experience", lambda c: characters.tick_experience(c, self.id, box))


def _with_highlight(help: Explanation) -> Explanation:
    return help._replace(text=f"{help.text} ★ It is highlighted, so rolling it earns 1 experience.")


# A page wider than this many lines of text has room for a large card.
ROOM_FOR_CARD = 66


class PlaySheet(Sheet):
    kind = Character

    def body(self) -> Iterator[QWidget]:
        model = self.add_model(PlayModel(self.document, Character, self.id))
        holdings = self.add_model(HoldingsModel(self.document, Character, self.id))
        spending = self.add_model(LeftToSpendModel(self.document, Record, self.id))
        moves = self.add_model(MovesModel(self.document, Character, self.id))
        advances = wire_advances_model(self)
        small_card = column(self.card_button(card_shape(6)), STRETCH, spacing=0)
        parts = (
            holdings_section(holdings),
            threat_section(self),
            tie_section(self, "Family and ties"),
            scheme_section(self),
            self.notes(),
        )
        right = column(
            harm_section(self),
            shown_with(model, "whole", column(moves_section(moves))),
            shown_with(model, "player", _experience(model)),
            advances_in_play(advances),
            Button(model, "show-whole", "small-link"),
            self.story(),
            STRETCH,
            spacing=4,
        )
        strip = spending_strip(spending, Picker(spending, "spend-left"))
        main = column(
            ColouredHead(self.picture, self._head(model, small_card)),
            shown_with(model, "has-traits", trait_tiles(model)),
            shown_with(spending, "has-left", strip),
            columns(column(holding_lines(model), sections(*parts), STRETCH), right, least=19),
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
                Button(model, "begin"),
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
