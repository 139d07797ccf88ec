"""The help for one term, which is shown, read aloud and searched."""

from typing import NamedTuple


class Explanation(NamedTuple):
    title: str
    text: str
    # The heading of the rules page that says more.
    section: str = ""
    gist: str = ""
