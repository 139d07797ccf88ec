"""The sheet of a character."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.grammar import capital
from amber_sheet.rules.building.characters import BOXES, clears, trait_range
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, DERIVED_FROM, HARM
from amber_sheet.ui.forms.binding import repeated
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import EntryField, LineField, Stepper
from amber_sheet.ui.forms.labels import Caption, Label, section
from amber_sheet.ui.forms.layout import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.forms.rows import RowsModel
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.sheets.character_model import CharacterModel
from amber_sheet.ui.sheets.respect import respect_form
from amber_sheet.ui.sheets.respect_model import RespectModel
from amber_sheet.ui.sheets.sheet import Sheet


class CharacterSheet(Sheet):
    def body(self) -> Iterator[QWidget]:
        model = self.part(CharacterModel(self.document, Character))
        respect = self.part(RespectModel(self.document))
        yield LineField(model, "epithet", "Known as…")
        yield section("Traits", Caption(model, "hint", "muted"))
        yield flow(*(_trait(model, trait) for trait in BASIC_TRAITS), cell=5.5, most=5, spacing=8)
        yield flow(*(_derived(model, trait) for trait in DERIVED_FROM), cell=9.5, most=3, spacing=8)
        highlights = (Tick(model, f"highlight:{group}", Shape.PILL) for group in BASIC_TRAITS)
        yield flow(
            Label("Highlighted", "muted"),
            *highlights,
            Label("two at most: the player's and the MC's", "muted"),
            spacing=2,
        )
        yield section("Holdings")
        yield repeated(column(spacing=0), model, "holdings", lambda key: _holding(model, key))
        yield flow(*(Button(model, f"new-{kind}") for kind in ("object", "location", "shadow")))
        yield section("Respect", Label("◆ real lasts · ◇ ephemeral fades", "muted"))
        yield respect_form(respect)
        yield Caption(model, "forwards", "amber")
        yield section("Harm", Label("harm with no free box puts the character out", "muted"))
        yield flow(*(_harm(model, how) for how in dict.fromkeys(map(clears, HARM))), cell=10, most=3)
        yield section("Experience and advances", Caption(model, "experience", "muted"))
        fives = (range(start, start + 5) for start in range(1, BOXES, 5))
        yield flow(
            *(row(*(Tick(model, f"box:{n}", Shape.SQUARE) for n in five), spacing=0) for five in fives),
            spacing=10,
        )
        yield repeated(flow(cell=16, most=2), model, "advances", lambda key: _advance(model, key))
        yield flow(
            *(Button(model, f"{verb}-{size}") for verb in ("add", "buy") for size in ("major", "minor"))
        )
        yield section("Hold")
        yield repeated(column(spacing=2), model, "hold", lambda key: _hold(model, key))
        yield EntryField(model, "new-hold")


def _stepper(model: RowsModel, trait: str) -> QWidget:
    stepper = Stepper(model, trait, *trait_range(trait), with_sign=True)
    stepper.spin.setProperty("look", "figure")
    return stepper


def _trait(model: RowsModel, trait: str) -> QWidget:
    return card(
        *(
            row(STRETCH, part, STRETCH, spacing=0)
            for part in (Label(capital(trait), "strong"), _stepper(model, trait))
        ),
        spacing=0,
    )


def _derived(model: RowsModel, trait: str) -> QWidget:
    source = flow(
        Caption(model, f"{trait}:from", "muted"), Button(model, f"{trait}:derive", "link"), spacing=2
    )
    return card(
        row(
            grows(column(Label(capital(trait), "strong"), source, spacing=0)),
            _stepper(model, trait),
            spacing=0,
        )
    )


def _holding(model: RowsModel, key: str) -> QWidget:
    return flow(Button(model, key, "link"), Caption(model, f"about:{key}", "muted"))


def _harm(model: RowsModel, how_it_clears: str) -> QWidget:
    levels = (Tick(model, f"harm:{level}") for level in HARM if clears(level) == how_it_clears)
    return column(Label(how_it_clears, "muted"), *levels, STRETCH, spacing=0)


def _advance(model: RowsModel, key: str) -> QWidget:
    name = grows(LineField(model, key, "What it gives"))
    return row(Label(key.split(":")[0], "muted"), name, Button(model, f"{key}:remove", "link"))


def _hold(model: RowsModel, key: str) -> QWidget:
    return flow(Stepper(model, f"{key}:count"), Caption(model, key), Button(model, f"{key}:remove", "link"))
