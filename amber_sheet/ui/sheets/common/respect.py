"""A character's Respect, with + and −, and the dialog for any other amount."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Dealing
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.play import respect
from amber_sheet.rules.play.built_in_moves import ready_reasons
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    NumberRow,
    Row,
    TextRow,
    one_of,
    remark,
)
from amber_sheet.ui.forms.controls.buttons import Button, full_width
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import LineField, without_lone_surrogates
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.labels import Caption, Label, centered
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, AsWideAs, column, flow, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

# Clicks that follow each other so soon are one gain or one spending.
SECONDS_FOR_ONE_DEALING = 8


class RespectModel(SheetModel[Character]):
    wants_reason = Signal(object)
    wants_dialog = Signal()

    def __init__(self, document: Document, id: str) -> None:
        super().__init__(document, Character, id)
        self._made, self._made_at = "", 0.0

    def _unexplained(self, c: Campaign) -> Dealing | None:
        """What was last gained or spent here, while it has no reason and is the last of their ledger."""
        entry = next(c.ledger.latest_about(self.id), None)
        if entry is None or entry.follows != self._made or entry.phase != c.clock.phase or entry.reason:
            return None
        return next(
            (one for one in c.log.latest_about(self.id) if isinstance(one, Dealing) and one.id == self._made),
            None,
        )

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        now, help, line = respect.balance(c, record.id), term("respect"), self._unexplained(c)
        spoken = f"{record.title} has {spoken_respect(now)}. Another amount, or the ledger"
        yield ButtonRow("balance", str(now), self.wants_dialog.emit, spoken=spoken, help=help)
        yield ButtonRow(
            "gain", "+", partial(self._nudge, 1), spoken=f"{record.title} gains 1 Respect", help=help
        )
        refusal = respect.why_not_spend(c, record.id, 1)
        yield ButtonRow(
            "spend",
            "−",
            partial(self._nudge, -1),
            spoken=f"{record.title} spends 1 Respect",
            reason=refusal,
            help=help,
        )
        yield ButtonRow(
            "why",
            "why?",
            partial(self.wants_reason.emit, line),
            spoken="Say why",
            shown=line is not None,
            help=help,
        )

    def _nudge(self, by: int) -> None:
        c, is_soon = self.document.campaign, time.monotonic() - self._made_at < SECONDS_FOR_ONE_DEALING
        line = self._unexplained(c) if is_soon else None
        self.deal(by + (line.amount if line else 0), line)

    def deal(self, amount: int, instead_of: Dealing | None, reason: str = "") -> None:
        name = self.document.campaign.name_of(self.id)
        label = f"{name} {'gains' if amount >= 0 else 'spends'} {abs(amount)} Respect"
        verb = partial(
            respect.nudge_respect,
            character=self.id,
            amount=amount,
            reason=reason,
            instead_of=instead_of.id if instead_of else "",
        )
        if self.document.apply(label, verb):
            self._made = next(reversed(self.document.campaign.log)).id if amount else ""
            self._made_at = time.monotonic()
            self.refresh()


def respect_stepper(model: RespectModel, look: str) -> tuple[QWidget, QWidget]:
    """The balance between − and +, and the link that asks why, which keeps its room while it is hidden."""
    balance = Button(model, "balance", look)

    def ask_why(line: Dealing) -> None:
        def entry(reason: str) -> FinderEntry:
            return FinderEntry(
                reason, partial(model.deal, line.amount, line, without_lone_surrogates(reason))
            )

        ready = [entry(reason) for reason in ready_reasons(line.how)]
        Finder(
            balance.window(), "Why? Pick a reason, or type your own", ready, lambda typed: [entry(typed)]
        ).open()

    model.wants_reason.connect(ask_why)
    model.wants_dialog.connect(lambda: RespectDialog(model.document, model.id).open())
    less, more = (AsWideAs(1.5, full_width(Button(model, key, "tight"))) for key in ("spend", "gain"))
    stepper = row(less, AsWideAs(4.2 if look == "balance" else 6.4, full_width(balance)), more, spacing=0)
    return stepper, keep_space_when_hidden(Button(model, "why", "small-link"))


def respect_figure(model: RespectModel) -> QWidget:
    stepper, why = respect_stepper(model, "total")
    shown = column(
        STRETCH,
        centered(Label("Respect", "muted")),
        row(STRETCH, stepper, STRETCH),
        row(STRETCH, why, STRETCH),
        STRETCH,
        spacing=0,
    )
    return explained(shown, term("respect"))


@dataclass(frozen=True)
class RespectDraft:
    amount: int = 1
    kind: str = "real"
    reason: str = ""


class DealingModel(SheetModel[Character]):
    dealt = Signal()
    _draft = RespectDraft()

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        draft, help, now = self._draft, term("respect"), respect.balance(c, record.id)
        amount, reason, who = draft.amount, draft.reason.strip(), record.id
        yield Row("balance", str(now), spoken=spoken_respect(now), help=help)
        yield ButtonRow(
            "ledger", "Where it came from", partial(self.document.navigator.wants_ledger.emit, who)
        )
        yield NumberRow("amount", "Amount of Respect", amount, lambda n: self._change(amount=n), help=help)
        for kind, mark in zip(respect.RESPECT_KINDS, "◆◇", strict=True):
            yield one_of(
                kind, f"{mark} {kind}", kind == draft.kind, partial(self._change, kind=kind), help=help
            )
        yield TextRow("reason", "The reason", draft.reason, lambda text: self._change(reason=text))
        gain = partial(respect.gain_respect, character=who, amount=amount, reason=reason, kind=draft.kind)
        yield ButtonRow("gain", "Gain", partial(self._apply, f"{record.title} gains {amount} Respect", gain))
        spend, refusal = (
            partial(respect.spend_respect, character=who, amount=amount, reason=reason),
            respect.why_not_spend(c, who, amount),
        )
        yield ButtonRow(
            "spend",
            "Spend",
            partial(self._apply, f"{record.title} spends {amount} Respect", spend),
            reason=refusal,
        )
        yield remark("refusal", refusal)

        def correct(by: int) -> None:
            verb = partial(respect.correct_respect, character=who, amount=by, reason=reason, kind=draft.kind)
            self._apply(f"{record.title} has Respect corrected", verb)

        amounts = [MenuItem(amount, f"Add {amount}"), MenuItem(-amount, f"Take away {amount}")]
        yield MenuRow("correct", "Correct", amounts.copy, correct, shown=allowed(c, McOnly.CORRECT_RESPECT))

    def _change(self, **changes: Any) -> None:
        self._draft = replace(self._draft, **changes)
        self.refresh()

    def _apply(self, label: str, verb: Verb) -> None:
        if self.document.apply(label, verb):
            self.dealt.emit()


class RespectDialog(Dialog):
    def __init__(self, document: Document, id: str) -> None:
        super().__init__(document.window(), f"{document.campaign.name_of(id)}'s Respect")
        (model := DealingModel(document, Character, id)).setParent(self)
        model.set_awake(True)
        kinds = (Tick(model, kind, Shape.PILL) for kind in respect.RESPECT_KINDS)
        ledger = Button(model, "ledger", "link")
        body = scrolled(
            flow(Caption(model, "balance", "figure"), ledger, apart=True),
            flow(
                Stepper(model, "amount", 1), flow(Label("gained as ", "muted"), *kinds, spacing=0), spacing=14
            ),
            LineField(model, "reason", "The reason, if you like"),
            flow(Button(model, "gain"), Button(model, "spend"), Picker(model, "correct")),
            Caption(model, "refusal", "muted"),
            name="Respect",
        )
        model.dealt.connect(self.accept)
        ledger.clicked.connect(self.reject)
        self.add_cancel_button()
        self.fill(body, size=(24, 14))
