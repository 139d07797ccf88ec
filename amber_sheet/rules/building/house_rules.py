"""What a table adds to the game: its house rules and its own moves."""

from typing import Any

from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.permissions import McOnly, require


def set_house_rule(c: Campaign, name: str, value: Any) -> Campaign:
    return _changed(c, house_rules=c.house_rules.but(**{name: value}))


def add_move(c: Campaign, id: str) -> Campaign:
    return _changed(c, moves=(*c.moves, Move(id=id, name="New move")))


def edit_move(c: Campaign, id: str, **changes: Any) -> Campaign:
    return _changed(c, moves=tuple(move.but(**changes) if move.id == id else move for move in c.moves))


def remove_move(c: Campaign, id: str) -> Campaign:
    return _changed(c, moves=tuple(move for move in c.moves if move.id != id))


def _changed(c: Campaign, **changes: Any) -> Campaign:
    require(c, McOnly.CHANGE_RULES)
    return c.but(**changes)
