"""Shows the whole ledger and the whole log, each on its own page."""

from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.ledger_csv import ledger_csv
from amber_sheet.presentation.sentences.log_text import markdown
from amber_sheet.rules.model.lines import LogLine
from amber_sheet.rules.play.striking_lines import strike, why_not_strike
from amber_sheet.storage.disk import write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.file_names import for_whom
from amber_sheet.text.grammar import counted
from amber_sheet.ui.chronicle.debts import DebtsModel, debt_list
from amber_sheet.ui.chronicle.models import Filters, LedgerModel, LogModel
from amber_sheet.ui.chronicle.respect_chart import ChartModel, RespectChart
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Label, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.layout.boxes import flow, grows, paper
from amber_sheet.ui.notes.entry import NoteEntry
from amber_sheet.ui.secrets.check import check_then, export_for_one_audience


class LedgerPage(Panel):
    def __init__(self, document: Document, prompts: Prompts) -> None:
        super().__init__()
        self._document, self._prompts = document, prompts
        self.filters = filters = self.using(Filters(document))
        self._lines = self.using(LedgerModel(document, filters))
        pickers = (Picker(filters, key, key.title()) for key in ("character", "session", "kind"))
        self.fill(
            paper(
                Label(Page.LEDGER.value, "title"),
                RespectChart(self.using(ChartModel(document))),
                debt_list(self.using(DebtsModel(document))),
                section("Ledger", help=term("respect")),
                flow(
                    *pickers, LineField(filters, "words", "Search"), PushButton("Export CSV…", self._export)
                ),
                grows(
                    Table(
                        self._lines,
                        "Ledger",
                        "No Respect has moved yet, or none that these filters let through.",
                    )
                ),
                name="Page of Respect",
            )
        )

    def _export(self) -> None:
        export_for_one_audience(self._document, self._prompts, "Who is the ledger for?", self._write_csv)

    def _write_csv(self, mc: bool) -> None:
        c = self._document.campaign if mc else for_the_table(self._document.campaign)
        lines = self._lines.build(c)
        if path := self._prompts.file_to_save(
            "Export the ledger", for_whom(f"{c.title} ledger", mc=mc), ".csv"
        ):
            try:
                write_file(
                    path, ledger_csv(c, reversed(lines), decimal_comma=QLocale().decimalPoint() == ",")
                )
                self._document.said.emit(f"Wrote {counted(len(lines), 'line')} to {path.name}")
            except FileError as error:
                self._prompts.tell(str(error))


class LogPage(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.filters = filters = self.using(Filters(document))
        self._lines = self.using(LogModel(document, filters))
        self._table = Table(
            self._lines, "Log", "Nothing has happened yet, or nothing that these filters let through."
        )
        self._strike, self._why = (
            PushButton("Strike the chosen line", self._strike_current),
            Label(look="muted"),
        )
        self._table.selectionModel().selectionChanged.connect(self._update_strike_button)
        self._chosen: LogLine | None = None
        self._lines.refreshing.connect(self._remember_selection)
        self._lines.refreshed.connect(self._restore_selection)
        self._update_strike_button()
        pickers = (Picker(filters, key, key.title()) for key in ("session", "character"))
        self.fill(
            paper(
                Label("Log", "title"),
                flow(
                    *pickers,
                    LineField(filters, "words", "Search"),
                    PushButton(
                        "Copy as Markdown",
                        partial(check_then, document, "Copy", self._copy_as_markdown, about=[None]),
                    ),
                ),
                NoteEntry(document, filters, "note"),
                grows(self._table),
                flow(self._strike, self._why),
                name="Log",
            )
        )

    def _remember_selection(self) -> None:
        self._chosen = self._table.current()

    def _restore_selection(self) -> None:
        """Keep the same line selected after a refresh.

        New lines come in at the top, and would otherwise shift the selection to another line.
        """
        if self._chosen is not self._table.current():
            self._table.clearSelection()
            for row, line in enumerate(self._lines.items):
                if line is self._chosen:
                    self._table.selectRow(row)
        self._update_strike_button()

    def _update_strike_button(self) -> None:
        """Enable the Strike button, which removes a log line, if the selected line may be removed.

        Otherwise disable the button and show the reason.
        """
        line = self._table.current()
        reason = why_not_strike(line) if line else "Choose a line to strike it."
        self._strike.setEnabled(not reason)
        self._why.say(reason or "What it gave goes with it. New holdings and later rolls stay.")

    def _strike_current(self) -> None:
        if line := self._table.current():
            self._table.clearSelection()
            self._document.apply("Struck a line from the log", lambda c: strike(c, line), Page.LOG)

    def _copy_as_markdown(self) -> None:
        """Copy the listed lines to the clipboard without secrets, since they are for the players' chat."""
        public, shown = for_the_table(self._document.campaign), {line.id for line in self._lines.items}
        lines = [line for line in public.log if line.id in shown]
        QApplication.clipboard().setText(markdown(public, lines))
        self._document.said.emit(f"Copied {counted(len(lines), 'line')}, with no secrets")
