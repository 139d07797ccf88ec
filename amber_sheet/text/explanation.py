"""Defines the explanation of a term, used by the help strip, screen readers, search and the rules page."""

from typing import NamedTuple


class Explanation(NamedTuple):
    title: str
    text: str
    # The heading of the rules page that says more.
    section: str = ""
    gist: str = ""
