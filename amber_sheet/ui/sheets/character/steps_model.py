"""The four steps in which a character is built, and which of them is open."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.new_character_text import chores
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Thing
from amber_sheet.rules.sheets.creation import BuildStep, is_being_built, steps_done
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, part
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

# Each step's label and its glossary term.
STEPS = {
    BuildStep.NAME: ("Name and card", "character"),
    BuildStep.TRAITS: ("Traits", "traits"),
    BuildStep.ADVANCES: ("Powers and holdings", "advances"),
    BuildStep.SENDING: ("Look over and send", "sending"),
}


class StepsModel(SheetModel[Character]):
    def __init__(self, document: Document, id: str) -> None:
        super().__init__(document, Character, id)
        # The step at which each character was left.
        self._steps = {id: self._first_step(id)}

    def _first_step(self, id: str) -> BuildStep:
        c = self.document.campaign
        who = c.the(Character, id)
        undone = (step for step, done in steps_done(who).items() if not done)
        return next(undone) if is_being_built(c, who) or not who.name else BuildStep.TRAITS

    def show(self, id: str) -> None:
        self._steps.setdefault(id, self._first_step(id))
        super().show(id)

    def open(self, step: BuildStep) -> None:
        self._steps[self.id] = step
        self.refresh()

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        steps = [step for step in BuildStep if not (record.npc and step is BuildStep.SENDING)]
        current = self._steps[record.id] if self._steps[record.id] in steps else steps[0]
        done = steps_done(record) if is_being_built(c, record) else {}
        if done and any(isinstance(chore.where, Thing) for chore in chores(c, record)):
            done[BuildStep.ADVANCES] = False
        yield Row("has-fate", "", shown=not is_being_built(c, record) or bool(record.fate))
        yield Row("player", "", shown=not record.npc)
        for n, (step, (label, word)) in enumerate(STEPS.items(), 1):
            states = [label, *(["done"] if done.get(step) else []), *(["open"] if step is current else [])]
            yield ButtonRow(
                f"step:{n}",
                label,
                partial(self.open, step),
                spoken=f"Step {n}: {', '.join(states)}",
                look="current" if step is current else "",
                help=term(word),
                shown=step in steps,
            )
            yield Row(
                f"step:{n}:mark",
                "✓" if done.get(step) else str(n),
                look="done" if done.get(step) else "to-do",
            )
            yield Row(f"step:{n}:text", label, look="strong" if step is current else "")
            yield part(f"part:{step.name}", step is current)
        following = next(iter(steps[steps.index(current) + 1 :]), current)
        yield ButtonRow(
            "next-step",
            "Next step →",
            partial(self.open, following),
            spoken=f"Next step: {STEPS[following][0]}",
            shown=following is not current and is_being_built(c, record),
        )
