"""What only the MC may do. Verbs enforce it, and forms ask it what to offer."""

from enum import Enum

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.kinds import Makers
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.model.values import declarations
from amber_sheet.text.grammar import article


class McOnly(Enum):
    """Each value is the reason that a player is shown."""

    CHANGE_RULES = "These are the MC's to change. They come with each copy that is handed out."
    CORRECT_RESPECT = "Only the MC can correct Respect."
    HAND_OUT = "This is a player's copy. Only the MC's campaign can be handed out."
    HAND_OVER = "Things change hands in the MC's file."
    KEEP_SECRETS = "That is the MC's alone, and this is a player's copy."
    SHOW_THE_TABLE = "The players' screen is the MC's."
    VOUCH = "Only the MC can say that it was secure."
    WAIVE = "Only the MC can waive a problem."


def allowed(c: Campaign, act: McOnly) -> bool:
    if c.copy is None:
        return True
    # A character made alone has no MC yet, so their player may set the rules to try.
    return act is McOnly.CHANGE_RULES and plays_alone(c)


def require(c: Campaign, act: McOnly) -> None:
    if not allowed(c, act):
        raise RuleError(act.value)


def may_add(c: Campaign, kind: type[Record]) -> bool:
    return kind.declared.made_by is Makers.ANYONE or c.copy is None


def require_may_add(c: Campaign, kind: type[Record]) -> None:
    if not may_add(c, kind):
        raise RuleError(f"Only the MC can add {article(kind.noun)} {kind.noun}, and this is a player's copy.")


def may_edit(c: Campaign, kind: type[Record], field: str) -> bool:
    said = declarations(kind)[field]
    return (isinstance(said, Open) and not said.set_by_mc) or allowed(c, McOnly.KEEP_SECRETS)


def own_character(c: Campaign) -> str | None:
    """The id of the character whose copy this is, or None in the MC's file."""
    return c.copy.character if c.copy else None


def is_the_mcs(c: Campaign) -> bool:
    return c.copy is None


def plays_alone(c: Campaign) -> bool:
    return c.copy is not None and not c.copy.from_mc


def why_locked(c: Campaign) -> str:
    """Why the rules cannot be changed in this file, or "" if they can."""
    return "" if allowed(c, McOnly.CHANGE_RULES) else McOnly.CHANGE_RULES.value
