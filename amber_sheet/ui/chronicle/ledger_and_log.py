"""The pages of the ledger and the log, and their filters."""

from collections.abc import Iterator, Sequence, Set
from functools import partial
from itertools import islice
from typing import Any, ClassVar

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QApplication

from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.ledger_csv import ledger_csv
from amber_sheet.presentation.sentences.audience_text import secrecy_mark
from amber_sheet.presentation.sentences.log_text import markdown, sentence, session_heading
from amber_sheet.presentation.sentences.respect_text import source_and_reason, spoken_respect
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Event, LogLine, Note
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.play.clock import add_note
from amber_sheet.rules.play.respect import Statement, statements
from amber_sheet.rules.play.striking_lines import strike, why_not_strike
from amber_sheet.storage.disk import write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.file_names import for_whom
from amber_sheet.text.grammar import counted, folded
from amber_sheet.ui.chronicle.debts import DebtsModel, debt_list
from amber_sheet.ui.chronicle.respect_chart import ChartModel, RespectChart
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm, CampaignTable
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.document.record_actions import items_or_none
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import MenuItem, MenuRow, Row, TextRow
from amber_sheet.ui.forms.binding.table_model import Cell, T
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Label, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.layout.boxes import flow, grows, paper
from amber_sheet.ui.notes.entry import NoteEntry
from amber_sheet.ui.secrets.check import check_then, export_for_one_audience

TAIL = 40
RESPECT_FILTERS = {"": "Real and ephemeral", "real": "Real only", "ephemeral": "Ephemeral only"}


def _line_cell(c: Campaign, line: LogLine) -> Cell:
    return Cell(
        sentence(c, line) + secrecy_mark(c, line),
        colour="muted" if isinstance(line, Event) else "amber" if isinstance(line, Note) else "ink",
    )


class LogTailModel(CampaignTable[LogLine]):
    columns: ClassVar = {"Log": 1}
    _left_out: Set[str] = frozenset()

    def leave_out(self, ids: Set[str]) -> None:
        self._left_out = ids
        self.refresh()

    def follow(self, changes: Changes) -> bool:
        return changes.log

    def build(self, c: Campaign) -> Sequence[LogLine]:
        return [
            line for line in islice(reversed(c.log), TAIL) if not {line.id, line.follows} & self._left_out
        ]

    def cell(self, item: LogLine, column: int) -> Cell:
        c = self.campaign
        return _line_cell(c, item)


class Filters(CampaignForm):
    narrowed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.character: str | None = None
        self.session: int | None = None
        self.kind = self.words = ""
        document.replaced.connect(self.clear)

    def clear(self, **but: Any) -> None:
        self.set(**{"character": None, "session": None, "kind": "", "words": "", **but})

    def set(self, **filters: Any) -> None:
        for name, value in filters.items():
            setattr(self, name, value)
        self.refresh()
        self.narrowed.emit()

    def build(self, c: Campaign) -> Iterator[Row]:
        def sessions() -> list[MenuItem[int | None]]:
            return [
                MenuItem(None, "Every session"),
                *(MenuItem(n, f"Session {n}") for n in range(c.clock.session, 0, -1)[:5000]),
            ]

        who = "Everyone" if self.character is None else c.name_of(self.character)
        yield MenuRow(
            "character",
            who,
            partial(items_or_none, c, Character, "Everyone"),
            lambda id: self.set(character=id),
        )
        when = "Every session" if self.session is None else f"Session {self.session}"
        yield MenuRow("session", when, sessions, lambda n: self.set(session=n))
        kinds = [MenuItem(*item) for item in RESPECT_FILTERS.items()]
        yield MenuRow("kind", RESPECT_FILTERS[self.kind], kinds.copy, lambda kind: self.set(kind=kind))
        yield TextRow("words", "Search", self.words, lambda words: self.set(words=words))
        note = "a note or a promise, for you alone" if allowed(c, McOnly.KEEP_SECRETS) else "a note"
        yield self.entry(
            "note",
            f"Jot {note}",
            "Added a note to the log",
            lambda text: partial(add_note, text=text),
        )


class FilteredModel(CampaignTable[T]):
    def __init__(self, document: Document, filters: Filters) -> None:
        super().__init__(document)
        self._filters = filters
        filters.narrowed.connect(self.refresh)


class LogModel(FilteredModel[LogLine]):
    columns: ClassVar = {"When": 3, "What happened": 13}

    def follow(self, changes: Changes) -> bool:
        return changes.log or bool(self._filters.words)

    def build(self, c: Campaign) -> Sequence[LogLine]:
        session, who, words = self._filters.session, self._filters.character, folded(self._filters.words)
        lines = list(reversed(c.log) if who is None else c.log.latest_about(who))
        lines = lines if session is None else [line for line in lines if line.session == session]
        return [line for line in lines if words in folded(sentence(c, line))] if words else lines

    def cell(self, item: LogLine, column: int) -> Cell:
        c = self.campaign
        return (
            _line_cell(c, item)
            if column
            else Cell(session_heading(item.session, item.between), colour="muted")
        )


class LedgerModel(FilteredModel[Statement]):
    columns: ClassVar = {
        "When": 3.4,
        "Character": 3,
        "Gained": 2,
        "Spent": 2,
        "From or for": 6,
        "Balance": 2.2,
    }

    def follow(self, changes: Changes) -> bool:
        return changes.ledger or bool(self._filters.words)

    def build(self, c: Campaign) -> Sequence[Statement]:
        session, kind, words = self._filters.session, self._filters.kind, folded(self._filters.words)
        return [
            line
            for line in statements(c, self._filters.character)
            if session in (None, line.session)
            and (not kind or getattr(line.change, kind))
            and (not words or words in folded(f"{c.name_of(line.character)} {source_and_reason(c, line)}"))
        ][::-1]

    def cell(self, item: Statement, column: int) -> Cell:
        c = self.campaign
        gained, spent = (Respect(*(max(0, sign * amount) for amount in item.change)) for sign in (1, -1))
        return (
            Cell(session_heading(item.session, item.between), colour="muted"),
            Cell(c.name_of(item.character)),
            Cell(f"+ {gained}", colour="good", spoken=f"gained {spoken_respect(gained)}")
            if any(gained)
            else Cell(),
            Cell(
                f"− {spent}",
                colour="muted" if item.fading else "danger",
                spoken=f"lost {spoken_respect(spent)}",
            )
            if any(spent)
            else Cell(),
            Cell(source_and_reason(c, item)),
            Cell(str(item.after), spoken=spoken_respect(item.after)),
        )[column]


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
        """New lines come in at the top, and would shift the selection to another line."""
        if self._chosen is not self._table.current():
            self._table.clearSelection()
            for row, line in enumerate(self._lines.items):
                if line is self._chosen:
                    self._table.selectRow(row)
        self._update_strike_button()

    def _update_strike_button(self) -> None:
        line = self._table.current()
        reason = why_not_strike(line) if line else "Choose a line to strike it."
        self._strike.setEnabled(not reason)
        self._why.say(reason or "What it gave goes with it. New holdings and later rolls stay.")

    def _strike_current(self) -> None:
        if line := self._table.current():
            self._table.clearSelection()
            self._document.apply("Struck a line from the log", lambda c: strike(c, line), Page.LOG)

    def _copy_as_markdown(self) -> None:
        """Secrets are left out, since the lines are for the players' chat."""
        public, shown = for_the_table(self._document.campaign), {line.id for line in self._lines.items}
        lines = [line for line in public.log if line.id in shown]
        QApplication.clipboard().setText(markdown(public, lines))
        self._document.said.emit(f"Copied {counted(len(lines), 'line')}, with no secrets")
