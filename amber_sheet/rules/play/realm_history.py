"""What a realm has yielded and lost, session by session, as the log and the ledger tell it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from amber_sheet.rules.building.mentionable import ids_sharing_realm_name
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Choice, Entry, Handover, Happening, LogLine, Roll
from amber_sheet.rules.model.records import Land, Place
from amber_sheet.rules.permissions import is_the_mcs, own_character
from amber_sheet.rules.sheets.holdings import places_of, places_with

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
    lines, first = _lines_about(c, place), _first_session(c, place)
    told, payments = defaultdict[int, list[LogLine]](list), defaultdict[int, list[Entry]](list)
    for line in lines:
        told[line.session].append(line)
    for entry in _payments(c, place.id):
        payments[entry.session].append(entry)
    whole = {place.id, *(place.members if len(place.members) == 1 else ids_sharing_realm_name(c, place))}
    handovers = [line for line in lines if isinstance(line, Handover) and line.thing in whole]
    played = range(max(first, c.clock.number - MOST_SESSIONS), c.clock.number + 1)
    troubles, rows = _troubles_at_first(place, lines), []
    for session in sorted({*played, *told, *payments}):
        here = told[session]
        troubles = _troubles_after(
            troubles, place, (line for line in here if line.between or _is_vouching(line))
        )
        roll = next((line for line in here if isinstance(line, Roll)), None)
        ruler = roll.character if roll else _ruler_at(place, handovers, (session, True))
        options = tuple(option for line in here if isinstance(line, Choice) for option in line.options)
        befell = tuple(line for line in here if isinstance(line, Happening | Handover))
        if is_the_mcs(c) or own_character(c) in (ruler, _ruler_at(place, handovers, (session + 1, False))):
            rows.append(
                RealmSession(
                    session, ruler, tuple(sorted(troubles)), roll, options, _total(payments[session]), befell
                )
            )
        troubles = _troubles_after(troubles, place, (line for line in here if not line.between))
    return rows


def _ruler_at(place: Place, handovers: Sequence[Handover], phase: tuple[int, bool]) -> str | None:
    """As a phase began: whoever next lost the realm, or else its present ruler."""
    later = (line for line in handovers if line.phase >= phase)
    return next((line.character if line.how == "lost" else line.former for line in later), place.ruler)


def _is_vouching(line: LogLine) -> bool:
    return isinstance(line, Happening) and line.what == "vouched"


def _troubles_at_first(place: Place, lines: Sequence[LogLine]) -> set[str]:
    """The opposite of the first change that was logged, or else as it is now."""
    changes = [line.what for line in lines if isinstance(line, Happening) and line.subject == place.id]

    def was_so(trouble: str, fine: str) -> bool:
        return next((what == fine for what in changes if what in (trouble, fine)), not getattr(place, fine))

    return {trouble for trouble, fine in TROUBLES.items() if was_so(trouble, fine)}


def _troubles_after(troubles: set[str], place: Place, lines: Iterable[LogLine]) -> set[str]:
    for line in lines:
        if isinstance(line, Happening) and line.subject == place.id:
            left = {one for one in troubles if line.what not in (TROUBLES[one], "vouched")}
            troubles = left | {line.what} & TROUBLES.keys()
    return troubles


def _first_session(c: Campaign, place: Place) -> int:
    """A realm begins as it is made, or as its first member leaves another realm."""
    own = [line for line in c.log.about(place.id) if isinstance(line, Happening)]
    joined = {line.other for line in own if line.what == "joined"}
    firsts = (line for id in place.members[:1] if id not in joined for line in c.log.about(id))
    beginnings = (
        line.session
        for line in (*own, *firsts)
        if isinstance(line, Happening)
        and (line.what == "made" or (line.what == "left" and line.subject != place.id))
    )
    return max(beginnings, default=1)


def _lines_about(c: Campaign, place: Place) -> list[LogLine]:
    own, first = c.log.about(place.id), _first_session(c, place)
    own = [line for line in own if not isinstance(line, Happening) or line.subject == place.id]
    since = {
        line.other: line.session + 1 for line in own if isinstance(line, Happening) and line.what == "joined"
    }
    of_members = (
        line
        for id in place.members
        for line in c.log.about(id, since.get(id, first))
        if isinstance(line, Handover) or (isinstance(line, Happening) and line.what in ("made", "happened"))
    )
    return sorted([*own, *of_members, *_losses_in_older_logs(c, place)], key=lambda line: line.phase)


def _losses_in_older_logs(c: Campaign, place: Place) -> Iterator[Handover]:
    """Before version 4 no line said which realm a member had left, so only a ruler's one realm claims it."""
    if place.ruler is None or len(places_of(c, place.ruler)) != 1:
        return
    for line in c.log.about(place.ruler):
        if isinstance(line, Handover) and line.former == place.ruler and c.records.find(Land, line.thing):
            ids = (line.thing, *(realm.id for realm in places_with(c, line.thing)))
            others = [other for id in ids for other in c.log.about(id) if other is not line]
            is_told = any(isinstance(other, Happening) and other.what == "left" for other in others)
            if not (
                is_told or line.thing in place.members or any(other.phase < line.phase for other in others)
            ):
                yield line
