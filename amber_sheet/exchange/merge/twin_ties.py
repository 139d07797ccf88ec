"""Joining twin ties, as when the MC and a player have each added the same one."""

from collections.abc import Collection

from amber_sheet.exchange.merge.joined_notes import joined_notes
from amber_sheet.rules.building.editing import removed
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Tie
from amber_sheet.rules.sheets.ties import twins_of


def with_twins_joined(before: Campaign, c: Campaign, mcs: Collection[str]) -> Campaign:
    """Join each tie changed since `before` with its twins. One among `mcs`, the MC's ids, is kept."""
    for id in c.records.changed_since(before.records):
        if (tie := c.records.find(Tie, id)) and (twins := twins_of(c, tie)):
            kept, *others = sorted([*twins, tie], key=lambda one: one.id not in mcs)
            # Twins that the MC has side by side are theirs to join.
            others = [other for other in others if other.id not in mcs]
            for other in others:
                kept = kept.but(
                    notes=joined_notes(kept.notes, other.notes),
                    mc_notes=joined_notes(kept.mc_notes, other.mc_notes),
                    since=min(kept.since, other.since),
                )
            c = removed(c.put(kept), [other.id for other in others])
    return c
