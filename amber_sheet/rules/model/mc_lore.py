"""The MC's aims, principles and moves, and the types of threat, from `mc.toml`."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from amber_sheet.program.bundled import resource


class ThreatType(NamedTuple):
    # "doom" or "monster".
    family: str
    # What follows "It is driven to".
    impulse: str
    moves: Sequence[str]


class McLore(NamedTuple):
    aims: Sequence[str]
    principles: Sequence[str]
    moves: Sequence[str]
    types: Mapping[str, ThreatType]


@cache
def mc_lore() -> McLore:
    data = tomllib.loads(resource("rules/mc.toml").read_text(encoding="utf-8"))
    types = {
        name: ThreatType(family, impulse, said["moves"])
        for family, said in data.pop("families").items()
        for name, impulse in said["impulses"].items()
    }
    return McLore(**data, types=types)
