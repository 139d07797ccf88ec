"""The controls that set a character's traits, highlights and hold."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.character_text import creation_hint, derivation, group_label
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, DERIVED_FROM
from amber_sheet.rules.sheets import characters
from amber_sheet.rules.sheets.characters import creation_sum, trait_range
from amber_sheet.rules.sheets.creation import (
    has_played,
    is_being_built,
    traits_fit,
)
from amber_sheet.text.grammar import capital, signed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden, shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, NumberRow, Row, TickRow, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import EntryField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, centered, section, word
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

LIMIT = "For a new character each is from −2 to +2, and they sum to 3. If two are at +2, they sum to 2."


def highlight_rows(document: Document, who: Character, prefix: str) -> Iterator[Row]:

    def write(trait: str, on: bool) -> bool:
        label = f"{who.title} {'highlights' if on else 'no longer highlights'} {trait}"
        return document.apply(label, lambda c: characters.set_highlight(c, who.id, trait, on), who.id)

    for trait in BASIC_TRAITS:
        yield TickRow(
            f"{prefix}:{trait}",
            capital(trait),
            trait in who.highlighted,
            partial(write, trait),
            reason=characters.why_not_highlight(who, trait),
            spoken=f"{who.title}: highlight {group_label(trait)}",
            help=term("highlighted"),
        )


class TraitsModel(SheetModel[Character]):
    _by_hand = False

    def _offer_steppers(self) -> None:
        self._by_hand = True
        self.refresh()

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        new = not (record.npc or has_played(c, record))
        yield Row("in-play", "", shown=not is_being_built(c, record))
        yield Row("player", "", shown=not record.npc)
        yield Row("npc", "", shown=record.npc)
        yield from self._traits(record, new)
        following = is_being_built(c, record) and not (self._by_hand or record.traits.keys() & DERIVED_FROM)
        traits = characters.traits_of(record)
        said = (f"{capital(one)} {signed(traits[one])}, {derivation(record, one)}" for one in DERIVED_FROM)
        yield Row("following", "   ·   ".join(said), shown=following, help=term("traits"))
        yield ButtonRow(
            "by-hand", "Set them by hand, if your MC says so", self._offer_steppers, shown=following
        )
        yield Row("derived", "", shown=not following)
        yield from highlight_rows(self.document, record, "highlight")
        yield from self._hold(record)

    def _traits(self, who: Character, new: bool) -> Iterator[Row]:
        yield Row(
            "hint",
            creation_hint(who) if new else "",
            look="good" if traits_fit(who) else "" if creation_sum(who) else "warning",
        )
        yield remark("limit", LIMIT * new)
        for trait, value in characters.traits_of(who).items():
            yield NumberRow(trait, capital(trait), value, partial(self._set_trait, trait), help=term(trait))
        for trait in DERIVED_FROM:
            yield Row(f"{trait}:from", derivation(who, trait))
            yield ButtonRow(
                f"{trait}:derive",
                "Reset",
                partial(self._set_trait, trait, None),
                spoken=f"Let {trait} follow again",
                shown=trait in who.traits,
            )

    def _set_trait(self, trait: str, value: int | None) -> bool:
        verb = partial(characters.set_trait, id=self.id, trait=trait, value=value)
        return self.apply(f"Changed {trait}", verb, None if value is None else trait)

    def _hold(self, who: Character) -> Iterator[Row]:
        yield group("hold", (f"hold:{n}" for n in range(len(who.hold))))
        for n, (kind, count) in enumerate(who.hold.items()):
            yield Row(f"hold:{n}", kind)
            yield NumberRow(
                f"hold:{n}:count", f"Hold for {kind}", count, partial(self._set_hold, kind), help=term("hold")
            )
            yield ButtonRow(
                f"hold:{n}:remove", "×", partial(self._set_hold, kind, None), spoken=f"Remove {kind}"
            )
        entry = self.entry(
            "new-hold",
            "Name a new kind of hold, then press Enter",
            "Added hold",
            lambda kind: partial(characters.add_hold, id=who.id, kind=kind),
            whose=who.id,
        )
        yield replace(entry, help=term("hold"))

    def _set_hold(self, kind: str, count: int | None) -> bool:
        return self.apply(f"Changed hold for {kind}", lambda c: characters.set_hold(c, self.id, kind, count))


def trait_controls(model: TraitsModel, mortal: QWidget) -> QWidget:
    hold = column(
        section("Hold", Label("saved from a roll, to spend later", "muted"), help=term("hold")),
        repeated(column(spacing=2), model, "hold", partial(_hold, model)),
        EntryField(model, "new-hold"),
    )
    return column(
        section("Traits", OneLineCaption(model, "hint", right=True), help=term("traits")),
        Label("A trait is added to your two dice when you roll it.", "muted"),
        Caption(model, "limit"),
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
