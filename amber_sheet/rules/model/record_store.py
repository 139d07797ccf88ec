"""All the records of a campaign, kept so that an edit costs the same however many there are."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import TypeVar

from amber_sheet.rules.model.records import RECORD_KINDS, AnyRecord, Record, Thing, Tie, WithSheet

CHUNK = 64

R = TypeVar("R", bound=Record)


class Positions:
    """Where records are and who names whom. Stores share one until a record or a link comes or goes."""

    def __init__(self, records: tuple[AnyRecord, ...]) -> None:
        self._records = records
        self.position = {record.id: n for n, record in enumerate(records)}
        self.spans: dict[str, tuple[int, int]] = {}
        start = 0
        for kind, count in Counter(record.kind for record in records).items():
            self.spans[kind] = start, start + count
            start += count

    @cached_property
    def referrers(self) -> dict[str, list[str]]:
        referrers: dict[str, list[str]] = {}
        for record in self._records:
            for id in dict.fromkeys(record.links()):
                referrers.setdefault(id, []).append(record.id)
        return referrers

    @cached_property
    def granted(self) -> dict[str | None, list[str]]:
        """The things that each advance or scheme has made a grant to."""
        granted: dict[str | None, list[str]] = {}
        for record in self._records:
            for source in dict.fromkeys(_sources(record)):
                granted.setdefault(source, []).append(record.id)
        return granted


def _sources(record: AnyRecord) -> list[str | None]:
    return [grant.source for grant in record.grants] if isinstance(record, Thing) else []


class RecordStore:
    """An immutable, ordered collection. A changed store shares every chunk that it did not touch."""

    def __init__(self, records: Iterable[AnyRecord] = ()) -> None:
        order = list(RECORD_KINDS)
        flat = tuple(sorted(records, key=lambda record: order.index(record.kind)))
        self.chunks = tuple(flat[n : n + CHUNK] for n in range(0, len(flat), CHUNK))
        self.index = Positions(flat)

    def __iter__(self) -> Iterator[AnyRecord]:
        return chain.from_iterable(self.chunks)

    def __len__(self) -> int:
        return len(self.index.position)

    def __contains__(self, id: object) -> bool:
        return id in self.index.position

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RecordStore) and self.chunks == other.chunks

    def __getitem__(self, id: str) -> AnyRecord:
        chunk, slot = divmod(self.index.position[id], CHUNK)
        return self.chunks[chunk][slot]

    def get(self, id: str | None) -> AnyRecord | None:
        return self[id] if id is not None and id in self.index.position else None

    def find(self, kind: type[R], id: str | None) -> R | None:
        record = self.get(id)
        return record if isinstance(record, kind) else None

    def every(self, kind: type[R]) -> list[R]:
        """The campaign's own records of a kind; stubs are left out."""
        found: list[R] = []
        for name, (start, end) in self.index.spans.items():
            if issubclass(RECORD_KINDS[name], kind):
                chunks = self.chunks[start // CHUNK : end // CHUNK + 1]
                span = islice(chain.from_iterable(chunks), start % CHUNK, start % CHUNK + end - start)
                found += [record for record in span if not record.stub]  # type: ignore[misc]
        return found

    def own(self) -> list[AnyRecord]:
        """Every record but the stubs."""
        return [record for record in self if not record.stub]

    def sheets(self) -> list[WithSheet]:
        return [record for record in self if not record.stub and not isinstance(record, Tie)]

    def referrers(self, id: str) -> list[AnyRecord]:
        return [self[other] for other in self.index.referrers.get(id, ())]

    def naming(self, id: str, kind: type[R]) -> list[R]:
        """The records of a kind that refer to `id`."""
        return [record for record in self.referrers(id) if isinstance(record, kind)]

    def put(self, *records: AnyRecord) -> "RecordStore":
        changed = {record.id: record for record in records if self.get(record.id) is not record}
        if not changed:
            return self
        if not all(self._fits(record) for record in changed.values()):
            return RecordStore(({record.id: record for record in self} | changed).values())
        chunks = list(self.chunks)
        for record in changed.values():
            chunk, slot = divmod(self.index.position[record.id], CHUNK)
            chunks[chunk] = (*chunks[chunk][:slot], record, *chunks[chunk][slot + 1 :])
        store = object.__new__(RecordStore)
        store.chunks, store.index = tuple(chunks), self.index
        return store

    def without(self, *ids: str) -> "RecordStore":
        return RecordStore(record for record in self if record.id not in ids)

    def changed_since(self, earlier: "RecordStore") -> list[str]:
        """The ids of the records that were edited, added or removed."""
        if self.index is not earlier.index:
            edited = [record.id for record in self if earlier.get(record.id) is not record]
            return edited + [record.id for record in earlier if record.id not in self]
        chunks = (pair for pair in zip(self.chunks, earlier.chunks, strict=True) if pair[0] is not pair[1])
        return [now.id for pair in chunks for now, then in zip(*pair, strict=True) if now is not then]

    def _fits(self, record: AnyRecord) -> bool:
        old = self.get(record.id)
        if old is None or old.kind != record.kind:
            return False
        return old.links() == record.links() and _sources(old) == _sources(record)
