"""Loads the built-in moves and the suggested reasons for gaining or spending Respect from `moves.toml`.

The built-in moves are ruling a place, mastering an object, and those that objects make on their own.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from amber_sheet.program.bundled import resource
from amber_sheet.rules.model.field_types import EMPTY


class OpeningMove(NamedTuple):
    """Holds the rules of a roll made as a session opens: to rule a place, or to master an object."""

    verb: str
    traits: Sequence[str]
    choices: Mapping[str, int]
    options: Mapping[str, str]
    # Shorter labels, for a sheet that already says "this session".
    brief: Mapping[str, str]


class ActingMove(NamedTuple):
    """Describes a move that an object with a will of its own can make, thanks to one of its uses.

    `most` is how many options may be chosen, and `penalty` is the modifier to the target's roll. Each holds
    two values: the first applies if the object has the use once, and the second if it has the use twice.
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
    asks: str = ""


@cache
def opening_moves() -> Mapping[str | None, OpeningMove]:
    return {id: OpeningMove(**row) for id, row in _data()["opening"].items()}


@cache
def acting_moves() -> Mapping[str, ActingMove]:
    return {use: ActingMove(**row) for use, row in _data()["acting"].items()}


def option_label(option: str) -> str:
    """Return the label for an option of the "rule" or "master" move, or `option` itself if it is unknown."""
    return next((move.options[option] for move in opening_moves().values() if option in move.options), option)


def ready_reasons(how: str) -> Sequence[str]:
    """Return the reasons to suggest for a change in Respect. `how` is its kind, such as "gain" or "spend"."""
    reasons: Sequence[str] = _data()["reasons"].get(how, ())
    return reasons


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(resource("rules/moves.toml").read_text(encoding="utf-8"))
