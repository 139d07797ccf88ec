"""The public verbs whose signatures are plainer than those of the rules behind them."""

from collections.abc import Iterable, Sequence
from random import Random

from amber_sheet.rules import acting, rolling
from amber_sheet.rules.campaign import Campaign
from amber_sheet.rules.dice import throw
from amber_sheet.rules.values import new_id


def roll(
    c: Campaign,
    character: str,
    trait: str,
    *,
    move: str | None = None,
    target: str | None = None,
    dice: Sequence[int] | None = None,
    using: Iterable[str] = (),
    forwards: Iterable[str] = (),
    ignore: Iterable[str] = (),
    modifier: int = 0,
) -> Campaign:
    """Roll 2d6 + trait for "rule", "master", one of the table's moves, or no move.

    `dice` takes real dice, such as (3, 5). `using` names objects, `forwards` the sources of forwards to
    spend, and `ignore` the objects whose waiting penalty does not apply.
    """
    attempt = rolling.Attempt(
        character, trait, move, target, _ids(using), _ids(forwards), _ids(ignore), modifier
    )
    return rolling.roll(c, attempt, throw(Random()) if dice is None else dice, new_id())


def object_move(
    c: Campaign,
    object: str,
    use: str,
    *,
    against: str | None = None,
    options: Iterable[str] = (),
    detail: str = "",
) -> Campaign:
    """Make the move that an acting object has for one of its uses.

    `detail` is what it demands, the name of the likely object, or the kind of hold to cancel where
    there are several.
    """
    return acting.object_move(c, object, use, against, _ids(options), detail)


def _ids(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
