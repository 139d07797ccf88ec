"""Who sees a record, in words."""

from amber_sheet.rules.building.indiscretions import Indiscretion
from amber_sheet.rules.building.slips import are_notes_read
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.kinds import Readers
from amber_sheet.rules.model.lines import Choice, Dealing, Happening, LogLine, Plot, Roll
from amber_sheet.rules.model.records import Character, NotePage, Record, Threat, Tie
from amber_sheet.rules.permissions import is_the_mcs
from amber_sheet.rules.sheets.holdings import character_behind, holder_of, is_held_by_a_player
from amber_sheet.rules.sheets.visibility import Audience, audience_of, can_be_known, hider_of
from amber_sheet.text.grammar import listed

QUESTION = "Who sees it"


def secrecy_phrase(c: Campaign, record: Record) -> str:
    hider = hider_of(c, record)
    return "" if hider is None else "hidden" if hider is record else f"hidden with {hider.title}"


def secrecy_mark(c: Campaign, line: LogLine) -> str:
    """What follows a line that players do not get: " (hidden)" or " (only for you)". Otherwise ""."""
    about = map(c.records.get, (*line.links(), line.tie if isinstance(line, Happening) else None))
    was_hidden = isinstance(line, Happening) and line.hidden and line.tie not in c.records
    is_an_npcs = (
        isinstance(line, Roll | Choice | Dealing)
        and (who := c.records.find(Character, line.character))
        and who.npc
    )
    if (is_an_npcs and is_the_mcs(c)) or (isinstance(line, Plot) and line.what in ("scene", "move")):
        return " (only for you)"
    return " (hidden)" if was_hidden or any(record and hider_of(c, record) for record in about) else ""


def audience_phrase(c: Campaign, record: Record) -> str:
    hider, label = hider_of(c, record), audience_label(c, record, audience_of(c, record))
    if record.seen and hider is None and holder_of(c, record):
        return f"{label}, but not who has it"
    return label if hider is None or hider is record else f"{label}, with {hider.title}"


def audience_label(c: Campaign, record: Record, audience: Audience) -> str:
    players = _own_players(c, record) if audience is Audience.NAMED else []
    return listed(["You", *(who.title for who in players)]) if players else audience.value


def audience_meaning(c: Campaign, record: Record, audience: Audience) -> str:
    is_a_sheet, is_theirs = record.declared.seen_by is Readers.TABLE, is_held_by_a_player(c, record)
    if audience is Audience.HIDDEN:
        return "Players get nothing of it, not even its name."
    if audience is Audience.NAMED and not is_a_sheet:
        return "No other player gets it."
    if audience is Audience.NAMED and is_theirs:
        return "The other players may see its name, card and numbers, but no notes."
    if audience is Audience.NAMED:
        return "Players may see its name and picture. The sheet stays yours."
    if isinstance(record, Threat):
        return "Players get its name, the stages that have happened, and “What players know”."
    if isinstance(record, Tie):
        return "Every player gets the tie, its notes and the name at each end."
    if not is_a_sheet:
        return "Every player reads it, apart from secret passages and For the MC."
    return "Every player also reads " + ("its notes." if is_theirs else "“What players know”.")


def _own_players(c: Campaign, record: Record) -> list[Character]:
    if isinstance(record, Tie | NotePage):
        people = [c.records.find(Character, id) for id in record.links()]
    else:
        people = [character_behind(c, record)]
    return [who for who in people if who and not who.npc]


def notes_heading(c: Campaign, record: Record) -> tuple[str, str]:
    """What a record's notes are called, and who reads them."""
    if c.copy:
        return "Notes", "every player reads these" if record.known else ""
    if is_held_by_a_player(c, record):
        readers = listed(who.title for who in _own_players(c, record))
        readers = "every player" if record.known else readers
        return "Notes", f"{readers} can read these" if are_notes_read(c, record) else "once it is revealed"
    if not can_be_known(record):
        return "Notes", "only you"
    return "What players know", "shared" if are_notes_read(c, record) else "once it is shared"


def indiscretion_question(c: Campaign, slip: Indiscretion) -> tuple[str, str]:
    """What the MC is asked, and the words of the safe answer."""
    readers = listed(f"{who.title}'s player" for who in _own_players(c, slip.record)) or "Its player"
    if not slip.name:
        return f"{readers} reads all of this note, secret passages too.", "Keep it for the MC"
    is_a_note = slip.mended.records[slip.record.id].notes != slip.record.notes
    answer = "Veil the name" if is_a_note else "Take the name out"
    return f"“{slip.name}” is a secret, and {readers} reads this just as you type it.", answer
