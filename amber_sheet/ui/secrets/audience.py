"""Provides the menu that sets who sees a record."""

from collections.abc import Callable, Iterator
from functools import partial

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.audience_text import QUESTION, audience_line, audience_phrase
from amber_sheet.rules.building.revealing import (
    members_coming_along,
    stages_coming_along,
    would_come_to_light,
)
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.sheets.visibility import Audience, audience_of, audiences_for, hider_of
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.rows import ChosenItem, MenuItem, MenuRow, Row
from amber_sheet.ui.secrets.reveal_dialog import RevealDialog, apply_audience

KEY = "audience"


def choose_audience(document: Document, id: str, audience: Audience) -> None:
    """Change who may see the record `id`.

    If other hidden records would or could be revealed along with it, first open a dialog in which the MC
    reviews them.
    """
    groups = would_come_to_light(document.campaign, id, audience)
    if (
        groups
        or stages_coming_along(document.campaign, id, audience)
        or members_coming_along(document.campaign, id, audience)
    ):
        RevealDialog(document, id, audience, groups).open()
    else:
        apply_audience(document, id, audience, ())


def audience_row(c: Campaign, record: Record, choose: Callable[[Audience], object]) -> Row:
    """Return the menu row for choosing who may see a record.

    The row is hidden unless the user is allowed to keep records secret, as the MC is.
    """

    def items() -> list[MenuItem[Audience]]:
        return [
            (ChosenItem if one is audience_of(record) else MenuItem)(one, audience_line(c, record, one))
            for one in audiences_for(record)
        ]

    return MenuRow(
        KEY,
        f"{QUESTION}: {audience_phrase(c, record)}",
        items,
        choose,
        help=term("audience"),
        look="hurt" if hider_of(c, record) else "chip" if record.known else "plain-chip",
        shown=allowed(c, McOnly.KEEP_SECRETS),
    )


class AudienceModel(CampaignForm):
    def __init__(self, document: Document, id: str | None = None) -> None:
        super().__init__(document)
        self._id = id
        self.set_awake(True)

    def show(self, id: str | None) -> None:
        self._id = id
        self.refresh()

    def build(self, c: Campaign) -> Iterator[Row]:
        if record := c.records.get(self._id):
            yield audience_row(c, record, partial(choose_audience, self.document, record.id))
        else:
            yield MenuRow(KEY, QUESTION, list, bool, shown=False)
