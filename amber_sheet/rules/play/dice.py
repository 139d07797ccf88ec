"""Two six-sided dice, and the bands: miss, weak and strong."""

from collections.abc import Sequence
from itertools import product
from random import Random

from amber_sheet.rules.errors import RuleError

FACES = range(1, 7)
THROWS = len(FACES) ** 2


def band(total: int) -> str:
    return "strong" if total >= 10 else "weak" if total >= 7 else "miss"


def odds(bonus: int) -> dict[str, int]:
    """How many of the 36 throws fall in each band."""
    bands = [band(first + second + bonus) for first, second in product(FACES, FACES)]
    return {name: bands.count(name) for name in ("miss", "weak", "strong")}


def percent(throws: int) -> int:
    return round(100 * throws / THROWS)


def throw(random: Random) -> tuple[int, int]:
    return random.choice(FACES), random.choice(FACES)


def checked_dice(dice: Sequence[int]) -> tuple[int, int]:
    if (
        not isinstance(dice, Sequence)
        or len(dice) != 2
        or any(type(d) is not int or d not in FACES for d in dice)
    ):
        raise RuleError(f"A roll is two dice, each from 1 to 6, not {dice!r}.")
    return dice[0], dice[1]
