"""Lists in a table the ways in which the campaign's sheets break the game's rules.

The MC can waive each of these problems, which marks it as allowed.
"""

from collections.abc import Sequence
from typing import Any, ClassVar

from amber_sheet.presentation.sentences.tie_text import title_of
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.problems import Problem, campaign_problems, problems_of, waive
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignTable
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.binding.table_model import Cell


class ProblemsModel(CampaignTable[Problem]):
    columns: ClassVar = {"Sheet": 3.5, "Problem": 8, "Waived": 2, "Why it is waived": 4.5}
    editable_column = 3

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._found: dict[str, list[Problem]] = {}

    def follow(self, changes: Changes) -> bool:
        c = changes.after
        for id in changes.affected:
            if id in c.records and (found := problems_of(c, c.records[id])):
                self._found[id] = found
            else:
                self._found.pop(id, None)
        return True

    def build(self, c: Campaign) -> Sequence[Problem]:
        ids = sorted(self._found, key=c.records.index.position.__getitem__)
        return [*campaign_problems(c), *(problem for id in ids for problem in self._found[id])]

    def cell(self, item: Problem, column: int) -> Cell:
        c = self.campaign
        waiver = item.waiver
        return (
            Cell("The campaign" if item.record is None else title_of(c, c.records[item.record])),
            Cell(item.message, colour="muted" if waiver else "danger"),
            Cell("yes" if waiver else "no")
            if not allowed(c, McOnly.WAIVE)
            else Cell(checked=waiver is not None, spoken=f"Waive: {item.message}"),
            Cell(waiver.note if waiver else ""),
        )[column]

    def write(self, item: Problem, column: int, value: Any) -> bool:
        if column < 2 or (value == "" and not item.waiver):
            return False
        note = value if column == self.editable_column else "" if value else None
        label = "Stopped waiving a problem" if note is None else "Waived a problem"
        return self.document.apply(label, lambda c: waive(c, item, note), Page.TABLE)

    def activate(self, item: Problem) -> None:
        self.document.navigator.wants_view.emit(Page.HOUSE_RULES if item.record is None else item.record)
