"""Bringing in and exporting notes from the window, with the questions, the progress and the summary."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QProgressDialog, QWidget

from amber_sheet.rules.errors import RuleError
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.format.writing import write_campaign
from amber_sheet.text.grammar import counted, listed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.files.prompts import Prompts, Reply
from amber_sheet.ui.forms.controls.dialog import Dialog
from amber_sheet.ui.forms.controls.labels import Label
from amber_sheet.ui.forms.layout.boxes import column, grows
from amber_sheet.ui.secrets.check import export_for_one_audience
from amber_sheet.vault.bringing_in import Arrival, arrival_of
from amber_sheet.vault.exporting import export_notes
from amber_sheet.vault.summary import summary_of

MOST_NAMED = 8


class Cancelled(Exception):
    """The user pressed Cancel while notes were being brought in."""


def bring_in_notes(window: QWidget, document: Document, prompts: Prompts, sources: Sequence[Path]) -> None:
    try:
        arrival = _read_with_progress(window, document, sources)
        overwrite = _may_overwrite(prompts, arrival)
        # A campaign that could not be saved is refused now.
        write_campaign(arrival.applied(document.campaign, overwrite=overwrite))
    except Cancelled:
        document.said.emit("No notes were brought in")
    except (FileError, RuleError) as error:
        prompts.tell(f"No notes were brought in. {error}")
    else:
        document.apply("Brought in notes", partial(arrival.applied, overwrite=overwrite), Page.CHRONICLE)
        for first in arrival.new[:1]:
            document.navigator.wants_view.emit(first.id)
        SummaryDialog(window, "\n".join(summary_of(arrival, overwritten=overwrite))).open()


def _read_with_progress(window: QWidget, document: Document, sources: Sequence[Path]) -> Arrival:
    dialog = QProgressDialog("Reading your notes…", "Cancel", 0, 100, window)
    dialog.setWindowTitle("Bring in notes")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(300)

    def progress(done: int, of: int) -> None:
        dialog.setMaximum(of)
        dialog.setValue(done)
        if dialog.wasCanceled():
            raise Cancelled

    try:
        return arrival_of(document.campaign, sources, progress)
    finally:
        dialog.reset()
        dialog.deleteLater()


def _may_overwrite(prompts: Prompts, arrival: Arrival) -> bool:
    if not (names := [page.title for page in arrival.clashing]):
        return False
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    question = f"Changed both here and on the disk: {listed([*names[:MOST_NAMED], *more])}."
    reply = prompts.ask(question, yes="Keep what is here", no="Use the files on the disk")
    if reply is Reply.CANCEL:
        raise Cancelled
    return reply is Reply.NO


class SummaryDialog(Dialog):
    def __init__(self, parent: QWidget, summary: str) -> None:
        super().__init__(parent, "Your notes")
        headline, _, details = summary.partition("\n")
        self.details = QPlainTextEdit(details.strip() or "Every link works, and nothing was left behind.")
        self.details.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextBrowserInteraction | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.details.setTabChangesFocus(True)
        self.details.setAccessibleName(headline)
        where = Label("Pages are in the Chronicle, and are yours alone until you share one.", "muted")
        self.add_close_button()
        self.fill(column(Label(headline, "heading"), where, grows(self.details), spacing=8), size=(36, 20))


def ask_and_export_notes(document: Document, prompts: Prompts) -> None:
    def export(mc: bool) -> None:
        if not (folder := prompts.choose_folder("Export notes into a folder", Path.home())):
            return
        try:
            exported = export_notes(document.campaign, folder, mc=mc)
        except FileError as error:
            prompts.tell(str(error))
            return
        whose = "with your secrets" if mc else "with no secrets"
        document.said.emit(f"Wrote {counted(exported.notes, 'note')} to {folder.name}, {whose}")
        if exported.warning:
            prompts.tell(exported.warning)

    question = (
        "Each sheet and page becomes a Markdown file, in a folder that opens in Obsidian. Who is it for?"
    )
    export_for_one_audience(document, prompts, question, export)
