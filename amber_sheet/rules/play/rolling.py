"""Checking an attempt, working out its bonus, and logging the roll."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign, Move, Outcome
from amber_sheet.rules.model.lines import Act, Roll, Term
from amber_sheet.rules.model.records import Character, Object, Place
from amber_sheet.rules.model.vocabulary import BANDS, TRAITS
from amber_sheet.rules.play import in_force
from amber_sheet.rules.play.built_in_moves import acting_moves, opening_moves
from amber_sheet.rules.play.choices import open_count, options_for, pending
from amber_sheet.rules.play.dice import band, checked_dice
from amber_sheet.rules.play.hold import older_hold
from amber_sheet.rules.play.opening import Opening, openings_of, why_closed
from amber_sheet.rules.play.ratings import comes_untroubled, ratings_of, why_not_rated_by
from amber_sheet.rules.sheets.characters import checks_experience, trait_of, with_experience, with_hold
from amber_sheet.rules.sheets.counts import TWICE, times_held
from amber_sheet.rules.sheets.creation import are_advances_tracked
from amber_sheet.rules.sheets.holdings import objects_of
from amber_sheet.rules.sheets.rules_as_read import as_read
from amber_sheet.text.grammar import listed, suggestion


@dataclass(frozen=True)
class Attempt:
    """All that is declared before the dice are thrown."""

    character: str
    trait: str
    move: str | None = None
    target: str | None = None
    using: tuple[str, ...] = ()
    forwards: tuple[str, ...] = ()
    # Objects, or single acts, whose penalty does not apply.
    ignore: tuple[str, ...] = ()
    modifier: int = 0
    # Supernally, for a move that gives such a character more.
    favored: bool = False
    # The id of the thing or realm whose rating is rolled. `trait` is then one of its uses or tributes.
    rated_by: str | None = None


class Reckoning(NamedTuple):
    """What an attempt comes to before the dice. `ended` has the ids of the acts that it uses up."""

    terms: tuple[Term, ...]
    advantages: int
    superiorities: int
    negated: int
    ended: tuple[str, ...]
    experience: bool

    @property
    def bonus(self) -> int:
        return sum(term.amount for term in self.terms)


def attempt_of(roll: Roll) -> Attempt:
    """`ignore` and `favored` are not logged, so they keep their defaults."""
    forwards = tuple(term.source for term in roll.terms if term.kind == "forward" and term.source)
    modifier = sum(term.amount for term in roll.terms if term.kind == "modifier")
    attempt = Attempt(roll.character, roll.trait, roll.move, roll.target, roll.using, forwards)
    return replace(attempt, modifier=modifier, rated_by=roll.rated_by)


def made_possible(c: Campaign, wanted: Attempt, penalties: Mapping[str, bool]) -> Attempt:
    """As much of an attempt as can still be rolled, with no character if the campaign has none.

    `penalties` says, by act id, whether a penalty applies. Any other does if it fits.
    """
    if (who := c.character_or_first(wanted.character)) is None:
        return Attempt("", "")
    moves = [(id, None) for id in (None, *(move.id for move in moves_open_to(c, who)))]
    is_open = (wanted.move, wanted.target) in {*moves, *(one[1:] for one in openings_of(c, who.id))}
    a = wanted if who.id == wanted.character and is_open else Attempt(who.id, "")
    if a.rated_by is not None and why_not_rated_by(c, who.id, a.rated_by, a.trait):
        a = replace(a, rated_by=None)
    if a.rated_by is None and a.trait not in traits_for(c, a.move):
        a = replace(a, trait=best_trait(c, who, a.move))
    held, forwards = [thing.id for thing in objects_of(c, who.id)], in_force.forwards(c, who.id)
    acts = in_force.waiting_acts(c, who)
    return replace(
        a,
        ignore=tuple(act.id for act in acts if not penalties.get(act.id, penalty_fits(act, a.trait))),
        using=tuple(id for id in a.using if id in held),
        forwards=tuple(id for id in a.forwards if id in forwards and not why_not_help(c, a, id)),
    )


def own_move(c: Campaign, move: str | None) -> Move | None:
    """The table's move with this id, or else with this name, as players read it.

    None for a plain roll or an opening move. Raises RuleError for an unknown move.
    """
    if move is None or move in opening_moves():
        return None
    for found in (m for m in c.moves if m.id == move), (m for m in c.moves if m.name == move):
        if match := next(found, None):
            return as_read(c, match)
    known = [*map(str, opening_moves()), *(m.name for m in c.moves)]
    raise RuleError(f"This campaign has no move called “{move}”.{suggestion(str(move), known)}")


def traits_for(c: Campaign, move: str | None) -> Sequence[str]:
    if move in opening_moves():
        return opening_moves()[move].traits
    own = own_move(c, move)
    return [trait for trait in (own.traits if own else ()) if trait in TRAITS] or TRAITS


def best_trait(c: Campaign, who: Character, move: str | None) -> str:
    return max(traits_for(c, move), key=lambda trait: (trait_of(who, trait), checks_experience(who, trait)))


def outcome_of(c: Campaign, move: str | None, result: str) -> Outcome:
    if move in opening_moves():
        return Outcome(choices=opening_moves()[move].choices[result])
    own = own_move(c, move)
    return getattr(own, result) if own else Outcome()


def may_make(who: Character, move: Move) -> bool:
    return not move.limited or any(move.id in advance.moves for advance in who.advances)


def moves_open_to(c: Campaign, who: Character) -> list[Move]:
    """The table's moves that a character may make, with those that their advances bring first."""
    moves = (as_read(c, move) for move in c.moves if move.id not in opening_moves() and may_make(who, move))
    return sorted(moves, key=lambda move: not move.limited)


def favours(move: Move | None) -> bool:
    return move is not None and any(getattr(move, result).favored for result in BANDS)


def why_not_help(c: Campaign, attempt: Attempt, source: str) -> str:
    boon = in_force.forward_boons(c, attempt.character).get(source)
    if boon and boon.traits and attempt.trait not in boon.traits:
        return f"That forward is only for {listed(boon.traits, 'or')}."
    if source == attempt.rated_by and source in attempt.using:
        return f"{c.name_of(source)} gives no advantage to its own rating."
    return f"{c.name_of(source)} never helps to {attempt.move} itself." if source == attempt.target else ""


def why_not_roll(c: Campaign, attempt: Attempt) -> str:
    who = c.the(Character, attempt.character)
    if reason := _why_not_trait(c, attempt):
        return reason
    if (own := own_move(c, attempt.move)) and not may_make(who, own):
        return f"{own.title} is only for those whose advance brings it."
    if type(attempt.modifier) is not int:
        return f"A modifier is a whole number, not {attempt.modifier!r}."
    if pending(c, who.id):
        return f"{who.title} must first make the choices from their last roll."
    if attempt.move and attempt.move in opening_moves():
        if attempt.target is None:
            return f"Say what {who.title} is to {attempt.move}."
        if reason := why_closed(c, Opening(who.id, attempt.move, attempt.target)):
            return reason
    elif attempt.target is not None:
        return "Only a roll to rule or to master has a target."
    return _why_not_helped(c, who, attempt)


def _why_not_trait(c: Campaign, attempt: Attempt) -> str:
    if attempt.rated_by is not None:
        if attempt.move is not None:
            return "A rating is rolled only in a plain roll, with no move."
        return why_not_rated_by(c, attempt.character, attempt.rated_by, attempt.trait)
    allowed = traits_for(c, attempt.move)
    if attempt.trait not in TRAITS:
        return f"“{attempt.trait}” is not a trait.{suggestion(str(attempt.trait), TRAITS)}"
    return "" if attempt.trait in allowed else f"This move is rolled with {listed(allowed, 'or')}."


def penalty_fits(act: Act, trait: str) -> bool:
    """Whether a roll of `trait` is likely to be the one that opposes the act."""
    move = acting_moves().get(act.use)
    return move is None or not move.opposed_by or trait in move.opposed_by


def _why_not_helped(c: Campaign, who: Character, attempt: Attempt) -> str:
    for sources in (attempt.using, attempt.forwards):
        if len(set(sources)) < len(sources):
            return "An object or a forward counts once in a roll."
        for source in sources:
            if reason := why_not_help(c, attempt, source):
                return reason
    for id in attempt.using:
        if c.the(Object, id).holder != who.id:
            return f"{who.title} does not hold {c.name_of(id)}."
    for source in attempt.forwards:
        if source not in in_force.forwards(c, who.id):
            return f"{who.title} has no forward from {c.name_of(source)} to spend."
    return ""


def reckon(c: Campaign, attempt: Attempt) -> Reckoning:
    who = c.the(Character, attempt.character)
    acts = in_force.waiting_acts(c, who)
    ticked = [act for act in acts if not {act.id, act.object} & set(attempt.ignore)]
    uses = [times_held(c.the(Object, id), attempt.trait) for id in attempt.using]
    offered = sum(count > 0 for count in uses)
    advantages = max(0, offered - sum("negate" in act.options for act in acts))
    superiorities = uses.count(TWICE)
    boons = in_force.forward_boons(c, who.id)
    extras = [
        *(
            Term.of(kind="forward", amount=1, source=id, move_name=boons[id].move_name if id in boons else "")
            for id in attempt.forwards
        ),
        *(Term.of(kind="penalty", amount=act.penalty, source=act.object) for act in ticked),
        Term.of(kind="advantages", amount=advantages * c.house_rules.advantage_bonus),
        Term.of(kind="superiorities", amount=superiorities * c.house_rules.superiority_bonus),
        Term.of(kind="modifier", amount=attempt.modifier),
    ]
    if (rated_by := attempt.rated_by) is None:
        base = Term.of(kind="trait", amount=trait_of(who, attempt.trait))
    else:
        base = Term.of(kind="rating", amount=ratings_of(c, rated_by)[attempt.trait], source=rated_by)
    return Reckoning(
        terms=(base, *(term for term in extras if term.amount)),
        advantages=advantages,
        superiorities=superiorities,
        negated=offered - advantages,
        # A struggle waits for the roll that answers it.
        ended=tuple(act.id for act in acts if act in ticked or not in_force.is_struggle(act)),
        experience=rated_by is None and checks_experience(who, attempt.trait),
    )


def roll(c: Campaign, attempt: Attempt, dice: Sequence[int], id: str) -> Campaign:
    if reason := why_not_roll(c, attempt):
        raise RuleError(reason)
    dice = checked_dice(dice)
    reckoning = reckon(c, attempt)
    outcome = outcome_of(c, attempt.move, band(sum(dice) + reckoning.bonus))
    choices = max(outcome.choices, outcome.favored) if attempt.favored else outcome.choices
    own = own_move(c, attempt.move)
    place = c.records.find(Place, attempt.target)
    line = Roll.of(
        **c.clock.stamp() | {"id": id},
        kind="roll",
        character=attempt.character,
        trait=attempt.trait,
        dice=dice,
        terms=reckoning.terms,
        move=own.id if own else attempt.move,
        target=attempt.target,
        in_person=place is not None and place.in_person,
        window=c.clock.window if attempt.move == "master" else 0,
        using=attempt.using,
        advantages=reckoning.advantages,
        superiorities=reckoning.superiorities,
        ended=reckoning.ended,
        experience=reckoning.experience,
        untroubled=attempt.rated_by is not None and comes_untroubled(c, attempt.rated_by, attempt.trait),
        advances_tracked=are_advances_tracked(c, attempt.character),
        move_name=own.title if own else "",
        text=outcome.text,
        offered=[text for text in own.options if text.strip()] if own and choices > 0 else (),
        hold=max(0, outcome.hold),
        older_hold=older_hold(c, c.the(Character, attempt.character), own)
        if own and outcome.hold > 0
        else "",
    )
    line = line.but(choices=max(0, min(choices, open_count(options_for(c, line)))))
    who = with_experience(c.the(Character, attempt.character), line.experience)
    return c.put(with_hold(who, line.hold_name, line.hold) if line.hold else who).logged(line)
