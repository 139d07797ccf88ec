"""What a kind of record declares: who sees, makes and holds one, and where it is shown.

Secrecy, ownership, permissions, the list of records and the book all read this, so a new kind is described in
one place.
"""

from enum import Enum, auto
from typing import NamedTuple


class Readers(Enum):
    """Who, besides the MC, sees a record that is not hidden."""

    # Its player, and anyone through what is printed or shown for the table. It can be made shared.
    TABLE = auto()
    # Only the players whose it is, until it is made shared.
    OWNERS_UNTIL_KNOWN = auto()
    # Only the players whose it is.
    OWNERS = auto()
    # Nobody, as if it were hidden, until it is made shared.
    NOBODY_UNTIL_KNOWN = auto()


class Makers(Enum):
    ANYONE = auto()
    MC = auto()


class Home(Enum):
    OWN_SHEET = auto()
    CHRONICLE = auto()
    # On the sheets of the records that it joins.
    ITS_ENDS = auto()


class Holder(NamedTuple):
    # The field that has the character's id. With none, it is whoever rules the realm that the record is in.
    field: str | None
    # What follows "A realm" at the top of a sheet: when nobody has it, and before its holder's name.
    says: tuple[str, str] = ("that nobody holds", "held by")


class Kind(NamedTuple):
    # What files, templates, pages, icons and the glossary know it by.
    name: str
    seen_by: Readers
    made_by: Makers
    # None for a kind that belongs to nobody.
    held_by: Holder | None
    # The heading in the book of those that no character holds.
    heading: str
    home: Home = Home.OWN_SHEET
    # What the window calls it, where that is not its name.
    noun: str = ""
