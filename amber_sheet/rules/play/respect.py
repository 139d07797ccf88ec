"""Respect: balances, statements, gains, spending and corrections."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Dealing, Entry
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.play.striking_lines import taken_back
from amber_sheet.text.grammar import number, suggestion

RESPECT_KINDS = ("real", "ephemeral")


def balance(c: Campaign, character: str) -> Respect:
    real = sum(chunk.real_respect.get(character, 0) for chunk in c.ledger.runs)
    return Respect(
        real - sum(_debts_by_session(c, character).values()), ephemeral_left(c, character, c.clock.session)
    )


def _debts_by_session(c: Campaign, character: str) -> dict[int, int]:
    """The ephemeral Respect overspent in each past session, which comes out of real Respect."""
    left: Counter[int] = Counter()
    for chunk in c.ledger.runs:
        if sessions := chunk.ephemeral_respect.get(character):
            left.update(sessions)
    return {session: -n for session, n in left.items() if n < 0 and session < c.clock.session}


def ephemeral_left(c: Campaign, character: str, session: int) -> int:
    entries = c.ledger.about(character, since=session)
    return sum(e.ephemeral for e in entries if e.session == session and e.character == character)


class Statement(NamedTuple):
    session: int
    between: bool
    character: str
    change: Respect
    source: str | None
    reason: str
    after: Respect
    # No line of the ledger: what was left of a session's ephemeral Respect, when it is not this one.
    fading: bool = False


def statements(c: Campaign, character: str | None = None) -> Iterator[Statement]:
    """The ledger in session order, with running balances.

    An extra row shows where leftover ephemeral Respect fades. Those rows are never stored, so they stay right
    when older entries are merged in.
    """
    entries: Iterable[Entry] = c.ledger if character is None else c.ledger.about(character)
    sessions: dict[int, list[Entry]] = {}
    for entry in entries:
        if character in (None, entry.character):
            sessions.setdefault(entry.session, []).append(entry)
    real: dict[str, int] = {}
    for session in sorted(sessions):
        ephemeral: dict[str, int] = {}
        for entry in sessions[session]:
            who = entry.character
            real[who] = real.get(who, 0) + entry.real
            ephemeral[who] = ephemeral.get(who, 0) + entry.ephemeral
            change, after = Respect(entry.real, entry.ephemeral), Respect(real[who], ephemeral[who])
            yield Statement(session, entry.between, who, change, entry.source, entry.reason, after)
        if session != c.clock.session:
            for who, left in ephemeral.items():
                if left:
                    debt = min(0, left) if session < c.clock.session else 0
                    real[who] += debt
                    yield Statement(
                        session, False, who, Respect(debt, -left), None, "", Respect(real[who]), True
                    )


def balances_by_session(c: Campaign, character: str, sessions: int) -> list[Respect]:
    """Balances over the last `sessions`: at the start, as kept after each session, and now."""
    now = c.clock.session
    first = min(now, max(1, now - sessions + 1))
    recent = [entry for entry in c.ledger.about(character, since=first) if entry.character == character]
    real, owed = balance(c, character).real, _debts_by_session(c, character)
    return [
        Respect(
            real
            - sum(entry.real for entry in recent if entry.session > session and session < now)
            + sum(n for later, n in owed.items() if later > session),
            ephemeral_left(c, character, now) if session == now else 0,
        )
        for session in range(first - 1, now + 1)
    ]


def gain_respect(c: Campaign, character: str, amount: int, *, reason: str, kind: str = "real") -> Campaign:
    """`kind` is "real", which lasts, or "ephemeral", which fades with the session."""
    _check_amount(amount)
    return _deal(c, character, "gain", _of_kind(amount, kind), reason)


def spend_respect(c: Campaign, character: str, amount: int, *, reason: str) -> Campaign:
    """Ephemeral Respect goes first. Raises RuleError if the character has too little."""
    _check_amount(amount)
    if refusal := why_not_spend(c, character, amount):
        raise RuleError(refusal)
    return _deal(c, character, "spend", cost_of(c, character, amount), reason)


def cost_of(c: Campaign, character: str, amount: int, session: int | None = None) -> Respect:
    """The change that spending `amount` would make, so never positive. Ephemeral goes first."""
    ephemeral = min(amount, max(0, ephemeral_left(c, character, session or c.clock.session)))
    return Respect(ephemeral - amount, -ephemeral)


def why_not_spend(c: Campaign, character: str, amount: int) -> str:
    who, has = c.the(Character, character), sum(balance(c, character))
    return f"{who.title} has {number(has)} Respect, and cannot spend {amount}." if amount > has else ""


def correct_respect(c: Campaign, character: str, amount: int, *, reason: str, kind: str = "real") -> Campaign:
    require(c, McOnly.CORRECT_RESPECT)
    if not amount:
        raise RuleError("A correction of 0 changes nothing.")
    return _deal(c, character, "correct", _of_kind(amount, kind), reason)


def _check_amount(amount: int) -> None:
    if type(amount) is not int or amount < 1:
        raise RuleError(f"An amount of Respect is a whole number from 1 up, not {amount!r}.")


def _of_kind(amount: int, kind: str) -> Respect:
    if kind not in RESPECT_KINDS:
        raise RuleError(f"Respect is real or ephemeral, not “{kind}”.{suggestion(str(kind), RESPECT_KINDS)}")
    return Respect(**{kind: amount})


def _deal(c: Campaign, character: str, how: str, change: Respect, reason: str) -> Campaign:
    c.the(Character, character)
    if not isinstance(reason, str):
        raise RuleError(f"A reason is some text, not {reason!r}.")
    return with_dealing_logged(c, character, how, change, reason, c.clock.stamp())


def with_dealing_logged(
    c: Campaign, character: str, how: str, change: Respect, reason: str, stamp: dict[str, Any]
) -> Campaign:
    """Enter a change of Respect in the log and the ledger, without any checks."""
    lasting = not change.ephemeral
    line = Dealing.of(
        **stamp,
        kind="respect",
        character=character,
        how=how,
        amount=sum(change),
        lasting=lasting,
        reason=reason,
    )
    reason = reason if how != "correct" else f"Correction: {reason}" if reason else "Correction"
    said = {"id": f"{line.id}-entry", "character": character, "follows": line.id, "reason": reason}
    return c.logged(line).but(ledger=c.ledger.add(Entry.of(**stamp | said, **change._asdict())))


def with_ledger_entry(
    c: Campaign, character: str, change: Respect, *, follows: str, reason: str, source: str | None = None
) -> Campaign:
    entry = Entry.of(
        **c.clock.stamp(),
        **change._asdict(),
        character=character,
        follows=follows,
        reason=reason,
        source=source,
    )
    return c.but(ledger=c.ledger.add(entry))


def nudge_respect(
    c: Campaign, character: str, amount: int, *, reason: str = "", instead_of: str = ""
) -> Campaign:
    """Gain real Respect or, with a negative amount, spend it.

    `instead_of` is the id of a gain or a spending that this takes the place of.
    """
    for line in c.log.about(character, c.clock.session):
        c = taken_back(c, line) if line.id == instead_of else c
    if amount > 0:
        return gain_respect(c, character, amount, reason=reason)
    return spend_respect(c, character, -amount, reason=reason) if amount else c
