"""The features and moves, read from the rules data that ships with the program."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from amber_sheet.bundled import resource
from amber_sheet.rules.model.values import EMPTY


@dataclass(frozen=True)
class Feature:
    id: str
    label: str
    ladder: str = ""
    rung: str = ""
    needs: str = ""
    instead: bool = False
    excludes: str = ""
    conditions: Sequence[str] = ()
    capacity: int = 0
    grants: str = ""
    asks: str = ""
    answers: Sequence[str] = ()
    with_detail: str = ""
    note: str = ""


@dataclass(frozen=True)
class OpeningMove:
    verb: str
    traits: Sequence[str]
    choices: Mapping[str, int]
    options: Mapping[str, str]


@dataclass(frozen=True)
class ActingMove:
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
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads(resource(f"rules/{name}.toml").read_text(encoding="utf-8"))


@cache
def features_of(kind: str) -> Mapping[str, Feature]:
    return {row["id"]: Feature(**row) for row in _data("features")[kind]}


@cache
def ladders_of(kind: str) -> Mapping[str, Sequence[Feature]]:
    """Features by ladder. Those that stand alone are under the empty name."""
    ladders: dict[str, list[Feature]] = {}
    for feature in features_of(kind).values():
        ladders.setdefault(feature.ladder, []).append(feature)
    return ladders


@cache
def opening_moves() -> Mapping[str | None, OpeningMove]:
    return {id: OpeningMove(**row) for id, row in _data("moves")["opening"].items()}


@cache
def acting_moves() -> Mapping[str, ActingMove]:
    return {use: ActingMove(**row) for use, row in _data("moves")["acting"].items()}


def option_label(option: str) -> str:
    """What an option of `rule` or `master` is called."""
    return next((move.options[option] for move in opening_moves().values() if option in move.options), option)


def ready_reasons(how: str) -> Sequence[str]:
    reasons: Sequence[str] = _data("moves")["reasons"].get(how, ())
    return reasons
