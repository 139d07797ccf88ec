"""Formats numbers, lists and words, and prepares text for searching and sorting."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from amber_sheet.text.direction import unisolated

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
# Letters whose accent Unicode does not count as one.
STROKED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "’": "'"}
)


def number(n: int) -> str:
    return str(n).replace("-", "−")


def signed(n: int) -> str:
    return f"+{n}" if n > 0 else number(n)


def counted(n: int, noun: str, plural: str = "") -> str:
    return f"{n} {noun}" if n == 1 else f"{n} {plural or f'{noun}s'}"


def article(noun: str) -> str:
    return "an" if noun.startswith(tuple("aeiou")) else "a"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, this keeps other capitals, as in “the Real”."""
    return text[:1].upper() + text[1:]


def uncapital(text: str) -> str:
    return text[:1].lower() + text[1:]


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def folded(text: str) -> str:
    """In lower case and without accents, for searching and sorting."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", unisolated(text).casefold()).translate(STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def in_natural_order(text: str) -> tuple[str | int, ...]:
    """A sort key that puts “Shadow 2” before “Shadow 10”."""
    parts = re.split(r"(\d{1,18})", folded(text))
    return tuple(int(part) if n % 2 else part for n, part in enumerate(parts))


def one_line(text: str) -> str:
    return text if text.isprintable() else CONTROLS.sub(" ", text)


def suggestion(word: str, known: Iterable[str]) -> str:
    """“ Did you mean …?” with its leading space, or "" if no known word is near."""
    nearest = get_close_matches(word[:80].lower(), list(known), n=1)
    return f" Did you mean “{nearest[0]}”?" if nearest else ""
