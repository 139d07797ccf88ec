"""An amount of Respect, real and ephemeral."""

from typing import NamedTuple

from amber_sheet.text.grammar import number


class Respect(NamedTuple):
    real: int = 0
    ephemeral: int = 0

    def __str__(self) -> str:
        return self.marks() or "◆0"

    def marks(self) -> str:
        """Text such as "◆2 ◇1", leaving out a part that is zero."""
        return " ".join(f"{mark}{number(n)}" for mark, n in zip("◆◇", self, strict=True) if n)
