"""Defines Qt item models that update when the open campaign changes, and can be paused while hidden."""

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
    """Calls the function `follow` with each change to the open campaign.

    While paused by `set_awake(False)` it makes no calls. On resuming, it reports all missed changes in one
    call.
    """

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
    """Builds a form's rows from the open campaign, and rebuilds them when the campaign changes."""

    # The others sit out each letter that is typed in a note.
    shows_notes: ClassVar[bool] = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self._follower = Follower(self, document, self._changed)
        document.replaced.connect(self.abandoned)

    def build(self, c: Campaign) -> Iterable[Row]:
        """Return the form's rows for the campaign `c`.

        An override must have no side effects. Change the model's own state in `follow` or in input handlers.
        """
        raise NotImplementedError

    def follow(self, changes: Changes) -> bool:
        """React to changes in the campaign, and return whether the rows may need rebuilding.

        Subclasses override this to update their own state before the rebuild, or to skip a needless rebuild.
        """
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
        """Return the row for a text field that edits the campaign on Enter, as an undo step named `label`.

        `verb_for` turns the typed text into the edit, which autosave includes even before Enter is pressed.
        `text` is the field's placeholder. `whose` identifies the subject: when it changes, the field is
        cleared.
        """
        return EntryRow(
            key,
            text,
            whose,
            lambda typed: self.document.apply(label, verb_for(typed)),
            lambda typed: self.document.draft((self, key), verb_for(typed) if typed else None),
        )


class CampaignTable(TableModel[T]):
    """Builds a table's items from the open campaign, and rebuilds them when the campaign changes."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        # The one that the items came from, which a sleeping model's document has moved on from.
        self.campaign = document.campaign
        self._follower = Follower(self, document, self._changed)

    def build(self, c: Campaign) -> Sequence[T]:
        raise NotImplementedError

    def follow(self, changes: Changes) -> bool:
        """React to changes in the campaign, and return whether the list of items needs rebuilding."""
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
