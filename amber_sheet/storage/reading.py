"""From a file's bytes to a campaign."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from amber_sheet.collector import collector_paused
from amber_sheet.rules.model.campaign import Campaign, Clock, Copy, HouseRules, Move, Name, Receipt, Waiver
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Entry, LogLine, Roll
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import RECORD_KINDS, Record
from amber_sheet.rules.model.values import FrozenMap, Text, Value
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.json_syntax import check_depth, parse
from amber_sheet.storage.limits import MAX_PICTURE_SIDE, check_records, picture_of
from amber_sheet.storage.shape_errors import Path, fitted
from amber_sheet.storage.versions import upgraded

# Small batches bound the memory that a file full of errors can take.
BATCH = 256

LISTS: dict[str, Any] = {
    **{f"{name}s": kind for name, kind in RECORD_KINDS.items()},
    "moves": Move,
    "waivers": Waiver,
    "names": Name,
    "receipts": Receipt,
    "ledger": Entry,
    "log": Annotated[LogLine, Field(discriminator="kind")],
}


class Heading(Value):
    """The top of a file, less its lists."""

    id: Text = ""
    name: Text = ""
    notes: Text = ""
    mc_notes: Text = ""
    house_rules: HouseRules = Field(default_factory=HouseRules)
    session: Clock = Field(default_factory=Clock)
    player_copy: Copy | None = None


def read_campaign(content: bytes, back_up: Callable[[], object] = lambda: None) -> Campaign:
    with collector_paused():
        data = upgraded(parse(content), back_up)
        check_records(
            sum(len(items) for name in RECORD_KINDS if isinstance(items := data.get(f"{name}s"), list))
        )
        lists = {key: _list(key, data.pop(key, None)) for key in LISTS}
        head = fitted(Heading.model_validate, data, lambda path: f"“{'.'.join(map(str, path))}”")
        records: list[Record] = [record for name in RECORD_KINDS for record in lists[f"{name}s"]]
        _check_ids([*records, *lists["moves"], *lists["ledger"], *lists["log"]])
        _check_pictures(records)
        inner: list[Value] = [head, head.house_rules, head.session, *filter(None, [head.player_copy])]
        inner += [outcome for move in lists["moves"] for outcome in (move.strong, move.weak, move.miss)]
        inner += [term for line in lists["log"] if type(line) is Roll for term in line.terms]
        for values in (inner, *lists.values()):
            check_depth([extra for value in values if (extra := value.__pydantic_extra__)], -2)
        return Campaign(
            id=head.id or hashlib.sha256(head.name.encode()).hexdigest()[:12],
            name=head.name,
            notes=head.notes,
            mc_notes=head.mc_notes,
            house_rules=head.house_rules,
            moves=tuple(lists["moves"]),
            records=RecordStore(records),
            clock=head.session,
            ledger=LineStore(lists["ledger"]),
            log=LineStore(lists["log"]),
            waivers=tuple(lists["waivers"]),
            names=FrozenMap({name.id: name for name in lists["names"]}),
            copy=head.player_copy,
            receipts=tuple(lists["receipts"]),
            unknown=FrozenMap(head.model_extra or {}),
        )


@cache
def _validator(key: str) -> Callable[[Any], list[Any]]:
    if isinstance(kind := LISTS[key], type) and issubclass(kind, Value):
        # Built first, the class lends the list its validator, and editing needs no second one.
        kind.model_rebuild()
    shape: Any = list
    return TypeAdapter(shape[kind]).validate_python


def _list(key: str, items: Any) -> list[Any]:
    if items is None:
        return []
    if not isinstance(items, list):
        raise FileError(f"“{key}” should be a list in square brackets.")
    checked: list[Any] = []

    def where(path: Path) -> str:
        n = len(checked) + int(path[0])
        item = items[n] if isinstance(items[n], dict) else {}
        names = [text[:60] for text in (item.get("name"), item.get("id")) if isinstance(text, str) and text]
        entry = f"In “{key}”, entry {n + 1}" + (f" ({', id '.join(names)})" if names else "")
        field = ".".join(str(step) for step in path[1:] if isinstance(step, str) and step != item.get("kind"))
        return f"{entry}: “{field}”" if field else entry

    for start in range(0, len(items), BATCH):
        checked += fitted(_validator(key), items[start : start + BATCH], where)
    return checked


def _check_ids(values: list[Any]) -> None:
    ids = [value.id for value in values]
    if len(set(ids)) < len(ids):
        repeated = Counter(ids).most_common(1)[0][0]
        users = [f"“{v.name[:60]}”" if hasattr(v, "name") else "a line" for v in values if v.id == repeated]
        raise FileError(f"The id “{repeated[:80]}” is used more than once: by {users[0]} and by {users[1]}.")


def _check_pictures(records: Iterable[Record]) -> None:
    for record in records:
        picture = picture_of(record.portrait) if record.portrait else None
        if picture and max(picture.width, picture.height) > MAX_PICTURE_SIDE:
            limit = f"the limit of {MAX_PICTURE_SIDE} pixels a side"
            raise FileError(f"The “portrait” of {record.title} (id {record.id}) is larger than {limit}.")
