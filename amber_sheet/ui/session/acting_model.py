"""The moves of one object that acts, and the one that is being made ready."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from amber_sheet.grammar import capital
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import acting_moves
from amber_sheet.rules.model.records import Character, Object
from amber_sheet.rules.model.values import with_item
from amber_sheet.rules.play import acting
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.rows import MenuItem, Row, RowsModel, button
from amber_sheet.ui.sheets.sheet_model import choices_of


class ActingModel(RowsModel):
    # A move has been made that bears on this character's next roll, most likely of this trait.
    aimed = Signal(str, str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._object = self._against = self._use = self._detail = ""
        self._options: tuple[str, ...] = ()

    def build(self, c: Campaign) -> Iterator[Row]:
        thing = c.records.find(Object, self._object)
        if thing is None or not acting.moves_of(thing):
            thing = next(iter(_actors(c)), None)
        if thing is None:
            yield Row(
                "empty",
                "No object acts yet. Give one a personality, or tick “Acts on its own by nature”, and a use.",
            )
            return
        who = c.records.find(Character, self._against) or next(iter(c.records.every(Character)), None)
        self._object, self._against = thing.id, who.id if who else ""
        actors = partial(_actor_options, c)
        yield Row("object", thing.title, options=actors, write=lambda id: self._set(_object=id, _use=""))
        if who:
            targets = partial(choices_of, c, Character)
            yield Row(
                "against", f"against {who.title}", options=targets, write=lambda id: self._set(_against=id)
            )
        if thing.harm:
            yield Row("harm", f"{thing.harm} harm taken")
        for use in acting.moves_of(thing):
            move, made = acting_moves()[use], acting.times_made(c, thing, use)
            reason = acting.why_not_move(c, thing, use)
            label, help = acting.move_label(thing, use), acting.move_help(thing, use)
            yield button(
                f"move:{use}",
                label,
                partial(self._press, use),
                reason=reason,
                group="moves",
                note=f"{label}. {help}",
            )
            yield Row(f"move:{use}:why", reason or ("" if move.limit else "no limit"))
            yield from (
                Row(f"move:{use}:{n}", f"Made {n + 1} of {move.limit}", checked=made > n)
                for n in range(move.limit)
            )
            if use == self._use and not reason:
                yield from self._draft(thing, who)

    def _draft(self, thing: Object, who: Character | None) -> Iterator[Row]:
        use, key = self._use, f"move:{self._use}"
        offered = acting.options_of(thing, use)
        self._options = tuple(option for option in self._options if option in offered)
        yield Row(f"{key}:help", acting.move_help(thing, use))
        for option, label in offered.items():
            ticked = option in self._options
            yield Row(
                f"{key}:{option}",
                capital(label),
                checked=ticked,
                group=f"{key}:options",
                write=partial(self._tick, thing, option),
            )
        kinds = acting.kinds_of_hold(who) if who and "cancel-hold" in self._options else []
        if kinds:
            self._detail = self._detail if self._detail in kinds else kinds[0]
            options = [MenuItem(kind, kind) for kind in kinds]
            yield Row(
                f"{key}:hold",
                self._detail,
                options=lambda: options,
                write=lambda kind: self._set(_detail=kind),
            )
        elif use == "presence" or "object" in self._options:
            yield Row(
                f"{key}:detail",
                acting_moves()[use].asks,
                self._detail,
                write=lambda text: self._set(_detail=text),
            )
        else:
            self._detail = ""
        reason = acting.why_not_so(thing, use, self._against or None, self._options)
        yield button(f"{key}:make", "Make the move", partial(self._make, use), reason=reason)
        if reason and self._options:
            yield Row(f"{key}:help", reason)

    def _set(self, **state: Any) -> None:
        for name, value in state.items():
            setattr(self, name, value)
        self.refresh()

    def _tick(self, thing: Object, option: str, on: bool) -> None:
        self._set(
            _options=acting.with_option(thing, self._use, self._options, option)
            if on
            else with_item(self._options, option, False)
        )

    def _press(self, use: str) -> None:
        self._set(_use="" if use == self._use else use, _options=(), _detail="")
        if not acting_moves()[use].options:
            self._make(use)

    def _make(self, use: str) -> None:
        c, options, detail = self.document.campaign, self._options, self._detail.strip()
        self._use = ""
        move = partial(
            acting.object_move,
            object=self._object,
            use=use,
            against=self._against or None,
            options=options,
            detail=detail,
        )
        self.document.apply(f"{c.name_of(self._object)}: {acting_moves()[use].name.lower()}", move)
        self.refresh()
        if acting_moves()[use].aimed and use != "presence" and self.document.campaign is not c:
            self.aimed.emit(self._against, use)


def _actors(c: Campaign) -> Iterator[Object]:
    return (thing for thing in c.records.every(Object) if acting.moves_of(thing))


def _actor_options(c: Campaign) -> list[MenuItem]:
    return [MenuItem(thing.id, thing.title) for thing in _actors(c)]
