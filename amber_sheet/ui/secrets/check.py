"""The one check before anything goes to the players: each sentence in which a secret's name is typed."""

from collections.abc import Callable, Collection, Iterator, Sequence
from enum import Enum
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.secrecy.slip_text import place_of_text, slip_as_read
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.rules.building.revealing import with_revealed
from amber_sheet.rules.building.slips import Slip, unanswered_slips, with_slips_veiled
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.prompts import Prompts, Reply
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ChosenItem, MenuItem, MenuRow, Row
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import card, grows, row

WIDTH = 32


class SlipAnswer(Enum):
    VEIL = "Keep it veiled"
    SEND = "Send it as typed"
    REVEAL = "Make it known"


def check_then(
    document: Document,
    going: str,
    go: Callable[[], object],
    *,
    draft: Campaign | None = None,
    about: Collection[str | None] | None = None,
) -> None:
    """Call `go` once every typed secret name has an answer, which is at once if there is none to ask about.

    `going` names the main button. `draft` is the campaign as it will go out, and `about` has the ids of the
    records whose texts go, with None for the log.
    """
    c = draft or document.campaign
    if slips := [one for one in unanswered_slips(c) if about is None or one.text.record in about]:
        CheckDialog(document, c, slips, going, go).open()
    else:
        go()


def export_for_one_audience(
    document: Document, prompts: Prompts, question: str, export: Callable[[bool], object]
) -> None:
    """Ask the MC whom an export is for, and call `export` with whether that is the MC."""
    reply = Reply.YES
    if allowed(document.campaign, McOnly.KEEP_SECRETS):
        reply = prompts.ask(question, yes="The players: no secrets", no="The MC: everything")
    if reply is Reply.YES:
        check_then(document, "Export", partial(export, False))
    elif reply is Reply.NO:
        export(True)


class CheckModel(FormModel):
    def __init__(self, parent: QObject, c: Campaign, slips: Sequence[Slip]) -> None:
        super().__init__(parent)
        self._campaign, self.verdicts = c, dict.fromkeys(slips, SlipAnswer.VEIL)
        self._veiled = {slip: slip_as_read(c, slip) for slip in slips}
        self.refresh()

    def rows(self) -> Iterator[Row]:
        c = self._campaign
        for n, (slip, verdict) in enumerate(self.verdicts.items()):
            read = self._veiled[slip] if verdict is SlipAnswer.VEIL else plain_words(c, slip.sentence)
            meanings = {
                SlipAnswer.VEIL: "Players do not get the name.",
                SlipAnswer.SEND: f"Players read this sentence, but {c.name_of(slip.secret)} stays yours.",
                SlipAnswer.REVEAL: f"Players read this sentence, and know {c.name_of(slip.secret)} by name.",
            }
            items = [
                (ChosenItem if one is verdict else MenuItem)(one, f"{one.value}\n{meaning}")
                for one, meaning in meanings.items()
            ]
            yield Row(f"slip:{n}", f"They will read: “{read}”")
            yield Row(f"slip:{n}:where", f"{place_of_text(c, slip.text)}. You wrote “{slip.typed}”.")
            spoken = f"{slip.typed}, in “{read}”: {verdict.value}"
            yield MenuRow(
                f"slip:{n}:verdict", verdict.value, items.copy, partial(self._set, slip), spoken=spoken
            )

    def _set(self, slip: Slip, verdict: SlipAnswer) -> None:
        self.verdicts[slip] = verdict
        self.refresh()


class CheckDialog(Dialog):
    def __init__(
        self, document: Document, c: Campaign, slips: Sequence[Slip], going: str, go: Callable[[], object]
    ) -> None:
        places = {place_of_text(c, slip.text) for slip in slips}
        title = f"{places.pop()} names a secret" if len(places) == 1 else "Some of this names a secret"
        super().__init__(document.window(), "Before it goes to the players")
        self._document, self._go, self._model = document, go, CheckModel(self, c, slips)
        body = scrolled(Label(title, "heading"), *map(self._card, range(len(slips))), name=title)
        self.add_main_button(going, self._settle)
        self.add_cancel_button()
        self.fill(body, size=(WIDTH, self.lines_to_show(body, WIDTH) - 2))

    def _card(self, n: int) -> QWidget:
        model, key = self._model, f"slip:{n}"
        foot = row(grows(Caption(model, f"{key}:where", "muted")), Picker(model, f"{key}:verdict"))
        return card(Caption(model, key), foot)

    def _settle(self) -> None:
        self.accept()
        verdicts = self._model.verdicts
        veiled = [slip for slip, verdict in verdicts.items() if verdict is SlipAnswer.VEIL]
        known = {slip.secret for slip, verdict in verdicts.items() if verdict is SlipAnswer.REVEAL}
        self._document.apply_in_turn(
            "Checked the secret names",
            partial(with_revealed, ids=sorted(known)),
            partial(with_slips_veiled, slips=veiled),
            partial(with_slips_veiled, slips=[one for one in verdicts if one not in veiled], veiled=False),
        )
        self._go()
