"""Shows the MC's home page, with every player at a glance."""

from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.problems import unwaived
from amber_sheet.text.grammar import counted
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.fields import TitleField
from amber_sheet.ui.forms.controls.icons import row_icon
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.layout.boxes import (
    STRETCH,
    beside_or_under,
    column,
    columns,
    flow,
    grows,
    paper,
    row,
)
from amber_sheet.ui.forms.layout.focus import put_caret
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.notes.tools import secret_button
from amber_sheet.ui.overview.player_card import PlayerCard
from amber_sheet.ui.overview.problems_model import ProblemsModel
from amber_sheet.ui.overview.table_model import TablePageModel
from amber_sheet.ui.overview.threats import ThreatListModel, threat_list
from amber_sheet.ui.overview.tonight import TonightModel, tonight


class TablePage(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._model = model = self.using(TablePageModel(document))
        self._problems = self.using(ProblemsModel(document))
        problems = Table(self._problems, "Problems", "", most_lines=20)
        self._count = PushButton("", partial(put_caret, problems), "link")
        self._listing = column(section("Problems", help=term("problem")), problems)
        self._problems.refreshed.connect(self._count_problems)
        dues = column(
            section("Due", OneLineCaption(model, "due-when", right=True), help=term("dues")),
            Readable("Due", repeated(column(spacing=2), model, "dues", self._due_line)),
            Caption(model, "more-dues", "muted"),
        )
        in_motion = column(
            section("Schemes and factions", Button(model, "new-faction", "small-link")),
            repeated(column(spacing=0), model, "motions", self._scheme_or_faction_line),
        )
        read = NoteField(document, model, "notes", of=lambda: document.campaign)
        notes = column(
            section("Notes", row(Label("every player reads these", "muted"), secret_button(read))),
            read,
            STRETCH,
        )
        secrets = column(
            section("For the MC", Label("never handed out", "muted")),
            NoteField(document, model, "mc_notes"),
            STRETCH,
        )
        rules = PushButton("Its rules", partial(document.navigator.wants_view.emit, Page.HOUSE_RULES), "link")
        self.fill(
            paper(
                beside_or_under(
                    TitleField(model, "Name of the campaign"),
                    flow(self._count, rules, Picker(model, "screen"), apart=True),
                ),
                repeated(flow(cell=10.6, most=6, spacing=7), model, "cards", partial(PlayerCard, document)),
                flow(Caption(model, "more", "muted"), Button(model, "new-character")),
                columns(
                    column(
                        threat_list(self.using(ThreatListModel(document))),
                        shown_with(model, "motions", in_motion),
                        STRETCH,
                    ),
                    column(
                        tonight(self.using(TonightModel(document))), shown_with(model, "dues", dues), STRETCH
                    ),
                    least=17,
                ),
                columns(notes, shown_with(model, "mc_notes", secrets), least=17),
                self._listing,
                STRETCH,
                name="The table",
            )
        )
        self._count_problems()

    def _count_problems(self) -> None:
        count = len(unwaived(self._problems.items))
        self._count.setText(counted(count, "problem"))
        self._count.setVisible(count > 0)
        self._listing.setVisible(bool(self._problems.items))

    def _due_line(self, key: str) -> QWidget:
        return row(grows(Caption(self._model, key)), Caption(self._model, f"{key}:amount"))

    def _scheme_or_faction_line(self, key: str) -> QWidget:
        words = flow(
            Button(self._model, key, "link"), Caption(self._model, f"{key}:about", "muted"), spacing=4
        )
        return row(row_icon(self._model, f"{key}:icon"), grows(words))
