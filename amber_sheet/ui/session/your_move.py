"""Three moves offered to the MC after a miss, or on request."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Act, Plot, Roll
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.play.dice import band
from amber_sheet.rules.play.in_force import roll_just_made
from amber_sheet.rules.plot.mc_moves import Suggestion, aimed_at, make_mc_move, sequels_of, suggestions_for
from amber_sheet.text.grammar import uncapital
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, ValueRow, group, part, remark
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.labels import Caption, Label
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import card, column, flow, grows, row
from amber_sheet.ui.session.all_moves import AllMovesDialog
from amber_sheet.ui.session.roll_model import RollModel
from amber_sheet.ui.session.waiting_model import RECENT_LINES

OFFERED = 3


class YourMoveModel(CampaignForm):
    opened = Signal()

    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__(document)
        self._roll = roll
        self._miss: Roll | None = None
        self._is_open, self._is_asked_for, self._page = False, False, 0
        # The move that was just noted, while what follows from it is on offer.
        self._made: Suggestion | None = None
        document.replaced.connect(self.close)

    def follow(self, changes: Changes) -> bool:
        """Open at each new miss, and close at any other roll or when the miss is taken back."""
        is_fighting = any(isinstance(line, Act) for line in changes.log_lines)
        if is_fighting or changes.before.clock.phase != changes.after.clock.phase:
            self._is_open, self._miss, self._made = False, None, None
        for roll in (line for line in changes.log_lines if isinstance(line, Roll)):
            is_new = roll is roll_just_made(changes.after, RECENT_LINES) and roll.id == self._roll.last_rolled
            if is_new or roll is self._miss:
                self._is_open, self._is_asked_for = is_new and band(roll.total) == "miss", False
                self._miss, self._made, self._page = roll if self._is_open else None, None, 0
        if any(isinstance(line, Plot) and line.what == "move" for line in changes.log_lines):
            self._made = None
        return True

    def build(self, c: Campaign) -> Iterator[Row]:
        is_mc, help = allowed(c, McOnly.KEEP_SECRETS), term("your-move")
        yield ButtonRow("your-move", "Your move", self._open, shown=is_mc, help=help)
        yield part("ideas", is_mc and self._is_open)
        yield ValueRow("asked-for", "", self._is_open and self._is_asked_for)
        if not (is_mc and self._is_open):
            return
        who = self._miss.character if self._miss else self._roll.attempt.character
        every = suggestions_for(c, who, self._miss)
        offered = (
            [] if self._made else [every[(self._page * OFFERED + n) % len(every)] for n in range(OFFERED)]
        )
        yield group("offered", (f"idea:{n}" for n in range(len(offered))))
        for n, move in enumerate(offered):
            words = plain_words(c, move.text)
            yield ButtonRow(
                f"idea:{n}", words, partial(self.make, move), spoken=f"{words}. {move.why}", help=help
            )
            yield remark(f"idea:{n}:why", move.why)
        yield remark(
            "noted", f"{plain_words(c, self._made.text)}. Now ask what they do." if self._made else ""
        )
        sequels = sequels_of(c, self._made) if self._made else {}
        yield group("sequels", (f"sequel:{n}" for n in range(len(sequels))))
        for n, (label, verb) in enumerate(sequels.items()):
            yield ButtonRow(f"sequel:{n}", label, partial(self._follow_up, label, verb))
        yield ButtonRow("three-more", "Three more", self._more, help=help)
        yield ButtonRow("close-ideas", "×", self.close, spoken="Close Your Move")

    def make(self, move: Suggestion) -> None:
        move = aimed_at(move, self._miss.character if self._miss else self._roll.attempt.character)
        if self.document.apply("Made your move", partial(make_mc_move, move=move)):
            self._made, self._is_open = move, True
            self.refresh()

    def _follow_up(self, label: str, verb: Verb) -> None:
        if self.document.apply(f"Your move: {uncapital(label)}", verb):
            self.close()

    def _open(self) -> None:
        self._is_open, self._is_asked_for, self._made = True, True, None
        self.refresh()
        self.opened.emit()

    def _more(self) -> None:
        self._page, self._made = self._page + 1, None
        self.refresh()

    def close(self) -> None:
        self._is_open, self._miss, self._made, self._page = False, None, None, 0
        self.refresh()


def your_move_card(model: YourMoveModel) -> QWidget:
    def idea(key: str) -> QWidget:
        return RowTile(model, key, Caption(model, key), Caption(model, f"{key}:why", "muted"), margin=3)

    def content() -> QWidget:
        everything = PushButton("All, and the principles…", look="small-link")
        everything.clicked.connect(
            lambda: AllMovesDialog(everything.window(), model.document, model.make).open()
        )
        return card(
            row(grows(Label("Your move", "heading")), Button(model, "close-ideas", "quiet")),
            repeated(column(spacing=3), model, "offered", idea),
            Caption(model, "noted"),
            repeated(flow(spacing=4), model, "sequels", lambda key: Button(model, key)),
            flow(Button(model, "three-more", "small-link"), everything, apart=True),
            margin=7,
            spacing=3,
        )

    return optional(model, "ideas", content)
