"""Writes and reads a PDF sheet's stamp: a small field saying whose sheet it is and which boxes began ticked.

The stamp lets the sheet be read even if a PDF viewer drops the attached copy of the campaign.
"""

import re
from typing import NamedTuple

from amber_sheet.exchange.filled_pdf.filled_sheet import Form, filling_of, ticks_of
from amber_sheet.exchange.hashing import token
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.filling import EXPERIENCE, HARM, STAMP, Filling
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import HARM as LEVELS
from amber_sheet.rules.sheets.characters import BOXES

# Each has one bit of the stamp's last number.
TICK_BOXES = (*map(HARM.format, LEVELS), *(EXPERIENCE.format(n + 1) for n in range(BOXES)))
STAMPED = re.compile(
    r"(?P<whose>[0-9a-f]{12}) (?P<sheet>\w+) (?P<session>-?[0-9]{1,7}) (?P<ticks>[0-9a-f]{1,12})"
)


class LooseSheet(NamedTuple):
    """Holds what was read from a filled PDF sheet that has lost its attached copy of the campaign."""

    character: str
    filling: Filling
    # The session that it was made for.
    made_in: int
    # The boxes of experience that it was printed with.
    experience: int


def stamp_of(copy: Campaign) -> str:
    """Return the identifying text to put on the fillable PDF sheet made from a player's `copy`.

    It encodes the character, the sheet's id, the session and which boxes begin ticked. It is plain ASCII, so
    that every PDF viewer preserves it.
    """
    assert copy.copy
    who = copy.the(Character, copy.copy.character)
    ticks = ticks_of(who)
    bits = sum(1 << n for n, name in enumerate(TICK_BOXES) if ticks.get(name))
    return f"{token(copy.id, who.id)} {copy.copy.form} {copy.clock.session} {bits:x}"


def loose_sheet(c: Campaign, form: Form, id: str) -> LooseSheet | None:
    """Read a filled PDF that has lost its attached campaign copy, using its stamp (an identifying field).

    `id` is the id to give the entries. Return None unless `c` is the MC's file and has the character whom the
    stamp names.
    """
    if c.copy or not (stamp := STAMPED.fullmatch(form.texts.get(STAMP, "").strip())):
        return None
    for who in c.records.every(Character):
        if token(c.id, who.id) == stamp["whose"]:
            bits = int(stamp["ticks"], 16)
            printed = {name: bool(bits >> TICK_BOXES.index(name) & 1) for name in ticks_of(who)}
            filling = filling_of(who, printed, form, id, stamp["sheet"])
            return LooseSheet(who.id, filling, int(stamp["session"]), (bits >> len(LEVELS)).bit_count())
    return None
