"""The house rules, and the table's own moves."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from amber_sheet.grammar import capital
from amber_sheet.presentation.glossary import term
from amber_sheet.rules.building import house_rules
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign, HouseRules, Move, Outcome
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.values import declarations, new_id
from amber_sheet.rules.model.vocabulary import BANDS, MASTERING, TRAITS
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.ui.document.document import Document, Page, Verb
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.rows import ButtonRow, NumberRow, Row, TextRow, TickRow, group, one_of, part, remark

NUMBERS = ("base_uses", "advantage_bonus", "superiority_bonus")


class HouseModel(CampaignForm):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._move = ""

    def follow(self, changes: Changes) -> bool:
        return changes.rules

    def build(self, c: Campaign) -> Iterator[Row]:
        locked = "" if allowed(c, McOnly.CHANGE_RULES) else McOnly.CHANGE_RULES.value
        yield remark("locked", locked)
        for word, text in MASTERING.items():
            yield one_of(
                f"mastering:{word}",
                text,
                c.house_rules.mastering == word,
                partial(self._rule, "mastering", word),
                locked,
                term("master"),
            )
        for name in NUMBERS:
            label = declarations(HouseRules)[name].label
            yield NumberRow(
                name,
                label,
                getattr(c.house_rules, name),
                partial(self._rule, name),
                reason=locked,
                help=term("house-rules"),
            )
        shown = next((move for move in c.moves if move.id == self._move), c.moves[0] if c.moves else None)
        yield group("moves", (f"move:{move.id}" for move in c.moves))
        for move in c.moves:
            yield one_of(
                f"move:{move.id}", move.title, move is shown, partial(self._show, move.id), help=term("moves")
            )
        yield ButtonRow("add", "Add a move", self._add, reason=locked)
        yield part("move", shown)
        if shown:
            yield from (replace(row, reason=locked, help=term("moves")) for row in self._move_rows(shown))

    def _move_rows(self, move: Move) -> Iterator[Row]:
        def edit(field: str, value: Any) -> bool:
            verb = partial(house_rules.edit_move, id=move.id, **{field: value})
            return self._apply(f"Changed {move.title}", verb, None if field == "traits" else (move.id, field))

        def edit_band(band: str, field: str, value: Any) -> bool:
            return edit(band, getattr(move, band).but(**{field: value}))

        def edit_trait(trait: str, on: bool) -> bool:
            return edit("traits", with_item(move.traits, trait, on))

        yield TextRow("name", "Name of the move", move.name, partial(edit, "name"))
        for trait in TRAITS:
            yield TickRow(f"trait:{trait}", capital(trait), trait in move.traits, partial(edit_trait, trait))
        for band, label in BANDS.items():
            outcome: Outcome = getattr(move, band)
            yield TextRow(f"{band}:text", f"On {label}", outcome.text, partial(edit_band, band, "text"))
            yield NumberRow(
                f"{band}:hold", f"Hold on {label}", outcome.hold, partial(edit_band, band, "hold")
            )
            yield NumberRow(
                f"{band}:choices", f"Choices on {label}", outcome.choices, partial(edit_band, band, "choices")
            )
        yield TextRow(
            "options",
            "Options to choose from, one to a line",
            "\n".join(move.options),
            lambda text: edit("options", tuple(text.split("\n")) if text else ()),
        )
        remove = partial(house_rules.remove_move, id=move.id)
        yield ButtonRow("remove", "Remove this move", partial(self._apply, f"Removed {move.title}", remove))

    def _apply(self, label: str, verb: Verb, run: Any = None) -> bool:
        return self.document.apply(label, verb, Page.HOUSE_RULES, run)

    def _rule(self, name: str, value: Any) -> bool:
        return self._apply(
            "Changed a house rule",
            lambda c: house_rules.set_house_rule(c, name, value),
            name if name in NUMBERS else None,
        )

    def _show(self, id: str) -> None:
        self._move = id
        self.refresh()

    def _add(self) -> None:
        self._move = new_id()
        if self._apply("Added a move", partial(house_rules.add_move, id=self._move)):
            self.document.wants_caret.emit(Page.HOUSE_RULES, "name")
