"""The clock of play: sessions, downtime, scenes and conflicts."""

from typing import Any

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Event, Note
from amber_sheet.rules.play.hold import scene_ended
from amber_sheet.rules.sheets.harm import CLEARED_BY_RESPITE, CLEARED_BY_REST, healed

FRESH = {"scene": 1, "conflict": False, "bout": 0}


def begin_session(c: Campaign) -> Campaign:
    """Opens the rolls to rule and to master, and heals the harm that clears."""
    if c.clock.running:
        raise RuleError(f"Session {c.clock.number} has already begun.")
    return _event(
        healed(scene_ended(c), CLEARED_BY_REST),
        "begin",
        number=c.clock.number + 1,
        running=True,
        window=1,
        **FRESH,
    )


def end_session(c: Campaign) -> Campaign:
    """Ephemeral Respect, forwards, effects, penalties and unanswered choices all end."""
    if not c.clock.running:
        raise RuleError("No session is running.")
    return _event(scene_ended(c), "end").but(clock=c.clock.but(running=False, window=0, **FRESH))


def downtime(c: Campaign) -> Campaign:
    """Opens a fresh window for mastering, and heals the harm that clears."""
    return _event(healed(c, CLEARED_BY_REST), "downtime", window=c.clock.window + 1)


def short_respite(c: Campaign) -> Campaign:
    return _event(healed(c, CLEARED_BY_RESPITE), "respite")


def new_scene(c: Campaign) -> Campaign:
    """Outside a conflict, starts the counts of objects' moves afresh."""
    return _event(
        scene_ended(c), "scene", scene=c.clock.scene + 1, bout=c.clock.bout + (not c.clock.conflict)
    )


def begin_conflict(c: Campaign) -> Campaign:
    """Starts the counts of objects' moves afresh; they then last until the conflict ends."""
    if c.clock.conflict:
        raise RuleError("A conflict is already running.")
    return _event(c, "conflict", conflict=True, bout=c.clock.bout + 1)


def end_conflict(c: Campaign) -> Campaign:
    """Starts the counts of objects' moves afresh, and ends waiting penalties."""
    if not c.clock.conflict:
        raise RuleError("No conflict is running.")
    return _event(c, "peace", conflict=False, bout=c.clock.bout + 1)


def add_note(c: Campaign, text: str) -> Campaign:
    if not text.strip():
        return c
    author = c.copy.character if c.copy else None
    return c.logged(Note.of(**c.clock.stamp(), kind="note", text=text, character=author))


def _event(c: Campaign, what: str, **clock: Any) -> Campaign:
    c = c.but(clock=c.clock.but(**clock))
    return c.logged(Event.of(**c.clock.stamp(), kind="event", what=what))
