"""A campaign as a file's bytes, in a stable order and without defaults, so that it diffs well."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeVar

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.values import Value
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.format.layout import DIGEST_KEY, DIGEST_LENGTH
from amber_sheet.storage.format.versions import FORMAT, VERSION
from amber_sheet.storage.limits import check_bulk, check_records

Run = Sequence[Value]


def _dump(value: Value, indent: int | None) -> bytes:
    return value.__pydantic_serializer__.to_json(value, exclude_defaults=True, indent=indent)


def _dump_list_items(values: Run, indent: int | None) -> bytes:
    return b",\n".join(_dump(value, indent) for value in values).replace(b"\n", b"\n    ")


T = TypeVar("T")


class Writer:
    """Remembers each chunk's text, so that the next writing can reuse those that have not changed."""

    def __init__(self) -> None:
        self._written: dict[tuple[int, str], tuple[object, bytes]] = {}

    def pieces(self, c: Campaign) -> Iterator[bytes]:
        """The file's bytes, piece by piece.

        An MC's file whose state is the last of its `states` ends with a digest, which shows up any retyping.
        """
        digest = hashlib.sha256()
        for piece in self._body(c):
            digest.update(piece)
            yield piece
        if not c.copy and c.states[-1:] == (c.state,):
            yield b'%s"%s"' % (DIGEST_KEY, digest.hexdigest()[:DIGEST_LENGTH].encode())
        yield b"\n}\n"

    def _body(self, c: Campaign) -> Iterator[bytes]:
        earlier, self._written = self._written, {}

        def remembered(key: str, run: T, write: Callable[[T], bytes]) -> bytes:
            # Keeping `run` alive keeps its id its own.
            known = self._written[id(run), key] = earlier.get((id(run), key)) or (run, write(run))
            return known[1]

        def lines(run: Run) -> bytes:
            return _dump_list_items(run, None)

        def sheets(chunk: Mapping[str, Value]) -> bytes:
            return _dump_list_items(list(chunk.values()), 2)

        head = {"format": FORMAT, "version": VERSION, "id": c.id}
        head |= {key: text for key in ("name", "notes", "mc_notes", "mc_moves") if (text := getattr(c, key))}
        yield _json(head | dict(c.unknown))[:-2]
        yield from _group("house_rules", c.house_rules)
        yield from _group("session", c.clock)
        yield from _list("moves", [_dump_list_items(c.moves, 2)])
        yield from _list("features", [_dump_list_items(c.features, 2)])
        for name, chunks in groupby(c.records.chunks, lambda chunk: next(iter(chunk.values())).kind):
            yield from _list(f"{name}s", (remembered(name, chunk, sheets) for chunk in chunks))
        yield from _list("waivers", [lines(c.waivers)])
        yield from _list("names", [lines(list(c.names.values()))])
        for key, history in (("ledger", c.ledger), ("log", c.log)):
            yield from _list(key, (remembered(key, run.lines, lines) for run in history.runs))
        yield from _list("receipts", [lines(c.receipts)])
        if c.copy:
            yield b',\n  "player_copy": ' + _dump(c.copy, None)
        for key, marks in (("struck", dict(c.struck)), ("states", c.states)):
            if marks:
                yield f',\n  "{key}": {json.dumps(marks)}'.encode()


def _json(data: Any) -> bytes:
    return json.dumps(data, indent=2, ensure_ascii=False).encode(errors="replace")


def _group(key: str, value: Value) -> Iterator[bytes]:
    if (text := _dump(value, 2)) != b"{}":
        yield b',\n  "%s": %s' % (key.encode(), text.replace(b"\n", b"\n  "))


def _list(key: str, runs: Iterable[bytes]) -> Iterator[bytes]:
    started = False
    for run in runs:
        if run:
            yield b",\n    " if started else b',\n  "%s": [\n    ' % key.encode()
            yield run
            started = True
    if started:
        yield b"\n  ]"


def write_campaign(c: Campaign) -> bytes:
    """Raises FileError if the file would be too large to open again."""
    content = b"".join(Writer().pieces(c))
    try:
        check_bulk(content)
        check_records(len(c.records))
    except FileError as error:
        raise FileError(
            f"{error} It could not be opened again: remove some portraits or long notes."
        ) from None
    return content
