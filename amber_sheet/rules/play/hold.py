"""Hold: spending it, losing it as a scene ends, and recounting it after a merge.

A `kind` of hold is the name that its move had when the hold was won.
"""

import hashlib
from collections.abc import Iterable

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.field_types import with_count
from amber_sheet.rules.model.lines import HoldSpent, Line, Roll
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.boons import with_boons
from amber_sheet.rules.sheets.characters import with_hold
from amber_sheet.rules.sheets.rules_as_read import as_read


def _roll_behind(c: Campaign, who: Character, kind: str) -> Roll | None:
    runs = (run.lingering.get((who.id, Roll), ()) for run in reversed(c.log.runs))
    rolls = (line for run in runs for line in reversed(run) if isinstance(line, Roll))
    return next((roll for roll in rolls if roll.hold and roll.hold_name == kind), None)


def move_behind(c: Campaign, who: Character, kind: str) -> Move | None:
    """The move that gave this kind of hold, even if it has since been renamed."""
    moves = [as_read(c, move) for move in c.moves]
    if named := next(
        (read for move, read in zip(c.moves, moves, strict=True) if kind in (move.title, read.title)), None
    ):
        return named
    roll = _roll_behind(c, who, kind)
    return next((move for move in moves if roll and move.id == roll.move), None)


def hold_title(c: Campaign, who: Character, kind: str) -> str:
    return move.title if (move := move_behind(c, who, kind)) else kind


def older_hold(c: Campaign, who: Character, move: Move) -> str:
    """A former name of `move` under which the character still has hold, or ""."""
    kinds = (kind for kind, count in who.hold.items() if count > 0 and kind != move.title)
    return next((kind for kind in kinds if move_behind(c, who, kind) == move), "")


def spend_hold(c: Campaign, character: str, kind: str, option: str) -> Campaign:
    who = c.the(Character, character)
    move = move_behind(c, who, kind)
    if who.hold.get(kind, 0) < 1:
        raise RuleError(f"{who.title} has no hold for {kind}.")
    if move is None or option not in move.boons:
        raise RuleError(f"{kind} does not offer “{option}”.")
    stamp = c.clock.stamp() | {"follows": (roll := _roll_behind(c, who, kind)) and roll.id}
    line = HoldSpent.of(**stamp, kind="hold", character=character, move_name=kind, option=option)
    return with_boons(c.put(with_hold(who, kind, -1)).logged(line), character, move, [option], line.id)


def hold_for_scene(c: Campaign, who: Character) -> list[str]:
    moves = {kind: move_behind(c, who, kind) for kind, count in who.hold.items() if count > 0}
    return [kind for kind, move in moves.items() if move and move.hold_for_scene]


def with_scene_hold_ended(c: Campaign) -> Campaign:
    for who in c.records.every(Character):
        for kind in hold_for_scene(c, who):
            c = _with_hold_lapsed(c, c.the(Character, who.id), kind, who.hold[kind])
    return c


def _with_hold_lapsed(c: Campaign, who: Character, kind: str, count: int) -> Campaign:
    """The line's id comes from the roll's, so a scene ended in two files loses the hold only once."""
    roll, stamp = _roll_behind(c, who, kind), c.clock.stamp()
    if roll and not c.log.has(id := hashlib.sha256(f"{roll.id} {count}".encode()).hexdigest()[:12]):
        stamp["id"] = id
    line = HoldSpent.of(
        **stamp, kind="hold", follows=roll and roll.id, character=who.id, move_name=kind, amount=count
    )
    return c.put(with_hold(who, kind, -count)).logged(line)


def with_hold_recounted(c: Campaign, arrived: Iterable[Line]) -> Campaign:
    """Recount hold from the log, after a merge has added the lines `arrived`.

    A roll's hold may have been spent in one file and have lapsed in the other. Subtracting both would eat
    into a later roll's.
    """
    spent = {
        (line.character, line.move_name, line.follows) for line in arrived if isinstance(line, HoldSpent)
    }
    for character, kind, roll in spent:
        lines = [
            line
            for line in c.log.about(character)
            if isinstance(line, Roll | HoldSpent) and line.hold_name == kind
        ]
        ended = {line.follows for line in lines if isinstance(line, HoldSpent) and not line.option}
        if roll and roll in ended and (who := c.records.find(Character, character)):
            rolls = [line for line in lines if isinstance(line, Roll)]
            since = rolls[max((n + 1 for n, line in enumerate(rolls) if line.id in ended), default=0) :]
            live = {line.id for line in since}
            used = sum(line.amount for line in lines if isinstance(line, HoldSpent) and line.follows in live)
            c = c.put(
                who.but(hold=with_count(who.hold, kind, max(0, sum(line.hold for line in since) - used)))
            )
    return c


def with_hold_pooled(c: Campaign, character: str) -> Campaign:
    """Pool one move's hold that is under two names, as when only one merged file had it renamed."""
    if (who := c.records.find(Character, character)) is None:
        return c
    first: dict[str, str] = {}
    for kind, count in who.hold.items():
        if (move := move_behind(c, who, kind)) and (pool := first.setdefault(move.id, kind)) != kind:
            who = with_hold(with_hold(who, pool, count), kind, -count)
    return c.put(who)
