"""The roll that is being made ready, and the list of opening rolls that feeds it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, ClassVar

from PySide6.QtCore import Signal

from amber_sheet.grammar import capital, counted, listed, number, signed
from amber_sheet.presentation.log_text import edge_phrase, roll_heading, terms_phrase
from amber_sheet.rules.building import counts
from amber_sheet.rules.building.characters import trait_of
from amber_sheet.rules.building.holdings import objects_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import opening_moves
from amber_sheet.rules.model.lines import Roll
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.values import new_id, with_item
from amber_sheet.rules.model.vocabulary import BANDS
from amber_sheet.rules.play import in_force, rolling
from amber_sheet.rules.play.choices import pending
from amber_sheet.rules.play.dice import odds, throw
from amber_sheet.rules.play.opening import (
    Opening,
    next_opening,
    openings,
    openings_of,
    rolls_made,
    why_closed,
)
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.rows import MenuItem, Row, RowsModel, button
from amber_sheet.ui.forms.table_model import Cell, TableModel
from amber_sheet.ui.sheets.sheet_model import choices_of

MOST_PILLS = 2
TYPED_DICE = re.compile(r"\s*([1-6])[\s,+]*([1-6])\s*")


class RollModel(RowsModel):
    # Someone has asked for a roll and will want the dice next; the dice have been rolled for a character.
    readied = Signal()
    rolled = Signal(str)

    def __init__(self, document: Document, random: Random) -> None:
        super().__init__(document)
        self._random = random
        self.attempt = Attempt("", "")
        self.last_rolled, self._mistyped = "", False
        document.replaced.connect(self.start_opening)

    def ready(
        self, character: str, move: str | None = None, target: str | None = None, trait: str = ""
    ) -> None:
        self.attempt = Attempt(character, trait, move, target)
        self.refresh()
        self.readied.emit()

    def start_opening(self) -> None:
        first = next_opening(self.document.campaign, None)
        self.attempt = _attempt_at(first) if first else Attempt("", "")
        self.refresh()

    def _settled(self, c: Campaign) -> Attempt | None:
        """The attempt, less whatever the campaign no longer has."""
        a = self.attempt
        who = c.records.find(Character, a.character) or next(iter(c.records.every(Character)), None)
        if who is None:
            return None
        if who.id != a.character or (a.move, a.target) not in [option.value for option in _moves(c, who.id)]:
            a = Attempt(who.id, "")
        held, forwards = [thing.id for thing in objects_of(c, who.id)], in_force.forwards(c, who.id)
        return replace(
            a,
            trait=a.trait if a.trait in rolling.traits_for(c, a.move) else rolling.best_trait(c, who, a.move),
            using=tuple(id for id in a.using if id in held),
            forwards=tuple(id for id in a.forwards if id in forwards),
        )

    def build(self, c: Campaign) -> Iterator[Row]:
        a = self._settled(c)
        if a is None:
            yield Row("why", "Make a character, and their rolls will be here.")
            return
        self.attempt, who = a, c.the(Character, a.character)
        moves = _moves(c, who.id)
        yield Row("character", who.title, options=lambda: choices_of(c, Character), write=self.ready)
        label = next(label for value, label in moves if value == (a.move, a.target))
        yield Row("move", label, options=lambda: moves, write=lambda move: self.ready(who.id, *move))
        reason = rolling.why_not_roll(c, a)
        if reason:
            yield Row("why", reason)
        if pending(c, who.id):
            return
        yield from self._traits(c, who, a)
        if self._mistyped:
            yield Row("mistyped", "Type each die, not their total: 35 for a 3 and a 5.")
        yield from self._helps(c, who, a)
        reckoning = rolling.reckon(c, a)
        extras = [edge_phrase(reckoning.advantages, reckoning.superiorities)]
        extras += [f"{reckoning.negated} negated"] * bool(reckoning.negated) + [
            "checks experience"
        ] * reckoning.experience
        yield Row(
            "terms", " · ".join(filter(None, (f"2d6 {terms_phrase(c, a.trait, reckoning.terms)}", *extras)))
        )
        yield Row("modifier", "Free modifier", a.modifier, write=lambda n: self._change(modifier=n))
        chances = odds(reckoning.bonus)
        spoken = ", ".join(f"{chances[band]} in 36 for {BANDS[band]}" for band in chances)
        yield Row(
            "odds", f"Odds: {spoken}", tuple((count, _gives(c, a, band)) for band, count in chances.items())
        )
        text = "Roll 2d6" + (f" {signed(reckoning.bonus)}" if reckoning.bonus else "")
        yield button("roll", text, lambda: self._roll(throw(self._random)), reason=reason)
        yield Row("dice", "Your own dice: two digits, then Enter", reason=reason, write=self._typed)

    def _traits(self, c: Campaign, who: Character, a: Attempt) -> Iterator[Row]:
        labels = {t: f"{capital(t)} {signed(trait_of(who, t))}" for t in rolling.traits_for(c, a.move)}
        if len(labels) > MOST_PILLS:
            options = [MenuItem(*item) for item in labels.items()]
            yield Row(
                "trait", labels[a.trait], options=lambda: options, write=lambda t: self._change(trait=t)
            )
            return
        for trait, label in labels.items():
            choose = partial(self._change, trait=trait)
            yield button(f"trait:{trait}", label, choose, checked=trait == a.trait, group="traits")

    def _helps(self, c: Campaign, who: Character, a: Attempt) -> Iterator[Row]:
        def tick(
            key: str, text: str, field: str, id: str, reason: str = "", *, ticked_means: bool = True
        ) -> Row:
            def write(on: bool) -> None:
                self._change(**{field: with_item(getattr(self.attempt, field), id, on == ticked_means)})

            checked = (id in getattr(a, field)) == ticked_means
            return Row(f"{key}:{id}", text, checked=checked, reason=reason, group="helps", write=write)

        for thing in objects_of(c, who.id):
            if benefit := counts.BENEFITS[counts.times(thing, a.trait)] or (
                "no advantage" if thing.id in a.using else ""
            ):
                reason = rolling.why_not_help(c, a, thing.id)
                yield tick("using", reason or f"Using {thing.title}: {benefit}", "using", thing.id, reason)
        for source in in_force.forwards(c, who.id):
            reason = rolling.why_not_help(c, a, source)
            text = f"+1 forward from {c.name_of(source)}" + (": not on its own roll" if reason else "")
            yield tick("forward", text, "forwards", source, reason)
        for act in in_force.waiting_acts(c, who):
            if act.penalty:
                text = f"{signed(act.penalty)} from {c.name_of(act.object)} ({act.use})"
                yield tick("penalty", text, "ignore", act.id, ticked_means=False)

    def _change(self, **changes: Any) -> None:
        self.attempt = replace(self.attempt, **changes)
        self.refresh()

    def _typed(self, text: str) -> bool:
        dice = TYPED_DICE.fullmatch(text)
        if text and not dice:
            self._mistyped = True
            self.refresh()
            return False
        return self._roll([int(die) for die in dice.groups()] if dice else throw(self._random))

    def matters(self, before: Campaign, after: Campaign) -> bool:
        """A roll that is undone or struck is made ready again, to be put right."""
        rolls = [line for line in after.log.differing(before.log) if type(line) is Roll]
        if len(rolls) == 1 and len(after.log) < len(before.log):
            self.attempt = rolling.attempt_of(rolls[0])
        return True

    def _roll(self, dice: Sequence[int]) -> bool:
        a, id = self.attempt, new_id()
        self.last_rolled, self._mistyped = id, False
        label = roll_heading(self.document.campaign, a.character, a.move, a.target)
        # The choices that come straight after join this step, so a roll with its Respect is one undo.
        if not self.document.apply(label, lambda c: rolling.roll(c, a, dice, id), run=id):
            return False
        self.move_on(a.character)
        self.rolled.emit(a.character)
        return True

    def move_on(self, character: str) -> None:
        """Makes the next roll ready, once this character's last has had its choices."""
        a, c = self.attempt, self.document.campaign
        if a.character == character and not pending(c, character):
            done = Opening(a.character, a.move, a.target) if a.move and a.target is not None else None
            following = done and next_opening(c, done)
            self.attempt = _attempt_at(following) if following else Attempt(character, a.trait)
        self.refresh()


def _attempt_at(opening: Opening) -> Attempt:
    return Attempt(opening.character, "", opening.move, opening.target)


def _moves(c: Campaign, character: str) -> list[MenuItem]:
    return [
        MenuItem((None, None), "a plain roll"),
        *(MenuItem((move.id, None), move.title) for move in c.moves if move.id not in opening_moves()),
        *(
            MenuItem((o.move, o.target), f"{opening_moves()[o.move].verb} {c.name_of(o.target)}")
            for o in openings_of(c, character)
        ),
    ]


def _gives(c: Campaign, a: Attempt, band: str) -> str:
    choices = rolling.outcome_of(c, a.move, band).choices
    return f"choose {choices}" if choices else "miss" if band == "miss" else BANDS[band]


class OpeningModel(TableModel[Opening]):
    columns: ClassVar = {"Opening rolls": 1}

    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__(document)
        self._roll = roll

    def build(self, before: Campaign | None, c: Campaign) -> Sequence[Opening]:
        return self.items if before and before.records.index is c.records.index else openings(c)

    def cell(self, c: Campaign, item: Opening, column: int) -> Cell:
        reason, made = why_closed(c, item), rolls_made(c, item)
        totals = listed(number(roll.total) for roll in made[-4:])
        history = (
            f"Rolled {totals}. " if len(made) <= 4 else f"{counted(len(made), 'roll')}, lately {totals}. "
        )
        status = reason or ("May roll again." if made else "Ready")
        return Cell(roll_heading(c, *item), history * bool(made) + status, "muted" if reason else "ink")

    def row_in_hand(self) -> int:
        """The row of the roll that is being made ready, or −1."""
        a = self._roll.attempt
        wanted = Opening(a.character, a.move or "", a.target or "")
        return self.items.index(wanted) if a.target and wanted in self.items else -1

    def activate(self, item: Opening) -> None:
        self._roll.ready(*item)
