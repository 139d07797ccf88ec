"""The things with ids that lie inside a record: advances, grants and caveats."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, ValidationInfo

from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.field_types import Flag, Id, Number, Text, TextSet, Word
from amber_sheet.rules.model.values import Value
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, CAVEATS, SIZES
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import one_line


class Part(Value):
    id: Annotated[Id, Open()]


class Advance(Part):
    name: Annotated[Text, Open(searched=True)] = ""
    size: Annotated[Word, Open(words=SIZES)] = "major"
    text: Annotated[Text, Open(searched=True)] = ""
    # The character's stored trait includes it.
    raises: Annotated[Word | None, Open("Trait to raise", words={t: t for t in BASIC_TRAITS})] = None
    moves: Annotated[TextSet, Open()] = ()

    @property
    def title(self) -> str:
        return isolated(one_line(self.name).strip()) or "Unnamed advance"


class Grant(Part):
    # The id of an advance or of a scheme.
    source: Annotated[Text | None, Open()] = None
    picks: Annotated[Number, Open()] = 0
    extra: Annotated[Number, Open()] = 0
    note: Annotated[Text, Open(searched=True)] = ""


class Caveat(Part):
    kind: Annotated[Word, Open("Kind of caveat", words=CAVEATS)] = "time"
    text: Annotated[Text, Open(searched=True)] = ""
    met: Annotated[Flag, Open()] = False


P = TypeVar("P", bound=Part)


def with_part(parts: tuple[P, ...], part: P) -> tuple[P, ...]:
    """In place of the one with its id, or else at the end."""
    if all(other.id != part.id for other in parts):
        return (*parts, part)
    return tuple(part if other.id == part.id else other for other in parts)


def without_part(parts: tuple[P, ...], id: str) -> tuple[P, ...]:
    return tuple(part for part in parts if part.id != id)


def _with_ids(typed: Any, info: ValidationInfo) -> Any:
    """One that was typed with no id is named after where it stands."""
    if not isinstance(typed, list):
        return typed
    where = f"{(info.data or {}).get('id')}-{info.field_name}"
    return [{"id": f"{where}-{n}"} | p if isinstance(p, dict) else p for n, p in enumerate(typed, 1)]


TYPED_PARTS = BeforeValidator(_with_ids)


def advances_named(character: object, size: str, names: Iterable[str]) -> list[dict[str, str]]:
    """Version 1 had only names. These ids come out the same in the MC's file and in a player's."""
    so_far, found = Counter[str](), []
    for name in names:
        so_far[name] += 1
        id = hashlib.sha256(ascii((character, size, name, so_far[name])).encode()).hexdigest()[:12]
        found.append({"id": id, "name": name, "size": size})
    return found
