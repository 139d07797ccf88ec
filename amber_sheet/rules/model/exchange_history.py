"""Edits, receipts and the mark of a copy: the bookkeeping that `exchange` merges by."""

from typing import Annotated

from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.field_types import EMPTY, Count, Id, Text, TextByText, Texts
from amber_sheet.rules.model.filling import Filling
from amber_sheet.rules.model.values import Value


class Edit(Value):
    """An empty `fact` marks an edit that was abandoned."""

    id: Annotated[Id, Open()]
    fact: Annotated[Text, Open()] = ""
    was: Annotated[Text, Open()] = ""
    now: Annotated[Text, Open()] = ""
    # For a count that was changed outside the window: the state of the file that it was typed over.
    over: Annotated[Text, Open()] = ""
    # For one that was worked out from a file of version 1: that copy's id, and that file's count of edits.
    early_copy: Annotated[Text, Open()] = ""
    early_count: Annotated[Count, Open()] = 0


class Receipt(Value):
    character: Annotated[Text, Open()]
    copy_id: Annotated[Text, Open()]
    digest: Annotated[Text, Open()]
    # The edits that it brought, accepted or not.
    history: Annotated[tuple[Edit, ...], Open()] = ()
    # The edits that the MC left for later. They wait until another receipt has them in its history.
    waiting: Annotated[tuple[Edit, ...], Open()] = ()
    # States of the MC's file that the copy knew, and that a restored campaign did not.
    states: Annotated[Texts, Open()] = ()
    # The filled sheets that it brought, as they were settled.
    fillings: Annotated[tuple[Filling, ...], Open()] = ()
    # From version 1: the copy's count of edits, and hashes of what it proposed.
    edits: Annotated[Count, Open()] = 0
    proposed: Annotated[TextByText, Open()] = EMPTY


class Copy(Value):
    id: Id
    character: Text
    # The hand-outs that it has been or has taken in, the present one last.
    hand_outs: Texts = ()
    # The state of the MC's file that was handed out, and its latest lines.
    state: Text = ""
    latest: Texts = ()
    # The player's edits that no receipt has yet, and every fact as it stood after the last of them.
    history: tuple[Edit, ...] = ()
    facts: TextByText = EMPTY
    # In a fillable PDF: that sheet's id. Once it has been read, what it held, until a receipt has that.
    form: Text = ""
    fillings: tuple[Filling, ...] = ()
    # From version 1: when it was handed out, a count of edits, and the facts as they were then.
    issued: Count = 0
    edits: Count = 0
    base: TextByText = EMPTY

    @property
    def is_early(self) -> bool:
        """Whether it names no state of the MC's file, being from version 1 or made without an MC."""
        return not (self.hand_outs or self.state)

    @property
    def from_mc(self) -> bool:
        return bool(self.issued) or not self.is_early
