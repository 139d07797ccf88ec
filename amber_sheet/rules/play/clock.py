"""Advances the clock of play through sessions, downtime, scenes and conflicts."""

from typing import Any

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Event, Note
from amber_sheet.rules.play.hold import with_scene_hold_ended
from amber_sheet.rules.sheets.harm import CLEARED_BY_RESPITE, CLEARED_BY_REST, with_harm_cleared

SCENE_RESET = {"scene": 1, "conflict": False, "bout": 0}


def begin_session(c: Campaign) -> Campaign:
    """Begin the next session, which opens the rolls to rule and master, and heals harm that rest clears."""
    if c.clock.running:
        raise RuleError(f"Session {c.clock.number} has already begun.")
    return _with_clock_event(
        with_harm_cleared(with_scene_hold_ended(c), CLEARED_BY_REST),
        "begin",
        number=c.clock.number + 1,
        running=True,
        window=1,
        **SCENE_RESET,
    )


def end_session(c: Campaign) -> Campaign:
    """End the session, and with it ephemeral Respect, forwards, effects, penalties and unanswered choices."""
    if not c.clock.running:
        raise RuleError("No session is running.")
    return _with_clock_event(with_scene_hold_ended(c), "end").but(
        clock=c.clock.but(running=False, window=0, **SCENE_RESET)
    )


def downtime(c: Campaign) -> Campaign:
    """Pass downtime, which opens a fresh window for mastering and heals harm that rest clears."""
    return _with_clock_event(with_harm_cleared(c, CLEARED_BY_REST), "downtime", window=c.clock.window + 1)


def short_respite(c: Campaign) -> Campaign:
    """Log a short respite, and heal the harm that it clears."""
    return _with_clock_event(with_harm_cleared(c, CLEARED_BY_RESPITE), "respite")


def new_scene(c: Campaign) -> Campaign:
    """Begin a new scene, which ends any hold that lasts for one scene.

    Outside a conflict, the counts of objects' moves start afresh.
    """
    return _with_clock_event(
        with_scene_hold_ended(c), "scene", scene=c.clock.scene + 1, bout=c.clock.bout + (not c.clock.conflict)
    )


def begin_conflict(c: Campaign) -> Campaign:
    """Begin a conflict. The counts of objects' moves start afresh, and last until it ends."""
    if c.clock.conflict:
        raise RuleError("A conflict is already running.")
    return _with_clock_event(c, "conflict", conflict=True, bout=c.clock.bout + 1)


def end_conflict(c: Campaign) -> Campaign:
    """End the conflict and any waiting penalties. The counts of objects' moves start afresh."""
    if not c.clock.conflict:
        raise RuleError("No conflict is running.")
    return _with_clock_event(c, "peace", conflict=False, bout=c.clock.bout + 1)


def add_note(c: Campaign, text: str) -> Campaign:
    if not text.strip():
        return c
    author = c.copy.character if c.copy else None
    return c.logged(Note.of(**c.clock.stamp(), kind="note", text=text, character=author))


def _with_clock_event(c: Campaign, what: str, **clock: Any) -> Campaign:
    """Change the clock's fields, then log an event of the kind `what`."""
    c = c.but(clock=c.clock.but(**clock))
    return c.logged(Event.of(**c.clock.stamp(), kind="event", what=what))
