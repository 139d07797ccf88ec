"""The options that a roll offers, and choosing among them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Choice, Roll
from amber_sheet.rules.model.records import Character, Holding, Object, Place
from amber_sheet.rules.model.vocabulary import HARM
from amber_sheet.rules.play.boons import with_boons
from amber_sheet.rules.play.built_in_moves import opening_moves
from amber_sheet.rules.play.in_force import lines_this_session, options_won_from, unanswered_rolls
from amber_sheet.rules.play.respect import with_ledger_entry
from amber_sheet.rules.sheets.realm_yield import respect_yield
from amber_sheet.rules.sheets.rules_as_read import as_read
from amber_sheet.text.grammar import counted, suggestion

LEVEL_OF_HARM = re.compile(rf"\b(?:{'|'.join(HARM)})\b")


class Option(NamedTuple):
    id: str
    label: str
    # Why it is not open.
    reason: str = ""


class Pending(NamedTuple):
    roll: Roll
    options: tuple[Option, ...]
    needed: int


def respect_from(c: Campaign, source: Holding) -> Respect:
    if isinstance(source, Place):
        return respect_yield(c, source).respect
    return Respect(real=1) if "real" in source.features else Respect(ephemeral=1)


def options_for(c: Campaign, roll: Roll) -> tuple[Option, ...]:
    if roll.move not in opening_moves():
        return tuple(Option(text, text) for text in dict.fromkeys(roll.offered))
    source = c.records.get(roll.target)
    if not isinstance(source, Object | Place):
        return ()
    closed = dict.fromkeys(options_won_from(c, source.id) - {"respect"}, "Already in force")
    if "forward" in closed:
        closed["forward"] = "Already given this session"
    if isinstance(source, Object):
        if source.yours:
            closed["yours"] = "Already yours indefinitely"
        if "innocuous" in source.features:
            closed["innocuous"] = "Already innocuous indefinitely"
        if c.house_rules.mastering == "respect-once" and _gave_respect(c, roll):
            closed["respect"] = "House rule: once per window"
    labels = {**opening_moves()[roll.move].options, "respect": f"Respect {respect_from(c, source)}"}
    return tuple(Option(id, label, closed.get(id, "")) for id, label in labels.items())


def _gave_respect(c: Campaign, roll: Roll) -> bool:
    rolls = lines_this_session(c, roll.target or "", Roll)
    window = {other.id for other in rolls if (other.phase, other.window) == (roll.phase, roll.window)}
    choices = lines_this_session(c, roll.target or "", Choice)
    return any(choice.follows in window and "respect" in choice.options for choice in choices)


def open_count(options: Iterable[Option]) -> int:
    return sum(not option.reason for option in options)


def pending(c: Campaign, character: str) -> Pending | None:
    """The character's earliest roll that waits for choices."""
    for roll in unanswered_rolls(c, character):
        options = options_for(c, roll)
        if needed := min(roll.choices, open_count(options)):
            return Pending(roll, options, needed)
    return None


def choose(c: Campaign, character: str, options: Iterable[str]) -> Campaign:
    """Answer the pending roll. Raises RuleError unless given just as many open options as it needs."""
    who = c.the(Character, character)
    waiting = pending(c, character)
    if waiting is None:
        raise RuleError(f"{who.title} has no roll that waits for choices.")
    taken = [options] if isinstance(options, str) else list(options)
    offered = {option.id: option for option in waiting.options}
    for id in taken:
        if id not in offered:
            raise RuleError(f"This roll does not offer “{id}”.{suggestion(str(id), offered)}")
        if offered[id].reason:
            raise RuleError(f"“{offered[id].label}” is not open. {offered[id].reason}.")
    if len(set(taken)) != len(taken) or len(taken) != waiting.needed:
        raise RuleError(f"{who.title} must choose exactly {counted(waiting.needed, 'different option')}.")
    roll = waiting.roll
    source = c.records.get(roll.target)
    gained = (
        respect_from(c, source) if "respect" in taken and isinstance(source, Object | Place) else Respect()
    )
    choice = Choice.of(
        **c.clock.stamp(),
        **gained._asdict(),
        kind="choice",
        follows=roll.id,
        character=character,
        target=roll.target,
        options=[id for id in offered if id in taken],
    )
    c = c.logged(choice)
    if move := next((move for move in c.moves if move.id == roll.move and roll.target is None), None):
        return with_boons(c, character, as_read(c, move), choice.options, choice.id)
    if not any(gained):
        return c
    reason = "Ruled" if roll.move == "rule" else "Mastered"
    return with_ledger_entry(c, character, gained, follows=choice.id, source=roll.target, reason=reason)


class NamedHarm(NamedTuple):
    level: str
    # It falls on whoever rolled, and not on someone else.
    is_own: bool


def harm_named_by(c: Campaign, roll: Roll) -> list[NamedHarm]:
    """The harm that a result speaks of, once its choices are made.

    "You are not taxed" counts when it was left unchosen, and any other option when it was chosen.
    """
    chosen = {option for choice in lines_this_session(c, roll.id, Choice) for option in choice.options}
    if roll.choices and not chosen:
        return []
    found = []
    for text in (roll.text, *roll.offered):
        words = text.lower().split()
        if (text is roll.text or text in chosen) != ("not" in words):
            found += [NamedHarm(level, words[0] == "you") for level in LEVEL_OF_HARM.findall(text.lower())]
    return list(dict.fromkeys(found))
