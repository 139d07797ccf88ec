"""Logs the turns of the plot that edits imply: revelations, new NPCs, and scenes ticked off the prep."""

from collections.abc import Iterator

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Plot
from amber_sheet.rules.model.records import Character, NotePage, Record
from amber_sheet.rules.plot.prep import ticks_in
from amber_sheet.rules.sheets.visibility import hider_of


def with_plot_logged(before: Campaign, after: Campaign) -> Campaign:
    """Return `after` with a line for each such turn, in the MC's file during a session.

    Taking one back in the same session, by hiding, deleting or unticking, takes its line out again.
    """
    if after.copy or not (before.clock.running and after.clock.running) or after.records is before.records:
        return after
    c = after
    for id in after.records.changed_since(before.records):
        was = set(_turns(before, before.records.get(id), after.records.get(id)))
        now = set(_turns(after, after.records.get(id), before.records.get(id)))
        for what, text in sorted(now - was):
            c = c.logged(Plot.of(**c.clock.stamp(), kind="plot", what=what, subject=id, text=text))
        if was - now:
            lines = (line for line in c.log.about(id, c.clock.session) if isinstance(line, Plot))
            gone = [line for line in lines if (line.what, line.text) in was - now]
            c = c.but(log=c.log.without(gone)) if gone else c
    return c


def _turns(c: Campaign, record: Record | None, other: Record | None) -> Iterator[tuple[str, str]]:
    """Yield each turn that holds for a record, as a `Plot` line's `what` and `text`.

    `other` is the same record on the other side of the edit.
    """
    if isinstance(record, Character) and record.npc and other is None:
        yield "met", ""
    if record and other and other.is_hidden_itself and not hider_of(c, record):
        yield "revealed", ""
    if isinstance(record, NotePage) and other and record.session == c.clock.session:
        # Only a line that is on both sides counts, so retyping a ticked one tells nothing.
        texts = {line.text for line in ticks_in(other.mc_notes)}
        yield from (
            ("scene", line.text) for line in ticks_in(record.mc_notes) if line.done and line.text in texts
        )
