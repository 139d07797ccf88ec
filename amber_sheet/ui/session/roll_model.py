"""Preparing the next roll, and making it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal

from amber_sheet.presentation.glossary import term, terms
from amber_sheet.presentation.sentences.log_text import heading_from_parts, reckoning_phrase, terms_phrase
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.presentation.sentences.thing_text import BENEFITS
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.lines import Act
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import BANDS
from amber_sheet.rules.play import acting, in_force, rolling
from amber_sheet.rules.play.built_in_moves import opening_moves
from amber_sheet.rules.play.choices import pending
from amber_sheet.rules.play.dice import odds, percent, throw
from amber_sheet.rules.play.opening import (
    Opening,
    next_opening,
    openings_of,
)
from amber_sheet.rules.play.ratings import ratings_of
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.sheets import counts
from amber_sheet.rules.sheets.characters import trait_of
from amber_sheet.rules.sheets.holdings import objects_of
from amber_sheet.text.grammar import capital, signed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.record_actions import record_items, vouch_row
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    EntryRow,
    MenuItem,
    MenuRow,
    NumberRow,
    Row,
    TickRow,
    group,
    part,
    remark,
)


class RollModel(CampaignForm):
    # Emitted when someone asks for a roll, and will want the dice next.
    readied = Signal()
    # Emitted after a roll, with the id of the character who made it.
    rolled = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._wanted = Attempt("", "")
        self.last_rolled, self._warning, self._dice_typed = "", "", ""
        # Whether Enter in the empty boxes rolls. After a roll it must not, since the boxes take the focus.
        self._is_offered = True
        # By the id of an object's move: whether the user has ticked its penalty, where they have touched it.
        self._penalties: dict[str, bool] = {}
        document.replaced.connect(self.start_opening)

    def prepare_roll(
        self,
        character: str,
        move: str | None = None,
        target: str | None = None,
        trait: str = "",
    ) -> None:
        self.prepare(Attempt(character, trait, move, target))

    def prepare(self, attempt: Attempt) -> None:
        self._penalties = {}
        self._want(attempt)
        self.readied.emit()

    def follow_viewed_character(self, character: str) -> None:
        """Make `character` the next to roll, unless that would disturb a roll that is being made.

        An opening roll always has a move, so browsing sheets never interrupts the opening.
        """
        a, c = self.attempt, self.document.campaign
        untouched = a == Attempt(a.character, a.trait, ignore=a.ignore) and not self._penalties
        who = c.records.find(Character, a.character)
        is_awaited = who is not None and in_force.waiting_acts(c, who)
        # In a conflict the MC opens a foe's page to read it, and it is still the players who roll.
        is_a_foe = c.clock.conflict and c.the(Character, character).npc
        if a.character != character and untouched and not (self._dice_typed or is_awaited or is_a_foe):
            self._want(Attempt(character, ""))

    def start_opening(self) -> None:
        """Set up the first opening roll that is still to be made, or else a plain roll."""
        first = next_opening(self.document.campaign, None)
        self._want(_attempt_at(first) if first else Attempt("", ""))

    def follow(self, changes: Changes) -> bool:
        """Set a roll that was taken back up again, so that it can be corrected."""
        if roll := changes.roll_taken_back:
            self._wanted = rolling.attempt_of(roll)
        return True

    @property
    def attempt(self) -> Attempt:
        return rolling.made_possible(self.document.campaign, self._wanted, self._penalties)

    def build(self, c: Campaign) -> Iterator[Row]:
        a = self.attempt
        who = c.records.find(Character, a.character)
        yield Row("nobody", "Make a character, and their rolls will be here.", shown=who is None)
        yield part("roller", who)
        if who is None:
            return
        moves, reason, unchosen = _moves(c, who.id), rolling.why_not_roll(c, a), pending(c, who.id)
        yield MenuRow("character", who.title, partial(record_items, c, Character), self.prepare_roll)
        label = next(label for value, label in moves if value == (a.move, a.target))
        yield MenuRow(
            "move",
            label if a.rated_by is None else f"a rating of {c.name_of(a.rated_by)}",
            moves.copy,
            lambda move: self.prepare_roll(who.id, *move),
            help=terms().get(a.move or ("roll" if a.rated_by is None else "rating"), term("moves")),
        )
        yield remark("why", reason)
        yield vouch_row(self.document, c.records.get(a.target))
        if a.rated_by is None:
            numbers = {trait: trait_of(who, trait) for trait in rolling.traits_for(c, a.move)}
        else:
            numbers = ratings_of(c, a.rated_by)
        labels = {word: f"{capital(word)} {signed(number)}" for word, number in numbers.items()}
        yield MenuRow(
            "trait",
            labels[a.trait],
            lambda: [MenuItem(*item) for item in labels.items()],
            lambda trait: self._change(trait=trait),
            help=term(a.trait),
        )
        yield part("attempt", not unchosen)
        if not unchosen:
            yield from self._struggle(c, who)
            yield from self._modifier_ticks(c, who, a)
            yield from self._dice(c, a, reason)

    def struggle(self) -> Act | None:
        """The struggle that the prepared roll would answer."""
        c, a = self.document.campaign, self.attempt
        who = c.records.find(Character, a.character)
        acts = in_force.waiting_acts(c, who) if who and not pending(c, who.id) else ()
        return next((act for act in acts if in_force.is_struggle(act) and act.id not in a.ignore), None)

    def _struggle(self, c: Campaign, who: Character) -> Iterator[Row]:
        act = self.struggle()
        yield remark("forced", f"Forced by {c.name_of(act.object)}." if act else "")

        def concede() -> None:
            verb = partial(acting.answer, character=who.id, act=act.id if act else "", gives_way=True)
            if self.document.apply(f"{who.title} concedes", verb):
                self._want(Attempt(who.id, ""))

        yield ButtonRow("concede", "Concede", concede, help=term("struggle"))

    def _modifier_ticks(self, c: Campaign, who: Character, a: Attempt) -> Iterator[Row]:
        rows = []
        for thing in (thing for thing in objects_of(c, who.id) if thing.id not in (a.rated_by, a.target)):
            if (times := counts.times_held(thing, a.trait)) or thing.id in a.using:
                reason = rolling.why_not_help(c, a, thing.id)
                text = reason or f"{thing.title}: {BENEFITS[times] or 'no advantage'}"
                rows.append(
                    TickRow(
                        f"using:{thing.id}",
                        text,
                        thing.id in a.using,
                        partial(self._set_object_used, thing.id),
                        reason=reason,
                        help=term("advantage"),
                    )
                )
        for source in in_force.forwards(c, who.id):
            reason = rolling.why_not_help(c, a, source)
            text = f"+1 forward, {in_force.forward_name(c, who.id, source)}" + (
                ": not on this roll" if reason else ""
            )
            rows.append(
                TickRow(
                    f"forward:{source}",
                    text,
                    source in a.forwards,
                    partial(self._set_forward_spent, source),
                    reason=reason,
                    help=term("forward"),
                )
            )
        for act in in_force.waiting_acts(c, who):
            if act.penalty:
                text = f"{signed(act.penalty)} from {c.name_of(act.object)}"
                rows.insert(
                    0,
                    TickRow(
                        f"penalty:{act.id}",
                        text,
                        act.id not in a.ignore,
                        partial(self._set_penalty_applied, act.id),
                        help=term("penalty"),
                    ),
                )
        if rolling.favours(rolling.own_move(c, a.move)):
            rows.append(
                TickRow(
                    "favored",
                    "Supernally favored",
                    a.favored,
                    lambda on: self._change(favored=on),
                    help=term("favored"),
                )
            )
        yield group("helps", (row.key for row in rows))
        yield from rows

    def _dice(self, c: Campaign, a: Attempt, reason: str) -> Iterator[Row]:
        reckoning = rolling.reckon(c, a)
        if self._warning:
            yield Row("terms", self._warning, look="warning")
        else:
            yield Row("terms", reckoning_phrase(reckoning), spoken=terms_phrase(c, a.trait, reckoning.terms))
        yield NumberRow(
            "modifier", "Modifier", a.modifier, lambda n: self._change(modifier=n), help=term("modifier")
        )
        chances = odds(reckoning.bonus)
        parts = (f"{'miss' if band == 'miss' else BANDS[band]} {percent(n)}%" for band, n in chances.items())
        yield Row("odds", " · ".join(parts), help=term("roll"))
        what = capital(a.trait) if a.rated_by is None else "its rating"
        text = f"Roll {what} {signed(reckoning.bonus) if reckoning.bonus else '+0'}"
        if len(self._dice_typed) == 2:
            text = f"Use {' and '.join(self._dice_typed)}"
        yield ButtonRow(
            "roll", text, lambda: self._submit_dice(self._dice_typed), reason=reason, help=term("roll")
        )
        whose = f"{a.character} {self.last_rolled}"
        yield EntryRow(
            "dice",
            "Your own dice",
            whose,
            self._enter,
            self._note_typed_dice,
            reason=reason,
            help=term("roll"),
        )

    def _set_object_used(self, id: str, on: bool) -> None:
        self._change(using=with_item(self.attempt.using, id, on))

    def _set_forward_spent(self, source: str, on: bool) -> None:
        self._change(forwards=with_item(self.attempt.forwards, source, on))

    def _set_penalty_applied(self, act: str, on: bool) -> None:
        self._penalties[act] = on
        self._change()

    def _change(self, **changes: Any) -> None:
        self._want(replace(self.attempt, **changes))

    def _want(self, attempt: Attempt) -> None:
        self._wanted, self._warning, self._is_offered = attempt, "", True
        self.refresh()

    def _note_typed_dice(self, text: str) -> None:
        if text != self._dice_typed:
            self._dice_typed = text
            # The boxes may be in the middle of reading their row.
            QTimer.singleShot(0, self, self.refresh)

    def offer_dice(self, *, is_offered: bool = True) -> None:
        self._is_offered = is_offered

    def _enter(self, text: str) -> bool:
        if text or self._is_offered:
            return self._submit_dice(text)
        a = self.attempt
        self._is_offered, self._warning = True, "Press Enter again to roll."
        heading = heading_from_parts(self.document.campaign, a.character, a.move, a.target)
        self.document.said.emit(f"Next: {heading}. {self._warning}")
        self.refresh()
        return False

    def _submit_dice(self, text: str) -> bool:
        """Roll the typed dice, or at random if `text` is empty. False if mistyped or refused."""
        if text and not re.fullmatch("[1-6]{2}", text):
            self._warning = "Type each die, 1 to 6, in its own box."
            self.refresh()
            return False
        return self._roll([int(die) for die in text] or throw(self.document.random))

    def _roll(self, dice: Sequence[int]) -> bool:
        a, id = self.attempt, new_id()
        self._wanted, self.last_rolled, self._warning, self._dice_typed = a, id, "", ""
        label = heading_from_parts(self.document.campaign, a.character, a.move, a.target)
        # The choices that come straight after join this step, so a roll with its Respect is one undo.
        if not self.document.apply(label, lambda c: rolling.roll(c, a, dice, id), run=id):
            return False
        self._penalties = {}
        self.prepare_next_roll(a.character)
        self.rolled.emit(a.character)
        return True

    def prepare_next_roll(self, character: str) -> None:
        """Follow an opening roll with the next one, if any. Otherwise set up a plain roll.

        Nothing changes if the prepared roll is someone else's, or if `character` still has options to choose.
        """
        a, c = self.attempt, self.document.campaign
        if a.character == character and not pending(c, character):
            done = Opening(a.character, a.move, a.target) if a.move and a.target is not None else None
            following = done and next_opening(c, done)
            self._want(_attempt_at(following) if following else Attempt(character, a.trait))


def _attempt_at(opening: Opening) -> Attempt:
    return Attempt(opening.character, "", opening.move, opening.target)


def _moves(c: Campaign, character: str) -> list[MenuItem[tuple[str | None, str | None]]]:
    rolls = openings_of(c, character)
    targets = distinct_titles(c, [c.records[opening.target] for opening in rolls])
    return [
        MenuItem((None, None), "a plain roll"),
        *(
            MenuItem((move.id, None), move.title)
            for move in rolling.moves_open_to(c, c.the(Character, character))
        ),
        *(
            MenuItem((o.move, o.target), f"{opening_moves()[o.move].verb} {target}")
            for o, target in zip(rolls, targets, strict=True)
        ),
    ]
