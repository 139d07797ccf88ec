"""Moving the clock through sessions, downtime, scenes and conflicts."""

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
    """Also heals the harm that rest cures."""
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
    """Ephemeral Respect, all that is in force, and choices not yet made end with it."""
    if not c.clock.running:
        raise RuleError("No session is running.")
    return _with_clock_event(with_scene_hold_ended(c), "end").but(
        clock=c.clock.but(running=False, window=0, unsettled=None, **SCENE_RESET)
    )


def downtime(c: Campaign) -> Campaign:
    """Heals some harm, and lets characters try again to master their objects."""
    unsettled = c.clock.unsettled
    if unsettled is not None or not c.clock.running:
        realms = {id: why for id, why in (unsettled or {}).items() if not c.records.find(Object, id)}
        unsettled = realms | troubled(c, Object)
    rested = with_harm_cleared(c, CLEARED_BY_REST)
    return _with_clock_event(rested, "downtime", window=c.clock.window + 1, unsettled=unsettled)


def short_respite(c: Campaign) -> Campaign:
    return _with_clock_event(with_harm_cleared(c, CLEARED_BY_RESPITE), "respite")


def new_scene(c: Campaign) -> Campaign:
    """Hold that lasts for a scene is lost."""
    return _with_clock_event(
        with_scene_hold_ended(c), "scene", scene=c.clock.scene + 1, bout=c.clock.bout + (not c.clock.conflict)
    )


def begin_conflict(c: Campaign) -> Campaign:
    """Objects' moves are counted afresh, until the conflict ends."""
    if c.clock.conflict:
        raise RuleError("A conflict is already running.")
    return _with_clock_event(c, "conflict", conflict=True, bout=c.clock.bout + 1)


def end_conflict(c: Campaign) -> Campaign:
    """The bout ends too, and with it the penalties that objects have put on next rolls."""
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


def keep_promise(c: Campaign, promise: Note) -> Campaign:
    return c.logged(Note.of(**c.clock.stamp(), kind="note", follows=promise.id, text=f"Kept: {promise.text}"))


def _with_clock_event(c: Campaign, what: str, **clock: Any) -> Campaign:
    c = c.but(clock=c.clock.but(**clock))
    return c.logged(Event.of(**c.clock.stamp(), kind="event", what=what))
