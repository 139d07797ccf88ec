"""Stores the lines of the play log or of the Respect ledger, in blocks shared between campaign versions."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Generic, TypeVar

from amber_sheet.rules.model.lines import Entry, Line

CHUNK = 128

L = TypeVar("L", bound=Line)


class Chunk(Generic[L]):
    """Holds a block of consecutive log or ledger lines, and caches indexes and totals of those lines.

    Many versions of a campaign share one block, so each index or total is computed only once.
    """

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
        """Map each id of a record or line to the lines in this block that concern it (see `Line.about`)."""
        index: dict[str | None, list[L]] = {}
        for line in self.lines:
            for id in set(line.about()):
                index.setdefault(id, []).append(line)
        return index

    @cached_property
    def lingering(self) -> dict[tuple[str | None, type[Line]], list[L]]:
        """Index the lines that can affect later play, by (id that the line concerns, class of the line).

        Most lines are plain rolls with no later effect. They are left out to keep look-ups quick.
        """
        index: dict[tuple[str | None, type[Line]], list[L]] = {}
        for line in self.lines:
            for id in set(line.about()) if line.affects_later_play else ():
                index.setdefault((id, type(line)), []).append(line)
        return index

    @cached_property
    def with_unknown_keys(self) -> list[L]:
        """Return the lines that were loaded with fields that the app does not recognise."""
        return [line for line in self.lines if line.has_unknown_keys()]

    @cached_property
    def ephemeral_respect(self) -> dict[str, dict[int, int]]:
        """Return these lines' totals of ephemeral (temporary) Respect, by character id, then session."""
        totals: dict[str, dict[int, int]] = {}
        for line in self.lines:
            if isinstance(line, Entry) and line.ephemeral:
                sessions = totals.setdefault(line.character, {})
                sessions[line.session] = sessions.get(line.session, 0) + line.ephemeral
        return totals

    @cached_property
    def real_respect(self) -> dict[str, int]:
        """Return, by character id, the net change in permanent Respect from this chunk's ledger lines."""
        totals: dict[str, int] = {}
        for line in self.lines:
            if isinstance(line, Entry):
                totals[line.character] = totals.get(line.character, 0) + line.real
        return totals


class LineStore(Generic[L]):
    """Holds an immutable sequence of lines. Appending copies only the last few, which keeps undo cheap."""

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
        """Return a store without the given line objects.

        Lines are matched by identity, because two lines in a hand-edited file may have the same id.
        """
        gone, chunks = {id(line): line.id for line in lines}, []
        for chunk in self.chunks:
            touched = not chunk.ids.isdisjoint(gone.values())
            kept = tuple(line for line in chunk.lines if id(line) not in gone) if touched else chunk.lines
            if kept:
                chunks.append(chunk if len(kept) == len(chunk.lines) else Chunk(kept))
        return self._from_chunks(tuple(chunks), tuple(line for line in self.tail if id(line) not in gone))

    def differing(self, other: "LineStore[L]") -> list[L]:
        """Return the lines that are in this store or in `other` but not in both, comparing by identity."""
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
        """Return all the lines as chunks, putting the newest lines (`tail`) in a final chunk of their own."""
        return (*self.chunks, Chunk(self.tail)) if self.tail else self.chunks

    def since(self, session: int) -> list[Chunk[L]]:
        """Return the chunks that contain a line from `session` or later.

        The final chunk of newest lines (`tail`), if there is one, is included whatever its sessions.
        """
        if session not in self._since:
            self._since[session] = [chunk for chunk in self.chunks if chunk.last_session >= session]
        return [*self._since[session], *self.runs[len(self.chunks) :]]

    def about(self, id: str, since: int | None = None) -> list[L]:
        """Return the lines that concern the record or line with this id, oldest first.

        If `since` is given, leave out lines from sessions before that session number.
        """
        if since is None:
            return [line for chunk in self.runs for line in chunk.by_subject.get(id, ())]
        return [
            line for run in self.since(since) for line in run.by_subject.get(id, ()) if line.session >= since
        ]

    @property
    def ids(self) -> frozenset[str]:
        """Return the ids of all the lines. This is not cached, since undo keeps every version of a store."""
        return frozenset[str]().union(*(chunk.ids for chunk in self.runs))

    def has(self, id: str | None) -> bool:
        return any(id in chunk.ids for chunk in self.runs)

    def with_unknown_keys(self) -> list[L]:
        """Return the lines that were loaded with fields that the app does not recognise."""
        return [line for chunk in self.runs for line in chunk.with_unknown_keys]

    def latest_about(self, id: str) -> Iterator[L]:
        """Yield the lines that concern the record or line with this id, newest first."""
        for chunk in reversed(self.runs):
            yield from reversed(chunk.by_subject.get(id, ()))

    def _from_chunks(self, chunks: tuple[Chunk[L], ...], tail: tuple[L, ...]) -> "LineStore[L]":
        """Return a new store made of `chunks` followed by the loose lines in `tail`.

        If `chunks` is this store's own tuple, the new store shares the cached results of the `since` method.
        """
        history: LineStore[L] = LineStore()
        history.chunks, history.tail = chunks, tail
        if chunks is self.chunks:
            history._since = self._since
        return history
