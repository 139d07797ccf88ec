"""Dues: the Respect that ties, and a basic trait at +4, earn or cost as a session ends."""

import hashlib
from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Dealing, Entry
from amber_sheet.rules.model.records import Character, Faction, Tie
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS
from amber_sheet.rules.play.in_force import lines_this_session
from amber_sheet.rules.play.respect import cost_of, why_not_spend
from amber_sheet.rules.sheets.characters import HIGHEST_BASIC, player_characters, trait_of
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.rules.sheets.ties import Role, other_end, role_in, twin_key
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.name_matching import plain_name

# What each end gets, and the ledger's word for it, which the other end's name follows.
EACH_TERM = {
    Role("patron", True): (1, "Patron of"),
    Role("patron", False): (1, "Client of"),
    Role("captor", True): (1, "Captor of"),
    Role("power", True): (-1, "Upkeep of power behind"),
    Role("standing", True): (-1, "Standing at"),
}
EACH_SESSION = {Role("power", True): (1, "A power behind")}
CLIENTS, GREAT_TRAIT = "Keeping clients", "A trait at +4"


class Due(NamedTuple):
    """A negative amount is a cost."""

    # That of the line that settles it. It is the same in every file, so that it counts once.
    id: str
    character: str
    amount: int
    reason: str
    # The tie's other end, or the tie itself where that is a plain name.
    source: str | None = None


def term_of(c: Campaign) -> int:
    """The length of a term, in sessions."""
    return max(1, c.house_rules.term)


def has_dues(c: Campaign, tie: Tie) -> bool:
    return tie.dues and not hider_of(c, tie)


def next_due(c: Campaign, tie: Tie, id: str) -> int | None:
    """The next session at whose end a tie earns or costs the character `id` Respect. None if never."""
    role, now, who = role_in(tie, id), max(c.clock.session, tie.since), c.records.find(Character, id)
    if who is None or who.npc or not has_dues(c, tie) or role not in EACH_TERM:
        return None
    return now if role in EACH_SESSION else now + (tie.since - 1 - now) % term_of(c)


def unsettled_dues(c: Campaign) -> list[Due]:
    """For the running session, or else the next. Each character's gains come before their costs."""
    found = []
    for who in player_characters(c):
        if dues := list(_dues_of(c, who)):
            settled = {due_key(c, line) for line in lines_this_session(c, who.id, Dealing) if line.due}
            left = (due for due in dues if due_key(c, due) not in settled)
            found += sorted(left, key=lambda due: -due.amount)
    return found


def due_key(c: Campaign, due: Due | Dealing) -> Hashable:
    """What tells a due from others of its session. Twin ties share a key, so are paid once."""
    source = due.source
    if (tie := c.records.find(Tie, source)) and len(tie.links()) == 2:
        # Its plain name has been joined to a record since.
        source = other_end(tie, due.character)
    # By name where the record is a tie or is gone, since a tie that outlives its other end keeps the name.
    by_id = isinstance(c.records.get(source), Character | Faction) or source is None
    return due.character, due.reason, source if by_id else plain_name(c.name_of(source))


def due_now(c: Campaign) -> list[Due]:
    return unsettled_dues(c) if c.clock.running else []


def _dues_of(c: Campaign, who: Character) -> Iterator[Due]:
    """This session's dues, settled or not. Of twin ties, only the oldest counts."""
    session = c.clock.session

    def due(amount: int, reason: str, tie: Tie | None = None) -> Due:
        id = hashlib.sha256(ascii((who.id, session, reason, tie and tie.id)).encode()).hexdigest()[:12]
        return Due(id, who.id, amount, reason, (other_end(tie, who.id) or tie.id) if tie else None)

    def ends_a_term(tie: Tie) -> bool:
        return (session - tie.since + 1) % term_of(c) == 0

    begun = [tie for tie in ties_of(c, who.id) if has_dues(c, tie) and tie.since <= session]
    oldest = {twin_key(tie): tie for tie in sorted(begun, key=lambda tie: (tie.since, tie.id), reverse=True)}
    ties = [tie for tie in begun if oldest[twin_key(tie)] is tie]
    for tie in ties:
        role = role_in(tie, who.id)
        if role in EACH_SESSION:
            yield due(*EACH_SESSION[role], tie)
        if role in EACH_TERM and ends_a_term(tie):
            yield due(*EACH_TERM[role], tie)
    clients = [tie for tie in ties if role_in(tie, who.id) == Role("patron", True)]
    if clients and ends_a_term(min(clients, key=lambda tie: tie.since)):
        yield due(-1, CLIENTS)
    if any(trait_of(who, trait) >= HIGHEST_BASIC for trait in BASIC_TRAITS):
        yield due(1, GREAT_TRAIT)


def settle(c: Campaign, ids: Collection[str]) -> Campaign:
    """Settle the dues with these ids. A cost that the character cannot afford stays unpaid."""
    for due in due_now(c):
        if due.id in ids and (due.amount > 0 or not why_not_spend(c, due.character, -due.amount)):
            change = Respect(due.amount) if due.amount > 0 else cost_of(c, due.character, -due.amount)
            said = {"character": due.character, "reason": due.reason, "source": due.source}
            how = "gain" if due.amount > 0 else "spend"
            line = Dealing.of(
                **c.clock.stamp() | {"id": due.id},
                kind="respect",
                how=how,
                amount=due.amount,
                due=True,
                **said,
            )
            entry = Entry.of(
                **c.clock.stamp() | {"id": f"{due.id}-due"}, follows=due.id, **change._asdict(), **said
            )
            c = c.logged(line).but(ledger=c.ledger.add(entry))
    return c


def settle_dues(c: Campaign) -> Campaign:
    """Pay all that is due in the running session, except costs that cannot be afforded."""
    return settle(c, {due.id for due in due_now(c)})


def full_reason(c: Campaign, due: Due | Dealing) -> str:
    return due.reason if due.source is None else f"{due.reason} {c.name_of(due.source)}"
