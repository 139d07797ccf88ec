"""Opening and saving one window's file, so that no version of anyone's work is ever lost."""

import time
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from amber_sheet.presentation.pictures.looks import card_of, own_picture
from amber_sheet.presentation.sentences.session_text import role_and_clock_phrase
from amber_sheet.program.garbage_collector import exempt_from_collection
from amber_sheet.rules.permissions import is_the_mcs, own_character
from amber_sheet.rules.sheets.characters import players_with_copies
from amber_sheet.storage.attachment import has_form
from amber_sheet.storage.backups import back_up, digest_of
from amber_sheet.storage.disk import read_bytes, read_bytes_if_exists, same_file
from amber_sheet.storage.errors import FileError, OutOfReach
from amber_sheet.storage.files import Opened, open_file, save_file
from amber_sheet.storage.folders import Folders
from amber_sheet.storage.format.writing import Writer
from amber_sheet.storage.recent import MOST_CARDS, remember
from amber_sheet.storage.settings import Settings
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.prompts import Prompts, Reply
from amber_sheet.ui.forms.layout.timers import timer
from amber_sheet.ui.pictures.painting import thumbnail

# Polled, since the system's notices of change do not work on many synced and shared folders.
WATCH_MS = 1500


class OpenAndSave(QObject):
    # A file was opened, or reloaded.
    opened = Signal()

    def __init__(self, document: Document, prompts: Prompts, folders: Folders, settings: Settings) -> None:
        super().__init__(document)
        self._document, self._prompts, self._folders, self._settings = document, prompts, folders, settings
        self._seen: tuple[object, ...] = ()
        self._asking = False
        self.watch = timer(self, WATCH_MS, self.reload_if_changed_on_disk)
        self.watch.start()

    def confirm_closing_campaign(self) -> bool:
        if not self._document.dirty:
            return True
        answer = self._ask(
            f"{self._document.title} has changes that are not saved.", yes="Save", no="Don't save"
        )
        return self.save() if answer is Reply.YES else answer is Reply.NO

    def show(self, opened: Opened, path: Path) -> None:
        self._document.replace(opened.campaign, None if opened.from_pdf else path.absolute(), opened.digest)
        self._add_to_recent(path)
        self.opened.emit()

    def read(self, path: Path) -> Opened | None:
        """Read a file, or tell the user why it cannot be read and return None."""
        try:
            with exempt_from_collection():
                return open_file(path)
        except FileError as error:
            self._prompts.tell(str(error))
            return None

    def save(self) -> bool:
        return self._save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        document = self._document
        path = self._prompts.file_to_save(
            "Save As" if document.path else f"Save {document.title}",
            document.path.stem.removesuffix(".amber") if document.path else document.title,
            ".amber",
        )
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        document = self._document
        try:
            there = read_bytes_if_exists(path)
        except FileError as error:
            return self._not_replaced(path, f"it cannot be read just now. {error}")
        own_file = document.path is not None and same_file(path, document.path)
        if own_file and there is not None and digest_of(there) != document.digest:
            text = (
                f"{path.name} was changed by something else since you opened it. "
                "If you save over it, that version is kept under File > Restore Backup."
            )
            answer = self._ask(text, yes="Save as…", no="Save over it")
            if answer is not Reply.NO:
                return answer is Reply.YES and self.save_as()
        if not self.back_up_before_overwrite(path):
            return False
        try:
            content = save_file(document.for_saving(), path)
        except FileError as error:
            self._prompts.tell(f"{error}\n\nYour work is still here. Try File > Save As, in another folder.")
            return False
        document.mark_saved(path.absolute(), digest_of(content))
        trouble = self._back_up(path, content)
        document.said.emit(f"Saved {path.name}" + (f", but kept no backup. {trouble}" if trouble else ""))
        self._add_to_recent(path)
        return True

    def back_up_before_overwrite(self, path: Path) -> bool:
        """Return whether the file may be overwritten, and tell the user if not.

        It may not if it cannot be read, or if the backup fails and it is not the version that this window
        last opened or saved.
        """
        try:
            there = read_bytes_if_exists(path)
        except FileError as error:
            return self._not_replaced(path, f"it cannot be read just now. {error}")
        if not there:
            return True
        other = digest_of(there) != self._document.digest
        if (trouble := self._back_up(path, there, aside=other)) and other:
            return self._not_replaced(path, f"no backup of it could be kept. {trouble}")
        return True

    def back_up_pdf_before_overwrite(self, path: Path) -> bool:
        """Return whether the PDF may be overwritten.

        Only a fillable one is backed up, since it may hold what a player typed. Others can be made again.
        """
        try:
            return not has_form(read_bytes_if_exists(path) or b"") or self.back_up_before_overwrite(path)
        except FileError:
            return self.back_up_before_overwrite(path)

    def _not_replaced(self, path: Path, why: str) -> bool:
        self._prompts.tell(
            f"{path.name} was not replaced, since {why}\n\nTry again in a moment, or use another name."
        )
        return False

    def _add_to_recent(self, path: Path) -> None:
        c = self._document.campaign
        players = players_with_copies(c)[:MOST_CARDS]
        cards = [(card_of(c, who), thumbnail(own_picture(who))) for who in players]
        title = c.title if is_the_mcs(c) else c.name_of(own_character(c))
        remember(self._settings, path, title, role_and_clock_phrase(c), cards)
        self._prompts.folder = path.absolute().parent

    def _back_up(self, path: Path, content: bytes, *, aside: bool = False) -> str:
        """Return the error's message, or "" on success."""
        try:
            back_up(self._folders.backups, path, content, time.time(), aside=aside)
        except FileError as error:
            return str(error)
        return ""

    def reload_if_changed_on_disk(self) -> None:
        document, path = self._document, self._document.path
        if path is None or self._asking or self._prompts.busy:
            return
        try:
            status = path.stat()
            mark: tuple[object, ...] = (path, status.st_mtime_ns, status.st_size, status.st_ino)
        except OSError:
            mark = (path,)
        if mark == self._seen:
            return
        try:
            there = read_bytes(path)
            self._seen = mark
            opened = None if digest_of(there) == document.digest else open_file(path)
        except FileError as error:
            if isinstance(error, OutOfReach):
                self._seen = ()
            # Gone, or caught in the middle of a sync. What is in the window may be the only whole version.
            if not document.missing:
                document.mark_missing(True)
                document.refused.emit(f"{path.name} changed on disk, and cannot be read just now. {error}")
            return
        document.mark_missing(False)
        if opened:
            self._take_newer(path, opened, there)

    def _take_newer(self, path: Path, opened: Opened, there: bytes) -> None:
        """Load the version on disk, whose bytes are `there`, after backing up the window's.

        If the window has unsaved changes, ask which version to keep, and back up the other.
        """
        document = self._document
        if unsaved := document.edited:
            text = (
                f"{path.name} was changed by something else, and you have changes here too. "
                "Whichever you choose, the other version is kept under File > Restore Backup."
            )
            if self._ask(text, yes="Load the one on disk", cancel="Keep mine") is Reply.CANCEL:
                trouble = self._back_up(path, there, aside=True)
                document.mark_unsaved(document.digest if trouble else opened.digest)
                return
        mine = document.for_saving()
        # Unless the new file grew out of this one, no later save will contain it.
        aside = unsaved or not is_the_mcs(mine) or mine.state not in opened.campaign.states
        trouble = self._back_up(path, b"".join(Writer().pieces(mine)), aside=aside)
        if trouble and unsaved:
            self._prompts.tell(
                f"Your version is still here, since no backup of it could be kept. {trouble}\n\n"
                f"Save it under another name, then open {path.name}."
            )
            return
        document.reload(f"Reloaded {path.name}, which changed on disk", opened.campaign)
        document.mark_saved(path, opened.digest)
        self.opened.emit()

    def _ask(self, text: str, **labels: str) -> Reply:
        self._asking = True
        try:
            return self._prompts.ask(text, **labels)
        finally:
            self._asking = False
