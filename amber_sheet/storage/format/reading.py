"""Building a campaign from a file's bytes."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import RECORD_KINDS, Record
from amber_sheet.rules.model.values import Value
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.format.json_syntax import check_depth, parse
from amber_sheet.storage.format.layout import DIGEST_KEY, DIGEST_LENGTH, LISTS, FileHead
from amber_sheet.storage.format.pictures import picture_of
from amber_sheet.storage.format.shape_errors import complaint
from amber_sheet.storage.format.versions import upgraded
from amber_sheet.storage.limits import check_records


def read_campaign(content: bytes, back_up: Callable[[], object] = lambda: None) -> Campaign:
    """`back_up` is called before an older format is upgraded."""
    data = upgraded(parse(content), back_up)
    check_records(sum(len(items) for name in RECORD_KINDS if isinstance(items := data.get(f"{name}s"), list)))
    lists = {key: _validated_list(key, data.pop(key, None)) for key in LISTS}
    head = _heading(data)
    records: list[Record] = [record for name in RECORD_KINDS for record in lists[f"{name}s"]]
    _check_ids([*records, *lists["moves"]])
    _check_pictures(records)
    for values in ([head], *lists.values()):
        check_depth([extra for value in values for part in value.parts() if (extra := part.model_extra)], -2)
    return Campaign(
        id=head.id or hashlib.sha256(head.name.encode()).hexdigest()[:12],
        name=head.name,
        notes=head.notes,
        mc_notes=head.mc_notes,
        mc_moves=head.mc_moves,
        house_rules=head.house_rules,
        moves=tuple(lists["moves"]),
        features=tuple(lists["features"]),
        records=RecordStore(records),
        clock=head.session,
        ledger=LineStore(lists["ledger"]),
        log=LineStore(lists["log"]),
        waivers=tuple(lists["waivers"]),
        names=FrozenMap({name.id: name for name in lists["names"]}),
        copy=head.player_copy,
        struck=head.struck,
        states=head.states,
        state=_state_of(content, head),
        receipts=tuple(lists["receipts"]),
        unknown=FrozenMap(head.model_extra or {}),
    )


def _state_of(content: bytes, head: FileHead) -> str:
    """The last state that the file lists or, if it was retyped since saving, a hash of its content."""
    body = memoryview(content)[: max(0, content.rfind(DIGEST_KEY))] or content
    digest = hashlib.sha256(body).hexdigest()[:DIGEST_LENGTH]
    return head.states[-1] if head.states and digest == head.digest else digest


@cache
def _validator(key: str) -> Callable[[Any], Any]:
    if isinstance(kind := LISTS[key], type) and issubclass(kind, Value):
        return kind.model_validate
    return TypeAdapter(kind).validate_python


def _heading(data: dict[str, Any]) -> FileHead:
    try:
        return FileHead.model_validate(data)
    except ValidationError as failure:
        error = failure.errors(include_url=False)[0]
        raise FileError(f"“{'.'.join(map(str, error['loc']))}” {complaint(error)}") from None


def _validated_list(key: str, items: Any) -> list[Any]:
    if items is None:
        return []
    if not isinstance(items, list):
        raise FileError(f"“{key}” should be a list in square brackets.")
    # In place, so that a large file is not held twice over.
    for n, item in enumerate(items):
        try:
            items[n] = _validator(key)(item)
        except ValidationError as failure:
            error = failure.errors(include_url=False)[0]
            where = _error_location(key, n, item if isinstance(item, dict) else {}, error["loc"])
            raise FileError(f"{where} {complaint(error)}") from None
    return items


def _error_location(key: str, n: int, item: dict[str, Any], path: Sequence[str | int]) -> str:
    names = [
        text[:60]
        for text in (item.get("name") or item.get("label"), item.get("id"))
        if isinstance(text, str) and text
    ]
    entry = f"In “{key}”, entry {n + 1}" + (f" ({', id '.join(names)})" if names else "")
    # The kind of a log line comes first in the path, though it is no key.
    field = ".".join(step for step in path[1 if key == "log" else 0 :] if isinstance(step, str))
    return f"{entry}: “{field}”" if field else entry


def _check_ids(values: list[Any]) -> None:
    ids = [value.id for value in values]
    if len(set(ids)) < len(ids):
        repeated = Counter(ids).most_common(1)[0][0]
        users = [f"“{v.name[:60]}”" for v in values if v.id == repeated]
        raise FileError(f"The id “{repeated[:80]}” is used more than once: by {users[0]} and by {users[1]}.")


def _check_pictures(records: Iterable[Record]) -> None:
    for record in records:
        try:
            picture_of(record.portrait)
        except FileError as error:
            raise FileError(f"The “portrait” of {record.title} (id {record.id}) {error}") from None
