"""The summary of what came with a vault, which links lead nowhere, and what was left behind."""

from collections.abc import Iterator, Sequence

from amber_sheet.text.grammar import counted, listed
from amber_sheet.vault.bringing_in import Arrival

MOST_LISTED = 200


def summary_of(arrival: Arrival, *, overwritten: bool = False) -> Iterator[str]:
    updated = [*arrival.updated, *(arrival.clashing if overwritten else ())]
    kept = [*arrival.edited_here, *(() if overwritten else arrival.clashing)]
    pictures = sum(bool(page.portrait) for page in arrival.new)
    with_pictures = f", {pictures} with a picture" if pictures else ""
    also = f", and updated {len(updated)}" if updated else ""
    yield f"Brought in {counted(len(arrival.new), 'new page')}{with_pictures}{also}."
    if arrival.unchanged:
        yield f"Here already, and unchanged: {counted(len(arrival.unchanged), 'page')}."
    if arrival.exported:
        yield f"Left out, as exported from this campaign: {counted(arrival.exported, 'file')}."
    dead = [f"{name}, in {listed(list(notes)[:3])}" for name, notes in sorted(arrival.dead_links.items())]
    yield from _section("Updated from your notes", [page.title for page in updated])
    yield from _section("Edited here, and so kept as they are here", [page.title for page in kept])
    yield from _section(
        "Named like a sheet. Your notes' links lead to the page", [page.title for page in arrival.namesakes]
    )
    unshared = [page.title for page in updated if page.id in arrival.were_shared]
    yield from _section("No longer shared, so that you can read the new text first", unshared)
    yield from _section("Skipped", [f"{path}: {why}" for path, why in arrival.skipped.items()])
    yield from _section("Links that lead nowhere, left as typed", dead)
    yield from _section("Left behind, being neither a note nor a note's first picture", arrival.other_files)


def _section(heading: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield from ("", f"{heading} ({len(items)}):")
        yield from (f"  {item}" for item in items[:MOST_LISTED])
    if len(items) > MOST_LISTED:
        yield f"  and {len(items) - MOST_LISTED} more"
