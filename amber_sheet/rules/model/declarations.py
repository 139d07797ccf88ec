"""What a field declares, as in `Annotated[Text, Open("Purpose", searched=True)]`.

Secrecy, merging, search, deletion, descriptions of changes and forms all read this, so a new field is
described in one place. A field that declares nothing is secret.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto


class Merge(Enum):
    # Edits on both sides are a clash.
    WHOLE = auto()
    # The same, but the clash can be settled by keeping what both wrote.
    PROSE = auto()
    # Each element of a set, key of a map, or thing with an id in a list, merges by itself.
    BY_ITEM = auto()
    # A count, or a map of them: what each side added, adds up.
    SUM = auto()


@dataclass(frozen=True, eq=False)
class Declaration:
    # What forms and changes call it. Left out, it is the field's own name.
    label: str = ""
    _: KW_ONLY
    merge: Merge = Merge.WHOLE
    searched: bool = False
    # The kinds of record whose ids it holds.
    refers_to: tuple[str, ...] = ()
    # How a change reads without the value or item, and with it, which goes in place of {}.
    says: tuple[str, str] | None = None
    # The words that it may hold, and how each reads.
    words: Mapping[str, str] | None = None
    # The player sees it, but only the MC changes it.
    set_by_mc: bool = False
    # It goes to every player when its record is shared.
    when_known: bool = False
    # It is typed, but is no prose, so the table gets it with the record's name.
    is_a_name: bool = False


class Open(Declaration):
    """A field that goes into a copy with its record or line."""


class Secret(Declaration):
    """A field that never leaves the MC's file."""
