"""Shows the sheet for creating and editing a character.

For a new character, a checklist of five steps shows what is left to do.
"""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, DERIVED_FROM
from amber_sheet.rules.sheets.characters import trait_range
from amber_sheet.text.grammar import capital
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden, shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.controls.buttons import Button, PushButton, full_width
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import EntryField, LineField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, centered, section, word
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, columns, flow, grows, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.character.advances import advance_cards, unspent_links, wire_advances_model
from amber_sheet.ui.sheets.character.edit_model import EditModel
from amber_sheet.ui.sheets.character.holdings import HoldingsModel, holding_cards, scheme_cards, starter_cards
from amber_sheet.ui.sheets.common.sheet import CARD_SIZE, Sheet
from amber_sheet.ui.sheets.common.ties import tie_lines

TRADES = (
    "A new character has 3 major advances and 1 minor.",
    "One or two of the majors can be traded for 2 minors each: just choose Minor as you take them.",
    "You can also give up one major or two minors for good. Say what was lost, and you get 2 more majors.",
)


class EditSheet(Sheet):
    kind = Character

    def body(self) -> Iterator[QWidget]:
        model = self.add_model(EditModel(self.document, Character, self.id))
        holdings = self.add_model(HoldingsModel(self.document, Character, self.id))
        epithet = LineField(self.fields, "epithet", "Known as… a title or a byname, if you like")
        hint = centered(Label("Click the card to change it, or drop a picture on it.", "muted"))
        yield self.page_header([epithet], hint, CARD_SIZE)
        steps = (_step(model, f"step:{n}") for n in range(1, 6))
        yield shown_with(model, "new", flow(*steps, cell=8, most=5))
        yield section("Traits", OneLineCaption(model, "hint", right=True), help=term("traits"))
        yield flow(*(_trait(model, trait) for trait in BASIC_TRAITS), cell=7, most=5)
        yield flow(*(_derived(model, trait) for trait in DERIVED_FROM), cell=8, most=3, spacing=14)
        (ready := starter_cards(holdings)).setObjectName("starters")
        left = column(
            shown_with(model, "has-advances", self._advances()),
            shown_with(model, "npc", self.field("mortal")),
            shown_with(model, "player", _highlights(model)),
            *self.notes(),
            STRETCH,
            spacing=4,
        )
        right = column(
            section("Holdings", Label("start from one, or from nothing", "muted"), help=term("holdings")),
            holding_cards(holdings),
            ready,
            *tie_lines(self),
            *scheme_cards(holdings),
            section("Hold", help=term("hold")),
            repeated(column(spacing=2), model, "hold", partial(_hold, model)),
            EntryField(model, "new-hold"),
            STRETCH,
        )
        yield columns(left, right, least=19)

    def _advances(self) -> QWidget:
        model = wire_advances_model(self)
        trade = shown_with(model, "new", PushButton("Trade…", self._open_trade_dialog, "small-link"))
        return column(
            section(
                "Advances",
                OneLineCaption(model, "due", right=True),
                row(trade),
                help=term("advances"),
                least=15,
            ),
            advance_cards(model),
            full_width(Button(model, "add-advance", "invitation")),
            unspent_links(model),
        )

    def _open_trade_dialog(self) -> None:
        dialog = Dialog(self.window(), "Trading advances")
        dialog.add_close_button()
        body = scrolled(*map(Label, TRADES), self.field("forfeit", "Nothing"), name="Trades")
        dialog.fill(body, size=(26, dialog.lines_to_show(body, 26)))
        dialog.open()


def _step(model: FormModel, key: str) -> QWidget:
    line = row(
        grows(OneLineCaption(model, f"{key}:mark")),
        grows(OneLineCaption(model, f"{key}:text", ""), 8),
        spacing=3,
    )
    return RowTile(model, key, line, margin=5)


def _trait(model: FormModel, trait: str) -> QWidget:
    stepper = Stepper(model, trait, *trait_range(trait), with_sign=True, large=True)
    tile = card(
        centered(Label(capital(trait), "strong")),
        stepper,
        centered(Label(term(trait).gist, "muted")),
        spacing=0,
        margin=5,
    )
    return explained(tile, term(trait))


def _derived(model: FormModel, trait: str) -> QWidget:
    stepper = Stepper(model, trait, *trait_range(trait), with_sign=True)
    reset = keep_space_when_hidden(Button(model, f"{trait}:derive", "small-link"))
    return flow(
        row(word(capital(trait), term(trait), "strong"), stepper, STRETCH),
        row(grows(OneLineCaption(model, f"{trait}:from")), reset),
        cell=8,
        most=2,
    )


def _highlights(model: FormModel) -> QWidget:
    return column(
        section(
            "Highlighted", Label("two, chosen as each session begins", "muted"), help=term("highlighted")
        ),
        flow(*(Tick(model, f"highlight:{group}", Shape.PILL) for group in BASIC_TRAITS), spacing=0),
    )


def _hold(model: FormModel, key: str) -> QWidget:
    return row(
        Stepper(model, f"{key}:count"), grows(Caption(model, key)), Button(model, f"{key}:remove", "quiet")
    )
