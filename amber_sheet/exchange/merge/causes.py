"""Grouping a merge's changes by their cause: an advance, or a scheme that was brought off.

A group is accepted or refused whole, so that a cost is never parted from what it bought.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce

from amber_sheet.exchange.history.facts import Key, slot, with_field_copied
from amber_sheet.exchange.history.sides import Sides, Verdict
from amber_sheet.exchange.merge.applying import apply_in_order
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.presentation.sentences.grant_text import grant_phrase
from amber_sheet.rules.building.advances import remove_advance
from amber_sheet.rules.building.editing import delete, sole_member
from amber_sheet.rules.building.grants import granted_by, remove_grant, source_of
from amber_sheet.rules.building.ideas import once_only_twin
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Advancement, AnyLine, Feat
from amber_sheet.rules.model.parts import Advance, Grant, with_part
from amber_sheet.rules.model.records import Character, Object, Place, Record, Scheme, Thing
from amber_sheet.rules.play.striking_lines import taken_back
from amber_sheet.rules.sheets.features import allowance_of
from amber_sheet.rules.sheets.realm_yield import members_of
from amber_sheet.text.grammar import listed


class Causes:
    """Only advances that one side alone has count, and schemes that a side brought off by itself."""

    def __init__(self, sides: Sides) -> None:
        self._sides, here, there = sides, sides.mine.facts, sides.theirs.facts
        lines = (line for fact, line in there.lines.items() if fact not in here.lines)
        twice = {line.scheme for line in lines if isinstance(line, Feat)}
        mine, theirs = _advance_and_done_scheme_ids(here.records), _advance_and_done_scheme_ids(there.records)
        self._mine, self._theirs = mine - theirs, (theirs - mine) | twice
        self._ids = self._mine | self._theirs

    def _is_on_offer(self, id: str) -> bool:
        """Whether an incoming advance or scheme is new, and has not been refused before."""
        sides = self._sides
        lines = (
            fact
            for fact, line in sides.theirs.facts.lines.items()
            if cause_in(line) == id and line.id not in sides.whole.struck
        )
        facts = (slot(sides.character, ("advances", id)), slot(id, ("state",)), *lines)
        return id in self._theirs and any(sides.verdict(fact) is not Verdict.KEEP for fact in facts)

    def of_arrival(self, record: Record, arriving: Collection[str]) -> str | None:
        """The id of an incoming record's cause. `arriving` has the ids of all incoming records."""
        if record.id in self._ids:
            return record.id
        if isinstance(record, Place):
            members = members_of(self._sides.theirs.file, record)
            causes = {self.of_arrival(member, arriving) for member in members}
            return causes.pop() if len(causes) == 1 else None
        thing, whole = record, self._sides.whole
        grants = thing.grants if isinstance(thing, Thing) and thing.id in arriving else ()
        # One that comes back was made earlier, so any of its grants can be the news.
        deciding = grants if thing.id in whole.names or thing.id in whole.records else grants[:1]
        return next((grant.source for grant in deciding if grant.source in self._ids), None)

    def is_spent_prize(self, record: Record) -> bool:
        """Whether an incoming record is the prize of a scheme whose outcome was turned down here."""
        cause = self.of_arrival(record, self._sides.theirs.facts.records)
        is_scheme = cause != record.id and self._sides.whole.records.find(Scheme, cause) is not None
        return is_scheme and not self._is_on_offer(cause or "")

    def with_unsent_grants(self, record: Record) -> Record:
        """Add the grants whose causes only this file has, so a lent thing comes back with them."""
        stub = self._sides.whole.records.get(record.id)
        if not (isinstance(record, Thing) and isinstance(stub, Thing)):
            return record
        kept = (grant for grant in stub.grants if grant.source in self._mine)
        return record.but(grants=reduce(with_part, kept, record.grants))

    def of_departure(self, record: Record) -> str | None:
        """The id of the scheme whose prize this was, unless the two sides agree about that scheme."""
        thing = sole_member(self._sides.whole, record) or record
        source = thing.grants[0].source if isinstance(thing, Thing) and thing.grants else None
        is_prize = source in self._ids and thing in prizes_of(self._sides, source or "")
        return source if is_prize and self._sides.whole.records.find(Scheme, source) else None

    def of_edit(self, mine: Record, theirs: Record, key: Key) -> str | None:
        ids: list[str | None] = []
        if key[0] == "advances" or (isinstance(mine, Scheme) and key == ("state",)):
            ids = [key[1] if key[1:] else mine.id]
        elif (
            isinstance(mine, Thing)
            and isinstance(theirs, Thing)
            and key[0] in ("grants", "allowance", "unpaid")
        ):
            differing = set(mine.grants) ^ set(theirs.grants)
            grants = (grant for grant in (*theirs.grants, *mine.grants) if grant in differing)
            ids = [grant.source for grant in grants if key[1:] in ((), (grant.id,))]
        return next((id for id in ids if id in self._ids), None)

    def far_grants(self) -> dict[str, Proposal]:
        """Proposals, by fact, for the player's grants to things that they no longer hold.

        A grant stays on a thing that changes hands, so it is still offered with its cause.
        """
        sides, whole = self._sides, self._sides.whole
        things = (one for one in sides.theirs.file.records if isinstance(one, Thing) and sides.at_mc)
        far = (
            thing
            for thing in things
            if (thing.stub or thing.id not in sides.mine.facts.records)
            and (thing.id in whole.records or (thing.id in whole.names and whole.names[thing.id].hidden))
        )
        return dict(grant for thing in far for grant in self._grants_to(thing))

    def _grants_to(self, thing: Thing) -> Iterator[tuple[str, Proposal]]:
        sides = self._sides
        real = sides.whole.records.get(thing.id)
        is_lent = isinstance(real, Object) and real.owner == sides.character
        for grant in (grant for grant in thing.grants if self._is_on_offer(grant.source or "")):
            yield (
                slot(thing.id, ("grants", grant.id)),
                Proposal(
                    thing.title,
                    grant_phrase(sides.theirs.file, thing, grant),
                    "" if is_lent else f"{thing.title} is no longer theirs",
                    clash=not is_lent,
                    cause=grant.source,
                    apply=partial(with_grant, thing, grant),
                ),
            )

    def lost_with(self, record: Record) -> list[Advance | Scheme]:
        """The unsent advances and schemes whose grants would go with `record`. Empty in the MC's file."""
        sides = self._sides
        if sides.at_mc or not isinstance(record, Thing):
            return []
        unsent = (grant for grant in record.grants if sides.mine.edits(slot(record.id, ("grants", grant.id))))
        sources = (source_of(sides.whole, record, grant) for grant in unsent if grant.source in self._mine)
        return list(filter(None, sources))


def _advance_and_done_scheme_ids(records: Mapping[str, Record]) -> set[str]:
    ids = {one.id for who in records.values() if isinstance(who, Character) for one in who.advances}
    return ids | {id for id, one in records.items() if isinstance(one, Scheme) and one.state == "done"}


def cause_in(line: AnyLine) -> str | None:
    return line.advance if isinstance(line, Advancement) else line.scheme if isinstance(line, Feat) else None


def with_grant(source: Thing, grant: Grant, c: Campaign) -> Campaign:
    if (thing := c.records.find(type(source), source.id)) is None:
        return c
    # A first grant of picks sets the allowance, whichever of several is accepted.
    thing = thing.but(allowance=source.allowance) if grant.picks and allowance_of(thing) is None else thing
    return c.put(with_field_copied(thing, ("grants", grant.id), source))


def without_cause(c: Campaign, character: str, id: str) -> Campaign:
    """Undo an advance or a scheme that was brought off, and refund its cost."""
    for line in (line for line in c.log.about(character) if cause_in(line) == id):
        c = taken_back(c, line)
    return remove_advance(c, character, id)


def prizes_of(sides: Sides, scheme: str) -> list[Thing]:
    """The things that a scheme made here, that the other file lacks, and that have no other picks."""
    return [
        thing
        for thing, _ in granted_by(sides.whole, scheme)
        if thing.id not in sides.theirs.file.records and len(thing.grants) == 1 and not thing.allowance
    ]


def prizes_phrase(sides: Sides, scheme: str) -> str:
    prizes = listed(thing.title for thing in prizes_of(sides, scheme))
    return prizes and f"What it brought here is deleted: {prizes}"


def without_own_results(c: Campaign, sides: Sides, scheme: str) -> Campaign:
    """Remove the prizes and grants that a scheme gave only here, as the other side's outcome wins."""
    for prize in prizes_of(sides, scheme):
        c = delete(c, prize.id) if prize.id in c.records else c
    theirs = {grant.id for _, grant in granted_by(sides.theirs.file, scheme)}
    for thing, grant in granted_by(c, scheme):
        c = c if grant.id in theirs else remove_grant(c, thing.id, grant.id)
    return c


def combined_by_cause(proposals: Sequence[Proposal]) -> list[Proposal]:
    groups: dict[object, list[Proposal]] = {}
    for n, proposal in enumerate(proposals):
        groups.setdefault(proposal.cause or n, []).append(proposal)
    return [group[0] if len(group) == 1 else _combined_proposal(group) for group in groups.values()]


def _combined_proposal(parts: Sequence[Proposal]) -> Proposal:
    subject = parts[0].subject if len({part.subject for part in parts}) == 1 else ""
    return Proposal(
        subject,
        "; ".join((part.theirs if subject else part.text).rstrip(".") for part in parts),
        "; ".join(part.mine.rstrip(".") for part in parts if part.clash and part.mine),
        clash=any(part.clash for part in parts),
        removes=any(part.removes for part in parts),
        needs_word=parts[0].needs_word,
        apply=partial(apply_in_order, parts),
        cause=parts[0].cause,
        tallies=[tally for part in parts for tally in part.tallies],
        facts=[fact for part in parts for fact in part.facts],
    )


def with_once_only_advances_joined(sides: Sides, proposals: Sequence[Proposal]) -> Iterator[Proposal]:
    """Amend the proposals, so that a once-only advance which both sides took is had as the MC's."""
    here, there = (side.facts.records.get(sides.character) for side in (sides.mine, sides.theirs))
    twins = {
        advance.id: twin
        for advance in (there.advances if isinstance(there, Character) else ())
        if isinstance(here, Character) and (twin := once_only_twin(here, advance))
        if not sides.theirs.value(slot(here.id, ("advances", twin.id)))
        if sides.verdict(slot(here.id, ("advances", twin.id))) is Verdict.KEEP
    }
    for proposal in proposals:
        if (twin := twins.get(proposal.cause or "")) is None:
            yield proposal
            continue
        players = once_only_twin(there, twin) if sides.at_mc and isinstance(there, Character) else twin
        file = sides.theirs.file if sides.at_mc else sides.whole
        if players and (players.text or players.moves or granted_by(file, players.id)):
            # The player has put more into it than a click, so the MC decides.
            had = f"They have “{twin.title}” already"
            yield replace(proposal, clash=True, mine=had) if sides.at_mc else proposal
            continue
        told = Proposal(
            sides.whole.name_of(sides.character), f"“{twin.title}” is in both files, and is had once"
        )
        if sides.at_mc:
            yield replace(told, binding=True)
        else:
            own = replace(told, apply=partial(without_cause, character=sides.character, id=twin.id))
            yield _combined_proposal([own, proposal])
