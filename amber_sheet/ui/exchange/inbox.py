"""Taking in files one at a time, and offering a player the edits left in their other files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QFileInfo, QLocale, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.filled_pdf.sheet_stamp import loose_sheet
from amber_sheet.exchange.merge.comparing import Comparison
from amber_sheet.exchange.merge.merging import comparison, comparison_with_sheet, has_unsent_edits, supersedes
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.permissions import is_the_mcs
from amber_sheet.storage.backups import latest_backup
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.files import AttachmentLost, load
from amber_sheet.storage.folders import Folders
from amber_sheet.storage.settings import Settings
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.exchange.take_in import TakeInDialog
from amber_sheet.ui.files.prompts import Prompts, Reply


class OwnFile(NamedTuple):
    name: str
    campaign: Campaign
    # Where it can be opened, if it can.
    path: Path | None = None


class Inbox(QObject):
    # The player would rather have this file than the one that they opened.
    wants_file = Signal(Path)
    # All that another file of theirs has is now in this one.
    file_superseded = Signal(Path)

    def __init__(
        self,
        window: QWidget,
        document: Document,
        prompts: Prompts,
        settings: Settings,
        folders: Folders,
        in_other_windows: Callable[[], Iterable[Document]],
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._prompts = window, document, prompts
        self._settings, self._folders, self._in_other_windows = settings, folders, in_other_windows

    def take_in(self, paths: Sequence[Path]) -> None:
        """Each file is compared only once the one before is merged. Cancelling skips the rest."""
        for n, path in enumerate(paths):
            try:
                compare = self._comparer(path)
            except FileError as error:
                self._prompts.tell(str(error))
                continue
            rest = paths[n + 1 :]
            if dialog := self._review(
                compare, path.name, len(rest), path if path.suffix.lower() == ".pdf" else None
            ):
                dialog.accepted.connect(partial(self._call_soon, partial(self.take_in, rest)))
                return

    def _comparer(self, path: Path) -> Callable[[Campaign], Comparison]:
        """A filled PDF that has lost its attachment is compared by its boxes, if its form is recognised."""
        try:
            return partial(comparison, theirs=load(path))
        except AttachmentLost as lost:
            if sheet := loose_sheet(self._document.campaign, lost.form, lost.digest):
                return partial(comparison_with_sheet, sheet=sheet)
            raise

    def _call_soon(self, then: Callable[[], object]) -> None:
        # Once the last dialog has closed.
        QTimer.singleShot(0, self, then)

    def _review(
        self, compare: Callable[[Campaign], Comparison], name: str, more: int = 0, pdf: Path | None = None
    ) -> TakeInDialog | None:
        """Open the Take In dialog, or say why the file is refused or offers nothing and return None."""
        before = self._document.for_saving()
        try:
            found = compare(before)
        except RuleError as error:
            self._prompts.tell(f"{name} cannot be taken in. {error}")
            return None
        if found.proposals:
            (dialog := TakeInDialog(self._window, self._document, found, name, more, pdf)).open()
            return dialog
        if (after := found.merged(())) is not before:
            self._document.apply(f"Took in {name}", lambda c: after)
            if self._document.path:
                self._document.navigator.wants_saving.emit()
        said = (
            f"There is nothing to change from “{name}” now. What was taken in or rejected before stays so.",
            found.summary,
            found.warning,
        )
        self._prompts.tell("\n\n".join(filter(None, said)))
        return None

    def offer_edits_from_other_files(self) -> None:
        """Offer to open a newer file, or else to merge the edits that the open one lacks.

        Call it after opening a file. It does nothing unless that is a copy.
        """
        now = self._document.for_saving()
        ahead = [
            own
            for own in (() if is_the_mcs(now) else self._own_files())
            if has_unsent_edits(own.campaign, now)
        ]
        latest = [
            own for own in ahead if not any(supersedes(other.campaign, own.campaign) for other in ahead)
        ]
        if newer := next((own for own in latest if own.path and supersedes(own.campaign, now)), None):
            text = f"You have a newer file, with your latest edits: {newer.name}.\n\nOpen that instead?"
            if self._prompts.ask(text, yes="Open the newer file", cancel="Stay here") is Reply.YES:
                self.wants_file.emit(newer.path)
        else:
            self._offer_edits(latest)

    def _offer_edits(self, files: Sequence[OwnFile]) -> None:
        now = self._document.for_saving()
        if not (files := [own for own in files if has_unsent_edits(own.campaign, now)]):
            return
        text = (
            f"The file that you have just opened lacks edits that you made in {files[0].name}.\n\n"
            "Bring them in, and go on in this file?"
        )
        agreed = self._prompts.ask(text, yes="Bring them in…", cancel="Not now") is Reply.YES
        if agreed and (
            dialog := self._review(partial(comparison, theirs=files[0].campaign), "your earlier edits")
        ):
            if files[0].path:
                dialog.accepted.connect(partial(self.file_superseded.emit, files[0].path))
            dialog.accepted.connect(partial(self._call_soon, partial(self._offer_edits, files[1:])))

    def _own_files(self) -> Iterator[OwnFile]:
        path = self._document.path
        for document in self._in_other_windows():
            if document.dirty:
                yield OwnFile(_describe_file(document.path), document.for_saving(), document.path)
        for other in self._settings.recent():
            if other != path:
                with suppress(FileError):
                    yield OwnFile(_describe_file(other), load(other), other)
        # A download can land on top of the older file, of which the last save left a backup.
        if path and (backup := latest_backup(self._folders.backups, path)):
            with suppress(FileError):
                yield OwnFile("the older file that it replaced", load(backup.path))


def _describe_file(path: Path | None) -> str:
    if path is None:
        return "another window"
    saved = QLocale().toString(QFileInfo(path).lastModified(), "d MMMM, HH:mm")
    return f"“{path.name}” (in {path.parent.name}, saved {saved})"
