"""Editing the table's own house rules, moves and features."""

from collections.abc import Sequence
from typing import Any

from amber_sheet.rules.model.basic_moves import is_ours
from amber_sheet.rules.model.campaign import Campaign, Move, Name
from amber_sheet.rules.model.catalog import Feature, OwnFeature, feature_key, move_key
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.records import Character, Thing
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.sheets.features import builds_on
from amber_sheet.text.grammar import capital
from amber_sheet.text.name_matching import plain_name


def set_house_rule(c: Campaign, name: str, value: Any) -> Campaign:
    return _with_rules_changed(c, house_rules=c.house_rules.but(**{name: value}))


def add_move(c: Campaign, id: str) -> Campaign:
    return _with_rules_changed(c, moves=(*c.moves, Move(id=id, name="New move")))


def edit_move(c: Campaign, id: str, **changes: Any) -> Campaign:
    return _with_rules_changed(
        c, moves=tuple(move.but(**changes) if move.id == id else move for move in c.moves)
    )


def remove_move(c: Campaign, id: str) -> Campaign:
    """Advances keep the move's id, so they bring it again if it is restored."""
    brought = any(id in one.moves for who in c.records.every(Character) for one in who.advances)
    names = {
        move_key(id): Name(id=move_key(id), name=m.title)
        for m in c.moves
        if m.id == id and (brought or is_ours(m))
    }
    moves = tuple(move for move in c.moves if move.id != id)
    return _with_rules_changed(c, moves=moves, names=FrozenMap({**c.names, **names}))


def removed_moves(c: Campaign) -> dict[str, str]:
    ids = {id for who in c.records.every(Character) for one in who.advances for id in one.moves}
    gone = ids - {move.id for move in c.moves}
    return {id: c.names[move_key(id)].name for id in sorted(gone) if move_key(id) in c.names}


def set_options(c: Campaign, id: str, options: Sequence[tuple[str, str]]) -> Campaign:
    """Each option is its text and its boon, or "" for none."""
    brings = tuple(boon for _, boon in options)
    return edit_move(c, id, options=tuple(text for text, _ in options), brings=brings if any(brings) else ())


def add_feature(c: Campaign, kind: str) -> Campaign:
    return _with_rules_changed(
        c, features=(*c.features, OwnFeature.of(id=new_id(), kind=kind, label="New feature"))
    )


def add_rung(c: Campaign, above: int) -> Campaign:
    below = c.features[above]
    offered = c.catalog.features(below.kind).get(below.id)
    if not (offered and offered.ladder):
        c = edit_feature(c, above, ladder=capital(below.label))
    return edit_feature(add_feature(c, below.kind), len(c.features), needs=below.id, instead=True)


def edit_feature(c: Campaign, position: int, **changes: Any) -> Campaign:
    """By position, since a hand-edited file may give two features one id."""
    edited = (one.but(**changes) if n == position else one for n, one in enumerate(c.features))
    return _with_rules_changed(c, features=tuple(edited))


def has_namesake(c: Campaign, feature: OwnFeature) -> bool:
    others = (other for other in c.catalog.features(feature.kind).values() if other.id != feature.id)
    return any(plain_name(other.label) == plain_name(feature.title) for other in others)


def possible_prerequisites(c: Campaign, feature: OwnFeature) -> list[Feature]:
    catalog = c.catalog.features(feature.kind)
    return [
        other
        for other in catalog.values()
        if other.id != feature.id and not builds_on(catalog, other, feature.id)
    ]


def sheets_with(c: Campaign, feature: OwnFeature) -> list[Thing]:
    things = (record for record in c.records.own() if isinstance(record, Thing))
    return [thing for thing in things if thing.kind == feature.kind and feature.id in thing.features]


def remove_feature(c: Campaign, position: int) -> Campaign:
    """Features that needed it now need what it did. Sheets that had it keep it, as a problem."""
    gone, left = c.features[position], []
    in_use = all(gone is not broken for broken, _ in c.catalog.broken)
    for one in (*c.features[:position], *c.features[position + 1 :]):
        akin = in_use and one.kind == gone.kind
        needs = gone.needs if akin and one.needs == gone.id else one.needs
        left.append(one.but(needs=needs, excludes=None if akin and one.excludes == gone.id else one.excludes))
    names = (
        {feature_key(gone.id): Name(id=feature_key(gone.id), name=gone.label)} if sheets_with(c, gone) else {}
    )
    return _with_rules_changed(c, features=tuple(left), names=FrozenMap({**c.names, **names}))


def _with_rules_changed(c: Campaign, **changes: Any) -> Campaign:
    require(c, McOnly.CHANGE_RULES)
    return c.but(**changes)
