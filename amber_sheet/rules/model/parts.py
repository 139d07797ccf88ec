"""The parts of records: advances, grants, caveats and stages, each with an id of its own."""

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
    name: Annotated[Text, Open(searched=True, is_a_name=True)] = ""
    size: Annotated[Word, Open(words=SIZES)] = "major"
    text: Annotated[Text, Open(searched=True)] = ""
    # The character's stored trait includes it.
    raises: Annotated[Word | None, Open("Trait to raise", words={t: t for t in BASIC_TRAITS})] = None
    moves: Annotated[TextSet, Open()] = ()
    # Paid for with experience, and so not one of a new character's starting advances.
    bought: Annotated[Flag, Open()] = False

    @property
    def title(self) -> str:
        return isolated(one_line(self.name).strip()) or "Unnamed advance"


class Grant(Part):
    # The id of an advance or of a scheme.
    source: Annotated[Text | None, Open()] = None
    picks: Annotated[Number, Open()] = 0
    extra: Annotated[Number, Open()] = 0
    note: Annotated[Text, Open(searched=True)] = ""
    # The thing came into being with it.
    made: Annotated[Flag, Open()] = False
    # The features that the thing had while it had no limit. Its grants pay for those first.
    covers: Annotated[Number, Open()] = 0


class Caveat(Part):
    kind: Annotated[Word, Open("Kind of caveat", words=CAVEATS)] = "time"
    text: Annotated[Text, Open(searched=True)] = ""
    met: Annotated[Flag, Open()] = False


class Stage(Part):
    """One thing that a threat will do if nobody stops it. Its text is a note of one paragraph."""

    text: Annotated[Text, Open(searched=True)] = ""
    done: Annotated[Flag, Open()] = False


P = TypeVar("P", bound=Part)


def with_part(parts: tuple[P, ...], part: P) -> tuple[P, ...]:
    if all(other.id != part.id for other in parts):
        return (*parts, part)
    return tuple(part if other.id == part.id else other for other in parts)


def without_part(parts: tuple[P, ...], id: str) -> tuple[P, ...]:
    return tuple(part for part in parts if part.id != id)


def _with_ids(typed: Any, info: ValidationInfo) -> Any:
    if not isinstance(typed, list):
        return typed
    where = f"{(info.data or {}).get('id')}-{info.field_name}"
    return [
        part | {"id": f"{where}-{n}"} if isinstance(part, dict) and part.get("id") is None else part
        for n, part in enumerate(typed, 1)
    ]


TYPED_PARTS = BeforeValidator(_with_ids)


def advances_from_names(character: object, size: str, names: Iterable[str]) -> list[dict[str, str]]:
    """Raw advances from a version 1 file's names. The ids are hashes, so that every file agrees."""
    so_far, found = Counter[str](), []
    for name in names:
        so_far[name] += 1
        id = hashlib.sha256(ascii((character, size, name, so_far[name])).encode()).hexdigest()[:12]
        found.append({"id": id, "name": name, "size": size})
    return found
