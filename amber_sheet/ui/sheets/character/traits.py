"""Shows the controls that set a character's traits, highlights and hold."""

from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, DERIVED_FROM
from amber_sheet.rules.sheets.characters import trait_range
from amber_sheet.text.grammar import capital
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden, shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import EntryField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, centered, section, word
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.character.traits_model import TraitsModel


def trait_controls(model: TraitsModel, mortal: QWidget) -> QWidget:
    hold = column(
        section("Hold", Label("saved from a roll, to spend later", "muted"), help=term("hold")),
        repeated(column(spacing=2), model, "hold", partial(_hold, model)),
        EntryField(model, "new-hold"),
    )
    return column(
        section("Traits", OneLineCaption(model, "hint", right=True), help=term("traits")),
        Label("A trait is added to your two dice when you roll it.", "muted"),
        flow(*(_trait(model, trait) for trait in BASIC_TRAITS), cell=7, most=5),
        section("These three follow from the others"),
        OneLineCaption(model, "following", ""),
        Button(model, "by-hand", "small-link"),
        shown_with(
            model,
            "derived",
            flow(*(_derived(model, trait) for trait in DERIVED_FROM), cell=8, most=3, spacing=14),
        ),
        shown_with(model, "npc", column(mortal)),
        shown_with(model, "in-play", column(shown_with(model, "player", _highlights(model)), hold)),
    )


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
