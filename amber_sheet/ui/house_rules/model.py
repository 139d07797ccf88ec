"""The house rules, and the table's own moves."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from amber_sheet.grammar import capital
from amber_sheet.rules.building import house_rules
from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.values import new_id, with_item
from amber_sheet.rules.model.vocabulary import BANDS, MASTERING, TRAITS
from amber_sheet.ui.document.document import Document, Page, Verb
from amber_sheet.ui.forms.rows import Row, RowsModel, button

NUMBERS = {
    "base_uses": "Base uses",
    "advantage_bonus": "Advantage bonus",
    "superiority_bonus": "Superiority bonus",
}


class HouseModel(RowsModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._move = ""

    def matters(self, before: Campaign, after: Campaign) -> bool:
        return (before.house_rules, before.moves, before.id, bool(before.copy)) != (
            after.house_rules,
            after.moves,
            after.id,
            bool(after.copy),
        )

    def build(self, c: Campaign) -> Iterator[Row]:
        locked = house_rules.why_not_change(c)
        if locked:
            yield Row("locked", locked)
        for word, text in MASTERING.items():
            change = partial(self._rule, "mastering", word)
            yield button(
                f"mastering:{word}", text, change, checked=c.house_rules.mastering == word, reason=locked
            )
        for name, text in NUMBERS.items():
            yield Row(
                name, text, getattr(c.house_rules, name), reason=locked, write=partial(self._rule, name)
            )
        shown = next((move for move in c.moves if move.id == self._move), c.moves[0] if c.moves else None)
        for move in c.moves:
            yield button(
                f"move:{move.id}",
                move.title,
                partial(self._show, move.id),
                checked=move is shown,
                group="moves",
            )
        yield button("add", "Add a move", self._add, reason=locked)
        if shown:
            yield from self._move_rows(shown, locked)

    def _move_rows(self, move: Move, locked: str) -> Iterator[Row]:
        def edit(field: str, value: Any) -> bool:
            verb = partial(house_rules.edit_move, id=move.id, **{field: value})
            return self._apply(f"Changed {move.title}", verb, None if field == "traits" else (move.id, field))

        def edit_band(band: str, field: str, value: Any) -> bool:
            return edit(band, getattr(move, band).but(**{field: value}))

        def edit_trait(trait: str, on: bool) -> bool:
            return edit("traits", with_item(move.traits, trait, on))

        yield Row("name", "Name of the move", move.name, reason=locked, write=partial(edit, "name"))
        for trait in TRAITS:
            yield Row(
                f"trait:{trait}",
                capital(trait),
                checked=trait in move.traits,
                reason=locked,
                write=partial(edit_trait, trait),
            )
        for band, label in BANDS.items():
            for field, text in (
                ("text", f"On {label}"),
                ("hold", f"Hold on {label}"),
                ("choices", f"Choices on {label}"),
            ):
                value = getattr(getattr(move, band), field)
                yield Row(
                    f"{band}:{field}", text, value, reason=locked, write=partial(edit_band, band, field)
                )
        lines = "\n".join(move.options)
        yield Row(
            "options",
            "Options, one to a line",
            lines,
            reason=locked,
            write=lambda text: edit("options", tuple(text.split("\n")) if text else ()),
        )
        yield button(
            "remove",
            "Remove this move",
            partial(self._apply, f"Removed {move.title}", partial(house_rules.remove_move, id=move.id)),
            reason=locked,
        )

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
        self._apply("Added a move", partial(house_rules.add_move, id=self._move))
