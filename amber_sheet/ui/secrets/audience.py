"""The control that says who sees a record, and the button that introduces a secret one."""

from collections.abc import Callable, Iterator
from functools import partial

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.audience_text import (
    QUESTION,
    audience_label,
    audience_meaning,
    audience_phrase,
)
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import NotePage, Record
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.sheets.characters import players_with_copies
from amber_sheet.rules.sheets.visibility import Audience, audience_of, audience_to_show, audiences_for
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.rows import ButtonRow, ChosenItem, MenuItem, MenuRow, Row
from amber_sheet.ui.secrets.reveal import change_audience

KEY = "audience"
# An audience, or the id of the one player to whom a page is addressed.
Readership = Audience | str


def choose_audience(document: Document, id: str, choice: Readership) -> None:
    if isinstance(choice, Audience):
        change_audience(document, id, choice)
    else:
        change_audience(document, id, Audience.SHARED, to=choice)


def audience_items(c: Campaign, record: Record) -> list[MenuItem[Readership]]:
    def item(choice: Readership, one: Record, audience: Audience, *, chosen: bool) -> MenuItem[Readership]:
        label = f"{audience_label(c, one, audience)}\n{audience_meaning(c, one, audience)}"
        return (ChosenItem if chosen else MenuItem)(choice, label)

    now = audience_of(c, record)
    items = [item(one, record, one, chosen=one is now) for one in audiences_for(c, record)]
    if isinstance(record, NotePage) and record.author is None:
        items[1:1] = [
            item(who.id, record.but(to=who.id), Audience.NAMED, chosen=record.to == who.id)
            for who in players_with_copies(c)
        ]
    return items


def audience_row(c: Campaign, record: Record, choose: Callable[[Readership], object]) -> Row:
    return MenuRow(
        KEY,
        audience_phrase(c, record),
        partial(audience_items, c, record),
        choose,
        spoken=f"{QUESTION}: {audience_phrase(c, record)}",
        help=term("audience"),
        look="chip" if audience_of(c, record) is Audience.HIDDEN else "plain-chip",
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
        if (record := c.records.get(self._id)) is None:
            yield MenuRow(KEY, QUESTION, list, bool, shown=False)
            yield ButtonRow("introduce", "", list, shown=False)
            return
        yield audience_row(c, record, partial(choose_audience, self.document, record.id))
        yield ButtonRow(
            "introduce",
            "Introduce to the players",
            partial(change_audience, self.document, record.id, Audience.NAMED),
            help=term("introduce"),
            shown=audience_to_show(c, record) is Audience.NAMED and allowed(c, McOnly.KEEP_SECRETS),
        )
