"""The last step of a build: the sheet in brief, what is unfinished, and what to send to whom."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.new_character_text import chores, sending_advice
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import TRAITS
from amber_sheet.rules.permissions import is_the_mcs
from amber_sheet.rules.sheets.characters import traits_of
from amber_sheet.rules.sheets.creation import (
    is_being_built,
    next_size,
    things_without_allowance,
)
from amber_sheet.rules.sheets.features import picked
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, signed
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLine, OneLineCaption, section
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, columns, flow
from amber_sheet.ui.sheets.character.holdings import holding_cards
from amber_sheet.ui.sheets.common.sheet_model import SheetModel
from amber_sheet.ui.sheets.common.spending import go_to_chore


class ReviewModel(SheetModel[Character]):
    # An advance that is to pay for a thing, and the gift that does so.
    wants_to_pay = Signal(object, object)

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        navigator = self.document.navigator
        yield Row("review:name", record.title)
        yield remark("review:epithet", isolated(record.epithet))
        for trait, value in traits_of(record).items():
            yield Row(f"review:{trait}", signed(value), spoken=f"{trait} {signed(value)}", help=term(trait))
        yield remark("review:advances", " · ".join(advance.title for advance in record.advances))
        left = list(self._chores(c, record))
        yield group("chores", (f"chore:{n}" for n in range(len(left))))
        for n, (text, link, go) in enumerate(left):
            yield Row(f"chore:{n}", text)
            yield ButtonRow(f"chore:{n}:do", link, go, spoken=f"{text} {link}")
        yield Row("ready", f"✓ {record.title} is ready to play.", shown=not left)
        yield ButtonRow("to-play", "Go to Play", navigator.wants_play.emit, shown=not left)
        yield Row("how-to-send", sending_advice(c, record), help=term("sending"))
        yield ButtonRow(
            "send", "Hand it out…" if is_the_mcs(c) else "Save, to send…", navigator.wants_sending.emit
        )
        yield ButtonRow("print", "Print or make a PDF…", navigator.wants_export.emit)

    def _chores(self, c: Campaign, who: Character) -> Iterator[tuple[str, str, Callable[[], object]]]:
        """A sentence for each unfinished task, with the label and the action of the link that mends it."""
        navigator = self.document.navigator
        if not who.name.strip():
            yield "There is no name yet.", "Give one", partial(navigator.wants_caret.emit, who.id, "name")
        for chore in chores(c, who):
            yield chore.sentence, "Go there", partial(go_to_chore, navigator, who, chore)
        for thing in things_without_allowance(c, who) if is_being_built(c, who) else ():
            advance = Advance(id=new_id(), name=thing.name, size=next_size(who) or "minor")
            pay = partial(
                self.wants_to_pay.emit, advance, Gift(thing.id, picks=max(1, len(picked(c, thing))))
            )
            yield f"No advance pays for {thing.title}.", "Pay for it…", pay


def review(model: ReviewModel, holdings: FormModel) -> QWidget:
    def chore(key: str) -> QWidget:
        return flow(Caption(model, key), Button(model, f"{key}:do", "link"), spacing=4)

    def trait(name: str) -> QWidget:
        value = OneLineCaption(model, f"review:{name}", "number")
        return card(OneLine(capital(name)).centered(), value.centered(), spacing=0, margin=3)

    sheet = column(
        Caption(model, "review:name", "title"),
        Caption(model, "review:epithet", "trigger"),
        flow(*map(trait, TRAITS), cell=4.5, most=4, spacing=4),
        Caption(model, "review:advances", "strong"),
        holding_cards(holdings),
        STRETCH,
    )
    sending = column(
        shown_with(model, "chores", section("Still to do", Label("none of it stops you", "muted"))),
        repeated(column(spacing=0), model, "chores", chore),
        flow(Caption(model, "ready", "done"), Button(model, "to-play")),
        section("What to send", help=term("sending")),
        Readable("What to send", Caption(model, "how-to-send")),
        flow(Button(model, "send", "primary"), Button(model, "print")),
        STRETCH,
    )
    return columns(sheet, sending, least=17)
