"""Hand Out and Take In."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.handout import hand_out
from amber_sheet.exchange.merging import Comparison, comparison
from amber_sheet.rules.campaign import Campaign
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.records import Character
from amber_sheet.rules.words import counted
from amber_sheet.storage.disk import file_name, same_file, unused_path
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.files import load, save
from amber_sheet.ui.desk import Desk
from amber_sheet.ui.dialogs.base import Dialog, scrolled
from amber_sheet.ui.document import Document
from amber_sheet.ui.models.rows import Row, RowsModel, button
from amber_sheet.ui.prompts import Prompts
from amber_sheet.ui.widgets.buttons import Press
from amber_sheet.ui.widgets.labels import Caption, Label, section, shortened
from amber_sheet.ui.widgets.layout import STRETCH, card, column, flow
from amber_sheet.ui.widgets.tick import Tick


class HandOutDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        prompts: Prompts,
        desk: Desk,
        show: Callable[[Campaign], object],
    ) -> None:
        super().__init__(parent, "Hand Out")
        self._document, self._prompts, self._desk = document, prompts, desk
        self._players = [
            who for who in document.campaign.records.every(Character) if not who.npc and not who.hidden
        ]

        def player(who: Character) -> QWidget:
            see = Press("See what they will see", lambda: show(hand_out(document.campaign, who.id)), "link")
            write = Press("Save their copy…", partial(self._save_one, who))
            for press in (see, write):
                press.setAccessibleName(f"{who.title}: {press.text()}")
            return card(flow(Label(who.title, "strong"), flow(see, write), apart=True))

        about = (
            "A copy holds one character, what they hold and rule, and their own ledger and log. "
            "Your notes, hidden records and the other characters are not in it."
        )
        self._done = Label("" if self._players else "There is no player's character yet.", "amber")
        everyone = Press("Save everyone's into a folder…", self._save_all, "primary")
        everyone.setEnabled(bool(self._players))
        body = scrolled(Label(about, "muted"), *map(player, self._players), self._done, name="Players")
        self.fill(body, everyone, self.cancel_button("Close"), size=(32, 22))

    def _name(self, who: Character) -> str:
        return f"{who.title} - {self._document.campaign.title}"

    def _save_one(self, who: Character) -> None:
        if path := self._prompts.file_to_save(
            f"Save {who.title}'s copy", file_name(self._name(who), ".amber")
        ):
            if self._document.path and same_file(path, self._document.path):
                self._prompts.tell("That is the campaign's own file. Choose another name for the copy.")
            elif self._desk.make_way(path) and self._write(who, path):
                self._done.say(f"Wrote {path}")

    def _save_all(self) -> None:
        if folder := self._prompts.folder_to_fill("Choose a folder for the copies"):
            for who in self._players:
                # A file already there may be a player's, with edits that have not been taken in.
                if not self._write(who, unused_path(folder, self._name(who), ".amber", folder.glob("*"))):
                    return
            self._done.say(f"Wrote {counted(len(self._players), 'file')} into {folder}")

    def _write(self, who: Character, path: Path) -> bool:
        try:
            save(hand_out(self._document.campaign, who.id), path)
        except (FileError, RuleError) as error:
            self._prompts.tell(str(error))
            return False
        return True


class ChangesModel(RowsModel):
    """Which changes are accepted. A clash starts on this side's version."""

    def __init__(self, document: Document, found: Comparison) -> None:
        super().__init__(document)
        self._found = found
        self.accepted = {n for n, change in enumerate(found.proposals) if not change.clash}

    def build(self, c: Campaign) -> Iterator[Row]:
        for n, change in enumerate(self._found.proposals):
            taken = n in self.accepted
            reason = "This comes from the MC alone." if change.binding else ""
            yield Row(
                f"change:{n}",
                shortened(change.text, 600),
                checked=taken,
                reason=reason,
                write=partial(self._accept, n),
            )
            if change.clash:
                yield button(
                    f"mine:{n}",
                    "Keep mine",
                    partial(self._accept, n, False),
                    checked=not taken,
                    note=f"Keep mine: {change.mine}",
                )
                yield button(
                    f"theirs:{n}",
                    "Take theirs",
                    partial(self._accept, n, True),
                    checked=taken,
                    note=f"Take theirs: {change.theirs}",
                )
        yield Row(
            "count", f"{len(self.accepted)} of {counted(len(self._found.proposals), 'change')} accepted"
        )

    def _accept(self, n: int, on: bool) -> None:
        (self.accepted.add if on else self.accepted.discard)(n)
        self.refresh()


class TakeInDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, found: Comparison, name: str) -> None:
        super().__init__(parent, f"Take In {name}")
        self._document, self._found, self._name, self._compared = document, found, name, document.campaign
        self.model = model = ChangesModel(Document(document.campaign, self), found)
        model.refresh()

        def clash(n: int) -> QWidget:
            change = found.proposals[n]
            sides = (
                column(
                    Tick(model, f"{side}:{n}", one_of=True), Label(getattr(change, side)), STRETCH, spacing=0
                )
                for side in ("mine", "theirs")
            )
            return card(
                Label(shortened(change.text.partition(": ")[0], 90), "strong"),
                flow(*sides, cell=10, most=2, spacing=14),
                look="live",
            )

        clashes = [clash(n) for n, change in enumerate(found.proposals) if change.clash]
        plain = [Tick(model, f"change:{n}") for n, change in enumerate(found.proposals) if not change.clash]
        body = scrolled(
            Label(found.summary),
            *([section("Clashes", Label("both sides changed these", "muted")), *clashes] if clashes else []),
            *(
                [section("Changes", Label("untick one to reject it", "muted")), column(*plain, spacing=0)]
                if plain
                else []
            ),
            name="Changes",
        )
        take = Press("Take in", self._take, "primary")
        take.setDefault(True)
        self.fill(body, take, self.cancel_button(), Caption(model, "count", "muted"), size=(40, 28))
        take.setFocus()

    def _take(self) -> None:
        def merged(c: Campaign) -> Campaign:
            if c is not self._compared:
                raise RuleError("The campaign changed while that list was open. Take the file in again.")
            return self._found.merged(self.model.accepted)

        self._document.apply(f"Took in {self._name}", merged)
        self.accept()


def take_in(window: QWidget, document: Document, prompts: Prompts, path: Path) -> None:
    try:
        found = comparison(document.campaign, load(path))
    except (FileError, RuleError) as error:
        prompts.tell(str(error))
        return
    if found.proposals:
        TakeInDialog(window, document, found, path.name).open()
    else:
        document.apply(f"Took in {path.name}", lambda c: found.merged(()))
        prompts.tell(f"{found.summary} There is nothing to change.")
