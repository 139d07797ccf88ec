"""One thing that a merge would do, and the two files that it comes from."""

from collections.abc import Callable
from dataclasses import dataclass, field

from amber_sheet.exchange.facts import Base
from amber_sheet.rules.model.campaign import Campaign


@dataclass(frozen=True)
class Change:
    """`text` says it in the game's words; `clash` is true where both sides changed the same thing."""

    text: str
    clash: bool = False


@dataclass(frozen=True)
class Proposal(Change):
    """A change, with what it takes to show it side by side and to make it."""

    apply: Callable[[Campaign], Campaign] = field(default=lambda c: c, compare=False, repr=False)
    mine: str = ""
    theirs: str = ""
    # Boxes are summed over all that is accepted, so that the limit of 20 bites only once.
    experience: int = 0
    # The MC's clock and house rules cannot be turned down.
    binding: bool = False


@dataclass(frozen=True)
class Sides:
    character: str
    base: Base
    # The whole file that takes the changes in, and the part of it that is this player's.
    whole: Campaign
    mine: Campaign
    theirs: Campaign
    # Whether `theirs` is the player's file, which may change only what is that player's.
    from_player: bool
