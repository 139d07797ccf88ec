import pytest

from amber_sheet.exchange.merge.joined_notes import joined_notes

JOINED_BEFORE = "Exiled. Summoned.\n\nI hid the key."
OLDER = "Exiled. I hid the key. Ember needs shoes."


@pytest.mark.parametrize(
    ("mine", "theirs", "added"),
    [
        (JOINED_BEFORE, OLDER, "\n\nEmber needs shoes."),
        (OLDER, JOINED_BEFORE, "\n\nSummoned."),
        ("Fast. Lame.", "Fast.", ""),
        ("Paid.", "Paid. Paid.", "\n\nPaid."),
        ("Bleyse\nDead.", "Maren\nDead.", "\n\nMaren\nDead."),
        ("Owes 3.5 marks", "Owes 3.7 marks", "\n\nOwes 3.7 marks"),
    ],
)
def test_joined_notes_add_only_what_is_new(mine, theirs, added):
    assert joined_notes(mine, theirs) == mine + added
