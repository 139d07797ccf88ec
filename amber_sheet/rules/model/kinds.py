"""Defines the metadata that describes each kind of record, such as who may see it and who may make it.

The code for secrecy, ownership, permissions, the list of records and the printed campaign book all reads this
metadata, so a new kind is described in one place.
"""

from enum import Enum, auto
from typing import NamedTuple


class Readers(Enum):
    """Lists the choices for who, besides the MC, can see a kind of record when the record is not hidden."""

    # Its player, and anyone through what is printed or shown for the table. It can be made shared.
    TABLE = auto()
    # Only the players whose it is, until it is made shared.
    OWNERS_UNTIL_KNOWN = auto()
    # Only the players whose it is.
    OWNERS = auto()
    # Nobody, as if it were hidden, until it is made shared.
    NOBODY_UNTIL_KNOWN = auto()


class Makers(Enum):
    """Says who may add a record of this kind."""

    ANYONE = auto()
    MC = auto()


class Home(Enum):
    """Says where the window shows a record of this kind."""

    OWN_SHEET = auto()
    CHRONICLE = auto()
    # On the sheets of the records that it joins.
    ITS_ENDS = auto()


class Holder(NamedTuple):
    """Says which field of a kind of record names the character who holds it, and how to word that."""

    # The field that has the character's id. With none, it is whoever rules the realm that the record is in.
    field: str | None
    # What follows "A realm" at the top of a sheet: when nobody has it, and before its holder's name.
    says: tuple[str, str] = ("that nobody holds", "held by")


class Kind(NamedTuple):
    """Describes a kind of record: who sees, makes and holds one, and where it is shown."""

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
