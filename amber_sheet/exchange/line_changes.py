"""The three-way comparison of the ledger and the log. A roll travels as one unit with what it gave."""

from collections.abc import Hashable, Iterable, Iterator, Mapping

from amber_sheet.exchange.facts import Key, experience_from, own_lines, own_records, slot
from amber_sheet.exchange.proposals import Proposal, Sides
from amber_sheet.exchange.secrecy import opened, veils
from amber_sheet.presentation.log_text import sentence
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.lines import Act, Answer, Choice, Entry, Line, LogLine, Roll
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.respect import ephemeral_left
from amber_sheet.rules.play.striking_lines import without_lines

Unit = list[Line]


def units(lines: Mapping[str, Line]) -> list[Unit]:
    """Each line that follows none of the others, with all that follow from it."""
    followers: dict[str | None, list[Line]] = {}
    for line in lines.values():
        followers.setdefault(line.follows if line.follows in lines else None, []).append(line)
    found = []
    for first in followers.get(None, []):
        unit = [first]
        for line in unit:
            unit += followers.get(line.id, [])
        found.append(unit)
    return found


def chances(line: Line) -> set[Hashable]:
    """What can be done only once, that this line did."""
    if isinstance(line, Roll) and line.move == "rule":
        return {
            ("place", line.session, line.target),
            *([("in person", line.session)] if line.in_person else []),
        }
    if isinstance(line, Roll) and line.move == "master":
        return {("window", line.phase, line.window)}
    return {("answer", line.follows)} if isinstance(line, Choice | Answer) else set()


class LineChanges:
    def __init__(self, sides: Sides, *, doubt_repeats: bool) -> None:
        self.sides, self.base = sides, sides.base
        self._doubt_repeats = doubt_repeats
        self.mine = own_lines(sides.mine, sides.character)
        self.theirs = own_lines(sides.theirs, sides.character)
        known = {*(line.id for line in sides.whole.log), *(entry.id for entry in sides.whole.ledger)}
        new = {id: line for id, line in self.theirs.items() if not self.base.has(id) and id not in known}
        now = sides.whole.clock.phase
        self.waiting = {id for id, line in new.items() if sides.from_player and line.phase > now}
        self._unveiled = {veil: id for id, veil in veils(sides.whole).items()}
        # What a player may name: what is theirs now, and what is new in their file.
        self._owned = own_records(sides.mine).keys() | {
            id for id in own_records(sides.theirs) if not self.base.has(id)
        }
        reached = {id: line for id, line in new.items() if id not in self.waiting}
        self._added = [unit for unit in units(reached) if self._may_add(unit)]

    def settled(self) -> set[tuple[str, Key]]:
        """Harm that an answer brings goes with that answer."""
        answers = (line for unit in self._added for line in unit if isinstance(line, Answer))
        return {(line.character, ("harm", line.harm)) for line in answers if line.harm}

    def proposals(self) -> Iterator[Proposal]:
        there = {*self.theirs, *(line.id for line in self.sides.theirs.log)}
        unshared = {id: line for id, line in self.mine.items() if id not in there}
        # The MC has seen, and turned down, what a newer hand-out no longer has. That is no rival.
        rivals = [u for u in units(unshared) if self.sides.from_player or not self.base.has(u[0].id)]
        contested: set[str] = set()
        additions = []
        for added, losers in _contests(self._added, rivals):
            contested |= {line.id for line in losers}
            additions.append(self._proposal(added, losers))
        struck = {id: line for id, line in unshared.items() if self.base.has(id) and id not in contested}
        for unit in units(struck):
            if self._may_strike(unit[0]):
                yield self._proposal([], self._with_followers(unit[0]))
        yield from additions

    def _with_followers(self, first: Line) -> Unit:
        unit = [first]
        for line in unit:
            unit += [other for other in self.mine.values() if other.follows == line.id and other not in unit]
        return unit

    def _may_strike(self, line: Line) -> bool:
        if not self.sides.from_player or not isinstance(line, Act):
            return True
        # An act goes missing from a copy along with its object, which is no wish to strike it.
        return line.object in self.sides.theirs.records and line.character in (None, self.sides.character)

    def _may_add(self, unit: Unit) -> bool:
        first = unit[0]
        if first.follows is not None:
            # It answers a line that is here, or else one that was struck or turned down.
            earlier = self.sides.mine.log.about(self.sides.character, since=first.session - 1)
            if isinstance(first, Entry) or all(line.id != first.follows for line in earlier):
                return False
        if not self.sides.from_player:
            return True
        for line in unit:
            if line.id in self.sides.whole.records:
                return False
            if isinstance(line, Act) and (
                line.object not in self._owned or line.character not in (None, self.sides.character)
            ):
                return False
            if isinstance(line, Roll | Choice) and line.target is not None and line.target not in self._owned:
                return False
        return not self._ruled_by_another(first)

    def _ruled_by_another(self, line: Line) -> bool:
        if not isinstance(line, Roll) or line.move != "rule":
            return False
        others = self.sides.whole.log.about(line.target or "", since=line.session)
        return any(
            isinstance(other, Roll)
            and other.character != line.character
            and ("place", line.session, line.target) in chances(other)
            for other in others
        )

    def _proposal(self, added: Unit, lost: Unit) -> Proposal:
        theirs, mine = _told(self.sides.theirs, added), _told(self.sides.whole, lost)
        lines = [opened(line).relinked(self._unveiled) for line in added]
        harm_there = self.sides.theirs.the(Character, self.sides.character).harm

        def apply(c: Campaign) -> Campaign:
            c = without_lines(c, {line.id for line in lost})
            for line in lines:
                c = _with_line(c, line, self.sides)
            for line in (*lost, *lines) if added else ():
                if (
                    isinstance(line, Answer)
                    and line.harm
                    and (who := c.records.find(Character, line.character))
                ):
                    c = c.put(who.but(harm=with_item(who.harm, line.harm, line.harm in harm_there)))
            return c

        repeats = self._doubt_repeats and any(slot(line.id) in self.base.proposed for line in (*added, *lost))
        return Proposal(
            theirs or f"Struck from the log: {mine}",
            bool(added and lost) or repeats,
            apply,
            mine or "did not happen",
            theirs or "struck",
            experience_from(added) - experience_from(lost),
        )


def _contests(added: list[Unit], rivals: list[Unit]) -> list[tuple[Unit, Unit]]:
    """Groups the new units that took the same chance as some of this side's, with those."""
    rival_chances = [(chances(unit[0]), unit) for unit in rivals]
    groups: list[tuple[Unit, dict[str, Unit]]] = []
    for unit in added:
        beaten = {rival[0].id: rival for taken, rival in rival_chances if taken & chances(unit[0])}
        lines: Unit = []
        for group in [group for group in groups if group[1].keys() & beaten.keys()]:
            groups.remove(group)
            lines, beaten = lines + group[0], beaten | group[1]
        groups.append((lines + unit, beaten))
    return [(lines, [line for rival in beaten.values() for line in rival]) for lines, beaten in groups]


def _with_line(c: Campaign, line: Line, sides: Sides) -> Campaign:
    if not isinstance(line, Entry):
        assert isinstance(line, LogLine)
        return c.logged(line)
    if sides.from_player and line.ephemeral < 0 and _is_spending(sides.theirs, line):
        # Both sides may have spent the same ephemeral Respect. What it no longer covers is paid in real.
        short = max(0, -line.ephemeral - max(0, ephemeral_left(c, line.character, line.session)))
        line = line.but(real=line.real - short, ephemeral=line.ephemeral + short)
    return c.but(ledger=c.ledger.add(line))


def _is_spending(c: Campaign, entry: Entry) -> bool:
    lines = c.log.about(entry.character, since=entry.session)
    return any(line.id == entry.follows and getattr(line, "how", "") == "spend" for line in lines)


def _told(c: Campaign, lines: Iterable[Line]) -> str:
    parts = []
    for line in lines:
        if isinstance(line, LogLine):
            parts.append(sentence(c, line))
        elif isinstance(line, Entry) and line.follows is None:
            parts.append(
                f"{c.name_of(line.character)}: {Respect(line.real, line.ephemeral)} Respect. {line.reason}"
            )
    return " ".join(parts).strip()
