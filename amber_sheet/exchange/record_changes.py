"""The three-way comparison of records, field by field."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.exchange.facts import (
    ABSENT,
    Key,
    facts_of,
    hashed,
    own_experience,
    own_records,
    record_hashes,
    slot,
    with_fact,
)
from amber_sheet.exchange.proposals import Proposal, Sides
from amber_sheet.exchange.secrecy import opened
from amber_sheet.grammar import signed
from amber_sheet.presentation.change_text import field_phrase, item_phrase
from amber_sheet.presentation.thing_text import counts_phrase, described
from amber_sheet.rules.building.counts import counts_of
from amber_sheet.rules.building.editing import removed
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import AnyRecord, Character, Location, Shadow, Thing
from amber_sheet.rules.model.values import declarations, referring_fields


class RecordChanges:
    def __init__(self, sides: Sides, *, doubt_repeats: bool, settled: set[tuple[str, Key]]) -> None:
        """`settled` facts travel with a line. With `doubt_repeats`, proposing a fact anew is a clash."""
        self.sides, self.base = sides, sides.base
        self.mine, self.theirs = own_records(sides.mine), own_records(sides.theirs)
        self._doubt_repeats, self._settled = doubt_repeats, settled
        self.arriving = {id for id, record in self.theirs.items() if self._arrives(record)}
        self.leaving = {id for id in self.mine if id not in self.theirs and self.base.has(id)} - {
            sides.character
        }

    def proposals(self) -> Iterator[Proposal]:
        for id, record in self.theirs.items():
            if id in self.arriving:
                yield self._arrival(record)
            elif id in self.mine and self.mine[id].kind == record.kind:
                yield from self._edits(self.mine[id], record)
        yield from (self._departure(record) for id, record in self.mine.items() if id in self.leaving)
        character = self.sides.character
        if boxes := own_experience(self.sides.theirs, character) - self.base.experience:
            text = f"experience {signed(boxes)}"
            clash = self._doubt_repeats and "experience" in self.base.proposed
            yield Proposal(
                f"{self.theirs[character].title}: {text}",
                clash,
                mine="as it is",
                theirs=text,
                experience=boxes,
            )

    def _edited(self, record: AnyRecord) -> bool:
        return record_hashes(record) != self.base.of_record(record.id)

    def _arrives(self, record: AnyRecord) -> bool:
        """A new record, or one that this side deleted and the other has edited."""
        if record.id in self.mine or (self.base.has(record.id) and not self._edited(record)):
            return False
        if not self.sides.from_player:
            return True
        whole = self.sides.whole
        if record.id in whole.records or (record.id in whole.names and whole.names[record.id].hidden):
            return False
        if isinstance(record, Character):
            return record.id == self.sides.character
        owners = [
            id
            for field in ("holder", "ruler")
            if field in referring_fields(type(record))
            for id in record.items_of(field)
        ]
        return all(id == self.sides.character for id in owners)

    def _may_name(self, record: AnyRecord, field: str, id: str) -> bool:
        """Ownership is judged by the MC's file as it is now, references included."""
        if not self.sides.from_player:
            return True
        if id in self.mine or id in self.arriving:
            return (self.mine.get(id) or self.theirs[id]).kind in referring_fields(type(record))[field]
        # Lying in someone else's shadow, or having a way to it, does not change it. Giving it features would.
        shadow = self.sides.whole.records.find(Shadow, id)
        gives = isinstance(record, Location) and record.new_shadow
        return field in ("shadow", "ways_to") and shadow is not None and not shadow.hidden and not gives

    def _arrival(self, record: AnyRecord) -> Proposal:
        barred = {
            id: None
            for field in referring_fields(type(record))
            for id in record.items_of(field)
            if not self._may_name(record, field, id)
        }
        new = opened(record).relinked(barred)
        if isinstance(new, Character):
            new = new.but(experience=0, npc=False)
        back = self.base.has(record.id)
        referrers = self.sides.theirs.records.referrers(record.id) if back else []

        def apply(c: Campaign) -> Campaign:
            c = c.put(new)
            for source in (other for other in referrers if other.id in self.mine):
                for field in (
                    field for field in referring_fields(type(source)) if new.id in source.items_of(field)
                ):
                    many = isinstance(getattr(source, field), tuple)
                    c = _set_fact(source, (field, new.id) if many else (field,), c)
            return c

        if back:
            text = f"{record.title}: deleted here, but edited there"
            return Proposal(text, True, apply, "stays deleted", "comes back, with their edits")
        summary = ""
        if isinstance(record, Thing):
            summary = "; ".join(
                filter(None, (*described(self.sides.theirs, record), counts_phrase(counts_of(record))))
            )
        text = f"a new {record.kind}" + (f" ({summary})" if summary else "")
        return Proposal(f"{record.title}: {text}", self._repeats(record.id, ()), apply, "not here", text)

    def _departure(self, record: AnyRecord) -> Proposal:
        whole = self.sides.whole
        real = whole.records[record.id]
        # Deleting it would also cut links that the player cannot see.
        entangled = real.links() != record.links() or any(
            other.id not in self.mine and not other.stub for other in whole.records.referrers(record.id)
        )
        clash = self._edited(record) or bool(real.mc_notes) or entangled or self._repeats(record.id, ())
        text = "deleted" if self.sides.from_player else "no longer yours"
        mine = "kept, with the MC's notes" if real.mc_notes else "kept, as it is here"
        stub = self._stub_for(record.id)

        def apply(c: Campaign) -> Campaign:
            return c.put(stub) if stub else removed(c, [record.id])

        return Proposal(f"{record.title}: {text}", clash, apply, mine, text)

    def _stub_for(self, id: str) -> AnyRecord | None:
        """What a hand-out has in place of a record that is no longer the player's, yet matters to them."""
        return None if self.sides.from_player else self.sides.theirs.records.get(id)

    def _edits(self, mine: AnyRecord, theirs: AnyRecord) -> Iterator[Proposal]:
        here, there = facts_of(mine), facts_of(theirs)
        for key in {**there, **here}:
            base = self.base.hashes.get(slot(mine.id, key), ABSENT)
            if hashed(there.get(key)) in (base, hashed(here.get(key))) or not self._allowed(
                mine, theirs, key
            ):
                continue
            real = self.sides.whole.records[mine.id]
            replaces_secret = len(key) == 1 and getattr(real, key[0]) != getattr(mine, key[0])
            clash = hashed(here.get(key)) != base or replaces_secret or self._repeats(mine.id, key)
            now, new = _phrase(self.sides.whole, real, key), _phrase(self.sides.theirs, theirs, key)
            yield Proposal(f"{mine.title}: {new}", clash, partial(_set_fact, theirs, key), now, new)

    def _allowed(self, mine: AnyRecord, theirs: AnyRecord, key: Key) -> bool:
        field = key[0]
        if (mine.id, key) in self._settled or (
            declarations(type(mine))[field].set_by_mc and self.sides.from_player
        ):
            return False
        if isinstance(theirs, Location) and field == "new_shadow" and theirs.new_shadow and theirs.shadow:
            return self._may_name(theirs, "shadow", theirs.shadow)
        if field not in referring_fields(type(theirs)):
            return True
        old, new = (tuple(id for id in r.items_of(field) if key[1:] in ((), (id,))) for r in (mine, theirs))
        if not new:
            # A link to a deleted record goes, or stays, with that record.
            return not any(id in self.leaving and not self._stub_for(id) for id in old)
        return self._may_name(theirs, field, new[0])

    def _repeats(self, id: str, key: Key) -> bool:
        return self._doubt_repeats and slot(id, key) in self.base.proposed


def _set_fact(source: AnyRecord, key: Key, c: Campaign) -> Campaign:
    record = c.records.get(source.id)
    return c.put(with_fact(record, key, source)) if record and record.kind == source.kind else c


def _phrase(c: Campaign, record: AnyRecord, key: Key) -> str:
    return field_phrase(c, record, *key) if len(key) == 1 else item_phrase(c, record, *key)
