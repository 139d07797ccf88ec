"""How a merge describes each change that it would make."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Edit
from amber_sheet.rules.play.tallies import Tally


@dataclass(frozen=True)
class Change:
    """Describes one change that a merge would make.

    `text` says it in the game's words; `clash` is true where both sides changed the same thing.
    """

    text: str
    clash: bool = False


@dataclass(frozen=True)
class Wording:
    label: str
    mine: str
    theirs: str
    # What it would be if both were kept.
    both: str = ""


@dataclass(frozen=True)
class Proposal:
    # The name of the record that it is about, if it is about one.
    subject: str
    # How things would be, and how they are now where that is not plain from it.
    theirs: str
    mine: str = ""
    _: KW_ONLY
    clash: bool = False
    # It takes away a record or a line.
    removes: bool = False
    # It only tells of something, and changes nothing.
    remark: bool = False
    # It is told, and cannot be turned down, as with the MC's clock and house rules.
    binding: bool = False
    # Why the MC must agree to it, if it gives the player what is the MC's to give.
    needs_word: str = ""
    apply: Callable[[Campaign], Campaign] = lambda c: c
    wording: Wording | None = None
    # Those with one cause are one change. It is usually the id of an advance or a scheme.
    cause: str | None = None
    # For a clash of notes: keeps what both sides wrote.
    apply_both: Callable[[Campaign], Campaign] | None = None
    # In a player's file: whether this side's version, and the other's, is that player's own unsent work.
    by_player: tuple[bool, bool] = (False, False)
    tallies: Sequence[Tally] = ()
    # The facts that it settles. If it is left for later, their edits get no receipt.
    facts: Sequence[str] = ()
    # Edits that keep a count's history adding up, whichever way this is decided.
    if_accepted: Sequence[Edit] = ()
    if_declined: Sequence[Edit] = ()

    @property
    def text(self) -> str:
        return f"{self.subject}: {self.theirs}" if self.subject else self.theirs

    def as_change(self) -> Change:
        return Change(f"{self.text} (here: {self.mine})" if self.mine else self.text, self.clash)
