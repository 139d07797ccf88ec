"""The objects that the MC has brought into the scene, each with its moves."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import of_move, term
from amber_sheet.presentation.sentences.thing_text import move_label, way_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.starters import start, starters
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Object
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import is_the_mcs
from amber_sheet.rules.play import acting
from amber_sheet.rules.play.acting import Manner
from amber_sheet.rules.play.built_in_moves import acting_moves
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.counts import times_held
from amber_sheet.rules.sheets.holdings import is_held_by_a_player
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.record_actions import items_for
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, group
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import without_lone_surrogates
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.labels import Caption, shortened
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import card, column, flow, row
from amber_sheet.ui.session.roll_model import RollModel


class ActingModel(CampaignForm):
    wants_foe = Signal()

    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__(document)
        self._roll = roll
        # Whom each object that has been brought in is against. None sends away one that has made a move.
        self._against: dict[str, str | None] = {}
        document.navigator.wants_act.connect(self.bring_in)

    def follow(self, changes: Changes) -> bool:
        before, after = changes.before.clock, changes.after.clock
        begins_conflict = after.conflict and not before.conflict
        if (before.phase, before.bout) != (after.phase, after.bout) and not begins_conflict:
            self._against = {}
        return True

    def build(self, c: Campaign) -> Iterator[Row]:
        against: dict[str, str | None] = {**acting.objects_in_play(c), **self._against}
        found = (c.records.find(Object, id) for id, who in against.items() if who is not None)
        here = [thing for thing in found if thing and not thing.stub and acting.moves_of(thing)]
        yield group("actors", (f"actor:{thing.id}" for thing in here))
        for thing in here:
            who = c.records.find(Character, against[thing.id])
            yield from self._actor(c, thing, who if who and not who.stub else acting.usual_target(c, thing))
        others = (
            [one for one in c.records.every(Object) if acting.moves_of(one) and one not in here]
            if c.clock.conflict
            else []
        )
        others.sort(key=lambda one: is_held_by_a_player(c, one))
        yield MenuRow(
            "bring-in",
            "Bring in an object",
            partial(items_for, c, others),
            self.bring_in,
            shown=bool(others),
            help=term("acting"),
        )
        yield ButtonRow(
            "new-foe",
            "A new foe…",
            self.wants_foe.emit,
            shown=c.clock.conflict and is_the_mcs(c),
            help=term("acting"),
        )

    def _actor(self, c: Campaign, thing: Object, who: Character | None) -> Iterator[Row]:
        key = f"actor:{thing.id}"
        yield Row(key, thing.title + (f" · {thing.harm} harm" if thing.harm else ""))
        yield MenuRow(
            f"{key}:against",
            f"against {shortened(who.title, 12)}" if who else "against whom",
            lambda: items_for(c, player_characters(c)),
            partial(self._aim, thing.id),
            help=term("acting"),
        )
        yield ButtonRow(
            f"{key}:leave", "×", partial(self._aim, thing.id, None), spoken=f"Send {thing.title} away"
        )
        yield group(f"{key}:moves", (f"{key}:{use}" for use in acting.moves_of(thing)))
        for use in acting.moves_of(thing):
            yield self._move(c, f"{key}:{use}", thing, who, use)

    def _move(self, c: Campaign, key: str, thing: Object, who: Character | None, use: str) -> Row:
        move, make = acting_moves()[use], partial(self._make, thing, who, use)
        left = max(0, move.limit - acting.times_made(c, thing, use))
        text = f"{move.name} {'●' * left}{'○' * (move.limit - left)}".strip()
        spoken = f"{thing.title}: {move_label(thing, use)}" + (
            f", {left} of {move.limit} left" * bool(move.limit)
        )
        reason, help = acting.why_not_move(c, thing, use), of_move(use, times_held(thing, use))
        if not move.options:
            return ButtonRow(key, text, partial(make, Manner()), spoken=spoken, reason=reason, help=help)
        ways = [MenuItem(way, way_phrase(thing, use, way)) for way in acting.ways_of(thing, use, who)]
        return MenuRow(key, text, ways.copy, make, spoken=spoken, reason=reason, help=help)

    def bring_in(self, id: str) -> None:
        """It starts against whoever has the dice, unless they hold it."""
        c = self.document.campaign
        who = c.records.find(Character, self._roll.attempt.character)
        self._aim(id, who.id if who and not who.npc and who.id != c.the(Object, id).holder else "")

    def add_foe(self, name: str) -> None:
        id = new_id()
        if self.document.apply(
            f"Made {name}", lambda c: editing.edit(start(c, starters()["foe"], id, None), id, name=name)
        ):
            self.bring_in(id)

    def _aim(self, id: str, against: str | None) -> None:
        self._against[id] = against
        self.refresh()

    def _make(self, thing: Object, who: Character | None, use: str, way: Manner) -> None:
        against = who.id if who else None
        label = f"{thing.title}: {acting_moves()[use].name.lower()}"
        made = self.document.apply(label, lambda c: acting.object_move(c, thing.id, use, against, *way))
        if made and against and (answer := acting.roll_that_answers(self.document.campaign, against, use)):
            self._roll.prepare(answer)


def acting_cards(model: ActingModel) -> QWidget:
    def move(key: str) -> QWidget:
        return (Picker if acting_moves()[key.rpartition(":")[2]].options else Button)(
            model, key, look="tight"
        )

    def actor(key: str) -> QWidget:
        against = row(
            Picker(model, f"{key}:against", look="small-link"),
            Button(model, f"{key}:leave", "quiet"),
            spacing=0,
        )
        top = flow(Caption(model, key, "strong"), against, apart=True, spacing=2)
        return card(top, repeated(flow(spacing=3), model, f"{key}:moves", move), margin=6, spacing=2)

    def named(typed: str) -> list[FinderEntry]:
        return [
            FinderEntry(
                f"“{typed}”, who grapples and maneuvers",
                partial(model.add_foe, without_lone_surrogates(typed)),
            )
        ]

    model.wants_foe.connect(
        lambda: Finder(model.document.window(), "What is the foe called?", [], named).open()
    )
    more = flow(Picker(model, "bring-in", look="small-link"), Button(model, "new-foe", "small-link"))
    return column(repeated(column(spacing=4), model, "actors", actor), more, spacing=3)
