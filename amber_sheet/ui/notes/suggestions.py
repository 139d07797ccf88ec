"""The list of records to mention, which opens after @ or [[."""

import re
from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QModelIndex, QRect, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QWidget

from amber_sheet.presentation.notes.editing import Selection, inserted
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.editing import may_add_npc
from amber_sheet.rules.building.mentionable import mentionable
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import mention
from amber_sheet.rules.model.records import NotePage
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.text.grammar import folded, uncapital
from amber_sheet.text.name_matching import SPACED_LETTER
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.layout.boxes import em

LONGEST, MOST = 40, 8
ASKING = re.compile(rf"((?<!@|{SPACED_LETTER.pattern})@|\[\[)(?! )([^\[\]@\r\n]{{0,{LONGEST}}})\Z")


def _offers(c: Campaign) -> list[tuple[str, str, str]]:
    """The id, label and searchable name of each record that can be mentioned."""
    offers, secrets = [], concealed(c)
    for record in mentionable(c):
        holder, kind = holder_of(c, record), record.noun
        about = f"{holder.title}'s {kind}" if holder else kind
        about += " · hidden" if record.id in secrets else ""
        offers.append((record.id, f"{record.title} · {about}", f" {folded(record.name)}"))
    return offers


Maker = Callable[..., Campaign]


def _makers(c: Campaign, name: str, *, is_read: bool) -> dict[str, Maker]:
    makers: dict[str, Maker] = {f"New page “{name}”": partial(editing.create_named, kind=NotePage.kind)}
    if may_add_npc(c) and is_read:
        makers[f"New NPC “{name}”, known by name"] = partial(editing.create_npc, secret=False)
    if may_add_npc(c):
        makers[f"New NPC “{name}”, secret"] = editing.create_npc
    return makers


class Suggestions(QCompleter):
    chosen = Signal(object)

    def __init__(
        self,
        field: QWidget,
        document: Document,
        selection: Callable[[], Selection],
        is_read: Callable[[], bool] = bool,
    ) -> None:
        super().__init__(field)
        self._selection, self._is_read = selection, is_read
        self._field, self._document, self._labels = field, document, QStringListModel(self)
        self._offers: list[tuple[str, str, str]] = []
        self._ids: list[str] = []
        self._makers: dict[str, Maker] = {}
        self._asking, self._typed = Selection("", 0, 0), ""
        self.setModel(self._labels)
        self.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setMaxVisibleItems(MOST + 3)
        self.setWidget(field)
        self._list = cast(QAbstractItemView, self.popup())
        # Under the field, so that it has the window's style sheet.
        self._list.setParent(field, self._list.windowFlags())
        self._list.setObjectName("suggestions")
        self._list.setAccessibleName("Who or what to mention")
        self._list.clicked.connect(self._choose)

    def follow(self, edit: Selection, caret: QRect) -> None:
        found = ASKING.search(edit.note, max(0, edit.end - LONGEST - 2), edit.end)
        if found is None or (found[2] and not self._list.isVisible()):
            self._list.hide()
            return
        if not found[2]:
            self._offers = _offers(self._document.campaign)
        self._asking, self._typed = edit._replace(start=found.start()), found[2].strip()
        words = folded(self._typed)
        fitting = [offer for offer in self._offers if words in offer[2]]
        fitting = sorted(fitting, key=lambda offer: f" {words}" not in offer[2])[:MOST]
        self._ids = [id for id, _, _ in fitting]
        self._makers = _makers(self._document.campaign, self._typed, is_read=self._is_read()) if words else {}
        self._labels.setStringList([label for _, label, _ in fitting] + list(self._makers))
        caret.setWidth(20 * em(self._field))
        self.complete(caret)
        # After a stray @, as in "@ dawn" or "@dawn", Enter is still a new line.
        meant = words and (fitting or found[1] == "[[" or not self._typed[0].islower())
        self._list.setCurrentIndex(self._list.model().index(0 if meant else -1, 0))

    def handle_list_key(self, event: QKeyEvent) -> bool:
        """Handle Enter, Tab or Escape while the list is open, and say whether the key was used up."""
        if not self._list.isVisible() or event.key() not in (
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
            Qt.Key.Key_Tab,
            Qt.Key.Key_Escape,
        ):
            return False
        index, escaped = self._list.currentIndex(), event.key() == Qt.Key.Key_Escape
        self._list.hide()
        if index.isValid() and not escaped:
            self._choose(index)
        return index.isValid() or escaped

    def _choose(self, index: QModelIndex) -> None:
        if self._selection()._replace(start=self._asking.start) != self._asking:
            # The caret has moved on, or the note has been undone.
            return
        if index.row() < len(self._ids):
            id = self._ids[index.row()]
        else:
            id, (label, make) = new_id(), list(self._makers.items())[index.row() - len(self._ids)]
            if not self._document.apply(f"Made a {uncapital(label)}", partial(make, id=id, name=self._typed)):
                return
        self.chosen.emit(inserted(self._asking, mention(id)))
