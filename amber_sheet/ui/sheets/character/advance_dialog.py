"""The dialog that takes or changes an advance, with all that it gives, in one undo step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.grant_text import starting_advances_phrase
from amber_sheet.rules.building import advances
from amber_sheet.rules.building.grants import Gift, gifts_of
from amber_sheet.rules.building.ideas import once_only_twin
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.parts import Advance, with_part
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS
from amber_sheet.rules.sheets.creation import advances_wait, has_played, is_being_built, trades_a_major
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import MenuItem, MenuRow, Row, TextRow, TickRow, group, one_of
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import LineField, TextField
from amber_sheet.ui.forms.controls.labels import Label, OneLineCaption, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import column, flow, grows, row
from amber_sheet.ui.sheets.common.gifts import GiftsModel, gift_controls


class AdvanceModel(FormModel):
    """A draft of an advance, which leaves the campaign alone."""

    def __init__(self, parent: QObject, c: Campaign, who: Character, advance: Advance, paying: bool) -> None:
        super().__init__(parent)
        self._campaign, self._who = c, who
        self.advance, self.paying = advance, paying
        self.is_new = all(other.id != advance.id for other in who.advances)

    @property
    def refusal(self) -> str:
        """Why the character cannot afford the advance, or "" if they can or are not paying."""
        return advances.why_not_buy(self._who, self.advance.size) if self.paying else ""

    def rows(self) -> Iterator[Row]:
        c, who, advance, help = self._campaign, self._who, self.advance, term("advances")
        yield TextRow("name", "Name of the advance", advance.name, partial(self._change, "name"), help=help)
        yield TextRow("text", "What it means in the story", advance.text, partial(self._change, "text"))
        others = [MenuItem(one, f"{one.title} ({one.size})") for one in advances.suggestions(c, who)]
        yield MenuRow(
            "others", "Others have", others.copy, self._copy_suggestion, shown=self.is_new and bool(others)
        )
        for size in advances.COSTS:
            yield one_of(
                size, capital(size), advance.size == size, partial(self._change, "size", size), help=help
            )
        yield TickRow(
            "paying",
            "Pay with experience",
            self.paying,
            self._set_paying,
            help=term("experience"),
            shown=self.is_new and not is_being_built(c, who) and not who.npc,
        )
        if self.refusal:
            yield Row("hint", f"{self.refusal}, and {who.title} has {who.experience}.", look="warning")
        elif once_only_twin(who, advance):
            yield Row("hint", f"{who.title} has this one already.", look="warning")
        elif not self.paying and not who.npc and (advances_wait(c, who) or not has_played(c, who)):
            after = who.but(advances=with_part(who.advances, advance))
            yield Row(
                "hint",
                ("This trades a major for two minors. " if trades_a_major(after, advance) else "")
                + f"Then: {starting_advances_phrase(after)}.",
            )
        else:
            cost = advances.COSTS.get(advance.size, 0)
            yield Row(
                "hint",
                f"It costs {cost} of {who.title}'s {who.experience} experience." if self.paying else "",
            )
        for trait in BASIC_TRAITS:
            yield TickRow(
                f"raises:{trait}",
                capital(trait),
                advance.raises == trait,
                partial(self._set_raised_trait, trait),
                spoken=f"Raise {trait}",
                reason=advances.why_not_raise(who, advance, trait),
                help=term("raises"),
            )
        moves = [move for move in c.moves if move.limited or move.id in advance.moves]
        yield group("moves", (f"move:{move.id}" for move in moves))
        for move in moves:
            yield TickRow(
                f"move:{move.id}",
                move.title,
                move.id in advance.moves,
                partial(self._set_move_granted, move.id),
                help=term("moves"),
            )

    def _change(self, field: str, value: Any) -> None:
        self.advance = self.advance.but(**{field: value})
        self.refresh()

    def _copy_suggestion(self, other: Advance) -> None:
        possible = other.raises and not advances.why_not_raise(self._who, self.advance, other.raises)
        size = other.size if other.size in advances.COSTS else self.advance.size
        self.advance = self.advance.but(name=other.name, size=size, moves=other.moves)
        self._change("raises", other.raises if possible else None)

    def _set_paying(self, on: bool) -> None:
        self.paying = on
        self.refresh()

    def _set_raised_trait(self, trait: str, on: bool) -> None:
        self._change("raises", trait if on else None)

    def _set_move_granted(self, move: str, on: bool) -> None:
        self._change("moves", with_item(self.advance.moves, move, on))


class AdvanceDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        id: str,
        advance: Advance,
        paying: bool,
        gifts: Sequence[Gift] = (),
    ) -> None:
        c = document.campaign
        super().__init__(parent, f"An advance for {c.name_of(id)}")
        self._document, self._id = document, id
        self._model = model = AdvanceModel(self, c, c.the(Character, id), advance, paying)
        self._gifts = GiftsModel(self, c, advance.id, id, gifts or gifts_of(c, advance.id))
        model.refresh()
        name = LineField(model, "name", "Name it: a power, a treasure, a realm…")
        body = scrolled(
            row(grows(name), Picker(model, "others")),
            flow(
                *(Tick(model, size, Shape.PILL) for size in advances.COSTS), Tick(model, "paying"), spacing=2
            ),
            TextField(model, "text", "What it means in the story, if you like"),
            section("What it gives", Label("agree it with the MC", "muted")),
            flow(
                Label("+1 to ", "muted"),
                *(Tick(model, f"raises:{t}", Shape.PILL) for t in BASIC_TRAITS),
                spacing=0,
            ),
            shown_with(
                model,
                "moves",
                flow(
                    Label("Moves ", "muted"),
                    repeated(flow(spacing=0), model, "moves", lambda key: Tick(model, key, Shape.PILL)),
                ),
            ),
            gift_controls(self._gifts, "Name it, or it takes the advance's name"),
            name="The advance",
        )
        take = self.add_main_button("Take it" if model.is_new else "Keep the changes", self._take)
        model.refreshed.connect(lambda: take.setEnabled(not model.refusal))
        self.add_cancel_button()
        self.fill(column(grows(body), OneLineCaption(model, "hint")), size=(33, 27))
        name.setFocus()

    def _take(self) -> None:
        advance = self._model.advance
        gifts = [replace(gift, name=gift.name or advance.name) for gift in self._gifts.gifts]
        if self._model.is_new:
            label = f"Took {advance.title}"
            verb = partial(advances.take_advance, paying=self._model.paying)
        else:
            label, verb = f"Changed {advance.title}", partial(advances.set_advance)
        if self._document.apply(label, lambda c: verb(c, self._id, advance, gifts), self._id):
            self.accept()
