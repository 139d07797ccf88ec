"""A dialog whose list narrows as the user types, ignoring case and accents."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QWidget

from amber_sheet.text.grammar import folded
from amber_sheet.ui.forms.controls.dialog import Dialog
from amber_sheet.ui.forms.controls.fields import LineEdit
from amber_sheet.ui.forms.controls.labels import Label, shortened
from amber_sheet.ui.forms.layout.boxes import column, grows
from amber_sheet.ui.forms.layout.speech import announce

MOST_SHOWN = 200


class FinderEntry(NamedTuple):
    label: str
    go: Callable[[], object]
    # Searched as well, and quoted where it matches.
    text: str = ""
    # Called after `go` with the words that were found only in `text`.
    show_match: Callable[[list[str]], object] = lambda words: None
    # Takes the markup out of a line of `text`.
    as_read: Callable[[str], str] = str


def _quoted(entry: FinderEntry, at: int, word: str) -> str:
    start = max(entry.text.rfind("\n", 0, at) + 1, at - 300)
    line = entry.as_read(entry.text[start : at + 300].partition("\n")[0])
    cut = max(0, folded(line).find(word) - 20)
    return ("…" if cut else "") + line[cut : cut + 90]


class Finder(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        everything: Sequence[FinderEntry],
        entries_from_typed: Callable[[str], Sequence[FinderEntry]] = lambda typed: (),
    ) -> None:
        """`entries_from_typed` makes further entries from the search text, to follow the matches."""
        super().__init__(parent, title)
        self._entries_from_typed = entries_from_typed
        self._everything = [(found, folded(found.label), folded(found.text)) for found in everything]
        self._shown: list[FinderEntry] = []
        self.words, self._none = LineEdit(title), Label("Nothing matches.", "muted")
        self.words.setPlaceholderText("Type to search" if everything else "Type here, and press Enter")
        self._labels, self._list = QStringListModel(self), QListView()
        self._list.setModel(self._labels)
        self._list.setAccessibleName("Matches")
        self._list.setUniformItemSizes(True)
        self._list.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.clicked.connect(self._go)
        self.words.textChanged.connect(self._narrow)
        self.add_cancel_button()
        self.fill(column(self.words, self._none, grows(self._list)), size=(34, 22))
        self._narrow("")
        self.words.setFocus()

    def _narrow(self, typed: str) -> None:
        words = folded(typed).split()
        by_label = [entry for entry in self._everything if all(word in entry[1] for word in words)]
        name = " ".join(words)
        by_label.sort(key=lambda entry: (entry[1].partition(" · ")[0] != name, not entry[1].startswith(name)))
        matches = [(found, found.label) for found, _, _ in by_label[:MOST_SHOWN]]
        for found, label, text in self._everything:
            missing = [word for word in words if word not in label]
            if missing and len(matches) < MOST_SHOWN and all(word in text for word in missing):
                matches.append(
                    (found, f"{found.label}  “{_quoted(found, text.find(missing[0]), missing[0])}”")
                )
        matches += [
            (found, found.label) for found in (self._entries_from_typed(typed.strip()) if words else ())
        ]
        self._shown = [found for found, _ in matches]
        self._labels.setStringList([shortened(label, 200) for _, label in matches])
        # Until something is typed or pointed at, Enter does nothing.
        self._list.setCurrentIndex(self._labels.index(0 if words else -1))
        self._none.setVisible(not matches)
        if words:
            self._say_current()

    def _say_current(self) -> None:
        """Say the match that Enter would take, since the focus stays in the search box."""
        at, none = self._list.currentIndex(), "" if self._shown else self._none.text()
        announce(self, f"{at.data()} ({at.row() + 1} of {len(self._shown)})" if at.isValid() else none)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._go()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self._list.hasFocus():
            row = self._list.currentIndex().row() + (1 if event.key() == Qt.Key.Key_Down else -1)
            if 0 <= row < len(self._shown):
                self._list.setCurrentIndex(self._labels.index(row))
            self._say_current()
        else:
            super().keyPressEvent(event)

    def _go(self) -> None:
        if self._list.currentIndex().isValid():
            chosen = self._shown[self._list.currentIndex().row()]
            words = [word for word in folded(self.words.text()).split() if word not in folded(chosen.label)]
            self.accept()
            chosen.go()
            if words:
                chosen.show_match(words)
