"""Who owes whom, with each debt's notes."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.tie_text import end_name, tie_aside, title_of
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.sheets.ties import debts_of
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import LinkedRow, MenuItem, MenuRow, Row, group
from amber_sheet.ui.forms.controls.labels import section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.rich_text import LinkedText
from amber_sheet.ui.forms.layout.boxes import column

MOST_DEBTS = 8


class DebtsModel(CampaignForm):
    def follow(self, changes: Changes) -> bool:
        return bool(changes.records)

    def build(self, c: Campaign) -> Iterator[Row]:
        debts = debts_of(c)
        yield group("debts", (f"debt:{n}" for n in range(len(debts[:MOST_DEBTS]))))
        for n, tie in enumerate(debts[:MOST_DEBTS]):
            aside = tie_aside(c, tie, tie.start or "")
            pieces = [
                (end_name(c, tie, tie.start), tie.start),
                (" owes ", None),
                (end_name(c, tie, tie.to), tie.to),
            ]
            pieces += [(f" · {aside}", None)] if aside else []
            text = "".join(piece for piece, _ in pieces)
            yield LinkedRow(
                f"debt:{n}", text, pieces, self.document.navigator.wants_view.emit, help=term("tie")
            )
        rest = [
            MenuItem(tie.id, f"{title_of(c, tie)} · {tie_aside(c, tie, '')}") for tie in debts[MOST_DEBTS:]
        ]
        yield MenuRow(
            "more-debts",
            f"{len(rest)} more",
            rest.copy,
            self.document.navigator.wants_view.emit,
            shown=bool(rest),
        )


def debt_list(model: DebtsModel) -> QWidget:
    heading = section("Debts", Picker(model, "more-debts", look="small-link"))
    return shown_with(
        model,
        "debts",
        column(heading, repeated(column(spacing=2), model, "debts", partial(LinkedText, model))),
    )
