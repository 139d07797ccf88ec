"""Which of a table's own moves and features go to players. A hidden one goes once they have it."""

from collections.abc import Iterable

from amber_sheet.exchange.open_fields import public_only
from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.lines import LogLine, Roll
from amber_sheet.rules.model.records import Character, Record, Thing
from amber_sheet.rules.sheets.rules_as_read import as_read


def moves_for_players(
    c: Campaign, records: Iterable[Record], log: Iterable[LogLine], player: str | None
) -> tuple[Move, ...]:
    """Return the open moves, and the hidden ones that the character `player` has or has rolled."""
    advances = (
        one for who in records if isinstance(who, Character) and who.id == player for one in who.advances
    )
    log = (line for line in log if player is not None and line.character_id == player)
    had = {
        *(id for one in advances for id in one.moves),
        *(line.move for line in log if isinstance(line, Roll)),
    }
    return tuple(public_only(as_read(c, move)) for move in c.moves if not move.hidden or move.id in had)


def features_for_players(
    c: Campaign, records: Iterable[Record], player: str | None
) -> tuple[OwnFeature, ...]:
    """Return the features that are on these records, with what they need, and the open ones.

    An open feature that needs a withheld one is withheld too, and none names one that it excludes.
    In what is for the whole table, a hidden one stays marked, so that it is printed only where it is had.
    """
    features = [as_read(c, feature) for feature in c.features]
    own = {(feature.kind, feature.id): feature for feature in features}
    withheld = {key for key, feature in own.items() if feature.hidden}
    if not withheld:
        return tuple(map(public_only, features))

    def with_needs(key: tuple[str, str]) -> list[tuple[str, str]]:
        chain = [key]
        for kind, id in chain:
            if (feature := own.get((kind, id))) and feature.needs and (kind, feature.needs) not in chain:
                chain.append((kind, feature.needs))
        return chain

    had = {(thing.kind, id) for thing in records if isinstance(thing, Thing) for id in thing.features}
    withheld -= {needed for key in had for needed in with_needs(key)}
    withheld |= {key for key in own if withheld.intersection(with_needs(key))}
    return tuple(
        public_only(one.but(excludes=None) if (one.kind, one.excludes) in withheld else one).but(
            hidden=one.hidden and player is None
        )
        for one in features
        if (one.kind, one.id) not in withheld
    )
