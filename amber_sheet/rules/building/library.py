"""Importing features, moves and house rules from another campaign, or the shipped basic moves."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from amber_sheet.rules.building.house_rules import has_namesake, removed_moves
from amber_sheet.rules.model.basic_moves import basic_moves, is_ours
from amber_sheet.rules.model.campaign import Campaign, HouseRules, Move, Name
from amber_sheet.rules.model.catalog import OwnFeature, move_key
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, allowed, require


class HouseRule(NamedTuple):
    name: str
    value: str | int


OwnRule = OwnFeature | Move | HouseRule


class Import(NamedTuple):
    entry: OwnRule
    # What this campaign has in its place, and would lose.
    replaces: OwnRule | None
    apply: Callable[[Campaign], Campaign]
    # Whether it would stand beside another feature of the same name.
    namesake: bool = False


def trigger_of(move: Move) -> str:
    if move.trigger.strip() or not move.draft:
        return move.trigger
    return next(
        (basic.trigger for basic in basic_moves() if move.id == basic.id or move.name == basic.name), ""
    )


def missing_basic_moves(c: Campaign) -> list[Import]:
    return [
        one
        for one in imports(c, Campaign(id="", house_rules=c.house_rules, moves=basic_moves()))
        if not one.replaces
    ]


def moves_on_offer(c: Campaign) -> list[Import]:
    """Our basic moves that an older campaign lacks, until it has taken or declined them."""
    ours = [move for move in basic_moves() if not move.draft]
    has_answered = any(map(is_ours, c.moves)) or any(move_key(move.id) in c.names for move in ours)
    if has_answered or not allowed(c, McOnly.CHANGE_RULES):
        return []
    return [one for one in missing_basic_moves(c) if one.entry in ours]


def answer_offer(c: Campaign, *, take: bool) -> Campaign:
    """The names stay, as those of deleted moves do, and so the offer is never made again."""
    names = {
        move_key(one.id): Name(id=move_key(one.id), name=one.title) for one in basic_moves() if is_ours(one)
    }
    return bring_in(c, moves_on_offer(c) if take else []).but(names=FrozenMap({**names, **c.names}))


def imports(c: Campaign, other: Campaign) -> list[Import]:
    return [*_feature_imports(c, other), *_move_imports(c, other), *_house_rule_imports(c, other)]


def bring_in(c: Campaign, chosen: Collection[Import]) -> Campaign:
    require(c, McOnly.CHANGE_RULES)
    for one in chosen:
        c = one.apply(c)
    return c


def _feature_imports(c: Campaign, other: Campaign) -> Iterator[Import]:
    broken = [feature for feature, _ in other.catalog.broken]
    theirs = {(one.kind, one.id): one for one in other.features if one not in broken}
    mine = {(one.kind, one.id): one for one in c.features}
    for key, feature in theirs.items():
        if feature != mine.get(key):
            yield Import(
                feature, mine.get(key), partial(_with_feature, theirs, feature), has_namesake(c, feature)
            )


def _with_feature(theirs: dict[tuple[str, str], OwnFeature], feature: OwnFeature, c: Campaign) -> Campaign:
    """Also bring those of `theirs` that it needs or excludes, if this campaign lacks them."""
    mine = {(one.kind, one.id): one for one in c.features} | {(feature.kind, feature.id): feature}
    coming = [feature]
    for one in coming:
        for key in ((one.kind, one.needs or ""), (one.kind, one.excludes or "")):
            if key in theirs and key not in mine:
                coming.append(mine.setdefault(key, theirs[key]))
    kept = [feature if (one.kind, one.id) == (feature.kind, feature.id) else one for one in c.features]
    return c.but(features=(*kept, *(one for one in coming if one not in kept)))


def _move_imports(c: Campaign, other: Campaign) -> Iterator[Import]:
    """An imported move replaces the one with the same name or, failing that, the same id."""
    by_name, names = {own.title: own for own in c.moves}, {move.title for move in other.moves}
    by_id = {own.id: own for own in c.moves if own.title not in names}
    taken = {own.id for own in c.moves}
    removed = {name: id for id, name in removed_moves(c).items()}
    for move in other.moves:
        own = by_name.pop(move.title, None) or by_id.get(move.id)
        if all(mine != move.but(id=mine.id) for mine in c.moves):
            free = new_id() if move.id in c.records or move.id in taken else move.id
            id = own.id if own else removed.get(move.title, free)
            yield Import(move, own, partial(_with_move, move.but(id=id)))


def _with_move(move: Move, c: Campaign) -> Campaign:
    return c.but(moves=tuple(({own.id: own for own in c.moves} | {move.id: move}).values()))


def _house_rule_imports(c: Campaign, other: Campaign) -> Iterator[Import]:
    for name in HouseRules.model_fields:
        mine, theirs = (HouseRule(name, getattr(each.house_rules, name)) for each in (c, other))
        if mine != theirs:
            yield Import(theirs, mine, partial(_with_rule, theirs))


def _with_rule(rule: HouseRule, c: Campaign) -> Campaign:
    return c.but(house_rules=c.house_rules.but(**{rule.name: rule.value}))
