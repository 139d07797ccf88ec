"""Reads a player's entries on a PDF character sheet (a `Filling`), and applies them to a copy or undoes them.

The entries become ordinary edits in the player's copy of the campaign, so play can go on in the app. But the
player may add to the sheet and send it again, so a merge into the MC's file undoes those edits and compares
the entries with the sheet's earlier versions instead: see `filling_changes`.
"""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import ABSENT, count_slot, is_line, net_change_of, slot
from amber_sheet.exchange.history.recording import recorded
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import MAX_NUMBER, MAX_TEXT, as_whole_number
from amber_sheet.rules.model.filling import EXPERIENCE, GAINED, HARM, NOTE, REASON, SPENT, TEXT_BOXES, Filling
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.respect import cost_of, with_dealing_logged
from amber_sheet.rules.sheets.characters import BOXES
from amber_sheet.rules.sheets.harm import HarmBox, boxes_of, fill_box, is_filled
from amber_sheet.text.grammar import one_line

QUOTED, MOST_OF_A_MARK, MOST_MARKS = 80, 500, 50


def ticks_of(who: Character) -> dict[str, bool]:
    """Return whether each tick box, by name, is ticked on a fresh sheet for this character."""
    experience = () if who.npc else range(BOXES)
    return {HARM.format(box[0]): is_filled(who, box) for box in boxes_of(who)} | {
        EXPERIENCE.format(n + 1): n < who.experience for n in experience
    }


def box_of(who: Character, level: str) -> HarmBox:
    """Return the harm levels that share a tick box with `level` on the character's sheet, `level` included.

    If no box has that level, return the level alone.
    """
    return next((box for box in boxes_of(who) if level in box), (level,))


def line_id(filling: Filling, box: str) -> str:
    """Return the id for the log line made from a filled PDF sheet's Respect gained or Respect spent `box`.

    The id is the same in every file that reads these entries, so that the line is never added twice.
    """
    return f"{filling.sheet}-{token(filling.id, box)}"


def with_note(notes: str, note: str) -> str:
    """Return `notes` with `note` added as a new paragraph."""
    return f"{notes}\n\n{note}" if notes and note else notes or note


class Form(NamedTuple):
    """Holds what was entered in a PDF: its text boxes, its tick boxes, and any annotations (`marks`)."""

    texts: Mapping[str, str]
    # For each tick box, whether its value and its look say that it is ticked. A viewer may change just one.
    ticks: Mapping[str, Set[bool]]
    marks: Sequence[str] = ()

    @property
    def is_flat(self) -> bool:
        """Say whether the PDF has lost all the boxes that a player fills in."""
        return not self.ticks and self.texts.keys().isdisjoint(TEXT_BOXES)


def filling_of(who: Character, printed: Mapping[str, bool], form: Form, id: str, sheet: str) -> Filling:
    """Return what the player of `who` entered in a PDF form.

    `printed` says which boxes were already ticked when the PDF was made. `sheet` identifies that PDF, and
    `id` this filled-in version of it.
    """
    boxes = form.texts
    moved = {name: not on for name, on in printed.items() if (not on) in form.ticks.get(name, ())}
    levels = {box[0]: moved.get(HARM.format(box[0])) for box in boxes_of(who)}
    unread = {name: "" for name in (*printed, *TEXT_BOXES) if name not in {*boxes, *form.ticks}}
    texts = {
        name: "\n".join(boxes.get(name, "")[: MAX_TEXT // 2].splitlines()).strip() for name in TEXT_BOXES
    }
    totals = {}
    for name in (GAINED, SPENT):
        total = as_whole_number(texts[name] or 0)
        if isinstance(total, int) and 0 <= total <= MAX_NUMBER:
            totals[name] = total
        else:
            unread[name] = one_line(texts[name])[:QUOTED]
    return Filling.of(
        id=id,
        sheet=sheet,
        harmed=[level for level, on in levels.items() if on],
        healed=[level for level, on in levels.items() if on is False],
        experience=sum(
            1 if on else -1 for name, on in moved.items() if name.startswith(EXPERIENCE.format(""))
        ),
        gained=totals.get(GAINED, 0),
        spent=totals.get(SPENT, 0),
        reason=one_line(texts[REASON].replace("\n", "; ")),
        note=texts[NOTE],
        unread=unread,
        marks=quoted_marks(form),
    )


def quoted_marks(form: Form) -> list[str]:
    """Return the texts of the PDF's annotations, each on one line, limited in length and in number."""
    return [one_line(text).strip()[:MOST_OF_A_MARK] for text in form.marks[:MOST_MARKS]]


def with_filling(file: Campaign, filling: Filling) -> Campaign:
    """Return a player's copy with the entries from a PDF sheet (`filling`) applied and recorded as edits.

    The entries themselves are also stored in the copy.
    """
    c = file = recorded(file)
    assert file.copy
    who = c.the(Character, file.copy.character)
    c = c.put(
        who.but(experience=who.experience + filling.experience, notes=with_note(who.notes, filling.note))
    )
    for level in (*filling.harmed, *filling.healed):
        c = fill_box(c, who.id, box_of(who, level), level in filling.harmed)
    if filling.gained:
        stamp = c.clock.stamp() | {"id": line_id(filling, GAINED)}
        c = with_dealing_logged(c, who.id, "gain", Respect(filling.gained), filling.reason, stamp)
    if filling.spent:
        stamp = c.clock.stamp() | {"id": line_id(filling, SPENT)}
        c = with_dealing_logged(c, who.id, "spend", cost_of(c, who.id, filling.spent), filling.reason, stamp)
    copy = recorded(c).copy
    assert copy
    edits = (
        edit.but(id=f"{filling.id}-{n}", over="")
        for n, edit in enumerate(copy.history[len(file.copy.history) :])
    )
    history = (*file.copy.history, *edits)
    return c.but(copy=copy.but(history=history, form="", fillings=(*copy.fillings, filling)))


class Unfilled(NamedTuple):
    """Holds a player's file as it was before they typed in its PDF sheets, and what they typed there.

    The two are kept apart because a sheet's boxes are running totals, which merge by rules of their own.
    """

    file: Campaign
    # Each filling, with its boxes that the player has since overruled in the app.
    fillings: list[tuple[Filling, set[str]]]
    # The ids of the edits that were taken out.
    edits: list[str]


def without_fillings(file: Campaign) -> Unfilled:
    """Undo the edits that PDF sheets made in a player's file, and return the file and the sheets' entries.

    An edit is left in place if the player has since changed the same value in the app.
    """
    if not (file.copy and file.copy.fillings and file.records.find(Character, file.copy.character)):
        return Unfilled(file, [], [])
    found = Unfilled(recorded(file), [], [])
    # An untouched sheet that has been played on in the app takes nothing back.
    for filling in (one for one in reversed(file.copy.fillings) if not (one.is_blank and file.copy.history)):
        less = _without_filling(found.file, filling)
        found = Unfilled(less.file, less.fillings + found.fillings, less.edits + found.edits)
    return found


def _without_filling(c: Campaign, filling: Filling) -> Unfilled:
    """Undo the edits that one PDF sheet's entries made in `c`, and drop those edits from the history.

    An edit is left in place if the player has since changed the same value.
    """
    copy = c.copy
    assert copy
    who, experience = c.the(Character, copy.character), count_slot(copy.character, ("experience",))
    standing = [
        edit
        for edit in copy.history
        if edit.id.startswith(f"{filling.id}-")
        and edit.fact
        and (edit.fact == experience or copy.facts.get(edit.fact, ABSENT) == edit.now)
    ]
    facts, undone = {edit.fact for edit in standing}, set()
    harm = who.harm
    for name in (*filling.harmed, *filling.healed):
        if levels := [level for level in box_of(who, name) if slot(who.id, ("harm", level)) in facts]:
            harm = (
                tuple(level for level in harm if level not in levels)
                if name in filling.harmed
                else (*harm, *levels)
            )
            undone.add(HARM.format(name))
    notes = who.notes
    if slot(who.id, ("notes",)) in facts:
        notes = notes.removesuffix(filling.note).removesuffix("\n\n")
        undone.add(NOTE)
    ticked = net_change_of(edit for edit in standing if edit.fact == experience)
    c = c.put(who.but(harm=harm, notes=notes, experience=who.experience - ticked))
    for box in (GAINED, SPENT):
        id = line_id(filling, box)
        if any(is_line(fact) and fact.startswith(slot(id)) for fact in facts):
            log, ledger = [line for line in c.log.about(who.id) if line.id == id], list(c.ledger.about(id))
            c = c.but(log=c.log.without(log), ledger=c.ledger.without(ledger))
            undone.add(box)
    filled = {HARM.format(name) for name in (*filling.harmed, *filling.healed)}
    filled |= {
        box
        for box, held in {GAINED: filling.gained, SPENT: filling.spent, NOTE: filling.note}.items()
        if held
    }
    now = recorded(c).copy
    assert now
    history = tuple(edit for edit in copy.history if edit not in standing)
    return Unfilled(
        c.but(copy=now.but(history=history)), [(filling, filled - undone)], [edit.id for edit in standing]
    )


def is_filled_twice(file: Campaign, other: Campaign) -> bool:
    """Say whether the files hold different filled-in versions of a PDF sheet, at least one new to the MC."""
    taken = [one for c in (file, other) for receipt in c.receipts for one in receipt.fillings]
    waiting = [
        one
        for c in (file, other)
        if c.copy
        for one in c.copy.fillings
        if not one.is_blank and one.id not in {t.id for t in taken}
    ]
    return any(
        one.sheet == rival.sheet and one.id != rival.id for one in waiting for rival in (*waiting, *taken)
    )
