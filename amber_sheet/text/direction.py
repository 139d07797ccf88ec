"""Keeps right-to-left text from rearranging the words and numbers around it."""

import unicodedata

OPEN, CLOSE = "\u2068", "\u2069"
TURNING = {"R", "AL", "AN", "RLE", "RLO", "RLI", "LRO"}


def isolated(text: str) -> str:
    """Text that reads left to right is left as it is."""
    turns = not text.isascii() and any(unicodedata.bidirectional(letter) in TURNING for letter in text)
    return f"{OPEN}{unisolated(text)}{CLOSE}" if turns else text


def unisolated(text: str) -> str:
    """For a name that is stored or compared, and not shown."""
    return text.replace(OPEN, "").replace(CLOSE, "")
