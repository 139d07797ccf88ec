"""The menus' commands. Each dialog is imported when first wanted, which keeps the start quick."""
# ruff: noqa: PLC0415

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale, QMimeDatabase, QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget

from amber_sheet.presentation.glossary import whole_glossary
from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.notes.plain import plain_text
from amber_sheet.presentation.sentences.search import findable_text, searched_text
from amber_sheet.presentation.sentences.tie_text import title_of
from amber_sheet.program.bundled import resource
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.editing import may_add_npc
from amber_sheet.rules.model.lines import Note
from amber_sheet.rules.model.records import SHEET_KINDS, Tie
from amber_sheet.rules.permissions import McOnly, allowed, is_the_mcs
from amber_sheet.rules.sheets.holdings import holder_of, is_readable_stub
from amber_sheet.storage.backups import Backup, all_backups
from amber_sheet.text.explanation import Explanation
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.document.record_actions import create_npc, record_items
from amber_sheet.ui.files.open_and_save import OpenAndSave
from amber_sheet.ui.files.prompts import NOTES, Prompts, Reply
from amber_sheet.ui.forms.controls.fields import EntryField, without_lone_surrogates
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.outside import open_outside
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.outline.page_list import PAGES
from amber_sheet.ui.secrets.check import check_then
from amber_sheet.ui.shell.pages import Pages
from amber_sheet.ui.shell.services import Services
from amber_sheet.vault.finding import is_a_source

if TYPE_CHECKING:
    from amber_sheet.ui.exchange.inbox import Inbox


class Commands(QObject):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        prompts: Prompts,
        files: OpenAndSave,
        pages: Pages,
        services: Services,
    ) -> None:
        super().__init__(window)
        self.window, self.document, self.files, self.pages = window, document, files, pages
        self._prompts, self._services = prompts, services
        # Queued, so that a window that is just starting is on screen first.
        files.opened.connect(self._offer_join, Qt.ConnectionType.QueuedConnection)
        document.navigator.wants_sending.connect(self.send)
        document.navigator.wants_export.connect(self.export)

    @cached_property
    def _inbox(self) -> "Inbox":
        from amber_sheet.ui.exchange.inbox import Inbox

        services = self._services
        others = partial(services.windows.other_windows_documents, self.window)
        inbox = Inbox(self.window, self.document, self._prompts, services.settings, services.folders, others)
        inbox.wants_file.connect(self._switch_to_file)
        inbox.file_superseded.connect(services.windows.close_file)
        return inbox

    def _offer_join(self) -> None:
        if not is_the_mcs(self.document.campaign):
            self._inbox.offer_edits_from_other_files()

    def new_campaign(self) -> None:
        self._services.windows.show_campaign(self.window, editing.new_campaign())

    def new_character(self) -> None:
        self._services.windows.show_campaign(self.window, editing.lone_character())

    def open_example(self) -> None:
        if opened := self.files.read(resource("example.amber")):
            self._services.windows.show_campaign(self.window, opened.campaign)

    def choose_and_open(self) -> None:
        if path := self._prompts.file_to_open("Open"):
            self.open(path)

    def open(self, path: Path) -> None:
        self._services.windows.show_file(self.window, path)

    def _switch_to_file(self, path: Path) -> None:
        self.open(path)
        if any(other.path == path for other in self._services.windows.other_windows_documents(self.window)):
            self.window.close()

    def _restore(self, backup: Backup) -> None:
        if opened := self.files.read(backup.path):
            news = f"This is a copy of a backup of {backup.of}. Saving will ask for a name."
            self._services.windows.show_campaign(self.window, opened.campaign, news=news)

    def send(self) -> None:
        self.finish_typing()
        if allowed(self.document.campaign, McOnly.HAND_OUT):
            self.hand_out()
        elif self.files.save() and (path := self.document.path):
            text = f"It is saved. Send this file to your MC, by mail or chat:\n\n{path}"
            if self._prompts.ask(text, yes="Open its folder", cancel="Close") is Reply.YES:
                open_outside(path.parent)

    def finish_typing(self) -> None:
        QApplication.inputMethod().commit()
        for field in self.window.findChildren(EntryField):
            field.commit()
        for table in self.window.findChildren(Table):
            table.finish_editing()

    def export(self) -> None:
        from amber_sheet.ui.export.dialog import ExportDialog

        ExportDialog(
            self.window, self.document, self._prompts, self.files, self._services.settings, self.pages.view
        ).open()

    def hand_out(self) -> None:
        check_then(self.document, "Hand out", self._open_hand_out)

    def _open_hand_out(self) -> None:
        from amber_sheet.ui.exchange.hand_out import HandOutDialog, HandOutModel

        services = self._services
        model = HandOutModel(
            self.document, self._prompts, self.files, services.settings, services.windows.preview
        )
        HandOutDialog(self.window, model).open()

    def take_in(self) -> None:
        self._inbox.take_in(self._prompts.files_to_open("Take In"))

    def receive(self, paths: Sequence[Path]) -> None:
        """Take in dropped files and bring in dropped notes. With no campaign, open the first file."""
        notes = list(filter(is_a_source, paths))
        paths = [path for path in paths if path not in notes]
        sheets = [
            path
            for path in paths
            if not QMimeDatabase().mimeTypeForFile(str(path)).name().startswith("image/")
        ]
        if len(sheets) < len(paths) and not notes:
            self._prompts.tell(
                "To use a picture, drop it on the frame beside the name at the top of a sheet."
            )
        if sheets and self.pages.view is Page.START:
            self.open(sheets.pop(0))
        if self.pages.view is not Page.START:
            self.finish_typing()
            self._inbox.take_in(sheets)
            self.bring_in(notes)
        elif notes:
            self._prompts.tell("Notes become pages of a campaign. Open one or start one first.")

    def bring_in(self, sources: Sequence[Path]) -> None:
        if sources:
            from amber_sheet.ui.exchange.vault import bring_in_notes

            bring_in_notes(self.window, self.document, self._prompts, sources)

    def bring_in_folder(self) -> None:
        folder = self._prompts.choose_folder("Bring in a folder of notes")
        self.bring_in([folder] if folder else [])

    def bring_in_files(self) -> None:
        self.bring_in(self._prompts.files_to_open("Bring in notes", NOTES))

    def export_notes(self) -> None:
        from amber_sheet.ui.exchange.vault import ask_and_export_notes

        ask_and_export_notes(self.document, self._prompts)

    def restore_backup(self) -> None:
        found = [
            FinderEntry(
                f"{backup.of} · {date_and_time_text(backup.time)}{' · set aside' if backup.aside else ''}",
                partial(self._restore, backup),
            )
            for backup in all_backups(self._services.folders.backups)
        ]
        if found:
            Finder(self.window, "Open a backup as a copy", found).open()
        else:
            self._prompts.tell("There are no backups yet. Each save keeps one.")

    def rules(self, word: Explanation | None = None) -> None:
        from amber_sheet.ui.shell.rules_dialog import RulesDialog

        RulesDialog(self.window, whole_glossary(self.document.campaign), word).show()

    def about(self) -> None:
        from amber_sheet.ui.shell.about import AboutDialog

        AboutDialog(self.window, self._services.folders.backups).open()

    def findable(self) -> Iterator[FinderEntry]:
        c = self.document.campaign
        for page, (name, _) in PAGES.items():
            yield FinderEntry(f"{name} · page", partial(self.pages.enter, page))
        names = {id: title for kind in SHEET_KINDS.values() for id, title in record_items(c, kind)}
        for record in c.records.sheets():
            holder = holder_of(c, record)
            label = f"{names[record.id]} · {record.kind}" + (f" of {holder.title}" if holder else "")
            yield FinderEntry(
                label,
                partial(self.pages.enter, record.id),
                findable_text(c, record),
                self.pages.show_match,
                partial(plain_text, c),
            )
        for other in (*c.records.every(Tie), *filter(is_readable_stub, c.records)):
            yield FinderEntry(
                f"{title_of(c, other)} · {other.kind}",
                partial(self.pages.enter, other.id),
                searched_text(other),
                self.pages.show_match,
            )
        yield FinderEntry(
            "Notes of the campaign",
            partial(self.pages.enter, Page.TABLE),
            with_names(c, f"{c.notes}\n{c.mc_notes}"),
            self.pages.show_match,
            partial(plain_text, c),
        )
        yield FinderEntry("Ledger of Respect", partial(self.pages.enter, Page.LEDGER))
        for entry in whole_glossary(c):
            yield FinderEntry(
                f"{entry.title} · what it means", partial(self.rules, entry), f"{entry.gist}\n{entry.text}"
            )
        for move in c.moves:
            yield FinderEntry(f"{move.title} · move", partial(self.pages.enter_move, move))
        for line in reversed(c.log):
            if type(line) is Note:
                yield FinderEntry(
                    f"Note in the log, session {line.session}",
                    partial(self._show_note, line),
                    with_names(c, line.text),
                )

    def creations_named(self, typed: str) -> list[FinderEntry]:
        make = partial(create_npc, self.document, without_lone_surrogates(typed))
        return (
            [FinderEntry(f"A new NPC called “{typed}”", make)] if may_add_npc(self.document.campaign) else []
        )

    def _show_note(self, note: Note) -> None:
        self.pages.show_filtered(
            Page.LOG, session=note.session, words=with_names(self.document.campaign, note.text)[:40]
        )


def date_and_time_text(time: float) -> str:
    moment = QDateTime.fromSecsSinceEpoch(int(time))
    return QLocale().toString(moment, "ddd d MMM yyyy, HH:mm:ss")
