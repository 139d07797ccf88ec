"""Hand Out: writing the players' copies."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.handout import hand_out
from amber_sheet.presentation.names import distinct_titles
from amber_sheet.rules.building.characters import players_with_copies
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.storage.disk import same_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.file_names import unused_path
from amber_sheet.storage.files import check_is_no_campaign, save_file
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.open_and_save import OpenAndSave
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.buttons import PushButton
from amber_sheet.ui.forms.dialog import Dialog, scrolled
from amber_sheet.ui.forms.labels import Label
from amber_sheet.ui.forms.layout import card, flow


class HandOutDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        prompts: Prompts,
        files: OpenAndSave,
        show: Callable[[Campaign], object],
    ) -> None:
        super().__init__(parent, "Hand Out")
        self._document, self._prompts, self._files = document, prompts, files
        self._players = players_with_copies(document.campaign)

        def player(who: Character, title: str) -> QWidget:
            see = PushButton(
                "See what they will see", lambda: show(hand_out(document.campaign, who.id)), "link"
            )
            write = PushButton("Save their copy…", partial(self._save_one, who))
            for press in (see, write):
                press.setAccessibleName(f"{title}: {press.text()}")
            return card(flow(Label(title, "strong"), flow(see, write), apart=True))

        about = (
            "A copy holds one character, what they hold and rule, and their own ledger and log. "
            "Nothing that you wrote under For the MC is in it, nor hidden records, nor the other characters."
        )
        self._done = Label("" if self._players else "There is no player's character yet.", "strong")
        everyone = self.add_main_button("Save everyone's into a folder…", self._save_all)
        self.add_close_button()
        everyone.setEnabled(bool(self._players))
        body = scrolled(
            Label(about, "muted"),
            self._done,
            *map(player, self._players, distinct_titles(document.campaign, self._players)),
            name="Players",
        )
        self.fill(body, size=(34, 26))

    def _name(self, who: Character) -> str:
        return f"{who.title} - {self._document.campaign.title}"

    def _save_one(self, who: Character) -> None:
        folder = self._prompts.folder
        name = unused_path(folder, self._name(who), ".amber", folder.glob("*")).stem
        if path := self._prompts.file_to_save(f"Save {who.title}'s copy", name, ".amber"):
            if self._document.path and same_file(path, self._document.path):
                self._prompts.tell("That is the campaign's own file. Choose another name for the copy.")
            elif self._write(who, path):
                self._done.say(f"✓ Send {who.title} this file: {path}")

    def _save_all(self) -> None:
        if folder := self._prompts.folder_to_fill("Choose a folder for the copies"):
            names = []
            for who in self._players:
                # A file already there may be a player's, with edits that have not been taken in.
                if not self._write(
                    who, path := unused_path(folder, self._name(who), ".amber", folder.glob("*"))
                ):
                    return
                names.append(path.name)
            self._done.say("\n".join([f"✓ Send each player their file, from {folder}:", *names]))

    def _write(self, who: Character, path: Path) -> bool:
        try:
            check_is_no_campaign(path)
            if not self._files.make_way(path):
                return False
            save_file(hand_out(self._document.for_saving(), who.id), path)
        except (FileError, RuleError) as error:
            self._prompts.tell(str(error))
            return False
        return True
