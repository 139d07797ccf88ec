"""Proposals for the log and the ledger. A line and its followers are accepted or refused together."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from amber_sheet.exchange.history.facts import (
    ABSENT,
    PRESENT,
    Key,
    count_slot,
    line_slot,
    net_change_of,
    slot,
)
from amber_sheet.exchange.history.sides import Sides, Verdict
from amber_sheet.exchange.merge.causes import cause_in, prizes_phrase, without_own_results
from amber_sheet.exchange.merge.forked_sheets import forked_totals
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.exchange.open_fields import public_only
from amber_sheet.exchange.secrecy.stubs import veil_of
from amber_sheet.presentation.sentences.change_text import roll_mismatch_phrase
from amber_sheet.presentation.sentences.log_text import entry_sentence, sentence
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Edit
from amber_sheet.rules.model.lines import (
    WORDS_OF_LINES,
    Act,
    Advancement,
    Answer,
    AnyLine,
    Choice,
    Dealing,
    Entry,
    Feat,
    Roll,
    Struck,
)
from amber_sheet.rules.model.records import Character, Holding
from amber_sheet.rules.play.dues import due_key
from amber_sheet.rules.play.opening import why_troubled_at_start, windows_in
from amber_sheet.rules.play.respect import ephemeral_left
from amber_sheet.rules.play.striking_lines import without_lines
from amber_sheet.rules.play.tallies import reversed_tallies, tallies
from amber_sheet.rules.sheets.harm import set_harm

Unit = list[AnyLine]


class LineChanges:
    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self.mine, self.theirs = sides.mine.facts.lines, sides.theirs.facts.lines
        verdicts = {fact: self._verdict(fact) for fact in self.mine.keys() ^ self.theirs.keys()}
        self._doubtful = [
            self.mine.get(fact) or self.theirs[fact] for fact, v in verdicts.items() if v is Verdict.CLASH
        ]
        new = {
            fact: line
            for fact, line in self.theirs.items()
            if verdicts.get(fact, Verdict.KEEP) is not Verdict.KEEP
        }
        self._struck = [
            line
            for fact, line in self.mine.items()
            if verdicts.get(fact, Verdict.KEEP) is not Verdict.KEEP and self._may_strike(line)
        ]
        self._forks = forked_totals(sides)
        forked = {id(line) for fork in self._forks for line in (*fork.mine, *fork.theirs)}
        new = {fact: line for fact, line in new.items() if id(line) not in forked}
        self._struck = [line for line in self._struck if id(line) not in forked]
        # A restored campaign has been in those sessions already.
        patient = sides.at_mc and not sides.restored
        self.waiting = {fact for fact, line in new.items() if patient and _is_ahead(line, sides.whole)}
        self._added = [
            unit
            for unit in _units([line for fact, line in new.items() if fact not in self.waiting])
            if self._may_add(unit)
        ]

    @cached_property
    def _unveiled(self) -> dict[str, str]:
        c = self.sides.whole
        return {veil_of(c, id): id for id in (*c.records.ids(), *c.names)}

    def _verdict(self, fact: str) -> Verdict:
        sides, verdict = self.sides, self.sides.verdict(fact)
        if verdict is not Verdict.CLASH or not sides.is_mcs_doing(fact):
            return verdict
        # The MC's file has been restored. What it never saw is new to it, and was never struck by it.
        if fact in self.mine:
            id, there = self.mine[fact].id, sides.theirs.file
            # An id that is still in use there was typed twice, so which line was struck is not known.
            was_struck = id in there.struck and not there.log.has(id) and not there.ledger.has(id)
            return Verdict.TAKE if was_struck else Verdict.KEEP
        if self.theirs[fact].id in sides.whole.struck:
            return Verdict.KEEP
        return Verdict.CLASH if sides.at_mc and not sides.restored else Verdict.TAKE

    def harm_brought(self) -> set[tuple[str, Key]]:
        """The harm that incoming lines will set, which must not be proposed as an edit too."""
        answers = (line for unit in self._added for line in unit if isinstance(line, Answer))
        return {(line.character, ("harm", line.harm)) for line in answers if line.harm}

    def proposals(self) -> Iterator[Proposal]:
        unshared = [line for fact, line in self.mine.items() if fact not in self.theirs]
        # What the MC has seen and turned down is no rival.
        rivals = [unit for unit in _units(unshared) if self.sides.at_mc or unit[0] not in self._struck]
        contests = _contests(self.sides, self._added, rivals)
        struck = [line for line in self._struck if not any(line in losers for _, losers in contests)]
        for added, losers in contests:
            # A line goes as its retyped version comes, or the line that says it was struck.
            old = [
                line
                for line in struck
                if any(line.id == (new.line if isinstance(new, Struck) else new.id) for new in added)
            ]
            old += [later for line in old for later in self._with_followers(line)[1:] if later not in old]
            struck = [line for line in struck if line not in old]
            losers = losers + [line for line in self._other_versions(added) if line not in old + losers]
            yield self._proposal(added, losers + old, contested=bool(losers))
        for fork in self._forks:
            if fork.theirs_is_further:
                yield self._proposal(fork.theirs, fork.mine, contested=False)
        for unit in _units(struck):
            yield self._proposal([], self._with_followers(unit[0]), contested=False)

    def _other_versions(self, added: Unit) -> Unit:
        """The lines here that are retyped versions of the `added` ones.

        An MC's line and a player's that merely share an id are both kept, so are not among them.
        """
        mine, theirs, ids = self.sides.mine, self.sides.theirs, {line.id for line in added}

        def versions(edits: Iterable[Edit], now: str, id: str) -> bool:
            return any(edit.now == now and edit.fact.startswith(f"{slot(id)}:") for edit in edits)

        return [
            line
            for fact, line in self.mine.items()
            if line.id in ids
            and fact not in self.theirs
            and (
                versions(mine.unseen + theirs.unseen, ABSENT, line.id)
                or (mine.edits(fact) and versions(theirs.unseen, PRESENT, line.id))
            )
        ]

    def _with_followers(self, first: AnyLine) -> Unit:
        unit = [first]
        for line in unit:
            unit += [other for other in self.mine.values() if other.follows == line.id and other not in unit]
        return unit

    def _may_strike(self, line: AnyLine) -> bool:
        if not isinstance(line, Act):
            return True
        # An act goes missing along with its object, which is no wish to strike it.
        object_is_there = line.object in self.sides.theirs.facts.records
        if self.sides.at_mc:
            return object_is_there and line.character in (None, self.sides.character)
        return object_is_there or line.character == self.sides.character

    def _may_add(self, unit: Unit) -> bool:
        first, sides = unit[0], self.sides
        # It answers a line that is here, or else one that was struck or turned down.
        if sides.theirs.file.log.has(first.follows) and not sides.whole.log.has(first.follows):
            return False
        if not sides.at_mc or sides.restored:
            return True
        if isinstance(first, Struck):
            return self._strike_applies_here(first)
        had = sides.theirs.facts.records
        return not any(
            (
                isinstance(line, Act)
                and (line.object not in had or line.character not in (None, sides.character))
            )
            or (
                isinstance(line, Roll | Choice)
                and line.target is not None
                and line.target not in had
                and line.target not in sides.theirs.file.names
            )
            for line in unit
        )

    def _strike_applies_here(self, struck: Struck) -> bool:
        log = self.sides.whole.log
        if log.has(struck.line):
            return any(line.id == struck.line for line in self._struck)
        return not any(isinstance(line, Struck) and line.line == struck.line for line in self.mine.values())

    def _objection(self, line: AnyLine) -> str:
        """Why the MC should look twice at a player's line, or ""."""
        whole = self.sides.whole
        if isinstance(line, Advancement) and self.sides.at_mc:
            return self._objection_to_advance(line)
        if not self.sides.at_mc or not isinstance(line, Roll | Choice | Act):
            return ""
        source = line.object if isinstance(line, Act) else line.target
        if (
            not self.sides.restored
            and source in whole.records
            and source not in self.sides.mine.facts.records
        ):
            return f"{whole.name_of(source)} is not theirs"
        if isinstance(line, Roll) and line.move == "rule":
            others = (
                other
                for other in whole.log.about(line.target or "", since=line.session)
                if other.character_id != line.character
            )
            if any(
                ("place", line.session, line.target) in once_only_chances_used(whole, other)
                for other in others
            ):
                return f"{whole.name_of(line.target)} was ruled by someone else that session"
        holding = whole.records.get(source)
        is_now = isinstance(line, Roll) and (line.phase, line.window or whole.clock.window) == (
            whole.clock.phase,
            whole.clock.window,
        )
        if is_now and isinstance(holding, Holding) and (reason := why_troubled_at_start(whole, holding)):
            return reason.removesuffix(".")
        if isinstance(line, Roll) and not self.sides.restored and line.window > windows_in(whole, line.phase):
            return "there was no such downtime"
        return ""

    def _objection_to_advance(self, line: Advancement) -> str:
        if (who := self.sides.whole.records.find(Character, line.character)) is None:
            return ""
        key = ("experience",)
        ticked = net_change_of(self.sides.theirs.edits(count_slot(who.id, key)))
        coming = (tally for unit in self._added for new in unit for tally in tallies(new) if tally.key == key)
        short = line.cost and who.experience + ticked + sum(tally.amount for tally in coming) < 0
        return f"they have only {who.experience} experience" if short else ""

    def _proposal(self, added: Unit, lost: Unit, *, contested: bool) -> Proposal:
        sides = self.sides
        theirs, mine = _sentences_for(sides.theirs.file, added), _sentences_for(sides.whole, lost)
        schemes = (line.scheme for line in lost if isinstance(line, Feat))
        theirs = " ".join(filter(None, [theirs, *(prizes_phrase(sides, id) for id in schemes)]))
        lines = [public_only(line).relinked(self._unveiled) for line in added]
        if sides.at_mc:
            lines = [
                line.but(by_player=any(getattr(line, field, "") for field in WORDS_OF_LINES))
                for line in lines
            ]
        harm_there = sides.theirs.file.the(Character, sides.character).harm
        objection = next(filter(None, map(self._objection, added)), "")

        only_strikes = bool(lost) and all(isinstance(line, Struck) for line in added)

        def apply(c: Campaign) -> Campaign:
            c = without_lines(c, _originals(c, lost))
            for line in lost:
                if isinstance(line, Feat):
                    c = without_own_results(c, sides, line.scheme)
            for line in lines:
                c = _with_line(c, line, sides)
            for line in () if only_strikes else (*lost, *lines):
                if isinstance(line, Answer) and line.harm and line.character in c.records:
                    c = set_harm(c, line.character, line.harm, line.harm in harm_there)
            return c

        if added and sides.at_mc:
            theirs = " ".join(
                filter(
                    None,
                    [theirs, *(roll_mismatch_phrase(sides.whole, sides.theirs.file, line) for line in added)],
                )
            )
        clash = contested or bool(objection) or any(line in self._doubtful for line in (*added, *lost))
        changes = [*(tally for line in added for tally in tallies(line)), *reversed_tallies(lost)]
        return Proposal(
            "",
            f"Struck from the log: {mine}" if only_strikes else theirs,
            objection or ("" if only_strikes else mine),
            clash=clash,
            removes=only_strikes,
            cause=next(filter(None, map(cause_in, (*added, *lost))), None),
            apply=apply,
            facts=[line_slot(line) for line in (*added, *lost)],
            tallies=[tally for tally in changes if tally.record in sides.theirs.facts.records],
        )


def _is_ahead(line: AnyLine, c: Campaign) -> bool:
    """Whether a line is from a phase that the campaign has not reached.

    Advances, schemes and entries that follow no line never are: they count whenever they arrive.
    """
    timeless = (isinstance(line, Entry) and line.follows is None) or cause_in(line)
    return line.phase > c.clock.phase and not timeless


def _units(lines: Sequence[AnyLine]) -> list[Unit]:
    """Group the lines, each first line with all that follows from it."""
    ids = {line.id for line in lines}
    followers: dict[str | None, list[AnyLine]] = {}
    for line in lines:
        followers.setdefault(line.follows if line.follows in ids else None, []).append(line)
    found = [[first] for first in followers.pop(None, [])]
    for unit in found:
        for line in unit:
            unit += followers.pop(line.id, [])
    # Typed lines can follow each other in a ring.
    return found + list(followers.values())


def once_only_chances_used(c: Campaign, line: AnyLine) -> set[Hashable]:
    """A key for each, such as a session's roll for a realm. Two lines that share a key clash."""
    if isinstance(line, Roll) and line.move == "rule":
        return {
            ("place", line.session, line.target),
            *([("in person", line.session)] if line.in_person else []),
        }
    if isinstance(line, Roll) and line.move == "master":
        return {("window", line.phase, line.window)}
    if isinstance(line, Feat):
        return {("scheme", line.scheme)}
    if isinstance(line, Dealing) and line.due:
        return {("due", line.session, due_key(c, line))}
    return {("answer", line.follows)} if isinstance(line, Choice | Answer) else set()


def _contests(sides: Sides, added: list[Unit], rivals: list[Unit]) -> list[tuple[Unit, Unit]]:
    """Pair each incoming unit with the lines of the `rivals` that took the same chance, if any.

    Units that contest one rival share a pair.
    """
    rival_chances = [(once_only_chances_used(sides.whole, unit[0]), unit) for unit in rivals]
    groups: list[tuple[Unit, dict[str, Unit]]] = []
    for unit in added:
        its_own = once_only_chances_used(sides.theirs.file, unit[0])
        beaten = {rival[0].id: rival for taken, rival in rival_chances if taken & its_own}
        lines: Unit = []
        for group in [group for group in groups if group[1].keys() & beaten.keys()]:
            groups.remove(group)
            lines, beaten = lines + group[0], beaten | group[1]
        groups.append((lines + unit, beaten))
    return [(lines, [line for rival in beaten.values() for line in rival]) for lines, beaten in groups]


def _is_spending(c: Campaign, entry: Entry) -> bool:
    lines = c.log.about(entry.character, since=entry.session)
    return any(
        line.id == entry.follows and isinstance(line, Dealing) and line.how == "spend" for line in lines
    )


def _originals(c: Campaign, lines: Unit) -> Unit:
    """The lines of `c` for which `lines` stand, since those may have had their secrets cut."""
    # A line's words may have been veiled, and then only its id tells it.
    by_id = Counter(line.id for line in chain(c.log, c.ledger)) if lines else Counter[str]()
    wanted, ids, found = Counter(map(line_slot, lines)), {line.id for line in lines}, []
    everything: Iterable[AnyLine] = chain(c.log, c.ledger) if lines else ()
    for line in everything:
        if line.id in ids and (wanted[fact := line_slot(line)] or by_id[line.id] == 1):
            wanted[fact] -= 1
            found.append(line)
    return found


def _with_line(c: Campaign, line: AnyLine, sides: Sides) -> Campaign:
    if not isinstance(line, Entry):
        return c.logged(line)
    if sides.at_mc and line.ephemeral < 0 and (line.follows is None or _is_spending(sides.theirs.file, line)):
        # Both sides may have spent the same ephemeral Respect. What it no longer covers is paid in real.
        short = max(0, -line.ephemeral - max(0, ephemeral_left(c, line.character, line.session)))
        line = line.but(real=line.real - short, ephemeral=line.ephemeral + short)
    return c.but(ledger=c.ledger.add(line))


def _sentences_for(c: Campaign, lines: Unit) -> str:
    ids = {line.id for line in lines}
    return " ".join(
        entry_sentence(c, line) if isinstance(line, Entry) else sentence(c, line)
        for line in lines
        if not (isinstance(line, Entry) and line.follows in ids)
    )
