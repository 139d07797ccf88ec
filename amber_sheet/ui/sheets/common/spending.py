"""Shows what a character still has to spend, in a strip that is the same on each sheet of their build."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import call

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.grant_text import advances_left_phrase, unspent_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS
from amber_sheet.rules.sheets.creation import advances_wait, is_being_built, trait_points_left
from amber_sheet.rules.sheets.holdings import holder_of, things_of
from amber_sheet.text.grammar import capital, counted
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Label, OneLineCaption, shortened
from amber_sheet.ui.forms.layout.boxes import beside_or_under, card, grows, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

MOST_LISTED = 3
Action = Callable[[], object]


class SpendingModel(SheetModel[Record]):
    """Builds the strip for a character, or for the character who holds the record that is shown."""

    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        who = record if isinstance(record, Character) else holder_of(c, record)
        left = self._left(c, who) if who and not who.stub else []
        help = term("left-to-spend")
        yield Row("has-left", "", shown=bool(left))
        yield Row("building", "", shown=is_being_built(c, who))
        said = [label for _, label in left]
        if len(said) > MOST_LISTED:
            said[MOST_LISTED - 1 :] = [f"features for {len(said) - MOST_LISTED + 1} holdings"]
        yield Row("left", " · ".join(said) or "Nothing. It is all spent.", help=help)
        items = [MenuItem(go, capital(label)) for go, label in left]
        if who and advances_wait(c, who) and not is_being_built(c, who):
            give_up = partial(editing.edit, id=who.id, dismissed_advances=True)
            label = "Give up the starting advances not taken"
            items.append(
                MenuItem(partial(self.apply, "Gave up the starting advances not taken", give_up), label)
            )
        yield MenuRow("spend-left", "Spend", items.copy, call, spoken="Spend what is left", help=help)
        back = partial(self.document.navigator.wants_edit.emit, who.id if who else "")
        yield ButtonRow("back-to-build", f"← Back to {shortened(who.title, 18) if who else ''}", back)

    def _left(self, c: Campaign, who: Character) -> list[MenuItem[Action]]:
        """Return a phrase for each thing that is left, with the action that goes to where it is spent."""
        navigator, left = self.document.navigator, list[MenuItem[Action]]()
        if is_being_built(c, who) and (points := trait_points_left(who)):
            go = partial(navigator.wants_caret.emit, who.id, BASIC_TRAITS[0])
            left.append(MenuItem(go, counted(points, "trait point")))
        if advances_wait(c, who):
            left.append(
                MenuItem(partial(navigator.wants_caret.emit, who.id, "ideas"), advances_left_phrase(who))
            )
        return left + [
            MenuItem(partial(navigator.wants_edit.emit, thing.id), f"{unspent} for {thing.title}")
            for thing in things_of(c, who.id)
            if (unspent := unspent_phrase(c, thing))
        ]


def spending_strip(model: SpendingModel, *after: QWidget) -> QWidget:
    words = beside_or_under(
        Label("Left to spend", "strong"), OneLineCaption(model, "left", ""), 22, shares=(0, 1)
    )
    line = row(grows(words), *after, spacing=14)
    line.setContentsMargins(5, 0, 2, 0)
    return explained(card(line, look="strip", margin=5), term("left-to-spend"))


def way_back_to_build(sheet: Sheet) -> QWidget:
    """Build the strip for a holding's sheet, which shows only while its holder is being built."""
    model = sheet.add_model(SpendingModel(sheet.document, Record, sheet.id))
    return shown_with(model, "building", spending_strip(model, Button(model, "back-to-build", "primary")))
