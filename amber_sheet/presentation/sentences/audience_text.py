"""Says in words who sees a record."""

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Happening, LogLine, Plot
from amber_sheet.rules.model.records import Character, Record, Threat, Tie
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.rules.sheets.visibility import Audience, audience_of, hider_of, is_personal

QUESTION = "Who sees it"


def secrecy_phrase(c: Campaign, record: Record) -> str:
    """Return "hidden" if the record is hidden from players, or "" if it is not.

    If the record is secret only because another record X is hidden, return "hidden with X".
    """
    hider = hider_of(c, record)
    return "" if hider is None else "hidden" if hider is record else f"hidden with {hider.title}"


def secrecy_mark(c: Campaign, line: LogLine) -> str:
    """Return " (hidden)" to follow a log line that is about a secret, and "" for any other line."""
    about = map(c.records.get, (*line.links(), line.tie if isinstance(line, Happening) else None))
    was_hidden = isinstance(line, Happening) and line.hidden and line.tie not in c.records
    if isinstance(line, Plot) and line.what in ("scene", "move"):
        return " (only for you)"
    return " (hidden)" if was_hidden or any(record and hider_of(c, record) for record in about) else ""


def audience_phrase(c: Campaign, record: Record) -> str:
    """Say briefly who sees the record, such as "known to all" or "only you"."""
    if secret := secrecy_phrase(c, record):
        return secret
    if audience_of(record) is Audience.KNOWN:
        return "known to all"
    if player := _player_of(c, record):
        return f"you and {player.title}"
    return "only you" if is_personal(record) and not isinstance(record, Tie) else "not hidden"


def audience_line(c: Campaign, record: Record, audience: Audience) -> str:
    """Say who would see `record` if its visibility were set to `audience`, such as "Hidden: only you"."""
    hider = hider_of(c, record)
    stages = ", done stages" if isinstance(record, Threat) else ""
    meanings = {
        Audience.HIDDEN: "only you",
        Audience.ORDINARY: ordinary_readers(c, record)
        if hider is None or hider is record
        else f"hidden for as long as {hider.title} is",
        Audience.KNOWN: "it goes to every player, with its notes and the name and card of each end"
        if isinstance(record, Tie)
        else f"name, notes{stages} and picture go to every player",
    }
    return f"{audience.value}: {meanings[audience]}"


def ordinary_readers(c: Campaign, record: Record) -> str:
    """Say who would see the record if it were neither hidden nor marked as known to all."""
    if isinstance(record, Tie):
        return "you, and the players at its ends"
    player = _player_of(c, record)
    if is_personal(record.but(known=False)):
        return f"you and {player.title}" if player else "only you"
    shared = "what you print or show for the table"
    return f"in {player.title}'s copy, and in {shared}" if player else f"in {shared}, but in nobody's copy"


def _player_of(c: Campaign, record: Record) -> Character | None:
    """Return the player's character who holds the record, or None if there is none.

    If the record is itself a player's character, that character is returned.
    """
    who = record if isinstance(record, Character) else holder_of(c, record)
    return who if who and not who.npc else None
