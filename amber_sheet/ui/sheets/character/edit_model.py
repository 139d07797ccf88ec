"""Builds the rows of a character's edit sheet.

They cover the checklist for a new character, the trait values, which traits are highlighted (earn experience
when rolled), and the character's hold (points saved to spend later).
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import ceil

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.character_text import creation_hint, derivation, group_label
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, DERIVED_FROM
from amber_sheet.rules.sheets import characters
from amber_sheet.rules.sheets.creation import WORTH, Step, advances_left, has_played, steps_done, traits_fit
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.rows import ButtonRow, NumberRow, Row, TickRow, group
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

# Each step's label, the control that the step leads to, and its glossary term.
STEPS = {
    Step.NAME: ("Name", "name", "character"),
    Step.TRAITS: ("Traits", BASIC_TRAITS[0], "traits"),
    Step.ADVANCES: ("Advances", "add-advance", "advances"),
    Step.HOLDINGS: ("Holdings", "starters", "holdings"),
}


def highlight_rows(document: Document, who: Character, prefix: str) -> Iterator[Row]:
    """Yield a tick box row for each basic trait of the character `who`.

    Ticking a box highlights the trait, which means that rolling it earns the character experience.
    """

    def write(trait: str, on: bool) -> bool:
        label = f"{who.title} {'highlights' if on else 'no longer highlights'} {trait}"
        return document.apply(label, lambda c: characters.set_highlight(c, who.id, trait, on), who.id)

    for trait in BASIC_TRAITS:
        yield TickRow(
            f"{prefix}:{trait}",
            capital(trait),
            trait in who.highlighted,
            partial(write, trait),
            reason=characters.why_not_highlight(who, trait),
            spoken=f"{who.title}: highlight {group_label(trait)}",
            help=term("highlighted"),
        )


class EditModel(SheetModel[Character]):
    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        new = not (record.npc or has_played(c, record))
        yield Row("new", "", shown=new)
        yield Row("player", "", shown=not record.npc)
        yield Row("npc", "", shown=record.npc)
        yield from self._steps(c, record)
        yield from self._traits(record, new)
        yield from highlight_rows(self.document, record, "highlight")
        yield Row("has-advances", "", shown=bool(record.advances) or not record.npc)
        yield from self._hold(record)

    def _steps(self, c: Campaign, who: Character) -> Iterator[Row]:
        done = steps_done(c, who)
        current = next((step for step in Step if not done[step]), None)
        taken, to_take = len(who.advances), ceil(advances_left(who) / WORTH["major"])
        left = {Step.ADVANCES: f" {taken} of {taken + to_take}"}
        for n, (step, (label, control, word)) in enumerate(STEPS.items(), 1):
            text = label + ("" if done[step] else left.get(step, ""))
            go = partial(self.document.navigator.wants_caret.emit, who.id, control)
            yield ButtonRow(
                f"step:{n}",
                text,
                go,
                spoken=f"Step {n}: {text}, {'done' if done[step] else 'to do'}",
                look="current" if step is current else "",
                help=term(word),
            )
            yield Row(f"step:{n}:mark", "✓" if done[step] else str(n), look="done" if done[step] else "to-do")
            yield Row(f"step:{n}:text", text)
        last = "Send to your MC" if c.copy else "Hand it out"
        yield ButtonRow(
            "step:5",
            last,
            self.document.navigator.wants_sending.emit,
            look="" if current else "current",
            help=term("sending"),
        )
        yield Row("step:5:mark", "5", look="to-do")
        yield Row("step:5:text", last)

    def _traits(self, who: Character, new: bool) -> Iterator[Row]:
        yield Row("hint", creation_hint(who) if new else "", look="good" if traits_fit(who) else "")
        for trait, value in characters.traits_of(who).items():
            yield NumberRow(trait, capital(trait), value, partial(self._set_trait, trait), help=term(trait))
        for trait in DERIVED_FROM:
            yield Row(f"{trait}:from", derivation(who, trait))
            yield ButtonRow(
                f"{trait}:derive",
                "Reset",
                partial(self._set_trait, trait, None),
                spoken=f"Let {trait} follow again",
                shown=trait in who.traits,
            )

    def _set_trait(self, trait: str, value: int | None) -> bool:
        verb = partial(characters.set_trait, id=self.id, trait=trait, value=value)
        return self.apply(f"Changed {trait}", verb, None if value is None else trait)

    def _hold(self, who: Character) -> Iterator[Row]:
        yield group("hold", (f"hold:{n}" for n in range(len(who.hold))))
        for n, (kind, count) in enumerate(who.hold.items()):
            yield Row(f"hold:{n}", kind)
            yield NumberRow(
                f"hold:{n}:count", f"Hold for {kind}", count, partial(self._set_hold, kind), help=term("hold")
            )
            yield ButtonRow(
                f"hold:{n}:remove", "×", partial(self._set_hold, kind, None), spoken=f"Remove {kind}"
            )
        entry = self.entry(
            "new-hold",
            "Name a new kind of hold, then press Enter",
            "Added hold",
            lambda kind: partial(characters.add_hold, id=who.id, kind=kind),
            whose=who.id,
        )
        yield replace(entry, help=term("hold"))

    def _set_hold(self, kind: str, count: int | None) -> bool:
        return self.apply(f"Changed hold for {kind}", lambda c: characters.set_hold(c, self.id, kind, count))
