"""Shows the sheet that a character is played from. Traits are rolled here, and set on the edit sheet."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QVBoxLayout, QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.character_text import UNTIL
from amber_sheet.rules.building.advances import COSTS
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import HARM, HARM_TRACKS, TRAITS
from amber_sheet.rules.sheets.characters import BOXES
from amber_sheet.rules.sheets.harm import Clearing, clearing_of
from amber_sheet.text.grammar import capital
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import optional
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLine, OneLineCaption, section, word
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import EDGE, Shape, Tick
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, at_most, column, columns, em, flow, grows, row, ruled
from amber_sheet.ui.sheets.character.advances import unspent_links, waiting_advances, wire_advances_model
from amber_sheet.ui.sheets.character.holdings import HoldingsModel, holding_cards, scheme_cards
from amber_sheet.ui.sheets.character.play_model import PlayModel
from amber_sheet.ui.sheets.common.in_force import event_ticks, in_force_chips
from amber_sheet.ui.sheets.common.respect import respect_card
from amber_sheet.ui.sheets.common.respect_model import RespectModel
from amber_sheet.ui.sheets.common.sheet import CARD_SIZE, Sheet
from amber_sheet.ui.sheets.common.ties import tie_lines


class PlaySheet(Sheet):
    kind = Character

    def body(self) -> Iterator[QWidget]:
        model = self.add_model(PlayModel(self.document, Character, self.id))
        holdings = self.add_model(HoldingsModel(self.document, Character, self.id))
        advances = wire_advances_model(self)
        respect = self.add_model(RespectModel(self.document, self.id))
        chips = flow(
            *in_force_chips(model),
            Caption(self.head, "known", "chip"),
        )
        yield self.page_header(
            [LineField(self.fields, "epithet", "Known as…", "epithet"), chips],
            respect_card(respect),
            CARD_SIZE,
        )
        yield section(
            "Traits", Label("click one to roll it · ★ highlighted", "muted"), help=term("highlighted")
        )
        traits = flow(*(_trait(model, trait) for trait in TRAITS), cell=4.9, most=len(TRAITS), spacing=5)
        # A click on one unfolds the session panel, which must not move it from under the pointer.
        yield at_most(traits, 45)
        left = column(
            section("Holdings", Picker(holdings, "add-holding", look="small-link"), help=term("holdings")),
            holding_cards(holdings),
            event_ticks(holdings),
            Caption(holdings, "no-holdings", "muted"),
            *tie_lines(self),
            *scheme_cards(holdings),
            *self.notes(),
            STRETCH,
            spacing=4,
        )
        right = column(
            *self._harm(model),
            shown_with(model, "player", _experience(model, advances)),
            shown_with(advances, "names", section("Advances", help=term("advances"))),
            waiting_advances(advances),
            unspent_links(advances),
            Caption(advances, "names"),
            STRETCH,
            spacing=4,
        )
        yield columns(left, right, least=19)

    def _harm(self, model: FormModel) -> Iterator[QWidget]:
        absorbed = row(
            word("taken by advantages", term("absorbed")), Stepper(self.fields, "absorbed", 0, 99), spacing=4
        )
        yield section("Harm", absorbed, help=term("harm"))
        yield optional(model, "tracks", partial(_tracks, model))
        yield optional(model, "shared", partial(_shared_boxes, model))
        yield Caption(model, "mortal", "muted")


def _trait(model: FormModel, trait: str) -> QWidget:
    key = f"roll:{trait}"
    return RowTile(
        model,
        key,
        OneLineCaption(model, f"{key}:name", "strong").centered(),
        OneLineCaption(model, f"{key}:value", "number").centered(),
        margin=2,
    )


def _harm_columns(model: FormModel, levels: Sequence[str]) -> list[QWidget]:
    """Return the tick boxes for the given levels of harm (injury), as a list of columns.

    Levels that are cured in the same way, such as by a short rest, share a column.
    """

    def one(clearing: Clearing) -> QWidget:
        ticks = (Tick(model, f"harm:{level}") for level in levels if clearing_of(level) is clearing)
        return column(ruled(OneLine(UNTIL[clearing]), 0), *ticks, STRETCH, spacing=0)

    return [grows(one(clearing), 3) for clearing in Clearing]


def _tracks(model: FormModel) -> QWidget:
    """Build the grid of tick boxes that records a player character's harm (injuries).

    Each line is one kind of harm, and each column one way of recovering. The health line is irregular: it has
    no box in the column for a short rest, and two in the column for healing.
    """
    names = (OneLine(capital(track)) for track in HARM_TRACKS)
    tracks = column(ruled(OneLine(), 0), *(TickHeightLabel(name) for name in names), STRETCH, spacing=0)
    return flow(grows(tracks, 2), *_harm_columns(model, HARM), cell=4.6, most=4, spacing=0)


def _shared_boxes(model: FormModel) -> QWidget:
    """Build the tick boxes that record a non-player character's harm (injuries).

    Unlike a player character, such a character has one set of boxes for all kinds of harm.
    """
    return flow(
        *_harm_columns(model, [*HARM_TRACKS["endurance"], *HARM_TRACKS["health"]]), cell=6, most=3, spacing=0
    )


class TickHeightLabel(QWidget):
    """Gives a label the height of one tick box, so that labels and ticks line up."""

    def __init__(self, label: QWidget) -> None:
        super().__init__()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(label)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, em(self) + 2 * EDGE)


def _experience(model: FormModel, advances: FormModel) -> QWidget:
    fives = (range(start, start + 5) for start in range(1, BOXES, 5))
    return column(
        section("Experience", OneLineCaption(model, "experience", right=True), help=term("experience")),
        flow(
            *(row(*(Tick(model, f"box:{n}", Shape.SQUARE) for n in five), spacing=0) for five in fives),
            spacing=8,
        ),
        flow(*(Button(advances, f"buy-{size}") for size in reversed(COSTS))),
        spacing=5,
    )
