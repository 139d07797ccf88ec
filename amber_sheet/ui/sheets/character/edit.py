"""The sheet on which a character is built, and later changed, in four steps."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.vocabulary import TRAITS
from amber_sheet.rules.sheets.creation import BuildStep
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden, shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import optional
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import LineField, TitleField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, columns, flow, grows, row
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.sheets.character.advance_dialog import AdvanceDialog
from amber_sheet.ui.sheets.character.advances import advance_cards, wire_advances_model
from amber_sheet.ui.sheets.character.holdings import HoldingsModel
from amber_sheet.ui.sheets.character.ideas import IdeasModel, idea_tiles, open_slots
from amber_sheet.ui.sheets.character.review import ReviewModel, review
from amber_sheet.ui.sheets.character.steps_model import StepsModel
from amber_sheet.ui.sheets.character.traits import TraitsModel, trait_controls
from amber_sheet.ui.sheets.common.card_column import BesideCard
from amber_sheet.ui.sheets.common.pictures.card_picker import card_choices
from amber_sheet.ui.sheets.common.pictures.model import CardPickerModel
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.spending import LeftToSpendModel, spending_strip
from amber_sheet.ui.sheets.common.ties import tie_section

TRADES = (
    "A new character has 3 major advances and 1 minor.",
    "One or two of the majors can be traded for 2 minors each: just choose “minor” as you take them.",
    "You can also give up one major or two minors for good. Say what was lost, and you get 2 more majors.",
)


class EditSheet(Sheet):
    kind = Character
    editing = True

    def body(self) -> Iterator[QWidget]:
        self._steps = steps = self.add_model(StepsModel(self.document, self.id))
        self._holdings = self.add_model(HoldingsModel(self.document, Character, self.id))
        spending = self.add_model(LeftToSpendModel(self.document, Record, self.id))
        makers = {
            BuildStep.NAME: self._name_and_card,
            BuildStep.TRAITS: self._traits,
            BuildStep.ADVANCES: self._advances,
            BuildStep.SENDING: self._review,
        }
        next_step = keep_space_when_hidden(Button(steps, "next-step", "primary"))
        main = column(
            flow(*(_step(steps, f"step:{n}") for n, _ in enumerate(BuildStep, 1)), cell=9, most=4),
            shown_with(steps, "player", spending_strip(spending, next_step)),
            *(optional(steps, f"part:{step.name}", make) for step, make in makers.items()),
            STRETCH,
            spacing=8,
        )
        description = NoteField(
            self.document,
            self.fields,
            "notes",
            "Describe them here",
            of=lambda: self.document.campaign.records.get(self.id),
        )
        description.setProperty("prose", True)
        description.least_lines = 6
        hint = Label("Click the card to change it, or drop a picture on it.", "muted")
        under = hint, shown_with(steps, "player", column(description))
        yield BesideCard(self.card_button(), under, main, least=40)

    def reveal(self, key: str) -> None:
        if key in ("name", "epithet", "fate"):
            self._steps.open(BuildStep.NAME)
        elif key in TRAITS:
            self._steps.open(BuildStep.TRAITS)
        elif key == "ideas" or key.startswith("advance:"):
            self._steps.open(BuildStep.ADVANCES)

    def _name_and_card(self) -> QWidget:
        card = self.add_model(CardPickerModel(self.document, self.id))
        return column(
            TitleField(self.fields, "Their name"),
            LineField(self.fields, "epithet", "Known as… a title or a byname, such as Princess of Amber"),
            shown_with(
                self._steps,
                "has-fate",
                row(LineField(self.fields, "fate", "Their fate, if they have met one: dead, missing…")),
            ),
            sections(tie_section(self, "Family and ties")),
            section("Their card", Button(card, "surprise", "small-link"), help=term("card")),
            card_choices(card),
        )

    def _traits(self) -> QWidget:
        return trait_controls(
            self.add_model(TraitsModel(self.document, Character, self.id)), self.field("mortal")
        )

    def _advances(self) -> QWidget:
        taken, ideas = (
            wire_advances_model(self),
            self.add_model(IdeasModel(self.document, Character, self.id)),
        )
        ideas.wants_dialog.connect(taken.wants_dialog)
        trade = PushButton("Trade a major for two minors…", self._open_trade_dialog, "small-link")
        left = column(
            section("Taken", shown_with(ideas, "starting", trade), help=term("advances")),
            advance_cards(taken),
            open_slots(ideas),
            flow(
                Label("Or a holding that no advance pays for:", "muted"),
                Picker(self._holdings, "add-holding", look="small-link"),
            ),
            STRETCH,
            spacing=5,
        )
        return columns(grows(left, 4), grows(idea_tiles(ideas), 5), least=17)

    def _review(self) -> QWidget:
        model = self.add_model(ReviewModel(self.document, Character, self.id))
        model.wants_to_pay.connect(
            lambda advance, gift: AdvanceDialog(
                self.window(), self.document, self.id, advance, False, [gift]
            ).open()
        )
        return review(model, self._holdings)

    def _open_trade_dialog(self) -> None:
        dialog = Dialog(self.window(), "Trading advances")
        dialog.add_close_button()
        body = scrolled(*map(Label, TRADES), self.field("forfeit", "Nothing"), name="Trades")
        dialog.fill(body, size=(26, dialog.lines_to_show(body, 26)))
        dialog.open()


def _step(model: FormModel, key: str) -> QWidget:
    line = row(Caption(model, f"{key}:mark"), grows(OneLineCaption(model, f"{key}:text", "")), spacing=8)
    return RowTile(model, key, line, margin=6)
