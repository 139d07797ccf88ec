"""The game's fixed words, and the few ways in which we write numbers and lists."""

import unicodedata
from collections.abc import Iterable

BASIC_TRAITS = ("endurance", "fortune", "psyche", "strength", "warfare")
DERIVED_FROM = {
    "power": ("endurance", "psyche", "strength", "warfare"),
    "presence": ("fortune", "psyche"),
    "stamina": ("endurance", "strength"),
}
TRAITS = (*BASIC_TRAITS, *DERIVED_FROM)
USES = tuple(sorted(TRAITS))
TRIBUTES = ("commerce", "defense", "exotica", "magic", "manpower", "might", "transportation", "wealth")

HARM_TRACKS = {
    "endurance": ("flagging", "depleted", "exhausted"),
    "psyche": ("discomfited", "bowed", "broken"),
    "strength": ("taxed", "strained", "tapped"),
    "warfare": ("pressed", "beleaguered", "defeated"),
    "health": ("battered", "bloodied", "crippled"),
}
HARM = tuple(level for track in HARM_TRACKS.values() for level in track)

CHAOS = {"none": "far from Chaos", "influence": "under Chaos' influence", "vicinity": "in Chaos' vicinity"}
CENTERS = {"order": "center of Order", "chaos": "center of Chaos"}
MASTERING = {
    "as-written": "As written: Respect on every hit, until a miss",
    "respect-once": "Respect once per object per window",
    "roll-once": "One roll per object per window",
}
# Letters whose accent Unicode does not count as one.
STROKED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "’": "'"}
)
BANDS = {"strong": "10+", "weak": "7–9", "miss": "6 or less"}


def number(n: int) -> str:
    return str(n).replace("-", "−")


def signed(n: int) -> str:
    return f"+{n}" if n > 0 else number(n)


def counted(n: int, noun: str) -> str:
    return f"{n} {noun}" if n == 1 else f"{n} {noun}s"


def capital(text: str) -> str:
    """Unlike str.capitalize, leaves the Real and Chaos their capitals."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def folded(text: str) -> str:
    """For searching and sorting, whatever the case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def suggestion(word: str, known: Iterable[str]) -> str:
    """A question naming the known word nearest to `word`, with its leading space; or nothing."""
    from difflib import get_close_matches

    nearest = get_close_matches(word[:80].lower(), list(known), n=1)
    return f" Did you mean “{nearest[0]}”?" if nearest else ""


def plain(text: str) -> str:
    """A user's text must not steer the terminal."""
    return "".join(x if x.isprintable() or x in "\u00a0\u200c\u200d" else ascii(x)[1:-1] for x in text)
