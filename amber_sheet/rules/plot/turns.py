"""The turns of the plot that edits imply: revelations, new NPCs, and scenes ticked off the prep."""

from collections.abc import Iterator

from amber_sheet.rules.building.editing import realm_wrappers
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Plot
from amber_sheet.rules.model.mention_syntax import rekeyed
from amber_sheet.rules.model.records import Character, NotePage, Record
from amber_sheet.rules.plot.prep import ticks_in
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.visibility import hider_of


def with_plot_logged(before: Campaign, after: Campaign) -> Campaign:
    """Log each turn, in the MC's file during a session.

    Taking one back in the same session, by hiding, deleting or unticking, takes its line out again.
    """
    if after.copy or not (before.clock.running and after.clock.running) or after.records is before.records:
        return after
    c = after
    for id in after.records.changed_since(before.records):
        was, now = set(_turns(before, after, id)), set(_turns(after, before, id))
        for what, text in sorted(now - was):
            c = c.logged(Plot.of(**c.clock.stamp(), kind="plot", what=what, subject=id, text=text))
        if was - now:
            lines = (line for line in c.log.about(id, c.clock.session) if isinstance(line, Plot))
            gone = [line for line in lines if (line.what, line.text) in was - now]
            c = c.but(log=c.log.without(gone)) if gone else c
    return c


def _turns(c: Campaign, other_side: Campaign, id: str) -> Iterator[tuple[str, str]]:
    """The `what` and `text` of each turn that holds for a record in `c`, as against `other_side`."""
    record, other = c.records.get(id), other_side.records.get(id)
    if isinstance(record, Character) and record.npc and other is None and not record.hidden:
        yield "met", ""
    if record is None or other is None:
        return
    # A realm and its only member of the same name come to light as one.
    is_twin = any(place is not other_side.records.get(place.id) for place in realm_wrappers(c, record))
    if _is_secret(other_side, other) and not _is_secret(c, record) and not is_twin:
        yield "revealed", ""
    if (
        isinstance(record, NotePage)
        and record.session == c.clock.session
        and record.mc_notes != other.mc_notes
    ):
        # Only a line that is on both sides counts, so retyping a ticked one tells nothing.
        texts, mentions = {line.text for line in ticks_in(other.mc_notes)}, Mentions(c)
        for line in (line for line in ticks_in(record.mc_notes) if line.done and line.text in texts):
            yield "scene", rekeyed(line.text, lambda key: mentions.meant(key) or key)


def _is_secret(c: Campaign, record: Record) -> bool:
    is_lore = isinstance(record, NotePage) and record.session is None and record.author is None
    return hider_of(c, record) is not None or (is_lore and not record.known)
