"""Defines an amount of Respect, the game's currency: a lasting real part and an ephemeral part."""

from typing import NamedTuple

from amber_sheet.text.grammar import number


class Respect(NamedTuple):
    real: int = 0
    ephemeral: int = 0

    def __str__(self) -> str:
        return self.marks() or "◆0"

    def marks(self) -> str:
        """Return the amount as text, such as "◆2 ◇1", leaving out a part that is zero."""
        return " ".join(f"{mark}{number(n)}" for mark, n in zip("◆◇", self, strict=True) if n)
