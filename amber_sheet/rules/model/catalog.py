"""The features that a campaign's objects, locations and shadows can take."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from amber_sheet.bundled import resource
from amber_sheet.rules.model.field_types import EMPTY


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
    help: str = ""


@dataclass(frozen=True)
class Catalog:
    by_kind: Mapping[str, Mapping[str, Feature]]

    def features(self, kind: str) -> Mapping[str, Feature]:
        return self.by_kind.get(kind, EMPTY)

    def ladders(self, kind: str) -> Mapping[str, Sequence[Feature]]:
        """Features by ladder. Those that stand alone are under the empty name."""
        ladders: dict[str, list[Feature]] = {}
        for feature in self.features(kind).values():
            ladders.setdefault(feature.ladder, []).append(feature)
        return ladders


@cache
def shipped_catalog() -> Catalog:
    """What every campaign starts from. Rules read `Campaign.catalog`, never this."""
    data = tomllib.loads(resource("rules/features.toml").read_text(encoding="utf-8"))
    return Catalog({kind: {row["id"]: Feature(**row) for row in rows} for kind, rows in data.items()})
