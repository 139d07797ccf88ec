"""The help for one term, which is shown, read aloud and searched."""

from typing import NamedTuple


class Explanation(NamedTuple):
    title: str
    text: str
    # The heading of the rules page that says more.
    section: str = ""
    gist: str = ""
    # What we have ruled, where the author is silent.
    ruling: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.text} Our ruling: {self.ruling}" if self.ruling else self.text
