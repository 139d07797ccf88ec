"""A campaign's records, stored so that an edit stays cheap however many there are."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import TypeAlias, TypeVar

from rpds import HashTrieMap

from amber_sheet.rules.model.records import RECORD_KINDS, SHEET_KINDS, Record, Thing

CHUNK = 64
# Each kind has a range of positions to itself, in the order in which a file lists them.
KIND_RANGE = 1 << 32
FIRST = {kind: n * KIND_RANGE for n, kind in enumerate(RECORD_KINDS)}

R = TypeVar("R", bound=Record)

# A record before and after. It is None where it comes, or goes.
Replacement = tuple[Record | None, Record | None]
Listing: TypeAlias = "HashTrieMap[str, tuple[str, ...]]"
Positions: TypeAlias = "HashTrieMap[str, int]"
Keys = Callable[[Record], Sequence[str]]


def _links(record: Record) -> Sequence[str]:
    return record.links()


def _grant_sources(record: Record) -> Sequence[str]:
    return [grant.source for grant in record.grants if grant.source] if isinstance(record, Thing) else []


def _secrecy(record: Record) -> Sequence[str]:
    return ["hidden"] * record.is_hidden_itself + ["veiled"] * bool(record.veiled_in)


class Index:
    """Each record's position, and which records refer to which.

    Stores share an index until a record, a link or a secret is added or removed.
    """

    def __init__(self, position: Positions, chunks: Iterable[Mapping[str, Record]] = ()) -> None:
        self.position, self._chunks = position, chunks

    @cached_property
    def referrers(self) -> Listing:
        return self._listing(_links)

    @cached_property
    def granted(self) -> Listing:
        """The ids of the things with a grant from each advance or scheme, by the id of that source."""
        return self._listing(_grant_sources)

    @cached_property
    def secrets(self) -> Listing:
        """Under "hidden", those that are secrets in their own right, and under "veiled", those with veils."""
        return self._listing(_secrecy)

    def after(self, position: Positions, replacements: Sequence[Replacement]) -> "Index":
        index = Index(position)
        index.referrers = index._amended(self.referrers, _links, replacements)
        index.granted = index._amended(self.granted, _grant_sources, replacements)
        index.secrets = index._amended(self.secrets, _secrecy, replacements)
        return index

    def _listing(self, keys: Keys) -> Listing:
        found: dict[str, list[str]] = {}
        for record in (record for chunk in self._chunks for record in chunk.values()):
            for key in dict.fromkeys(keys(record)):
                found.setdefault(key, []).append(record.id)
        return HashTrieMap({key: tuple(ids) for key, ids in found.items()})

    def _amended(self, listing: Listing, keys: Keys, replacements: Sequence[Replacement]) -> Listing:
        """Each key's ids stay in the store's order."""
        listed: dict[str, set[str]] = {}
        for old, new in replacements:
            for record, change in ((old, set[str].discard), (new, set[str].add)):
                for key in keys(record) if record else ():
                    assert record
                    change(listed.setdefault(key, set(listing.get(key, ()))), record.id)
        for key, ids in listed.items():
            in_order = tuple(sorted(ids, key=self.position.__getitem__))
            listing = listing.insert(key, in_order) if ids else listing.discard(key)
        return listing


class RecordStore:
    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._free, position = dict(FIRST), {}
        chunks: dict[int, dict[str, Record]] = {}
        for record in records:
            at = position[record.id] = self._free[record.kind]
            self._free[record.kind] += 1
            chunks.setdefault(at // CHUNK, {})[record.id] = record
        self._chunks = dict(sorted(chunks.items()))
        self.index = Index(HashTrieMap(position), self.chunks)

    @property
    def chunks(self) -> Iterable[Mapping[str, Record]]:
        """In order. Each has records of a single kind."""
        return self._chunks.values()

    def __iter__(self) -> Iterator[Record]:
        return chain.from_iterable(map(dict.values, self._chunks.values()))

    def __len__(self) -> int:
        return len(self.index.position)

    def __contains__(self, id: object) -> bool:
        return id in self.index.position

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RecordStore) and (self is other or list(self) == list(other))

    def __reduce__(self) -> tuple[type["RecordStore"], tuple[list[Record]]]:
        return RecordStore, (list(self),)

    def __getitem__(self, id: str) -> Record:
        return self._chunks[self.index.position[id] // CHUNK][id]

    def get(self, id: str | None) -> Record | None:
        at = None if id is None else self.index.position.get(id)
        return None if at is None or id is None else self._chunks[at // CHUNK][id]

    def find(self, kind: type[R], id: str | None) -> R | None:
        """None if the record is missing or of another kind. It may be a stub."""
        record = self.get(id)
        return record if isinstance(record, kind) else None

    def ids(self) -> list[str]:
        return list(chain.from_iterable(self.chunks))

    def of_kind(self, kind: type[R]) -> list[R]:
        """Stubs are included."""
        ranges = {FIRST[name] // KIND_RANGE for name, each in RECORD_KINDS.items() if issubclass(each, kind)}
        chunks = (chunk.values() for n, chunk in self._chunks.items() if n * CHUNK // KIND_RANGE in ranges)
        return list(chain.from_iterable(chunks))  # type: ignore[arg-type]

    def every(self, kind: type[R]) -> list[R]:
        """Stubs are left out."""
        return [record for record in self.of_kind(kind) if not record.stub]

    def own(self) -> list[Record]:
        """All the records but stubs."""
        return [record for record in self if not record.stub]

    def sheets(self) -> list[Record]:
        return [record for record in self if not record.stub and record.kind in SHEET_KINDS]

    def referrers(self, id: str) -> list[Record]:
        return [self[other] for other in self.index.referrers.get(id, ())]

    def naming(self, id: str, kind: type[R]) -> list[R]:
        return [record for record in self.referrers(id) if isinstance(record, kind)]

    def put(self, *records: Record) -> "RecordStore":
        latest = {record.id: record for record in records}
        return self._with_replacements(
            [(old, new) for id, new in latest.items() if (old := self.get(id)) is not new]
        )

    def without(self, *ids: str) -> "RecordStore":
        return self._with_replacements([(self[id], None) for id in dict.fromkeys(ids) if id in self])

    def changed_since(self, earlier: "RecordStore") -> list[str]:
        now, then = (
            {
                id: record
                for n, chunk in one._chunks.items()
                if chunk is not other._chunks.get(n)
                for id, record in chunk.items()
            }
            for one, other in ((self, earlier), (earlier, self))
        )
        return [id for id in now | then if now.get(id) is not then.get(id)]

    def _with_replacements(self, replacements: Sequence[Replacement]) -> "RecordStore":
        if not replacements:
            return self
        chunks, free, position = dict(self._chunks), dict(self._free), self.index.position

        def own_chunk(id: str) -> dict[str, Record]:
            n = position[id] // CHUNK
            if chunks.get(n) is self._chunks.get(n):
                chunks[n] = dict(chunks.get(n, {}))
            return chunks[n]

        for old, new in replacements:
            if old and not (new and new.kind == old.kind):
                del own_chunk(old.id)[old.id]
                position = position.remove(old.id)
            if new and new.id not in position:
                position = position.insert(new.id, free[new.kind])
                free[new.kind] += 1
            if new:
                own_chunk(new.id)[new.id] = new
        store = object.__new__(RecordStore)
        store._chunks, store._free = {n: chunks[n] for n in sorted(chunks) if chunks[n]}, free
        moved = [pair for pair in replacements if not _keeps_index(*pair)]
        store.index = self.index.after(position, moved) if moved else self.index
        return store


def _keeps_index(old: Record | None, new: Record | None) -> bool:
    return bool(
        old
        and new
        and old.kind == new.kind
        and all(keys(old) == keys(new) for keys in (_links, _grant_sources, _secrecy))
    )
