"""What happened in one session: the plot line by line, the bookkeeping summed up, and the cast."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.chronicle import bookkeeping_of, cast_of, plot_in, sentence_with_links, story_of
from amber_sheet.presentation.sentences.audience_text import secrecy_mark
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, LinkedRow, Row, group, remark
from amber_sheet.ui.forms.controls.icons import row_icon
from amber_sheet.ui.forms.controls.labels import Caption
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.rich_text import LinkedText
from amber_sheet.ui.forms.layout.boxes import column, grows, row

MOST_LINES, MOST_IN_CAST = 100, 24


class StoryModel(CampaignForm):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.session: int | None = None

    def show(self, session: int | None) -> None:
        if session != self.session:
            self.session = session
            self.refresh()

    def follow(self, changes: Changes) -> bool:
        return changes.log or changes.ledger or changes.names or changes.map

    def build(self, c: Campaign) -> Iterator[Row]:
        everything = [] if self.session is None else story_of(c, self.session)
        story = plot_in(everything)
        lines = story[:MOST_LINES]
        gains = "" if self.session is None else "\n".join(bookkeeping_of(c, self.session, everything))
        yield Row("happened", "", shown=self.session is not None)
        yield group("story", (f"story:{n}" for n in range(len(lines))))
        for n, line in enumerate(lines):
            about = sorted(
                filter(None, map(c.records.get, line.links())), key=lambda one: one.kind == "character"
            )
            icon = "hidden" if secrecy_mark(c, line) else about[0].kind if about else "page"
            yield LinkedRow(
                f"story:{n}",
                sentence(c, line),
                sentence_with_links(c, line),
                self.document.navigator.wants_view.emit,
            )
            yield Row(f"story:{n}:icon", icon)
        yield remark("earnings", gains)
        nothing = (
            ""
            if story or gains
            else "Nothing yet. Stages, revelations, conquests and the like are written here as you play."
        )
        yield remark(
            "quiet",
            f"The log has {len(story) - len(lines)} more." if story[MOST_LINES:] else nothing,
        )
        cast = [] if self.session is None else cast_of(c, self.session)[:MOST_IN_CAST]
        yield group("cast", (f"cast:{n}" for n in range(len(cast))))
        for n, record in enumerate(cast):
            yield ButtonRow(
                f"cast:{n}", record.title, partial(self.document.navigator.wants_view.emit, record.id)
            )
            yield Row(f"cast:{n}:name", record.title)
            yield Row(f"cast:{n}:icon", record.kind)


def story_lines(model: StoryModel) -> QWidget:
    def line(key: str) -> QWidget:
        return row(row_icon(model, f"{key}:icon"), grows(LinkedText(model, key)))

    lines = column(
        repeated(column(spacing=3), model, "story", line),
        Caption(model, "earnings", "muted"),
        Caption(model, "quiet", "muted"),
    )
    return Readable("What happened", lines)
