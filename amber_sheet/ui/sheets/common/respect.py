"""A character's Respect, with the controls that gain and spend it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from operator import call
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.play import respect
from amber_sheet.rules.play.built_in_moves import ready_reasons
from amber_sheet.rules.play.respect import RESPECT_KINDS
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document, Verb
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
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, centered
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


@dataclass(frozen=True)
class RespectDraft:
    amount: int = 1
    kind: str = "real"
    reason: str = ""


class RespectModel(SheetModel[Character]):
    # Emitted when the user asks for another amount or reason, with "gain", "spend", or "" for either.
    wants_form = Signal(str)
    # Emitted after Respect is gained, spent or corrected.
    dealt = Signal()

    def __init__(self, document: Document, id: str) -> None:
        super().__init__(document, Character, id)
        self._draft = RespectDraft()
        document.replaced.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self._change(amount=1, reason="")

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        now, draft = respect.balance(c, record.id), self._draft
        yield from self._quick_menus(c, record)
        yield Row("balance", str(now), spoken=spoken_respect(now), help=term("respect"))
        yield ButtonRow("ledger", "Ledger", partial(self.document.navigator.wants_ledger.emit, record.id))
        yield NumberRow(
            "amount",
            "Amount of Respect",
            draft.amount,
            lambda n: self._change(amount=n),
            help=term("respect"),
        )
        for kind, mark in zip(respect.RESPECT_KINDS, "◆◇", strict=True):
            yield one_of(
                kind,
                f"{mark} {kind}",
                kind == draft.kind,
                partial(self._change, kind=kind),
                help=term("respect"),
            )
        yield TextRow("reason", "Your own reason", draft.reason, lambda text: self._change(reason=text))
        refusal = respect.why_not_spend(c, record.id, draft.amount)
        yield from self._gain_or_spend_rows("gain", "Gain", partial(self._gain, record))
        yield from self._gain_or_spend_rows("spend", "Spend", partial(self._spend, record), refusal)
        yield remark("refusal", refusal)
        amounts = [
            MenuItem(draft.amount, f"Add {draft.amount}"),
            MenuItem(-draft.amount, f"Take away {draft.amount}"),
        ]
        yield MenuRow(
            "correct",
            "Correct",
            amounts.copy,
            partial(self._correct, record),
            shown=allowed(c, McOnly.CORRECT_RESPECT),
        )

    def _quick_menus(self, c: Campaign, who: Character) -> Iterator[Row]:
        refusal, help = respect.why_not_spend(c, who.id, 1), term("respect")

        def other(how: str) -> MenuItem[Callable[[], object]]:
            return MenuItem(partial(self.wants_form.emit, how), "Another amount or reason…")

        both = []
        for how, act, closed in (("gain", self._gain, ""), ("spend", self._spend, refusal)):
            items: list[MenuItem[Callable[[], object]]] = [
                MenuItem(partial(self._move_one_respect, act, who, reason), f"{capital(how)} 1 for: {reason}")
                for reason in ready_reasons(how)
            ]
            both += [] if closed else items
            spoken = f"{capital(how)} Respect"
            yield MenuRow(
                f"quick-{how}",
                capital(how),
                [*items, other(how)].copy,
                call,
                reason=closed,
                spoken=spoken,
                help=help,
            )
        yield MenuRow(
            "quick-both", "Respect", [*both, other("")].copy, call, spoken=f"{who.title}'s Respect", help=help
        )

    def _move_one_respect(self, act: Callable[[Character, str], None], who: Character, reason: str) -> None:
        self._draft = RespectDraft()
        act(who, reason)

    def _gain_or_spend_rows(
        self, how: str, text: str, act: Callable[[str], None], refusal: str = ""
    ) -> Iterator[Row]:
        typed = self._draft.reason.strip()
        reasons = [*(MenuItem(reason, reason) for reason in ready_reasons(how)), MenuItem("", "No reason")]
        yield ButtonRow(how, text, partial(act, typed), reason=refusal, shown=bool(typed))
        yield MenuRow(f"{how}-for", text, reasons.copy, act, reason=refusal, shown=not typed)

    def _change(self, **changes: Any) -> None:
        self._draft = replace(self._draft, **changes)
        self.refresh()

    def _gain(self, who: Character, reason: str) -> None:
        amount, kind = self._draft.amount, self._draft.kind
        self._apply(
            f"{who.title} gains {amount} Respect",
            lambda c: respect.gain_respect(c, who.id, amount, reason=reason, kind=kind),
        )

    def _spend(self, who: Character, reason: str) -> None:
        amount = self._draft.amount
        self._apply(
            f"{who.title} spends {amount} Respect",
            lambda c: respect.spend_respect(c, who.id, amount, reason=reason),
        )

    def _correct(self, who: Character, amount: int) -> None:
        reason, kind = self._draft.reason.strip(), self._draft.kind
        self._apply(
            f"{who.title} has Respect corrected",
            lambda c: respect.correct_respect(c, who.id, amount, reason=reason, kind=kind),
        )

    def _apply(self, label: str, verb: Verb) -> None:
        if self.document.apply(label, verb):
            self._start_afresh()
            self.dealt.emit()


def respect_menus(model: RespectModel, *keys: str, look: str = "") -> list[Picker]:
    menus = [Picker(model, key, look=look) for key in keys]
    model.wants_form.connect(lambda how: RespectDialog(menus[0].window(), model, how).open())
    return menus


def respect_figure(model: RespectModel) -> QWidget:
    shown = column(
        STRETCH,
        centered(Label("Respect", "muted")),
        OneLineCaption(model, "balance", "total").centered(),
        row(*respect_menus(model, "quick-gain", "quick-spend"), spacing=4),
        STRETCH,
        spacing=0,
    )
    return explained(shown, term("respect"))


class RespectDialog(Dialog):
    def __init__(self, parent: QWidget, model: RespectModel, how: str) -> None:
        """Enter presses the button `how`, which is "gain" or "spend". With "" it presses neither."""
        super().__init__(parent, f"{model.document.campaign.name_of(model.id)}'s Respect")
        kinds = flow(
            Label("gained as ", "muted"),
            *(Tick(model, kind, Shape.PILL) for kind in RESPECT_KINDS),
            spacing=0,
        )
        reason, ledger = LineField(model, "reason", "A reason of your own"), Button(model, "ledger", "link")
        buttons = {key: Button(model, key) for key in ("gain", "spend")}
        body = scrolled(
            flow(Caption(model, "balance", "figure"), ledger, apart=True),
            flow(Stepper(model, "amount", 1), kinds, spacing=14),
            reason,
            flow(
                buttons["gain"],
                Picker(model, "gain-for"),
                buttons["spend"],
                Picker(model, "spend-for"),
                Picker(model, "correct"),
            ),
            Caption(model, "refusal", "muted"),
            name="Respect",
        )
        model.dealt.connect(self.accept)
        ledger.clicked.connect(self.reject)
        self.add_cancel_button()
        self.fill(body, size=(24, 14))
        if how:
            buttons[how].setDefault(True)
        reason.setFocus()
