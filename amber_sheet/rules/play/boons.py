"""Boons: a forward, a likely object or a short respite."""

from collections.abc import Iterable
from typing import Any

from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.lines import Boon
from amber_sheet.rules.model.records import Character, Object
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import BOONS
from amber_sheet.rules.sheets.harm import CLEARED_BY_RESPITE


def likely_object(holder: str | None, name: str = "", *, hidden: bool = False) -> Object:
    return Object.of(id=new_id(), name=name or "A likely object", holder=holder, hidden=hidden, allowance=1)


def with_boons(c: Campaign, character: str, move: Move, options: Iterable[str], follows: str) -> Campaign:
    """Give and log each option's boon. `follows` is the id of the line that chose the options."""
    for what in (boon for option in options if (boon := move.boons.get(option)) in BOONS):
        who = c.the(Character, character)
        more: dict[str, Any] = {"traits": move.forward_on}
        if what == "object":
            c, more = c.put(made := likely_object(character)), {"made": made.id}
        elif what == "respite":
            more = {"cleared": [level for level in who.harm if level in CLEARED_BY_RESPITE]}
            c = c.put(who.but(harm=tuple(level for level in who.harm if level not in CLEARED_BY_RESPITE)))
        said = {"character": character, "what": what, "move_name": move.title, "follows": follows}
        c = c.logged(Boon.of(**c.clock.stamp(), kind="boon", **said, **more))
    return c
