"""What differs between two versions of a campaign, so that views know what to refresh."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property

from amber_sheet.rules.building.editing import lead_member
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import LogLine, Roll
from amber_sheet.rules.model.records import Character, Location, Place, Record, Shadow, Threat, Tie
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.sheets.holdings import places_with
from amber_sheet.rules.sheets.realm_yield import centers
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.text.name_matching import plain_name

MOST_FOLLOWED = 200
PICTURED_BY = ("colour", "metal", "backdrop", "emblem", "portrait", "portrait_left", "portrait_top")


@dataclass(frozen=True, eq=False)
class Changes:
    """Each answer is worked out on demand. It may report a false change, but never misses one."""

    before: Campaign
    after: Campaign

    @cached_property
    def records(self) -> frozenset[str]:
        return frozenset(self.after.records.changed_since(self.before.records))

    @property
    def links(self) -> bool:
        """Whether any record came, went or changed what it refers to."""
        return self.before.records.index is not self.after.records.index

    @cached_property
    def grouping(self) -> bool:
        return self.links or any(
            _listing_facts(self.before, old) != _listing_facts(self.after, new) for old, new in self._edits()
        )

    @property
    def is_another_copy(self) -> bool:
        return self.before.copy is not self.after.copy

    @cached_property
    def map(self) -> bool:

        def shown(record: Record | None) -> object:
            if isinstance(record, Character):
                return record.name, record.hidden, *(getattr(record, name) for name in PICTURED_BY)
            return record if isinstance(record, Shadow | Location | Place | Threat) else None

        before, after = self.before.records, self.after.records
        return self.rules or any(shown(before.get(id)) != shown(after.get(id)) for id in self.records)

    @cached_property
    def names(self) -> bool:
        """Whether a mention, or a title that tells namesakes apart, could now read differently."""

        def naming(record: Record) -> object:
            return record.name, record.hidden, record.known, isinstance(record, Character) and record.epithet

        renamed = self.links or any(naming(old) != naming(new) for old, new in self._edits())
        return renamed or self.before.names is not self.after.names

    @cached_property
    def only_notes_changed(self) -> bool:
        if self.links or len(self.records) != 1:
            return False
        ((old, new),) = self._edits()
        rest = (name for name in vars(self.after) if name not in ("records", "state", "states", "trail"))
        same = all(getattr(self.before, name) is getattr(self.after, name) for name in rest)
        return same and new.kind != "tie" and old.but(notes=new.notes, mc_notes=new.mc_notes) == new

    def notes_changed_outside(self, ids: Set[str]) -> bool:

        def notes(c: Campaign) -> list[tuple[str, ...]]:
            writers = map(c.records.get, self.records - ids)
            return [(c.notes, c.mc_notes), *(one.all_notes if one else () for one in writers)]

        return len(self.records) > MOST_FOLLOWED or notes(self.before) != notes(self.after)

    def namesakes_changed(self, ids: Set[str]) -> bool:

        def namesakes(c: Campaign) -> set[str]:
            names = {plain_name(self.after.records[id].name) for id in ids}
            others = filter(None, map(c.records.get, self.records - ids))
            return {other.id for other in others if plain_name(other.name) in names}

        return namesakes(self.before) != namesakes(self.after)

    @property
    def every_id(self) -> Set[str]:
        return {*self.before.records.ids(), *self.after.records.ids()}

    @property
    def clock(self) -> bool:
        return self.before.clock != self.after.clock

    @property
    def rules(self) -> bool:
        old, new = (
            (c.house_rules, c.moves, c.features, allowed(c, McOnly.CHANGE_RULES))
            for c in (self.before, self.after)
        )
        return old != new

    @property
    def log(self) -> bool:
        return self.before.log is not self.after.log

    @property
    def ledger(self) -> bool:
        """A change of session counts too, since ephemeral Respect expires."""
        return (
            self.before.ledger is not self.after.ledger
            or self.before.clock.session != self.after.clock.session
        )

    @cached_property
    def log_lines(self) -> list[LogLine]:
        return self.after.log.differing(self.before.log)

    @property
    def roll_taken_back(self) -> Roll | None:
        """The roll that was undone or struck, or None unless exactly one was."""
        rolls = [line for line in self.log_lines if isinstance(line, Roll)]
        # A struck roll leaves a line in its place, so the log is then no longer than it was.
        shrank = len(rolls) == 1 and len(self.after.log) <= len(self.before.log)
        return rolls[0] if shrank and not self.after.log.has(rolls[0].id) else None

    @cached_property
    def affected(self) -> Set[str]:
        """The ids of the records whose name, problems or Respect may have changed."""
        before, after = self.before, self.after
        if (
            self.rules
            or before.clock.session != after.clock.session
            or before.waivers != after.waivers
            or (before.copy is None) != (after.copy is None)
        ):
            return self.every_id
        secrets = {*concealed(before), *concealed(after)} if self._secrecy_changed else set()
        return (
            self.changed_and_related_ids
            | secrets
            | (
                {tie.id for tie in after.records.every(Tie) if tie.bond == "parent"}
                if self._descent_changed
                else set()
            )
            | ({place.id for place in centers(after)} if self._center_changed else set())
            | {entry.character for entry in after.ledger.differing(before.ledger)}
        )

    @property
    def _descent_changed(self) -> bool:
        versions = (c.records.get(id) for c in (self.before, self.after) for id in self.records)
        return any(isinstance(record, Tie) and record.bond == "parent" for record in versions)

    @property
    def _center_changed(self) -> bool:
        versions = (c.records.get(id) for c in (self.before, self.after) for id in self.records)
        return any(isinstance(record, Place) and record.center for record in versions)

    @property
    def _secrecy_changed(self) -> bool:

        def secrecy_facts(record: Record | None) -> object:
            introduces = isinstance(record, Location) and record.new_shadow
            return record and (record.is_hidden_itself and record.title, record.known, introduces)

        pairs = ((self.before.records.get(id), self.after.records.get(id)) for id in self.records)
        return any(old and new and secrecy_facts(old) != secrecy_facts(new) for old, new in pairs)

    @cached_property
    def changed_and_related_ids(self) -> Set[str]:
        """Every id, if more than `MOST_FOLLOWED` records changed."""
        ids = set(self.records)
        if len(ids) > MOST_FOLLOWED:
            return self.every_id
        for store in (self.before.records, self.after.records):
            if self.links:
                ids |= {id for r in map(store.get, self.records) if r for id in r.links()}
                ids |= {other for id in self.records for other in store.index.referrers.get(id, ())}
                givers = (who for id in self.records if (who := store.find(Character, id)))
                sources = (*self.records, *(advance.id for who in givers for advance in who.advances))
                ids |= {thing for id in sources for thing in store.index.granted.get(id, ())}
            # Two steps reach from a location through its shadow to the other locations there.
            for _ in range(2):
                lands = [r for id in ids if isinstance(r := store.get(id), Shadow | Location | Place)]
                ids |= {id for r in lands for id in (*r.links(), *store.index.referrers.get(r.id, ()))}
        return ids

    def _edits(self) -> Iterator[tuple[Record, Record]]:
        return ((self.before.records[id], self.after.records[id]) for id in self.records)


def _listing_facts(c: Campaign, record: Record) -> tuple[bool, ...]:
    places = [record] if isinstance(record, Place) else places_with(c, record.id)
    return (
        *(lead_member(c, place) is None for place in places),
        record.stub,
        record.known,
        isinstance(record, Character) and record.npc,
        isinstance(record, Location) and record.new_shadow,
    )
