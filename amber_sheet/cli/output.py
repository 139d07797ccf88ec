"""Text that is safe to write to a terminal."""

import sys


def plain(text: str) -> str:
    """Escape unprintable characters, so that a user's text cannot control the terminal."""
    return "".join(
        x if x.isprintable() or x in "\u00a0\u200c\u200d\u2068\u2069" else ascii(x)[1:-1] for x in text
    )


def warn(*warnings: str) -> None:
    for warning in filter(None, warnings):
        print(f"amber-sheet: {plain(warning)}", file=sys.stderr)
