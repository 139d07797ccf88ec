"""When a character may roll to rule a realm or to master an object."""

from typing import NamedTuple

from amber_sheet.rules.building.editing import ids_with_members
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Carried, Event, Happening, Roll
from amber_sheet.rules.model.records import Character, Holding, Object, Place
from amber_sheet.rules.permissions import McOnly, allowed, require
from amber_sheet.rules.play.dice import band
from amber_sheet.rules.play.in_force import lines_this_session
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.holdings import objects_of, places_of
from amber_sheet.rules.sheets.realm_yield import is_empty

UNSETTLED = {
    "insecure": "{name} was not secure as the {stretch} began.",
    "challenged": "{name} was challenged as the {stretch} began.",
    "changed-hands": "{name} has changed hands since the {stretch} began.",
}


class Opening(NamedTuple):
    """One roll to rule or to master, whether or not it is open now."""

    character: str
    move: str
    target: str


def openings(c: Campaign) -> list[Opening]:
    """One for each realm and object that anyone holds, open or not. Players' characters come first."""
    everyone = sorted(c.records.every(Character), key=lambda who: who.npc)
    return [opening for who in everyone for opening in openings_of(c, who.id)]


def opening_move_for(holding: Holding) -> str:
    return "rule" if isinstance(holding, Place) else "master"


def openings_of(c: Campaign, character: str) -> list[Opening]:
    holdings: list[Holding] = [*places_of(c, character), *objects_of(c, character)]
    return [Opening(character, opening_move_for(holding), holding.id) for holding in holdings]


def next_opening(c: Campaign, after: Opening | None) -> Opening | None:
    """The next open roll that a player has not tried, going round from the character of `after`."""
    if not c.clock.window:
        return None
    players = [who.id for who in player_characters(c)]
    start = players.index(after.character) if after and after.character in players else 0
    in_turn = (opening for id in players[start:] + players[:start] for opening in openings_of(c, id))
    return next((o for o in in_turn if not rolls_made(c, o) and not why_closed(c, o)), None)


def why_closed(c: Campaign, opening: Opening) -> str:
    who = c.the(Character, opening.character)
    if opening.move == "rule":
        return _why_not_rule(c, who, c.the(Place, opening.target))
    return _why_not_master(c, who, c.the(Object, opening.target))


def rolls_made(c: Campaign, opening: Opening) -> list[Roll]:
    rolls = [roll for roll in lines_this_session(c, opening.target, Roll) if roll.target == opening.target]
    return rolls if opening.move == "rule" else _in_window(c, rolls)


def _in_window(c: Campaign, rolls: list[Roll]) -> list[Roll]:
    now = ("master", c.clock.phase, c.clock.window)
    return [roll for roll in rolls if (roll.move, roll.phase, roll.window) == now]


def is_time_to(c: Campaign, move: str) -> bool:
    return c.clock.running if move == "rule" else bool(c.clock.window)


def _why_not_rule(c: Campaign, who: Character, place: Place) -> str:
    if place.ruler != who.id:
        return f"{who.title} does not rule {place.title}."
    if is_empty(place):
        return f"{place.title} has no shadow or location to rule."
    if not is_time_to(c, "rule"):
        return "Places are ruled once a session has begun."
    carried = any(line.ruled for line in lines_this_session(c, place.id, Carried))
    if carried or rolls_made(c, Opening(who.id, "rule", place.id)):
        return f"{place.title} has had its roll this session."
    if not place.secure:
        return f"The hold on {place.title} is not secure."
    if not place.unchallenged:
        return f"The rule of {place.title} is challenged."
    if reason := why_troubled_at_start(c, place):
        return reason
    if place.in_person:
        for roll in lines_this_session(c, who.id, Roll):
            if roll.in_person:
                return f"{who.title} has already ruled one place in person: {c.name_of(roll.target)}."
    return ""


def past_mastering(thing: Object) -> bool:
    return thing.yours and "innocuous" in thing.features


def _why_not_master(c: Campaign, who: Character, thing: Object) -> str:
    if thing.holder != who.id:
        return f"{who.title} does not hold {thing.title}."
    if past_mastering(thing):
        return f"{thing.title} is past mastering: indefinitely yours and innocuous."
    if not is_time_to(c, "master"):
        return "Objects are mastered once a session has begun, or in downtime."
    if not thing.secure:
        return f"The hold on {thing.title} is not secure."
    if not thing.unchallenged:
        return f"Access to {thing.title} is challenged."
    if reason := why_troubled_at_start(c, thing):
        return reason
    if any(band(roll.total) == "miss" for roll in _in_window(c, lines_this_session(c, who.id, Roll))):
        return f"A miss has stopped {who.title} until downtime or the next session."
    if c.house_rules.mastering == "roll-once" and rolls_made(c, Opening(who.id, "master", thing.id)):
        return f"House rule: {thing.title} has had its one roll."
    return ""


def windows_in(c: Campaign, phase: tuple[int, bool]) -> int:
    if phase == c.clock.phase:
        return c.clock.window
    return sum(
        isinstance(line, Event) and line.phase == phase and line.what in ("begin", "downtime")
        for line in c.log
    )


def troubled(c: Campaign, kind: type[Holding]) -> dict[str, str]:
    """The holdings that are insecure or challenged, as `Clock.unsettled` has them."""
    holdings = (one for one in c.records.every(kind) if not (one.secure and one.unchallenged))
    return {
        id: "challenged" if one.secure else "insecure" for one in holdings for id in ids_with_members(c, one)
    }


def why_troubled_at_start(c: Campaign, holding: Holding) -> str:
    """Say why a holding has no opening roll this time, whatever its ticks say now."""
    unsettled = c.clock.unsettled or {}
    # A realm that has been split off since is as unsettled as its members.
    members = [unsettled.get(id, "") for id in ids_with_members(c, holding)[1:]]
    reason = UNSETTLED.get(unsettled.get(holding.id) or min(members, default=""), "")
    return reason.format(name=holding.title, stretch=stretch_of(c, holding))


def stretch_of(c: Campaign, holding: Holding) -> str:
    """Name what a holding must be secure at the start of: the session, or an object's latest downtime."""
    in_first_window = c.clock.running and c.clock.window == 1
    return "session" if isinstance(holding, Place) or in_first_window else "downtime"


def may_vouch(c: Campaign, holding: Holding) -> bool:
    return allowed(c, McOnly.VOUCH) and bool(why_troubled_at_start(c, holding))


def vouch(c: Campaign, holding: Holding) -> Campaign:
    """Take the MC's word that a holding was secure in time, as when a tick was forgotten."""
    require(c, McOnly.VOUCH)
    unsettled = {
        id: why for id, why in (c.clock.unsettled or {}).items() if id not in ids_with_members(c, holding)
    }
    said = {"what": "vouched", "subject": holding.id, "word": stretch_of(c, holding)}
    line = Happening.of(**c.clock.stamp(), kind="story", **said)
    # Mending the tick was no event in the story.
    told = (one for one in c.log.about(holding.id, c.clock.session) if isinstance(one, Happening))
    mends = [one for one in told if one.what in ("secure", "unchallenged") and one.phase == c.clock.phase]
    c = c.put(holding.but(secure=True, unchallenged=True))
    return c.but(clock=c.clock.but(unsettled=unsettled), log=c.log.without(mends).add(line))
