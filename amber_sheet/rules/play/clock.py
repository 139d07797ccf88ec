"""Advances the clock of play through sessions, downtime, scenes and conflicts."""

from typing import Any

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Event, Note
from amber_sheet.rules.model.records import Object, Place
from amber_sheet.rules.play.hold import with_scene_hold_ended
from amber_sheet.rules.play.opening import troubled
from amber_sheet.rules.sheets.harm import CLEARED_BY_RESPITE, CLEARED_BY_REST, with_harm_cleared
from amber_sheet.rules.sheets.mentions import Mentions

SCENE_RESET = {"scene": 1, "conflict": False, "bout": 0}


def begin_session(c: Campaign) -> Campaign:
    """Begin the next session, and heal the harm that rest cures.

    Characters may then roll again to rule their places and to master their objects.
    """
    if c.clock.running:
        raise RuleError(f"Session {c.clock.number} has already begun.")
    return _with_clock_event(
        with_harm_cleared(with_scene_hold_ended(c), CLEARED_BY_REST),
        "begin",
        number=c.clock.number + 1,
        running=True,
        window=1,
        unsettled=troubled(c, Place) | troubled(c, Object),
        **SCENE_RESET,
    )


def end_session(c: Campaign) -> Campaign:
    """End the running session.

    Everything that lasts one session expires: ephemeral Respect, unspent bonuses to rolls, temporary effects,
    penalties, and options that were won but not yet chosen.
    """
    if not c.clock.running:
        raise RuleError("No session is running.")
    return _with_clock_event(with_scene_hold_ended(c), "end").but(
        clock=c.clock.but(running=False, window=0, unsettled=None, **SCENE_RESET)
    )


def downtime(c: Campaign) -> Campaign:
    """Log a period of rest, which heals some harm and lets characters try again to master their objects."""
    unsettled = c.clock.unsettled
    if unsettled is not None or not c.clock.running:
        realms = {id: why for id, why in (unsettled or {}).items() if not c.records.find(Object, id)}
        unsettled = realms | troubled(c, Object)
    rested = with_harm_cleared(c, CLEARED_BY_REST)
    return _with_clock_event(rested, "downtime", window=c.clock.window + 1, unsettled=unsettled)


def short_respite(c: Campaign) -> Campaign:
    """Log a short rest, and heal every character's harm of the levels that a short rest cures."""
    return _with_clock_event(with_harm_cleared(c, CLEARED_BY_RESPITE), "respite")


def new_scene(c: Campaign) -> Campaign:
    """Begin a new scene, and remove any hold (points saved from a roll) that lasts only one scene.

    Unless a conflict is running, this also resets the count of how often each object has made its moves.
    """
    return _with_clock_event(
        with_scene_hold_ended(c), "scene", scene=c.clock.scene + 1, bout=c.clock.bout + (not c.clock.conflict)
    )


def begin_conflict(c: Campaign) -> Campaign:
    """Begin a conflict, and reset the count of how often each object has made its moves.

    Until the conflict ends, new scenes do not reset that count.
    """
    if c.clock.conflict:
        raise RuleError("A conflict is already running.")
    return _with_clock_event(c, "conflict", conflict=True, bout=c.clock.bout + 1)


def end_conflict(c: Campaign) -> Campaign:
    """End the conflict, and cancel the penalties that objects have put on characters' next rolls.

    This also resets the count of how often each object has made its moves.
    """
    if not c.clock.conflict:
        raise RuleError("No conflict is running.")
    return _with_clock_event(c, "peace", conflict=False, bout=c.clock.bout + 1)


def add_note(c: Campaign, text: str) -> Campaign:
    if not text.strip():
        return c
    author = c.copy.character if c.copy else None
    return c.logged(
        Note.of(**c.clock.stamp(), kind="note", text=Mentions(c).with_links_fixed(text), character=author)
    )


def _with_clock_event(c: Campaign, what: str, **clock: Any) -> Campaign:
    """Change the clock's fields, then log an event of the kind `what`."""
    c = c.but(clock=c.clock.but(**clock))
    return c.logged(Event.of(**c.clock.stamp(), kind="event", what=what))
