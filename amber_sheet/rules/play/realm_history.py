"""What a realm has yielded and lost, session by session, as the log and the ledger tell it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from amber_sheet.rules.building.mentionable import ids_sharing_realm_name
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Choice, Entry, Handover, Happening, LogLine, Roll
from amber_sheet.rules.model.records import Land, Place
from amber_sheet.rules.permissions import is_the_mcs, own_character
from amber_sheet.rules.sheets.holdings import places_of

MOST_SESSIONS = 500
TROUBLES = {"challenged": "unchallenged", "insecure": "secure"}


class RealmSession(NamedTuple):
    session: int
    # As the session began.
    ruler: str | None
    troubles: tuple[str, ...]
    roll: Roll | None
    options: tuple[str, ...]
    paid: Respect
    befell: tuple[Happening | Handover, ...]


def paid_by(c: Campaign, place: str) -> Respect:
    """All the Respect that has been taken from a realm, by any ruler."""
    return _total(_payments(c, place))


def paid_to_each_ruler(c: Campaign, place: str) -> dict[str, Respect]:
    payments = _payments(c, place)
    rulers = dict.fromkeys(entry.character for entry in payments)
    return {id: _total([entry for entry in payments if entry.character == id]) for id in rulers}


def _payments(c: Campaign, place: str) -> list[Entry]:
    return [entry for entry in c.ledger.about(place) if entry.source == place]


def _total(entries: Sequence[Entry]) -> Respect:
    return Respect(sum(entry.real for entry in entries), sum(entry.ephemeral for entry in entries))


def sessions_of(c: Campaign, place: Place) -> list[RealmSession]:
    """A row for each session, oldest first. A player's copy has only the sessions of their own rule."""
    lines, payments = defaultdict[int, list[LogLine]](list), defaultdict[int, list[Entry]](list)
    for line in _lines_about(c, place):
        lines[line.session].append(line)
    for entry in _payments(c, place.id):
        payments[entry.session].append(entry)
    whole, rows = set(ids_sharing_realm_name(c, place)) | {place.id}, []
    ruler = place.ruler
    troubles = {trouble for trouble, fine in TROUBLES.items() if not getattr(place, fine)}

    def rewind(line: LogLine) -> None:
        nonlocal ruler
        if isinstance(line, Handover) and line.thing in whole:
            ruler = line.character if line.how == "lost" else line.former
        elif isinstance(line, Happening) and line.subject == place.id:
            troubles.discard(line.what)
            troubles.update(trouble for trouble, fine in TROUBLES.items() if fine == line.what)

    # The present is known and the first state is not, so the log is read backwards.
    for session in sorted(
        {*range(max(1, c.clock.number - MOST_SESSIONS), c.clock.number + 1), *lines, *payments}, reverse=True
    ):
        told, rulers = lines[session], {ruler}
        for line in reversed([line for line in told if not line.between]):
            rewind(line)
        roll = next((line for line in told if isinstance(line, Roll)), None)
        options = tuple(option for line in told if isinstance(line, Choice) for option in line.options)
        befell = tuple(line for line in told if isinstance(line, Happening | Handover))
        row = RealmSession(
            session,
            roll.character if roll else ruler,
            tuple(sorted(troubles)),
            roll,
            options,
            _total(payments[session]),
            befell,
        )
        for line in reversed([line for line in told if line.between]):
            rewind(line)
        if is_the_mcs(c) or own_character(c) in {*rulers, row.ruler}:
            rows.append(row)
        if any(
            isinstance(line, Happening) and line.what == "made" and line.subject in whole for line in told
        ):
            break
    return rows[::-1]


def _lines_about(c: Campaign, place: Place) -> list[LogLine]:
    own = [
        line for line in c.log.about(place.id) if not isinstance(line, Happening) or line.subject == place.id
    ]
    regrouped = {(line.session, line.other) for line in own if isinstance(line, Happening)}
    lands = set(place.members)
    if place.ruler and len(places_of(c, place.ruler)) == 1:
        # Before version 4 no line said which realm a member had left, so only a lone realm can claim one.
        lost = (
            line
            for line in c.log.about(place.ruler)
            if isinstance(line, Handover) and line.former == place.ruler
        )
        lands |= {line.thing for line in lost if c.records.find(Land, line.thing)}
    others = [
        line
        for id in sorted(lands)
        for line in c.log.about(id)
        if (line.session, id) not in regrouped
        and (
            isinstance(line, Handover) or (isinstance(line, Happening) and line.what in ("made", "happened"))
        )
    ]
    return sorted([*own, *others], key=lambda line: line.phase)
