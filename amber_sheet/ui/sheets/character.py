"""The sheet of a character."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.grammar import capital
from amber_sheet.presentation.character_text import CLEARINGS
from amber_sheet.rules.building.advances import COSTS
from amber_sheet.rules.building.characters import BOXES, Clearing, clearing_of, trait_range
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, DERIVED_FROM, HARM
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import EntryField, LineField
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.groups import optional, repeated
from amber_sheet.ui.forms.labels import Caption, Label, section
from amber_sheet.ui.forms.layout import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.forms.stepper import Stepper
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.sheets.character_model import CharacterModel
from amber_sheet.ui.sheets.respect import respect_form
from amber_sheet.ui.sheets.respect_model import RespectModel
from amber_sheet.ui.sheets.sheet import Sheet


class CharacterSheet(Sheet):
    kind = Character
    flags = ("npc", "hidden")

    def body(self) -> Iterator[QWidget]:
        model = self.part(CharacterModel(self.document, Character, self.id))
        respect = self.part(RespectModel(self.document, self.id))
        yield LineField(self.fields, "epithet", "Known as…")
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
        yield optional(respect, "respect", partial(respect_form, respect))
        yield Caption(model, "forwards", "amber")
        yield section("Harm", Label("harm with no free box puts the character out", "muted"))
        yield flow(*(_harm(model, how) for how in Clearing), cell=10, most=3)
        yield section("Experience and advances", Caption(model, "experience", "muted"))
        fives = (range(start, start + 5) for start in range(1, BOXES, 5))
        yield flow(
            *(row(*(Tick(model, f"box:{n}", Shape.SQUARE) for n in five), spacing=0) for five in fives),
            spacing=10,
        )
        yield repeated(flow(cell=16, most=2), model, "advances", lambda key: _advance(model, key))
        yield flow(*(Button(model, f"{verb}-{size}") for verb in ("add", "buy") for size in COSTS))
        yield section("Hold")
        yield repeated(column(spacing=2), model, "hold", lambda key: _hold(model, key))
        yield EntryField(model, "new-hold")


def _stepper(model: FormModel, trait: str) -> QWidget:
    stepper = Stepper(model, trait, *trait_range(trait), with_sign=True)
    stepper.spin.setProperty("look", "figure")
    return stepper


def _trait(model: FormModel, trait: str) -> QWidget:
    return card(
        *(
            row(STRETCH, part, STRETCH, spacing=0)
            for part in (Label(capital(trait), "strong"), _stepper(model, trait))
        ),
        spacing=0,
    )


def _derived(model: FormModel, trait: str) -> QWidget:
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


def _holding(model: FormModel, key: str) -> QWidget:
    return flow(Button(model, key, "link"), Caption(model, f"about:{key}", "muted"))


def _harm(model: FormModel, clearing: Clearing) -> QWidget:
    levels = (Tick(model, f"harm:{level}") for level in HARM if clearing_of(level) is clearing)
    return column(Label(CLEARINGS[clearing], "muted"), *levels, STRETCH, spacing=0)


def _advance(model: FormModel, key: str) -> QWidget:
    name = grows(LineField(model, key, "What it gives"))
    return row(Caption(model, f"{key}:size", "muted"), name, Button(model, f"{key}:remove", "link"))


def _hold(model: FormModel, key: str) -> QWidget:
    return flow(Stepper(model, f"{key}:count"), Caption(model, key), Button(model, f"{key}:remove", "link"))
