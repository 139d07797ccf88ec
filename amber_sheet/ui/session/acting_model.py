"""The rows of the Objects tab, where an object that acts on its own makes its moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from amber_sheet.presentation.glossary import of_move, term
from amber_sheet.presentation.sentences.thing_text import move_help, move_label
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.records import Character, Object
from amber_sheet.rules.play import acting
from amber_sheet.rules.play.built_in_moves import acting_moves
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.counts import times_held
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.record_actions import items_for
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, TickRow, group, part


@dataclass(frozen=True)
class Plan:
    """What has been chosen so far for an object's move. Its object or target may since have been deleted."""

    object: str = ""
    against: str = ""
    use: str = ""
    options: tuple[str, ...] = ()
    detail: str = ""


class ActingModel(CampaignForm):
    # A move has been made that bears on this character's next roll, most likely of this trait.
    aimed = Signal(str, str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._plan = Plan()

    def build(self, c: Campaign) -> Iterator[Row]:
        thing = c.records.find(Object, self._plan.object)
        if thing is None or not acting.moves_of(thing):
            thing = next(_objects_that_act(c), None)
        advice = "No object acts yet. Give one a personality, or tick “Acts on its own by nature”, and a use."
        yield Row("empty", advice, shown=thing is None)
        yield part("actor", thing)
        if thing is None:
            return
        who = c.records.find(Character, self._plan.against) if self._plan.object == thing.id else None
        if who is None or who.stub:
            who = acting.usual_target(c, thing)
        yield MenuRow(
            "object",
            thing.title,
            lambda: items_for(c, list(_objects_that_act(c))),
            lambda id: self._change(object=id, use=""),
        )
        yield MenuRow(
            "against",
            f"against {who.title}" if who else "against whom?",
            lambda: items_for(c, player_characters(c)),
            lambda id: self._change(object=thing.id, against=id),
            help=term("acting"),
        )
        yield Row("harm", f"{thing.harm} harm taken", shown=bool(thing.harm))
        yield group("moves", (f"move:{use}" for use in acting.moves_of(thing)))
        for use in acting.moves_of(thing):
            yield from self._move(c, thing, who, use)

    def _move(self, c: Campaign, thing: Object, who: Character | None, use: str) -> Iterator[Row]:
        key, limit, made = f"move:{use}", acting_moves()[use].limit, acting.times_made(c, thing, use)
        label, reason = move_label(thing, use), acting.why_not_move(c, thing, use)
        yield ButtonRow(
            key,
            label,
            partial(self._press, thing, who, use),
            reason=reason,
            help=of_move(use, times_held(thing, use)),
        )
        yield Row(f"{key}:why", "" if limit else "no limit")
        yield group(f"{key}:counts", (f"{key}:{n}" for n in range(limit)))
        yield from (
            TickRow(f"{key}:{n}", f"{limit - made} of {limit} left", limit - made > n, help=term("acting"))
            for n in range(limit)
        )
        unfolded = use == self._plan.use and not reason
        yield part(f"{key}:plan", unfolded)
        if unfolded:
            yield from self._plan_rows(key, thing, who, use)

    def _plan_rows(self, key: str, thing: Object, who: Character | None, use: str) -> Iterator[Row]:
        offered = acting.options_of(thing, use)
        options = tuple(option for option in self._plan.options if option in offered)
        reason = acting.why_not_target_and_options(thing, use, who.id if who else None, options)
        yield Row(f"{key}:help", move_help(thing, use))
        yield group(f"{key}:options", (f"{key}:{option}" for option in offered))
        for option, label in offered.items():
            yield TickRow(
                f"{key}:{option}",
                capital(label),
                option in options,
                partial(self._tick, thing, options, option),
                help=of_move(use, times_held(thing, use)),
            )
        kinds = acting.hold_at_stake(who, options)
        asks = acting.asks_for_text(use, options)
        detail = self._plan.detail if asks or self._plan.detail in kinds else next(iter(kinds), "")
        yield MenuRow(
            f"{key}:hold",
            detail,
            lambda: [MenuItem(kind, kind) for kind in kinds],
            self._set_detail,
            shown=bool(kinds),
        )
        yield TextRow(f"{key}:detail", acting_moves()[use].asks, detail, self._set_detail, shown=asks)
        make = partial(self._make, thing, who, use, options, detail.strip() if asks else detail)
        yield ButtonRow(
            f"{key}:make", "Make the move", make, reason=reason, help=of_move(use, times_held(thing, use))
        )

    def plan(self, thing: str, use: str, against: str) -> None:
        """Set up an object's move, and make it at once if it has a target and no options."""
        c = self.document.campaign
        self._change(object=thing, against=against, use=use, options=(), detail="")
        if against and not acting_moves()[use].options:
            self._make(c.the(Object, thing), c.the(Character, against), use, (), "")

    def _change(self, **changes: Any) -> None:
        if changes.get("object", self._plan.object) != self._plan.object:
            # Whoever was picked for the last object may be this one's holder.
            changes.setdefault("against", "")
        self._plan = replace(self._plan, **changes)
        self.refresh()

    def _set_detail(self, detail: str) -> None:
        self._change(detail=detail)

    def _tick(self, thing: Object, options: tuple[str, ...], option: str, on: bool) -> None:
        self._change(
            options=acting.with_option(thing, self._plan.use, options, option)
            if on
            else with_item(options, option, False)
        )

    def _press(self, thing: Object, who: Character | None, use: str) -> None:
        if acting_moves()[use].options:
            self._change(object=thing.id, use="" if use == self._plan.use else use, options=(), detail="")
        else:
            self._make(thing, who, use, (), "")

    def _make(
        self, thing: Object, who: Character | None, use: str, options: tuple[str, ...], detail: str
    ) -> None:
        move, against = acting_moves()[use], who.id if who else None
        self._change(object=thing.id, use="")
        made = self.document.apply(
            f"{thing.title}: {move.name.lower()}",
            lambda c: acting.object_move(c, thing.id, use, against, options, detail),
        )
        if made and acting.calls_for_a_roll(use):
            self.aimed.emit(against, use)


def _objects_that_act(c: Campaign) -> Iterator[Object]:
    return (thing for thing in c.records.every(Object) if acting.moves_of(thing))
