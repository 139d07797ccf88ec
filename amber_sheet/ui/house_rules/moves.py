"""The editor for the table's own moves."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.rules_text import authorship_of, trigger_sentence
from amber_sheet.rules.building import house_rules, library
from amber_sheet.rules.model.campaign import UNKNOWN_NAME, Campaign, Move
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.values import declarations, new_id
from amber_sheet.rules.model.vocabulary import BANDS, BOONS, TRAITS
from amber_sheet.rules.permissions import why_locked
from amber_sheet.rules.sheets.rules_as_read import names_a_secret
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    NumberRow,
    Row,
    TextRow,
    TickRow,
    group,
    one_of,
    part,
)
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Label, OneLineCaption, labelled, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.house_rules.rules_model import RulesModel, hidden_row

COUNTS = {"hold": "Hold", "choices": "Choose", "favored": "Choose, if favored"}
FLAGS = ("hold_for_scene", "limited")
VEILED = f"It names a secret, which reads “{UNKNOWN_NAME}” on sheets and in rolls."
BRINGS = {"": "changes no sheet", **{boon: f"brings {text}" for boon, text in BOONS.items()}}


class OwnMovesModel(RulesModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.shown: str | None = ""

    def build(self, c: Campaign) -> Iterator[Row]:
        locked, help = why_locked(c), term("moves")
        shown = next(
            (move for move in c.moves if move.id == self.shown),
            c.moves[0] if c.moves and self.shown is not None else None,
        )
        yield group("moves", (f"move:{move.id}" for move in c.moves))
        for move in c.moves:
            yield one_of(f"move:{move.id}", move.title, move is shown, partial(self.show, move.id), help=help)
        yield ButtonRow("add", "Add a move", self._add, reason=locked, help=help)
        basics = library.missing_basic_moves(c)
        add = partial(self.apply, "Added the basic moves", partial(library.bring_in, chosen=basics))
        yield ButtonRow("basics", "Add the basic moves", add, reason=locked, shown=bool(basics), help=help)
        yield part("move", shown)
        if shown:
            rows = (*self._move_rows(shown), *self._option_rows(shown))
            yield from (replace(row, reason=locked or row.reason, help=row.help or help) for row in rows)

    def _move_rows(self, move: Move) -> Iterator[Row]:
        def edit(field: str, value: Any, run: str = "") -> bool:
            verb = partial(house_rules.edit_move, id=move.id, **{field: value})
            return self.apply(f"Changed {move.title}", verb, (move.id, field, run) if run else None)

        def edit_band(band: str, field: str, value: Any) -> bool:
            return edit(band, getattr(move, band).but(**{field: value}), field)

        def edit_set(field: str, trait: str, on: bool) -> bool:
            return edit(field, with_item(getattr(move, field), trait, on))

        yield TextRow("name", "Name of the move", move.name, lambda name: edit("name", name, "typing"))
        yield TextRow(
            "trigger", "When it is made", move.trigger, lambda text: edit("trigger", text, "typing")
        )
        implied = "" if move.trigger.strip() else trigger_sentence(move)
        origin = authorship_of(move)
        about = f"{implied} This move is {origin}.".strip() if origin else ""
        yield Row("draft", VEILED if names_a_secret(self.document.campaign, move) else about)
        no_forward = "" if "forward" in move.brings else "No option brings a forward"
        for trait in TRAITS:
            yield TickRow(
                f"trait:{trait}", capital(trait), trait in move.traits, partial(edit_set, "traits", trait)
            )
            yield TickRow(
                f"forward:{trait}",
                capital(trait),
                trait in move.forward_on,
                partial(edit_set, "forward_on", trait),
                spoken=f"Its forward is for {trait}",
                reason=no_forward,
                help=term("forward"),
            )
        for band, label in BANDS.items():
            outcome = getattr(move, band)
            yield TextRow(f"{band}:text", f"On {label}", outcome.text, partial(edit_band, band, "text"))
            for field, word in COUNTS.items():
                write = partial(edit_band, band, field)
                help = term(field) if field != "choices" else None
                yield NumberRow(
                    f"{band}:{field}", f"{word} on {label}", getattr(outcome, field), write, help=help
                )
        for flag in FLAGS:
            yield TickRow(flag, declarations(Move)[flag].label, getattr(move, flag), partial(edit, flag))
        yield hidden_row(self.document.campaign, move, partial(edit, "hidden"))
        yield ButtonRow("remove", "Remove this move", partial(self._remove, move))

    def _remove(self, move: Move) -> None:
        # No other opens in its place, where a second click would remove that too.
        self.shown = None
        self.apply(f"Removed {move.title}", partial(house_rules.remove_move, id=move.id))

    def _option_rows(self, move: Move) -> Iterator[Row]:
        options = list(zip_longest(move.options, move.brings[: len(move.options)], fillvalue=""))

        def splice(n: int, *new: tuple[str, str], run: bool = False) -> bool:
            verb = partial(
                house_rules.set_options, id=move.id, options=[*options[:n], *new, *options[n + 1 :]]
            )
            return self.apply(f"Changed {move.title}", verb, (move.id, n) if run else None)

        def retype(n: int, text: str) -> bool:
            return splice(n, (text, options[n][1]), run=True)

        def bring(n: int, boon: str) -> bool:
            return splice(n, (options[n][0], boon))

        def add() -> None:
            if splice(len(options), ("", "")):
                self.put_caret(f"option:{len(options)}")

        yield group("options", (f"option:{n}" for n in range(len(options))))
        for n, (text, boon) in enumerate(options):
            items = [MenuItem(*item) for item in BRINGS.items()]
            yield TextRow(f"option:{n}", f"Option {n + 1}", text, partial(retype, n))
            yield MenuRow(f"option:{n}:brings", BRINGS.get(boon, boon), items.copy, partial(bring, n))
            yield ButtonRow(f"option:{n}:remove", "×", partial(splice, n), spoken=f"Remove option {n + 1}")
        yield ButtonRow("add-option", "Add an option", add)

    def show(self, id: str | None) -> None:
        """An unknown id opens the first move, and None opens no move."""
        self.shown = id
        self.refresh()

    def _add(self) -> None:
        self.shown = id = new_id()
        if self.apply("Added a move", partial(house_rules.add_move, id=id)):
            self.put_caret("name")


class MovesPart(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.model = model = self.using(OwnMovesModel(document))
        self.fill(
            column(
                section(
                    "Moves", flow(Button(model, "basics", "small-link"), Button(model, "add", "small-link"))
                ),
                repeated(flow(spacing=0), model, "moves", lambda key: Tick(model, key, Shape.PILL)),
                optional(model, "move", self._move_editor),
            )
        )

    def _move_editor(self) -> QWidget:
        model = self.model
        return card(
            LineField(model, "name", "Name it", "name"),
            LineField(model, "trigger", "When you…"),
            OneLineCaption(model, "draft"),
            self._trait_pills("Rolled with (any, if none is chosen)", "trait"),
            *map(self._outcome_editor, BANDS),
            flow(*(Tick(model, flag) for flag in (*FLAGS, "hidden")), spacing=14),
            self._trait_pills(
                "If an option brings +1 forward, it is for (any, if none is chosen)", "forward"
            ),
            section("Options to choose, or to spend hold on", Button(model, "add-option", "small-link")),
            repeated(column(spacing=3), model, "options", self._option_editor),
            Button(model, "remove", "link"),
            spacing=3,
        )

    def _trait_pills(self, title: str, prefix: str) -> QWidget:
        pills = (Tick(self.model, f"{prefix}:{trait}", Shape.PILL) for trait in TRAITS)
        return column(Label(title, "muted"), flow(*pills, spacing=0), spacing=0)

    def _outcome_editor(self, band: str) -> QWidget:
        def count(field: str) -> QWidget:
            label = Label(COUNTS[field], "muted")
            label.setWordWrap(False)
            return column(label, Stepper(self.model, f"{band}:{field}", 0, 20), STRETCH, spacing=2)

        text = labelled(self.model, LineField(self.model, f"{band}:text", "What happens"))
        return flow(text, flow(*map(count, COUNTS), spacing=12), cell=18, most=2, spacing=12)

    def _option_editor(self, key: str) -> QWidget:
        model = self.model
        rest = row(
            Picker(model, f"{key}:brings", look="link"), STRETCH, Button(model, f"{key}:remove", "quiet")
        )
        return flow(grows(LineField(model, key), 2), rest, cell=12, most=2)
