"""The log and the ledger as tables, and the filters above them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, ClassVar

from amber_sheet.grammar import folded
from amber_sheet.presentation.log_text import sentence, session_heading
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Event, LogLine, Note
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.clock import add_note
from amber_sheet.rules.play.respect import Statement, statements
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.rows import MenuItem, Row, RowsModel
from amber_sheet.ui.forms.table_model import Cell, T, TableModel
from amber_sheet.ui.sheets.sheet_model import choices_of

TAIL = 40
RESPECT_FILTERS = {"": "Real and ephemeral", "real": "Real only", "ephemeral": "Ephemeral only"}


def _line_cell(c: Campaign, line: LogLine) -> Cell:
    return Cell(
        sentence(c, line),
        colour="muted" if isinstance(line, Event) else "amber" if isinstance(line, Note) else "ink",
    )


class LogTailModel(TableModel[LogLine]):
    """The last few lines, newest first."""

    columns: ClassVar = {"Log": 1}

    def build(self, before: Campaign | None, c: Campaign) -> Sequence[LogLine]:
        return list(islice(reversed(c.log), TAIL))

    def cell(self, c: Campaign, item: LogLine, column: int) -> Cell:
        return _line_cell(c, item)


class Filters(RowsModel):
    """What is typed and picked above a table. None of it is part of the campaign."""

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

    def build(self, c: Campaign) -> Iterator[Row]:
        who = "Everyone" if self.character is None else c.name_of(self.character)
        yield Row(
            "character",
            who,
            self.character,
            options=lambda: choices_of(c, Character, "Everyone"),
            write=lambda id: self.set(character=id),
        )
        sessions = [
            MenuItem(None, "Every session"),
            *(MenuItem(n, f"Session {n}") for n in range(c.clock.session, 0, -1)[:5000]),
        ]
        when = "Every session" if self.session is None else f"Session {self.session}"
        yield Row("session", when, options=lambda: sessions, write=lambda n: self.set(session=n))
        kinds = [MenuItem(*item) for item in RESPECT_FILTERS.items()]
        yield Row(
            "kind", RESPECT_FILTERS[self.kind], options=lambda: kinds, write=lambda kind: self.set(kind=kind)
        )
        yield Row("words", "Search", self.words, write=lambda words: self.set(words=words))
        note = "Add a note, then press Enter" if c.copy else "Add an MC's note, then press Enter"
        yield Row(
            "note",
            note,
            write=lambda text: self.document.apply("Added a note to the log", lambda c: add_note(c, text)),
            draft=lambda text: lambda c: add_note(c, text),
        )


class FilteredModel(TableModel[T]):
    def __init__(self, document: Document, filters: Filters) -> None:
        super().__init__(document)
        self._filters = filters
        filters.refreshed.connect(self._refilter)

    def _refilter(self) -> None:
        self.refresh()


class LogModel(FilteredModel[LogLine]):
    columns: ClassVar = {"When": 3, "What happened": 13}

    def build(self, before: Campaign | None, c: Campaign) -> Sequence[LogLine]:
        if before and before.log is c.log and not self._filters.words:
            return self.items
        session, who, words = self._filters.session, self._filters.character, folded(self._filters.words)
        lines = list(reversed(c.log) if who is None else c.log.latest_about(who))
        lines = lines if session is None else [line for line in lines if line.session == session]
        return [line for line in lines if words in folded(sentence(c, line))] if words else lines

    def cell(self, c: Campaign, item: LogLine, column: int) -> Cell:
        return (
            _line_cell(c, item)
            if column
            else Cell(session_heading(item.session, item.between), colour="muted")
        )


class LedgerModel(FilteredModel[Statement]):
    columns: ClassVar = {"When": 3.4, "Character": 3, "Change": 2.2, "From or for": 6, "Balance": 2.2}

    def build(self, before: Campaign | None, c: Campaign) -> Sequence[Statement]:
        same = before and before.ledger is c.ledger and before.clock.session == c.clock.session
        if same and not self._filters.words:
            return self.items
        session, kind, words = self._filters.session, self._filters.kind, folded(self._filters.words)
        return [
            line
            for line in statements(c, self._filters.character)
            if session in (None, line.session)
            and (not kind or getattr(line.change, kind))
            and (not words or words in folded(f"{c.name_of(line.character)} {line.why(c)}"))
        ][::-1]

    def cell(self, c: Campaign, item: Statement, column: int) -> Cell:
        return (
            Cell(session_heading(item.session, item.between), colour="muted"),
            Cell(c.name_of(item.character)),
            Cell(str(item.change), colour="amber", spoken=item.change.spoken()),
            Cell(item.why(c)),
            Cell(str(item.after), spoken=item.after.spoken()),
        )[column]
