"""Models that follow the open campaign, and can sleep while hidden."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from PySide6.QtCore import QObject

from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.forms.binding.form_model import FormModel, Keystroke
from amber_sheet.ui.forms.binding.rows import EntryRow, Row
from amber_sheet.ui.forms.binding.table_model import T, TableModel


class Follower(QObject):
    """Calls `follow` with each change. Those made while it sleeps come as one when it wakes."""

    def __init__(self, owner: QObject, document: Document, follow: Callable[[Changes], object]) -> None:
        super().__init__(owner)
        self._document, self._follow = document, follow
        self._awake = True
        self._seen = Campaign(id="")
        document.changed.connect(self._catch_up)

    def set_awake(self, awake: bool) -> None:
        self._awake = awake
        self._catch_up()

    def _catch_up(self) -> None:
        if self._awake and self._seen is not self._document.campaign:
            changes = self._document.changes_since(self._seen)
            self._seen = changes.after
            self._follow(changes)


class CampaignForm(FormModel):
    # The others sit out each letter that is typed in a note.
    shows_notes: ClassVar[bool] = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self._follower = Follower(self, document, self._changed)
        document.replaced.connect(self.abandoned)

    def build(self, c: Campaign) -> Iterable[Row]:
        """Must have no side effects. Change the model's own state in `follow` or in a handler of input."""
        raise NotImplementedError

    def follow(self, changes: Changes) -> bool:
        """Update the model's own state, and say whether the rows may need building again."""
        return True

    def rows(self) -> Iterable[Row]:
        return self.build(self.document.campaign)

    def set_awake(self, awake: bool) -> None:
        self._follower.set_awake(awake)

    def keep_in_history(self, keystroke: Keystroke, write: Callable[[], object]) -> bool:
        return self.document.typed(keystroke, write)

    def undo_or_redo_typing_in(self, window: QObject, *, back: bool) -> None:
        self.document.undo_or_redo_typing_in(window, back=back)

    def _changed(self, changes: Changes) -> None:
        idle = not self.shows_notes and changes.only_notes_changed
        if (self.follow(changes) and not idle) or not self.rowCount():
            self.refresh()

    def entry(
        self, key: str, text: str, label: str, verb_for: Callable[[str], Verb], whose: str = ""
    ) -> EntryRow:
        """The row for a field that applies a verb on Enter, as an undo step named `label`.

        Until then, what is typed is a draft. `text` is the placeholder. The field is cleared when `whose`
        changes.
        """
        return EntryRow(
            key,
            text,
            whose,
            lambda typed: self.document.apply(label, verb_for(typed)),
            lambda typed: self.document.draft((self, key), verb_for(typed) if typed else None),
        )


class CampaignTable(TableModel[T]):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        # The one that the items came from, which a sleeping model's document has moved on from.
        self.campaign = document.campaign
        self._follower = Follower(self, document, self._changed)

    def build(self, c: Campaign) -> Sequence[T]:
        raise NotImplementedError

    def follow(self, changes: Changes) -> bool:
        """Update the model's own state, and say whether the items need building again."""
        return True

    def set_awake(self, awake: bool) -> None:
        self._follower.set_awake(awake)

    def refresh(self) -> None:
        self._show(self.build(self.document.campaign))

    def _changed(self, changes: Changes) -> None:
        if changes.only_notes_changed:
            self.campaign = changes.after
        else:
            self._show(self.build(changes.after) if self.follow(changes) else self.items)

    def _show(self, items: Sequence[T]) -> None:
        self.campaign = self.document.campaign
        self.show_items(items)
