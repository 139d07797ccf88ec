"""The features that a campaign's things can take."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import permutations
from typing import Annotated, Any

from amber_sheet.program.bundled import resource
from amber_sheet.rules.model.declarations import Open, Secret
from amber_sheet.rules.model.field_types import EMPTY, Flag, Number, Text, Word
from amber_sheet.rules.model.values import Value
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import one_line

# The group of the features that set the room for uses or tributes.
ROOM = "room"


@dataclass(frozen=True)
class Feature:
    id: str
    label: str
    group: str = ""
    short: str = ""
    gist: str = ""
    adjective: str = ""
    clause: str = ""
    unnamed: str = ""
    ladder: str = ""
    rung: str = ""
    needs: str = ""
    instead: bool = False
    excludes: Sequence[str] = ()
    conditions: Sequence[str] = ()
    capacity: int = 0
    grants: str = ""
    asks: str = ""
    answers: Sequence[str] = ()
    with_detail: str = ""
    help: str = ""
    # The table made it.
    own: bool = False
    hidden: bool = False


class OwnFeature(Value):
    """One of the table's features, as entered. With no `ladder`, it joins that of what it `needs`."""

    id: Annotated[Word, Open()]
    kind: Annotated[Word, Open()] = "object"
    label: Annotated[Text, Open()] = ""
    help: Annotated[Text, Open()] = ""
    ladder: Annotated[Text, Open()] = ""
    # With none, it joins the group of its ladder or of what it needs, or else the first.
    group: Annotated[Word | None, Open()] = None
    needs: Annotated[Word | None, Open()] = None
    instead: Annotated[Flag, Open("Shown in its place")] = False
    excludes: Annotated[Word | None, Open()] = None
    capacity: Annotated[Number, Open()] = 0
    hidden: Annotated[Flag, Secret("Hidden, until a player has it")] = False

    @property
    def title(self) -> str:
        return isolated(one_line(self.label).strip() or self.id) or "Unnamed feature"


@dataclass(frozen=True)
class Catalog:
    by_kind: Mapping[str, Mapping[str, Feature]]
    # Those of the table's that are not offered, each with the field that is at fault.
    broken: Sequence[tuple[OwnFeature, str]] = ()

    def features(self, kind: str) -> Mapping[str, Feature]:
        return self.by_kind.get(kind, EMPTY)

    def ladders(self, kind: str) -> Mapping[str, Sequence[Feature]]:
        """Features that are in no ladder are under ""."""
        ladders: dict[str, list[Feature]] = {}
        for feature in self.features(kind).values():
            ladders.setdefault(feature.ladder, []).append(feature)
        return ladders


@cache
def shipped_catalog() -> Catalog:
    """Rules must use `Campaign.catalog` instead, which has the table's own features too."""
    data = _shipped()
    return Catalog({kind: {row["id"]: Feature(**row) for row in data[kind]} for kind in data["groups"]})


@cache
def _shipped() -> Mapping[str, Any]:
    return tomllib.loads(resource("rules/features.toml").read_text(encoding="utf-8"))


def groups_for(kind: str) -> Mapping[str, str]:
    """The questions that a kind's features answer, by their ids. `ROOM` is not among them."""
    return dict(_shipped()["groups"].get(kind, {}))


def ladder_words(ladder: str) -> Sequence[str]:
    """A ladder's name on a sheet, and what it is for."""
    return list(_shipped()["ladders"].get(ladder, (ladder, "this table's own")))


def free_fields(kind: str) -> Mapping[str, Sequence[str]]:
    """The group, name and gist of each field that stands among the features."""
    return dict(_shipped()["free"].get(kind, {}))


@lru_cache(maxsize=8)
def catalog_with(own: tuple[OwnFeature, ...]) -> Catalog:
    by_kind = {kind: dict(features) for kind, features in shipped_catalog().by_kind.items()}
    broken: list[tuple[OwnFeature, str]] = []
    waiting: dict[tuple[str, str], OwnFeature] = {}
    for one in own:
        if one.kind not in by_kind:
            broken.append((one, "kind"))
        elif not one.id or one.id in by_kind[one.kind] or (one.kind, one.id) in waiting:
            broken.append((one, "id"))
        else:
            waiting[one.kind, one.id] = one
    added = []
    # Each goes in after what it needs, so those that need each other never do.
    while ready := [one for one in waiting.values() if not one.needs or one.needs in by_kind[one.kind]]:
        for one in ready:
            by_kind[one.kind][one.id] = _feature_from(one, by_kind[one.kind])
            added.append(waiting.pop((one.kind, one.id)))
    for one in added:
        features = by_kind[one.kind]
        if one.excludes and one.excludes in features and one.excludes != one.id:
            for id, rival in permutations((one.id, one.excludes)):
                features[id] = replace(features[id], excludes=(*features[id].excludes, rival))
    return Catalog(by_kind, [*broken, *((one, "needs") for one in waiting.values())])


def _feature_from(own: OwnFeature, others: Mapping[str, Feature]) -> Feature:
    ladder = one_line(own.ladder).strip() or (others[own.needs].ladder if own.needs else "")
    groups = groups_for(own.kind)
    beside = (
        one.group for one in others.values() if (one.ladder == ladder if ladder else one.id == own.needs)
    )
    group = next(beside, ROOM if own.capacity else next(iter(groups)))
    # A ladder is one track, so its first rung says where it stands.
    if own.group and own.group in groups and not any(one.ladder == ladder != "" for one in others.values()):
        group = own.group
    return Feature(
        own.id,
        own.title,
        group=group,
        gist=one_line(own.help).strip() or "this table's own",
        clause=f"with “{own.title}”".replace("{", "{{").replace("}", "}}"),
        ladder=ladder,
        rung=own.title if ladder else "",
        needs=own.needs or "",
        instead=own.instead,
        capacity=own.capacity,
        help=own.help,
        own=True,
        hidden=own.hidden,
    )


def feature_key(id: str) -> str:
    return f"feature {id}"


def move_key(id: str) -> str:
    return f"move {id}"
