"""Proposals to add, remove and edit records."""

from collections.abc import Collection, Iterator
from dataclasses import astuple, replace
from functools import partial

from amber_sheet.exchange.history.facts import Key, is_count, net_change_of, slot, with_field_copied
from amber_sheet.exchange.history.recording import all_edits, waiting_edits
from amber_sheet.exchange.history.sides import Sides, Verdict
from amber_sheet.exchange.merge.causes import (
    Causes,
    prizes_phrase,
    with_grant,
    without_cause,
    without_own_results,
)
from amber_sheet.exchange.merge.joined_notes import joined_notes
from amber_sheet.exchange.merge.mcs_word import held_back, why_mcs_word
from amber_sheet.exchange.merge.proposals import Proposal, Wording
from amber_sheet.exchange.open_fields import public_only
from amber_sheet.exchange.secrecy.veiled_notes import NoteUnveiler
from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.change_text import field_phrase, item_phrase
from amber_sheet.presentation.sentences.thing_text import counts_phrase, listed_feature_phrases
from amber_sheet.presentation.sentences.tie_text import title_of
from amber_sheet.rules.building.advances import remove_advance
from amber_sheet.rules.building.editing import removed
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.declarations import Merge, Open
from amber_sheet.rules.model.kinds import Makers
from amber_sheet.rules.model.parts import Part
from amber_sheet.rules.model.records import (
    SECRECY_BOOKKEEPING,
    Character,
    Location,
    Object,
    Record,
    Scheme,
    Shadow,
    Thing,
    Tie,
)
from amber_sheet.rules.model.secret_passages import closed, passages_in, without_passages
from amber_sheet.rules.model.values import declarations, items_by_key, referring_fields
from amber_sheet.rules.model.vocabulary import TRIBUTES
from amber_sheet.rules.play.tallies import reversed_tallies
from amber_sheet.rules.sheets.counts import counts_of
from amber_sheet.rules.sheets.ties import other_end, twins_of
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.text.direction import isolated, unisolated


class RecordChanges:
    def __init__(self, sides: Sides, settled: Collection[tuple[str, Key]]) -> None:
        """`settled` has the record ids and keys to skip, because an incoming line will set them."""
        self.sides, self._settled = sides, settled
        self.mine, self.theirs = sides.mine.facts.records, sides.theirs.facts.records
        self._causes, self._notes = Causes(sides), NoteUnveiler(sides.whole, sides.theirs.file)
        edits = () if sides.at_mc else waiting_edits(sides.theirs.file)
        self._waiting = {
            edit.fact for edit in edits if sides.mine.value(edit.fact) != sides.theirs.value(edit.fact)
        }
        only_theirs = {
            id: verdict
            for id in self.theirs
            if id not in self.mine and (verdict := self._arrival_verdict(id)) is not Verdict.KEEP
        }
        self.arriving = {
            id: verdict for id, verdict in only_theirs.items() if self._may_arrive(self.theirs[id])
        }
        # Edited by the player, but no longer theirs to edit.
        self.barred = [
            self.theirs[id]
            for id in only_theirs
            if id not in self.arriving and any(map(sides.theirs.edits, sides.theirs.facts_of(id)))
        ]
        self.far_grants = self._causes.far_grants()
        self.leaving = {
            id: verdict
            for id in self.mine
            if id not in self.theirs
            and id != sides.character
            and (verdict := self._departure_verdict(id)) is not Verdict.KEEP
        }

    def proposals(self) -> Iterator[Proposal]:
        for id, verdict in self.arriving.items():
            yield from self._arrival_and_claims(self.theirs[id], verdict)
        for fact, (id, key) in {**self.sides.theirs.facts.places, **self.sides.mine.facts.places}.items():
            shared = id in self.mine and id in self.theirs and self.mine[id].kind == self.theirs[id].kind
            if key and shared and not is_count(fact):
                yield from self._field_proposals(fact, self.mine[id], self.theirs[id], key)
        yield from self.far_grants.values()
        yield from (self._departure(self.mine[id], verdict) for id, verdict in self.leaving.items())

    def _arrival_verdict(self, id: str) -> Verdict:
        sides, verdict = self.sides, self.sides.verdict(slot(id))
        was_deleted = id in sides.whole.names and id not in sides.whole.records
        if verdict is Verdict.KEEP and _has_unseen_changes(sides, id):
            return Verdict.TAKE if _has_twin_in(sides.whole, self.theirs[id]) else Verdict.CLASH
        if verdict is Verdict.CLASH and sides.is_mcs_doing(slot(id)) and not was_deleted:
            # A file that never had it, or had lent it, cannot have deleted it.
            return Verdict.TAKE
        return verdict

    def _departure_verdict(self, id: str) -> Verdict:
        sides, verdict = self.sides, self.sides.verdict(slot(id))
        if verdict is Verdict.CLASH and sides.at_mc and sides.is_mcs_doing(slot(id)):
            return Verdict.KEEP
        if verdict is Verdict.TAKE and _has_unseen_changes(sides.reversed(), id):
            return Verdict.KEEP if _has_twin_in(sides.theirs.file, self.mine[id]) else Verdict.CLASH
        return verdict

    def _may_arrive(self, record: Record) -> bool:
        whole = self.sides.whole
        if self._causes.is_spent_prize(record):
            return False
        if not self.sides.at_mc:
            return True
        if record.id in whole.records or (record.id in whole.names and whole.names[record.id].hidden):
            return False
        if isinstance(record, Character):
            return record.id == self.sides.character
        if isinstance(record, Tie):
            return self.sides.character in record.links()
        if record.declared.made_by is Makers.MC:
            return False
        holders = (
            id
            for field, kinds in referring_fields(type(record)).items()
            if Character.kind in kinds
            for id in record.items_of(field)
        )
        return all(id == self.sides.character for id in holders)

    def _may_refer_to(self, record: Record, field: str, id: str) -> bool:
        """In the MC's file, this goes by what the player holds there now. A copy allows any link."""
        if not self.sides.at_mc:
            return True
        if id in self.mine or id in self.arriving:
            return (self.mine.get(id) or self.theirs[id]).kind in referring_fields(type(record))[field]
        if isinstance(record, Tie):
            return id in self.sides.mine.file.records and id in self.sides.whole.records
        # Lying in someone else's shadow, or having a way to it, does not change it. Giving it features would.
        whole = self.sides.whole
        gives = isinstance(record, Location) and record.new_shadow
        return (
            field in ("shadow", "ways_to")
            and whole.records.find(Shadow, id) is not None
            and id not in concealed(whole)
            and not gives
        )

    def _arrival_and_claims(self, record: Record, verdict: Verdict) -> Iterator[Proposal]:
        file, modest, claims = self.sides.theirs.file, record, []
        places = self.sides.theirs.facts.places
        for key, lacking in held_back(file, record) if self.sides.at_mc and verdict is Verdict.TAKE else ():
            modest = with_field_copied(modest, key, lacking)
            if isinstance(record, Shadow) and key == ("tributes",):
                text = f"tributes {counts_phrase(record.counts)}"
            else:
                text = _phrase(file, record, key)
            claims.append(
                Proposal(
                    title_of(file, record),
                    text,
                    needs_word=why_mcs_word(file, modest, record, key),
                    apply=partial(_set_fact, record, key),
                    facts=[
                        fact
                        for fact in self.sides.theirs.facts_of(record.id)
                        if fact in places and places[fact][1][: len(key)] == key
                    ],
                )
            )
        yield replace(self._arrival(modest, verdict), facts=self.sides.theirs.facts_of(record.id))
        yield from claims

    def _arrival(self, record: Record, verdict: Verdict) -> Proposal:
        sides = self.sides
        barred = [
            id
            for field in referring_fields(type(record))
            for id in record.items_of(field)
            if not self._may_refer_to(record, field, id)
        ]
        new = self._causes.with_unsent_grants(public_only(record).unlinked(barred))
        if isinstance(new, Tie) and barred:
            # Its other end has been hidden or deleted since.
            new = new.but(name=unisolated(sides.theirs.file.name_of(barred[0])), dues=False)
        if sides.at_mc:
            new = new.but(notes=self._notes.as_stored(new.notes))
            fields = type(new).model_fields
            new = new.but(
                **{
                    name: fields[name].default
                    for name, said in declarations(type(new)).items()
                    if said.set_by_mc
                }
            )
        back = verdict is Verdict.CLASH
        referrers = [
            other
            for other in sides.theirs.file.records.referrers(record.id)
            if back and other.id in self.mine
        ]

        def apply(c: Campaign) -> Campaign:
            c = c.put(new)
            for source in referrers:
                for field in referring_fields(type(source)):
                    if new.id in source.items_of(field):
                        many = isinstance(getattr(source, field), tuple)
                        c = _set_fact(source, (field, new.id) if many else (field,), c)
            return c

        # Its counts come with it, less what the lines that are also coming will add.
        coming = [
            line for fact, line in sides.theirs.facts.lines.items() if fact not in sides.mine.facts.lines
        ]
        less = [tally for tally in reversed_tallies(coming) if tally.record == record.id]
        cause = self._causes.of_arrival(record, self.arriving)
        if back:
            return Proposal(
                title_of(sides.theirs.file, record),
                "comes back, as it is there",
                "deleted",
                clash=True,
                apply=apply,
                tallies=less,
                cause=cause,
            )
        phrases = (
            [*listed_feature_phrases(sides.theirs.file, record), counts_phrase(counts_of(record))]
            if isinstance(record, Thing)
            else []
        )
        summary = "; ".join(filter(None, phrases))
        if _has_twin_in(sides.whole, new):
            return Proposal(
                title_of(sides.theirs.file, record), "joins the same tie that is here", apply=apply
            )
        return Proposal(
            title_of(sides.theirs.file, record),
            f"a new {record.kind}" + (f" ({summary})" if summary else ""),
            apply=apply,
            tallies=less,
            cause=cause,
        )

    def _departure(self, record: Record, verdict: Verdict) -> Proposal:
        whole = self.sides.whole
        real = whole.records[record.id]
        # Deleting it would also cut links that the player cannot see.
        entangled = real.links() != record.links() or any(
            other.id not in self.mine and not other.stub for other in whole.records.referrers(record.id)
        )
        shared = self.sides.at_mc and _is_shared(whole, real, self.sides.character)
        clash = verdict is Verdict.CLASH or _has_secrets(real) or entangled or shared
        stub, causes = self._stub_for(record.id), self._causes.lost_with(record)
        by_mc = self.sides.is_mcs_doing(slot(record.id))
        news = ["no longer yours" if by_mc else f"this {record.kind} is deleted"]
        news += [f"“{cause.title}”, which gave to it, is taken back with its cost" for cause in causes]

        def apply(c: Campaign) -> Campaign:
            for cause in causes:
                c = without_cause(c, self.sides.character, cause.id)
            return c.put(stub) if stub else removed(c, [record.id]) if record.id in c.records else c

        return Proposal(
            title_of(self.sides.mine.file, record),
            "; ".join(news),
            "kept, with the MC's notes" if real.mc_notes else "kept, as it is here" if clash else "",
            clash=clash,
            removes=True,
            cause=self._causes.of_departure(record),
            facts=self.sides.theirs.facts_of(record.id),
            apply=apply,
        )

    def _stub_for(self, id: str) -> Record | None:
        return None if self.sides.at_mc else self.sides.theirs.file.records.get(id)

    def _field_proposals(self, fact: str, mine: Record, theirs: Record, key: Key) -> Iterator[Proposal]:
        verdict = self.sides.verdict(fact)
        if fact in self._waiting and key[0] == "tributes" and self._has_mcs_tributes(mine.id):
            verdict = Verdict.TAKE
        if verdict is Verdict.KEEP or not self._may_take_field(mine, theirs, key):
            return
        here, there, real = self.sides.mine, self.sides.theirs, self.sides.whole.records[mine.id]
        replaces_secret = len(key) == 1 and getattr(real, key[0]) != getattr(mine, key[0])
        is_note = declarations(type(mine))[key[0]].merge is Merge.PROSE
        if is_note and self.sides.at_mc:
            # A borrower is not given the secret passages, and so cannot have deleted them.
            texts = (real.notes[one.start : one.end] for one in passages_in(real.notes))
            is_lent = isinstance(real, Object) and real.owner is not None
            withheld = (
                [text for text in texts if text not in real.players_notes]
                if is_lent or not passages_in(mine.notes)
                else []
            )
            stored = without_passages(real.notes, but=real.players_notes) if withheld else real.notes
            # They go first, and closed, so that no mark of the borrower's can open them.
            notes = [*map(closed, withheld), self._notes.as_stored(theirs.notes, stored)]
            theirs, replaces_secret = theirs.but(notes="\n\n".join(notes)), False
        clash = verdict is Verdict.CLASH or replaces_secret
        old, new = _phrase(self.sides.whole, real, key), _phrase(there.file, theirs, key)
        in_list = len(key) == 2 and isinstance(getattr(mine, key[0]), tuple)
        loses_part = (
            in_list and not there.value(fact) and isinstance(items_by_key(mine, key[0]).get(key[1]), Part)
        )
        if loses_part:
            new = f"loses {old}"
        if in_list and not (here.value(fact) and there.value(fact)):
            # That it comes, or goes, says it all.
            old = ""
        sent = any(edit.fact == fact and edit.now == here.value(fact) for edit in all_edits(here.file))
        overruled = sent and not (clash or self.sides.at_mc or there.edits(fact))
        wording = _wording(real, theirs, key[0], clash=clash)
        both = wording and wording.both
        if wording and is_note:
            # Their new records are named in their file alone.
            texts = (with_names(self.sides.whole, text, there.file) for text in astuple(wording)[1:])
            wording = Wording(wording.label, *texts)
            new = f"notes “{isolated(wording.theirs)}”"
        needs_word = why_mcs_word(there.file, mine, theirs, key) if self.sides.at_mc else ""
        cause = self._causes.of_edit(mine, theirs, key)
        if needs_word:
            # A shadow's tributes are allowed or refused together.
            cause = slot(mine.id, key[:1]) if key[0] == "tributes" else None
        apply = partial(_set_fact, theirs, key)
        if isinstance(mine, Scheme) and key == ("state",) and mine.state == "done":
            new = ". ".join(filter(None, (new, prizes_phrase(self.sides, mine.id))))
            apply = partial(_with_scheme_reopened, self.sides, theirs)
        yield Proposal(
            title_of(here.file, mine),
            new + (", as the MC has it instead of yours" if overruled else ""),
            old,
            clash=clash,
            removes=loses_part,
            apply=apply,
            wording=wording,
            needs_word=needs_word,
            cause=cause,
            facts=[fact],
            apply_both=partial(_set_fact, theirs.but(**{key[0]: both}), key) if both else None,
            by_player=(bool(here.replaced(fact)), bool(there.replaced(fact))),
        )

    def _has_mcs_tributes(self, id: str) -> bool:
        """Say whether the MC has chosen a shadow's tributes, which answers a suggestion that waited."""
        facts = (slot(id, ("tributes", tribute)) for tribute in TRIBUTES)
        return any(self.sides.verdict(fact) is not Verdict.KEEP for fact in facts)

    def _may_take_field(self, mine: Record, theirs: Record, key: Key) -> bool:
        """Not if only the MC sets it, if it makes a forbidden link, or if another proposal covers it."""
        field = key[0]
        if (mine.id, key) in self._settled or (
            declarations(type(mine))[field].set_by_mc and self.sides.at_mc
        ):
            return False
        if isinstance(theirs, Location) and field == "new_shadow" and theirs.new_shadow and theirs.shadow:
            return self._may_refer_to(theirs, "shadow", theirs.shadow)
        if field not in referring_fields(type(theirs)):
            return True
        old, new = (tuple(id for id in r.items_of(field) if key[1:] in ((), (id,))) for r in (mine, theirs))
        if not new:
            # A link to a deleted record goes, or stays, with that record.
            return not any(id in self.leaving and not self._stub_for(id) for id in old)
        return self._may_refer_to(theirs, field, new[0])


def _has_twin_in(c: Campaign, record: Record) -> bool:
    return isinstance(record, Tie) and bool(twins_of(c, record))


def _has_unseen_changes(sides: Sides, id: str) -> bool:
    for fact in sides.theirs.facts_of(id):
        if is_count(fact):
            if net_change_of(sides.theirs.edits(fact)):
                return True
        elif fact != slot(id) and sides.verdict(fact) is not Verdict.KEEP:
            return True
    return False


def _is_shared(c: Campaign, record: Record, character: str) -> bool:
    """Whether it is borrowed, or a tie with another player, and so not simply theirs to delete."""
    if isinstance(record, Tie):
        other = c.records.find(Character, other_end(record, character))
        return other is not None and not other.npc
    return isinstance(record, Object) and record.owner not in (None, character)


def _has_secrets(record: Record) -> bool:
    secrets = (name for name, said in declarations(type(record)).items() if not isinstance(said, Open))
    return any(getattr(record, name) for name in secrets if name not in SECRECY_BOOKKEEPING)


def _wording(mine: Record, theirs: Record, field: str, *, clash: bool) -> Wording | None:
    said, here, there = declarations(type(mine))[field], getattr(mine, field), getattr(theirs, field)
    if said.says or said.words or said.refers_to or not (isinstance(here, str) and here and there):
        return None
    both = joined_notes(here, there) if clash and said.merge is Merge.PROSE else ""
    return Wording(said.label, here, there, both)


def _set_fact(source: Record, key: Key, c: Campaign) -> Campaign:
    record = c.records.get(source.id)
    if record is None or record.kind != source.kind:
        return c
    if key[0] == "advances" and key[1] not in items_by_key(source, "advances"):
        # Its grants go too, on things that the other side no longer has.
        return remove_advance(c, record.id, key[1])
    if key[0] == "grants" and isinstance(source, Thing) and key[1] in items_by_key(source, "grants"):
        return with_grant(source, items_by_key(source, "grants")[key[1]], c)
    return c.put(with_field_copied(record, key, source))


def _with_scheme_reopened(sides: Sides, scheme: Record, c: Campaign) -> Campaign:
    return _set_fact(scheme, ("state",), without_own_results(c, sides, scheme.id))


def _phrase(c: Campaign, record: Record, key: Key) -> str:
    return field_phrase(c, record, *key) if len(key) == 1 else item_phrase(c, record, *key)
