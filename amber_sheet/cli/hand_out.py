"""The `hand-out` command, which writes one player's copy."""

import argparse

from amber_sheet.cli.destination import back_up_first, destination
from amber_sheet.cli.output import warn
from amber_sheet.exchange.secrecy.handout import hand_out
from amber_sheet.exchange.secrecy.slip_text import slip_warnings
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import (
    Character,
)
from amber_sheet.storage.files import save_file
from amber_sheet.text.direction import unisolated
from amber_sheet.text.grammar import suggestion


def run(c: Campaign, args: argparse.Namespace) -> int:
    who = _character_named(c, args.character)
    copy = hand_out(c, who)
    out = destination(args, f"{c.name_of(who)} - {copy.title}", ".amber")
    back_up_first(out)
    save_file(copy, out)
    warn(*slip_warnings(c))
    return 0


def _character_named(c: Campaign, name: str) -> str:
    everyone = c.records.every(Character)
    ids = [who.id for who in everyone if who.id == name]
    ids = ids or [who.id for who in everyone if unisolated(who.title).casefold() == name.strip().casefold()]
    if len(ids) > 1:
        raise RuleError(f"Several characters are called “{name}”. Give one of their ids: {', '.join(ids)}.")
    if not ids:
        raise RuleError(
            f"No character has the id or name “{name}”.{suggestion(name, (w.title for w in everyone))}"
        )
    return ids[0]
