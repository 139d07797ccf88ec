"""Gaining, spending and correcting one character's Respect."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import ready_reasons
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play import respect
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.rows import MenuItem, Row, button
from amber_sheet.ui.sheets.sheet_model import SheetModel, choices_of

TYPED = ""


class RespectModel(SheetModel[Character]):
    def __init__(self, document: Document) -> None:
        super().__init__(document, Character)
        self._amount, self._kind_of_respect, self._reason = 1, "real", ""
        document.replaced.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self._amount, self._reason = 1, ""
        self.refresh()

    def build(self, c: Campaign) -> Iterator[Row]:
        if who := c.records.find(Character, self.id) or next(iter(c.records.every(Character)), None):
            self.id = who.id
            yield from self.rows(c, who)

    def rows(self, c: Campaign, record: Character) -> Iterator[Row]:
        now = respect.balance(c, record.id)
        yield Row("character", record.title, options=lambda: choices_of(c, Character), write=self.show)
        yield Row("balance", str(now), note=now.spoken())
        yield button("ledger", "Ledger", partial(self.document.wants_ledger.emit, record.id))
        yield Row("amount", "Amount of Respect", self._amount, write=partial(self._set, "_amount"))
        for kind, mark in zip(respect.RESPECT_KINDS, "◆◇", strict=True):
            chosen = kind == self._kind_of_respect
            yield button(kind, f"{mark} {kind}", partial(self._set, "_kind_of_respect", kind), checked=chosen)
        yield Row("reason", "Your own reason", self._reason, write=partial(self._set, "_reason"))
        refusal = respect.why_not_spend(c, record.id, self._amount)
        for how, reason in (("gain", ""), ("spend", refusal)):
            # With a reason typed, the button acts at once; otherwise it offers the ready ones.
            options = (
                []
                if self._reason.strip()
                else [*(MenuItem(r, r) for r in ready_reasons(how)), MenuItem(TYPED, "No reason")]
            )
            yield Row(
                how,
                how.title(),
                bool(options),
                reason=reason,
                options=partial(list, options),
                write=partial(self._deal, how),
            )
        if refusal:
            yield Row("refusal", refusal)
        if not c.copy:
            signs = [MenuItem(1, f"Add {self._amount}"), MenuItem(-1, f"Take away {self._amount}")]
            yield Row("correct", "Correct", options=lambda: signs, write=self._correct)

    def _set(self, name: str, value: Any) -> None:
        setattr(self, name, value)
        self.refresh()

    def _deal(self, how: str, ready: str | None) -> None:
        gain = partial(respect.gain_respect, kind=self._kind_of_respect)
        self._apply(
            f"{how}s {self._amount} Respect", gain if how == "gain" else respect.spend_respect, ready=ready
        )

    def _correct(self, sign: int) -> None:
        self._apply(
            "has Respect corrected", partial(respect.correct_respect, kind=self._kind_of_respect), sign
        )

    def _apply(
        self, what: str, verb: Callable[..., Campaign], sign: int = 1, ready: str | None = None
    ) -> None:
        amount, reason = sign * self._amount, ready or self._reason.strip()
        label = f"{self.document.campaign.name_of(self.id)} {what}"
        if self.document.apply(label, lambda c: verb(c, self.id, amount, reason=reason)):
            self._start_afresh()
