"""The opening moves, the objects' moves and the ready reasons for Respect, from `moves.toml`."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from amber_sheet.program.bundled import resource
from amber_sheet.rules.model.field_types import EMPTY


class OpeningMove(NamedTuple):
    verb: str
    traits: Sequence[str]
    choices: Mapping[str, int]
    options: Mapping[str, str]
    # Shorter labels, for a sheet that already says "this session".
    brief: Mapping[str, str]


class ActingMove(NamedTuple):
    """The move that one use gives an object that acts alone.

    `most` limits the options chosen, and `penalty` falls on the target's roll. Each is a pair: for the use
    held once, and held twice.
    """

    name: str
    does: str
    help: Sequence[str]
    options: Mapping[str, str] = EMPTY
    twice_options: Mapping[str, str] = EMPTY
    most: Sequence[int] = (0, 0)
    penalty: Sequence[int] = (0, 0)
    aimed: bool = False
    aimed_options: Sequence[str] = ()
    struggle: bool = False
    # The traits whose rolls its penalty is meant for. With none, it is meant for any roll.
    opposed_by: Sequence[str] = ()
    limit: int = 0
    # The id of the table's move that its target rolls.
    answered_by: str = ""


@cache
def opening_moves() -> Mapping[str | None, OpeningMove]:
    return {id: OpeningMove(**row) for id, row in _data()["opening"].items()}


@cache
def acting_moves() -> Mapping[str, ActingMove]:
    return {use: ActingMove(**row) for use, row in _data()["acting"].items()}


def option_label(option: str) -> str:
    return next((move.options[option] for move in opening_moves().values() if option in move.options), option)


def ready_reasons(how: str) -> Sequence[str]:
    reasons: Sequence[str] = _data()["reasons"].get(how, ())
    return reasons


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(resource("rules/moves.toml").read_text(encoding="utf-8"))
