"""The lines of the log or the ledger, in chunks that versions share."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Generic, TypeVar

from amber_sheet.rules.model.lines import Entry, Line

CHUNK = 128

L = TypeVar("L", bound=Line)


class Chunk(Generic[L]):
    """Consecutive lines. Versions share a chunk, so each index or total is worked out once."""

    def __init__(self, lines: tuple[L, ...]) -> None:
        self.lines = lines

    @cached_property
    def last_session(self) -> int:
        return max(line.session for line in self.lines)

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(line.id for line in self.lines)

    @cached_property
    def by_subject(self) -> dict[str | None, list[L]]:
        index: dict[str | None, list[L]] = {}
        for line in self.lines:
            for id in set(line.about()):
                index.setdefault(id, []).append(line)
        return index

    @cached_property
    def lingering(self) -> dict[tuple[str | None, type[Line]], list[L]]:
        """The lines that affect later play, by subject and class. Plain rolls are left out, for speed."""
        index: dict[tuple[str | None, type[Line]], list[L]] = {}
        for line in self.lines:
            for id in set(line.about()) if line.affects_later_play else ():
                index.setdefault((id, type(line)), []).append(line)
        return index

    @cached_property
    def with_unknown_keys(self) -> list[L]:
        return [line for line in self.lines if line.has_unknown_keys()]

    @cached_property
    def ephemeral_respect(self) -> dict[str, dict[int, int]]:
        """Totals by character, and then by session."""
        totals: dict[str, dict[int, int]] = {}
        for line in self.lines:
            if isinstance(line, Entry) and line.ephemeral:
                sessions = totals.setdefault(line.character, {})
                sessions[line.session] = sessions.get(line.session, 0) + line.ephemeral
        return totals

    @cached_property
    def real_respect(self) -> dict[str, int]:
        totals: dict[str, int] = {}
        for line in self.lines:
            if isinstance(line, Entry):
                totals[line.character] = totals.get(line.character, 0) + line.real
        return totals


class LineStore(Generic[L]):
    """An immutable sequence of lines. Appending copies only the last few, which keeps undo cheap."""

    # Each version indexes the open end afresh, so it is sealed early and joined into chunks later.
    TAIL = 16

    def __init__(self, lines: Iterable[L] = ()) -> None:
        flat = tuple(lines)
        self.chunks = tuple(Chunk(flat[n : n + CHUNK]) for n in range(0, len(flat), CHUNK))
        self.tail: tuple[L, ...] = ()
        self._since: dict[int, list[Chunk[L]]] = {}

    def __iter__(self) -> Iterator[L]:
        return chain(chain.from_iterable(chunk.lines for chunk in self.chunks), self.tail)

    def __reversed__(self) -> Iterator[L]:
        yield from reversed(self.tail)
        for chunk in reversed(self.chunks):
            yield from reversed(chunk.lines)

    def __len__(self) -> int:
        return sum(len(chunk.lines) for chunk in self.chunks) + len(self.tail)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LineStore):
            return False
        return self is other or (len(self) == len(other) and list(self) == list(other))

    def add(self, *lines: L) -> "LineStore[L]":
        chunks, tail = self.chunks, (*self.tail, *lines)
        if len(tail) >= self.TAIL:
            if chunks and len(chunks[-1].lines) < CHUNK:
                chunks, tail = chunks[:-1], chunks[-1].lines + tail
            chunks, tail = chunks + LineStore(tail).chunks, ()
        return self._from_chunks(chunks, tail)

    def without(self, lines: Iterable[Line]) -> "LineStore[L]":
        """Lines are matched by identity, since two in a hand-edited file may share an id."""
        gone, chunks = {id(line): line.id for line in lines}, []
        for chunk in self.chunks:
            touched = not chunk.ids.isdisjoint(gone.values())
            kept = tuple(line for line in chunk.lines if id(line) not in gone) if touched else chunk.lines
            if kept:
                chunks.append(chunk if len(kept) == len(chunk.lines) else Chunk(kept))
        return self._from_chunks(tuple(chunks), tuple(line for line in self.tail if id(line) not in gone))

    def differing(self, other: "LineStore[L]") -> list[L]:
        """The lines that only one of the two stores has, by identity and in no order."""
        if self is other:
            return []
        shared = set(self.chunks) & set(other.chunks)
        here, there = (
            {
                id(line): line
                for run in (*(c.lines for c in h.chunks if c not in shared), h.tail)
                for line in run
            }
            for h in (self, other)
        )
        return [here.get(key) or there[key] for key in here.keys() ^ there.keys()]

    @cached_property
    def runs(self) -> tuple[Chunk[L], ...]:
        return (*self.chunks, Chunk(self.tail)) if self.tail else self.chunks

    def since(self, session: int) -> list[Chunk[L]]:
        """The chunks with a line from `session` or later, and the tail whatever its sessions."""
        if session not in self._since:
            self._since[session] = [chunk for chunk in self.chunks if chunk.last_session >= session]
        return [*self._since[session], *self.runs[len(self.chunks) :]]

    def about(self, id: str, since: int | None = None) -> list[L]:
        """The lines about a record or a line, oldest first. `since` is the first session to include."""
        if since is None:
            return [line for chunk in self.runs for line in chunk.by_subject.get(id, ())]
        return [
            line for run in self.since(since) for line in run.by_subject.get(id, ()) if line.session >= since
        ]

    @property
    def ids(self) -> frozenset[str]:
        """Not cached, since undo keeps every version of a store."""
        return frozenset[str]().union(*(chunk.ids for chunk in self.runs))

    def has(self, id: str | None) -> bool:
        return any(id in chunk.ids for chunk in self.runs)

    def with_unknown_keys(self) -> list[L]:
        return [line for chunk in self.runs for line in chunk.with_unknown_keys]

    def latest_about(self, id: str) -> Iterator[L]:
        for chunk in reversed(self.runs):
            yield from reversed(chunk.by_subject.get(id, ()))

    def _from_chunks(self, chunks: tuple[Chunk[L], ...], tail: tuple[L, ...]) -> "LineStore[L]":
        history: LineStore[L] = LineStore()
        history.chunks, history.tail = chunks, tail
        if chunks is self.chunks:
            history._since = self._since
        return history
