"""The basic moves that a new campaign starts with."""

import tomllib
from functools import cache

from amber_sheet.program.bundled import resource
from amber_sheet.rules.model.campaign import Move


@cache
def basic_moves() -> tuple[Move, ...]:
    data = tomllib.loads(resource("rules/basic_moves.toml").read_text(encoding="utf-8"))
    return tuple(Move.of(id=id, **row) for id, row in data.items())


def is_ours(move: Move) -> bool:
    """Whether it began as one of the basic moves that we wrote, and not the author."""
    return any(move.id == basic.id and not basic.draft for basic in basic_moves())
