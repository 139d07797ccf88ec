"""Reading a filling from a PDF sheet, applying it to a copy, and taking it out again.

A filling becomes ordinary edits, so that play can go on in the app. But the sheet may be added to and sent
again, so the MC's merge undoes those edits and judges the filling apart: see `filling_changes`.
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
    experience = () if who.npc else range(BOXES)
    return {HARM.format(box[0]): is_filled(who, box) for box in boxes_of(who)} | {
        EXPERIENCE.format(n + 1): n < who.experience for n in experience
    }


def box_of(who: Character, level: str) -> HarmBox:
    return next((box for box in boxes_of(who) if level in box), (level,))


def line_id(filling: Filling, box: str) -> str:
    """The id of the line for a Respect `box`. It is the same in every file, so it counts once."""
    return f"{filling.sheet}-{token(filling.id, box)}"


def with_note(notes: str, note: str) -> str:
    return f"{notes}\n\n{note}" if notes and note else notes or note


class Form(NamedTuple):
    """What was entered in a PDF. `marks` are its annotations."""

    texts: Mapping[str, str]
    # For each tick box, whether its value and its look say that it is ticked. A viewer may change just one.
    ticks: Mapping[str, Set[bool]]
    marks: Sequence[str] = ()

    @property
    def is_flat(self) -> bool:
        """Whether the PDF has lost all the boxes that a player fills in."""
        return not self.ticks and self.texts.keys().isdisjoint(TEXT_BOXES)


def filling_of(who: Character, printed: Mapping[str, bool], form: Form, id: str, sheet: str) -> Filling:
    """`printed` has the ticks that the PDF was made with. `sheet` is its id, and `id` the filling's."""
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
    return [one_line(text).strip()[:MOST_OF_A_MARK] for text in form.marks[:MOST_MARKS]]


def with_filling(file: Campaign, filling: Filling) -> Campaign:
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
    """A copy without its fillings' edits, and those fillings.

    They are kept apart because a sheet's boxes are running totals, which merge by rules of their own.
    """

    file: Campaign
    # Each filling, with its boxes that the player has since overruled in the app.
    fillings: list[tuple[Filling, set[str]]]
    # The ids of the edits that were taken out.
    edits: list[str]


def without_fillings(file: Campaign) -> Unfilled:
    """Undo the fillings' edits, except where the player has since changed the fact in the app."""
    if not (file.copy and file.copy.fillings and file.records.find(Character, file.copy.character)):
        return Unfilled(file, [], [])
    found = Unfilled(recorded(file), [], [])
    # An untouched sheet that has been played on in the app takes nothing back.
    for filling in (one for one in reversed(file.copy.fillings) if not (one.is_blank and file.copy.history)):
        less = _without_filling(found.file, filling)
        found = Unfilled(less.file, less.fillings + found.fillings, less.edits + found.edits)
    return found


def _without_filling(c: Campaign, filling: Filling) -> Unfilled:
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
    """Whether the files have different fillings of one sheet, at least one of them new to the MC."""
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
