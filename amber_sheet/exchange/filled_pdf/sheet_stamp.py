"""A PDF sheet's stamp, which lets it be read even if a viewer drops the attached copy."""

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
    character: str
    filling: Filling
    # The session that it was made for.
    made_in: int
    # The boxes of experience that it was printed with.
    experience: int


def stamp_of(copy: Campaign) -> str:
    """Whose sheet it is, its id, the session and the printed ticks, in ASCII so any viewer keeps it."""
    assert copy.copy
    who = copy.the(Character, copy.copy.character)
    ticks = ticks_of(who)
    bits = sum(1 << n for n, name in enumerate(TICK_BOXES) if ticks.get(name))
    return f"{token(copy.id, who.id)} {copy.copy.form} {copy.clock.session} {bits:x}"


def loose_sheet(c: Campaign, form: Form, id: str) -> LooseSheet | None:
    """None unless `c` is the MC's file and has the stamp's character. `id` is for the filling."""
    if c.copy or not (stamp := STAMPED.fullmatch(form.texts.get(STAMP, "").strip())):
        return None
    for who in c.records.every(Character):
        if token(c.id, who.id) == stamp["whose"]:
            bits = int(stamp["ticks"], 16)
            printed = {name: bool(bits >> TICK_BOXES.index(name) & 1) for name in ticks_of(who)}
            filling = filling_of(who, printed, form, id, stamp["sheet"])
            return LooseSheet(who.id, filling, int(stamp["session"]), (bits >> len(LEVELS)).bit_count())
    return None
