"""Shows the last step of a build: the sheet in brief, what is unfinished, and what to send to whom."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.character_text import creation_hint, sending_advice
from amber_sheet.presentation.sentences.grant_text import (
    advances_left_phrase,
    creation_phrase,
    unspent_phrase,
)
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS
from amber_sheet.rules.sheets.characters import traits_of
from amber_sheet.rules.sheets.creation import (
    advances_left,
    advances_wait,
    has_played,
    next_size,
    traded_too_many,
    traits_fit,
    unpaid_things,
)
from amber_sheet.rules.sheets.features import picked
from amber_sheet.rules.sheets.holdings import things_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, signed
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, columns, flow
from amber_sheet.ui.sheets.character.holdings import holding_cards
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class ReviewModel(SheetModel[Character]):
    # An advance that is to pay for a thing, and the gift that does so.
    wants_to_pay = Signal(object, object)

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        navigator = self.document.navigator
        yield Row("review:name", record.title)
        yield remark("review:epithet", isolated(record.epithet))
        traits = (f"{capital(trait)}\N{NO-BREAK SPACE}{signed(n)}" for trait, n in traits_of(record).items())
        yield Row("review:traits", "  ·  ".join(traits))
        yield remark("review:advances", " · ".join(advance.title for advance in record.advances))
        chores = list(self._chores(c, record))
        yield group("chores", (f"chore:{n}" for n in range(len(chores))))
        for n, (text, link, go) in enumerate(chores):
            yield Row(f"chore:{n}", text)
            yield ButtonRow(f"chore:{n}:do", link, go, spoken=f"{text} {link}")
        yield Row("ready", f"✓ {record.title} is ready to play.", shown=not chores)
        yield Row("how-to-send", sending_advice(c, record), help=term("sending"))
        yield ButtonRow("send", "Save, to send…" if c.copy else "Hand it out…", navigator.wants_sending.emit)
        yield ButtonRow("print", "Print or make a PDF…", navigator.wants_export.emit)

    def _chores(self, c: Campaign, who: Character) -> Iterator[tuple[str, str, Callable[[], object]]]:
        """Yield each thing that is unfinished, with the label and the action of the link that mends it."""
        navigator = self.document.navigator
        go = partial(navigator.wants_caret.emit, who.id)
        if not who.name.strip():
            yield "There is no name yet.", "Give one", partial(go, "name")
        if not (has_played(c, who) or traits_fit(who)):
            yield f"Traits: {creation_hint(who)}.", "Set them", partial(go, BASIC_TRAITS[0])
        if advances_wait(c, who):
            yield f"Still to take: {advances_left_phrase(who)}.", "Take them", partial(go, "ideas")
        elif not has_played(c, who) and (advances_left(who) < 0 or traded_too_many(who)):
            yield f"Advances: {creation_phrase(who)}.", "Change them", partial(go, "ideas")
        for thing in things_of(c, who.id):
            if unspent := unspent_phrase(c, thing):
                choose = partial(navigator.wants_edit.emit, thing.id)
                yield f"{thing.title} has {unspent} to choose.", "Choose", choose
        for thing in unpaid_things(c, who):
            advance = Advance(id=new_id(), name=thing.name, size=next_size(who) or "minor")
            pay = partial(
                self.wants_to_pay.emit, advance, Gift(thing.id, picks=max(1, len(picked(c, thing))))
            )
            yield f"No advance pays for {thing.title}.", "Pay for it…", pay


def review(model: ReviewModel, holdings: FormModel) -> QWidget:
    def chore(key: str) -> QWidget:
        return flow(Caption(model, key), Button(model, f"{key}:do", "link"), spacing=4)

    sheet = column(
        Caption(model, "review:name", "title"),
        Caption(model, "review:epithet", "trigger"),
        Caption(model, "review:traits"),
        Caption(model, "review:advances", "strong"),
        holding_cards(holdings),
        STRETCH,
    )
    sending = column(
        shown_with(model, "chores", section("Still to do", Label("none of it stops you", "muted"))),
        repeated(column(spacing=0), model, "chores", chore),
        Caption(model, "ready", "done"),
        section("What to send", help=term("sending")),
        Caption(model, "how-to-send"),
        flow(Button(model, "send", "primary"), Button(model, "print")),
        STRETCH,
    )
    return columns(sheet, sending, least=17)
