"""The Hand Out dialog, which writes the players' copies as files or fillable PDFs."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir
from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.merge.mcs_word import waiting_phrase
from amber_sheet.exchange.secrecy.gate import title_for_players
from amber_sheet.exchange.secrecy.handout import hand_out
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.presentation.sentences.session_text import clock_phrase
from amber_sheet.printing.order import Order
from amber_sheet.printing.paper import PAPERS
from amber_sheet.printing.worker import Task
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.sheets.characters import players_with_copies
from amber_sheet.storage.disk import read_bytes, same_file, write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.file_names import unused_path
from amber_sheet.storage.files import check_is_no_campaign, save_file
from amber_sheet.storage.format.writing import write_campaign
from amber_sheet.storage.settings import Settings
from amber_sheet.text.grammar import listed, uncapital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.export.typesetter import TypesetResult, Typesetter
from amber_sheet.ui.files.open_and_save import OpenAndSave
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, one_of, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label
from amber_sheet.ui.forms.controls.outside import open_outside
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import card, column, flow, grows

FORMS = {"": "A file for Amber Sheet", "phone": "PDF for a phone", "a4": "PDF, A4", "letter": "PDF, Letter"}


class HandOutModel(FormModel):
    def __init__(
        self,
        document: Document,
        prompts: Prompts,
        files: OpenAndSave,
        settings: Settings,
        preview: Callable[[Campaign], object],
    ) -> None:
        super().__init__()
        self._document, self._prompts, self._files = document, prompts, files
        self._settings, self._preview = settings, preview
        self.players = players_with_copies(document.campaign)
        self._saved: dict[str, Path] = {}
        # A paper, for a fillable sheet; or none, for a file that opens in the app.
        self._paper = paper if (paper := settings.get("hand_out_paper", "")) in PAPERS else ""
        self._waiting: list[tuple[Character, Path]] = []
        self.typesetter = Typesetter(self)
        self.typesetter.failed.connect(self._failed)

    def rows(self) -> Iterator[Row]:
        busy = "The sheets are being made" if self._waiting else ""
        for paper, label in FORMS.items():
            yield one_of(
                f"form:{paper}", label, self._paper == paper, partial(self._choose_paper, paper), busy
            )
        for who, title in zip(
            self.players, distinct_titles(self._document.campaign, self.players), strict=True
        ):
            yield Row(f"name:{who.id}", title)
            yield self._status_row(who)
            yield remark(f"waiting:{who.id}", waiting_phrase(self._document.campaign, who))
            for key, text, press in (
                ("see", "See what they will see", self._preview_copy),
                ("save", "Save their copy…", self._save_one),
            ):
                yield ButtonRow(
                    f"{key}:{who.id}",
                    text,
                    partial(press, who),
                    spoken=f"{title}: {text}",
                    reason=busy,
                    shown=key == "save" or not self._paper,
                )
        folders = list(dict.fromkeys(path.parent for path in self._saved.values()))
        yield remark("done", f"Send the files marked ✓, from {folders[-1]}" if folders else "")
        yield ButtonRow(
            "folder",
            "Open the folder",
            lambda: open_outside(folders[-1]),
            shown=bool(folders),
        )

    def _choose_paper(self, paper: str) -> None:
        self._paper = paper
        self._settings.set(hand_out_paper=paper)
        self.refresh()

    @property
    def _suffix(self) -> str:
        return ".pdf" if self._paper else ".amber"

    def _status_row(self, who: Character) -> Row:
        key, last = f"status:{who.id}", self._settings.get(self._last_copy_key(who), "")
        if any(other is who for other, _ in self._waiting):
            return Row(key, "Making their sheet…")
        if who.id in self._saved:
            return Row(key, f"✓ Saved as {self._saved[who.id].name}")
        if not last:
            return Row(key, "Has had no copy from this computer")
        if last == _fingerprint(hand_out(self._document.for_saving(), who.id)):
            return Row(key, "Their last copy is up to date")
        return Row(key, "● Needs a new copy: their sheet or the session has changed", look="strong")

    def _last_copy_key(self, who: Character) -> str:
        """The setting for the fingerprint of a player's last copy.

        It is kept in the settings so that handing out does not change the campaign.
        """
        return f"handed out {token(self._document.campaign.id, who.id)}"

    def _preview_copy(self, who: Character) -> None:
        self._preview(hand_out(self._document.campaign, who.id))

    def _unused_path(self, folder: Path, who: Character) -> Path:
        """Avoids queued PDFs, and existing files, which may hold edits not yet taken in."""
        c = self._document.campaign
        name = f"{who.title} - {title_for_players(c)}, {uncapital(clock_phrase(c))}"
        return unused_path(
            folder, name, self._suffix, [*folder.glob("*"), *(path for _, path in self._waiting)]
        )

    def _usual_folder(self) -> Path:
        folder = Path(self._settings.get("hand_outs", str(self._prompts.folder)))
        return folder if QDir(folder).exists() else self._prompts.folder

    def _save_one(self, who: Character) -> None:
        folder = self._usual_folder()
        name = self._unused_path(folder, who).stem
        if path := self._prompts.file_to_save(f"Save {who.title}'s copy", name, self._suffix, folder):
            if self._document.path and same_file(path, self._document.path):
                self._prompts.tell("That is the campaign's own file. Choose another name for the copy.")
            else:
                self._write_copy(who, path)

    def save_all(self) -> None:
        if self._waiting:
            return
        if folder := self._prompts.choose_folder("Choose a folder for the copies", self._usual_folder()):
            for who in self.players:
                if not self._write_copy(who, self._unused_path(folder, who)):
                    return

    def _write_copy(self, who: Character, path: Path) -> bool:
        """A PDF is only queued for typesetting. False on failure."""
        try:
            check_is_no_campaign(path)
            if not self._files.back_up_before_overwrite(path):
                return False
            if self._paper:
                self._waiting.append((who, path))
                self._typeset_next()
            else:
                save_file(copy := hand_out(self._document.for_saving(), who.id), path)
                self._note_copy_saved(who, path, copy)
        except (FileError, RuleError) as error:
            self._prompts.tell(str(error))
            return False
        return True

    def _typeset_next(self) -> None:
        if self._waiting and not self.typesetter.busy:
            who = self._waiting[0][0]
            copy = hand_out(self._document.for_saving(), who.id)
            order = Order(records=(who.id,), kind="fillable", paper=self._paper)
            self.typesetter.start(copy, Task(order), partial(self._save_finished_sheet, copy))
        self.refresh()

    def _save_finished_sheet(self, copy: Campaign, done: TypesetResult) -> None:
        who, path = self._waiting.pop(0)
        try:
            write_file(path, read_bytes(done.files[0]))
        except FileError as error:
            self._failed(str(error))
            return
        self._note_copy_saved(who, path, copy)
        self._typeset_next()
        if done.warnings:
            self._prompts.tell("\n\n".join([f"Saved {path.name}.", *done.warnings]))

    def stop(self) -> None:
        self.typesetter.cancel()
        if self._saved and not self._document.path:
            # Only now, or its name would be asked for among the copies' names.
            self._document.navigator.wants_saving.emit()
        if self._waiting:
            self._document.refused.emit(
                f"No sheet was made for {listed(who.title for who, _ in self._waiting)}."
            )

    def _failed(self, reason: str) -> None:
        self._waiting.clear()
        self.refresh()
        self._prompts.tell(reason)

    def _note_copy_saved(self, who: Character, path: Path, copy: Campaign) -> None:
        self._settings.set(
            **{"hand_outs": str(path.absolute().parent), self._last_copy_key(who): _fingerprint(copy)}
        )
        self._saved[who.id] = path
        if self._document.path:
            self._document.navigator.wants_saving.emit()
        self.refresh()


def _fingerprint(copy: Campaign) -> str:
    """A hash of a copy, leaving out what is only for merging, so that equal content has one hash."""
    return token(write_campaign(copy.but(copy=None, states=())))


WIDTH = 38
ABOUT = (
    "A copy holds one character, what they hold and rule, and their own ledger and log. "
    "It also has what you have shared. It has nothing from under For the MC, and nothing that is only yours."
)


class HandOutDialog(Dialog):
    def __init__(self, parent: QWidget, model: HandOutModel) -> None:
        super().__init__(parent, "Hand Out")
        self.model = model
        model.setParent(self)
        model.refresh()
        players = [self._player_card(who.id) for who in model.players]
        everyone = self.add_main_button("Save everyone's into a folder…", model.save_all)
        self.add_close_button()
        everyone.setEnabled(bool(players))
        body = scrolled(
            Label(ABOUT, "muted"),
            flow(*(Tick(model, f"form:{paper}", Shape.PILL) for paper in FORMS), spacing=0),
            Label(
                "A PDF is for a player without the app. They fill it in and send it back, for Take In.",
                "muted",
            ),
            *players or [Label("There is no player's character yet.", "strong")],
            name="Players",
        )
        done = flow(Caption(model, "done", "strong"), Button(model, "folder"), apart=True)
        self.fill(column(grows(body), done), size=(WIDTH, self.lines_to_show(body, WIDTH) + 1))

    def done(self, result: int) -> None:
        self.model.stop()
        super().done(result)

    def _player_card(self, id: str) -> QWidget:
        buttons = flow(Button(self.model, f"see:{id}", "link"), Button(self.model, f"save:{id}"))
        return card(
            flow(Caption(self.model, f"name:{id}", "strong"), buttons, apart=True),
            Caption(self.model, f"status:{id}", "muted"),
            Caption(self.model, f"waiting:{id}", "amber"),
            spacing=0,
        )
