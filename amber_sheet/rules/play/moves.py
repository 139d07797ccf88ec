"""Loads the two opening moves, the moves of objects that act, and the ready-made reasons for Respect."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from amber_sheet.program.bundled import resource
from amber_sheet.rules.model.field_types import EMPTY


class OpeningMove(NamedTuple):
    """Describes the move to rule a place, or the move to master an object."""

    verb: str
    traits: Sequence[str]
    choices: Mapping[str, int]
    options: Mapping[str, str]
    # Shorter labels, for a sheet that already says "this session".
    brief: Mapping[str, str]


class ActingMove(NamedTuple):
    """Describes the move that an acting object has for a use.

    `most` and `penalty` each hold two values: for a use taken once, and for one taken twice.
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
    limit: int = 0
    asks: str = ""


@cache
def opening_moves() -> Mapping[str | None, OpeningMove]:
    return {id: OpeningMove(**row) for id, row in _data()["opening"].items()}


@cache
def acting_moves() -> Mapping[str, ActingMove]:
    return {use: ActingMove(**row) for use, row in _data()["acting"].items()}


def option_label(option: str) -> str:
    """Return the label of an option of `rule` or `master`, or the id itself if it is unknown."""
    return next((move.options[option] for move in opening_moves().values() if option in move.options), option)


def ready_reasons(how: str) -> Sequence[str]:
    """Return the suggested reasons for a kind of dealing in Respect, such as "gain" or "spend"."""
    reasons: Sequence[str] = _data()["reasons"].get(how, ())
    return reasons


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(resource("rules/moves.toml").read_text(encoding="utf-8"))
