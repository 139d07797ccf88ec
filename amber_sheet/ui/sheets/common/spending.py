"""The strip that says what a character has left to spend, the same on each sheet of their build."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import call
from typing import Any

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.new_character_text import Chore, chores, chores_in_brief
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS
from amber_sheet.rules.sheets.creation import BuildStep, advances_wait, is_being_built
from amber_sheet.rules.sheets.holdings import character_behind
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.navigator import Navigator
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row
from amber_sheet.ui.forms.controls.labels import Label, OneLineCaption, shortened
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.layout.boxes import STRETCH, beside_or_under, card, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

# The control at which each step's spending begins.
CONTROLS = {BuildStep.TRAITS: BASIC_TRAITS[0], BuildStep.ADVANCES: "ideas"}


def go_to_chore(navigator: Navigator, who: Character, chore: Chore) -> None:
    if isinstance(chore.where, BuildStep):
        navigator.wants_caret.emit(who.id, CONTROLS[chore.where])
    else:
        navigator.wants_edit.emit(chore.where.id)


class LeftToSpendModel(SheetModel[Record]):
    """The strip of a character, or of whoever holds the record that is shown."""

    beside: SheetModel[Any] | None = None

    def in_hand(self) -> str:
        """The id of the thing that is being built, which on a realm's sheet is one of its members."""
        return self.beside.id if self.beside else self.id

    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        who = character_behind(c, record)
        left = list(chores(c, who)) if who and not (who.stub or who.npc) else []
        help = term("left-to-spend")
        yield Row("has-left", "", shown=bool(left))
        yield Row("building", "", shown=is_being_built(c, who))
        yield Row("left", chores_in_brief(left), help=help)
        items: list[MenuItem[Callable[[], object]]] = [
            MenuItem(partial(go_to_chore, self.document.navigator, who, chore), capital(chore.brief))
            for chore in left
            if who and chore.where is not record
        ]
        if who and advances_wait(c, who) and not is_being_built(c, who):
            give_up = partial(editing.edit, id=who.id, dismissed_advances=True)
            label = "Give up the starting advances not taken"
            items.append(
                MenuItem(partial(self.apply, "Gave up the starting advances not taken", give_up), label)
            )
        yield MenuRow(
            "spend-left",
            "Go to it",
            items.copy,
            call,
            spoken="Spend what is left",
            reason="" if items else "Nothing is left",
            help=help,
        )
        others = [
            one.where for one in left if isinstance(one.where, Record) and one.where.id != self.in_hand()
        ]
        go = partial(self.document.navigator.wants_edit.emit, others[0].id if others else "")
        yield ButtonRow(
            "next-thing",
            f"Next: {shortened(others[0].title, 18)} →" if others else "",
            go,
            shown=bool(others),
        )
        back = partial(self.document.navigator.wants_edit.emit, who.id if who else "")
        yield ButtonRow("back-to-build", f"← Back to {shortened(who.title, 18) if who else ''}", back)


def spending_strip(model: LeftToSpendModel, *after: QWidget) -> QWidget:
    left = Readable("Left to spend", OneLineCaption(model, "left", ""))
    words = beside_or_under(Label("Left to spend", "strong"), left, 22, shares=(0, 1))
    line = beside_or_under(words, row(*after, STRETCH), 18)
    line.setContentsMargins(5, 0, 2, 0)
    return explained(card(line, look="strip", margin=5), term("left-to-spend"))
