"""Keeps right-to-left text from rearranging the words and numbers around it."""

import unicodedata

OPEN, CLOSE = "\u2068", "\u2069"
TURNING = {"R", "AL", "AN", "RLE", "RLO", "RLI", "LRO"}


def isolated(text: str) -> str:
    """Wrap text in Unicode's isolation marks, but only if it could reorder its neighbours."""
    turns = not text.isascii() and any(unicodedata.bidirectional(letter) in TURNING for letter in text)
    return f"{OPEN}{unisolated(text)}{CLOSE}" if turns else text


def unisolated(text: str) -> str:
    """Remove the isolation marks, for a name that is stored or compared rather than shown."""
    return text.replace(OPEN, "").replace(CLOSE, "")
