"""Upgrading a file's data from each released version of the format to the next."""

from itertools import product
from typing import Any

from amber_sheet.rules.model.mention_syntax import ESCAPE
from amber_sheet.rules.model.parts import advances_from_names
from amber_sheet.rules.model.records import RECORD_KINDS
from amber_sheet.rules.model.vocabulary import SIZES
from amber_sheet.storage.format.layout import keys_under

Data = dict[str, Any]

_RECORD = "id name notes mc_notes hidden portrait stub"
_THING = f"{_RECORD} features details allowance allowance_note extra extra_note"
_LINE = "id session between follows"
# The keys that version 1 knew, at the top and under each of its keys.
KEYS_OF_1 = {
    "": "id name notes mc_notes house_rules session moves characters objects shadows locations places "
    "waivers names ledger log receipts player_copy",
    "characters": f"{_RECORD} epithet npc traits experience highlighted harm hold "
    "major_advances minor_advances",
    "objects": f"{_THING} holder purpose function form uses independent yours secure unchallenged harm",
    "shadows": f"{_THING} chaos tributes ways_to",
    "locations": f"{_THING} shadow new_shadow additive tributes",
    "places": f"{_RECORD} members ruler proxy center why connected secure unchallenged",
    "house_rules": "mastering base_uses advantage_bonus superiority_bonus",
    "session": "number running window scene conflict bout",
    "moves": "id name traits options strong weak miss",
    **{f"moves.{band}": "text hold choices" for band in ("strong", "weak", "miss")},
    "log": f"{_LINE} kind character trait dice terms move target in_person window using advantages "
    "superiorities ended choices experience move_name text offered hold options real ephemeral object use "
    "bout penalty detail cancelled made reply harm out how amount lasting reason what ruled",
    "log.terms": "kind amount source",
    "waivers": "problem record note",
    "names": "id name hidden",
    "ledger": f"{_LINE} character real ephemeral source reason",
    "receipts": "character copy_id digest edits proposed",
    "player_copy": "id character issued edits base",
}

_PICTURED = "known portrait_left portrait_top"
_FILLING = "id sheet harmed healed experience gained spent reason note unread"
_ADDED_IN_2 = {
    "": "digest factions features pages schemes states struck ties",
    "characters": f"{_PICTURED} absorbed advances colour forfeit mortal",
    "objects": f"{_PICTURED} grants owner",
    "shadows": f"{_PICTURED} grants map_x map_y",
    "locations": f"{_PICTURED} grants",
    "places": _PICTURED,
    "schemes": f"{_RECORD} {_PICTURED} any caveats means schemer state",
    "factions": f"{_RECORD} {_PICTURED} ambition",
    "pages": f"{_RECORD} {_PICTURED} author date session",
    "ties": f"{_RECORD} {_PICTURED} dues from kind since to",
    "characters.advances": "id moves name raises size text",
    **{f"{things}.grants": "id extra note picks source" for things in ("objects", "shadows", "locations")},
    "schemes.caveats": "id kind met text",
    "house_rules": "term",
    "moves": "brings draft forward_on hold_for_scene limited",
    **{f"moves.{band}": "favored" for band in ("strong", "weak", "miss")},
    "features": "id capacity excludes help instead kind label ladder needs",
    "log": "advance at_start cleared cost due former hidden line name option other result scheme size source "
    "subject thing tie traits word",
    "log.terms": "move_name",
    "names": "keeper",
    "receipts": "fillings history states",
    "player_copy": "facts fillings form hand_outs history latest state",
    **{f"{key}.history": "id fact was now over" for key in ("receipts", "player_copy")},
    **{f"{key}.fillings": _FILLING for key in ("receipts", "player_copy")},
}
_CARD = "backdrop colour emblem metal"
_ADDED_IN_3 = {
    "": "mc_moves threats",
    "characters": f"{_CARD} dismissed_advances fate",
    "objects": _CARD,
    "shadows": "ground scenery sky",
    "locations": "ground happened scenery sky",
    "factions": _CARD,
    "threats": f"{_RECORD} {_PICTURED} {_CARD} impulse stages trail type",
    "threats.stages": "done id text",
    "pages": "came_as came_from file_place file_text folder",
    "characters.advances": "bought",
    "moves": "hidden trigger",
    "features": "hidden",
    "log": "advances_tracked older_hold stage untroubled",
    **{f"{key}.history": "early_copy early_count" for key in ("receipts", "player_copy")},
    **{f"{key}.fillings": "after marks" for key in ("receipts", "player_copy")},
}


def _with_added(keys: dict[str, str], added: dict[str, str]) -> dict[str, str]:
    return {path: f"{keys.get(path, '')} {added.get(path, '')}" for path in keys | added}


KEYS_OF_2 = _with_added(KEYS_OF_1, _ADDED_IN_2)
KEYS_OF_3 = _with_added(KEYS_OF_2, _ADDED_IN_3)


def from_1_to_2(data: Data) -> Data:
    _set_aside_new_keys(data, KEYS_OF_1, 1)
    _rekey_waivers_of_moves(data)
    _merge_advance_lists(data)
    return data


def from_2_to_3(data: Data) -> Data:
    _set_aside_new_keys(data, KEYS_OF_2, 2)
    _chain_fillings(data)
    _keep_mentions_after_backslashes(data)
    return data


def from_3_to_4(data: Data) -> Data:
    _set_aside_new_keys(data, KEYS_OF_3, 3)
    return data


def _set_aside_new_keys(data: Data, keys: dict[str, str], version: int) -> None:
    """Rename to "name (version N)" each key that the format has defined only since `version`.

    Its value is then kept without being misread. `keys` has what that version knew at each path.
    """
    for path, known in keys.items():
        new = keys_under(path) - set(known.split())
        for group in _groups_under(data, path) if new else ():
            for name in group.keys() & new:
                spare = f"{name} (version {version})"
                while spare in group:
                    spare += "+"
                group[spare] = group.pop(name)


def _chain_fillings(data: Data) -> None:
    """Give each filling its `after`. Version 2 ordered a sheet's fillings only by their position."""
    last: dict[str, Any] = {}
    for receipt in _groups_under(data, "receipts"):
        for filling in _groups_under(receipt, "fillings"):
            sheet = str(filling.get("sheet"))
            filling |= {"after": [last[sheet]]} if sheet in last else {}
            last[sheet] = receipt.get("digest")


def _keep_mentions_after_backslashes(data: Data) -> None:
    """Put a word joiner between a backslash and a mention, which version 3 would read as escaped."""
    for group in (data, *(one for kind in RECORD_KINDS for one in _groups_under(data, f"{kind}s"))):
        for field in ("notes", "mc_notes"):
            if isinstance(note := group.get(field), str) and "\\[[" in note:
                group[field] = ESCAPE.sub("\\\\\u2060", note)


def _groups_under(data: Data, path: str) -> list[Data]:
    groups = [data]
    for key in filter(None, path.split(".")):
        held = (value if isinstance(value := group.get(key), list) else [value] for group in groups)
        groups = [item for items in held for item in items if isinstance(item, dict)]
    return groups


def _merge_advance_lists(data: Data) -> None:
    """Turn `major_advances` and `minor_advances` into `advances`. One that is no list of names stays."""
    for who in _groups_under(data, "characters"):
        for size in SIZES:
            names = who.get(key := f"{size}_advances") or []
            if isinstance(names, list) and all(isinstance(name, str) for name in names):
                who.pop(key, None)
                who["advances"] = [*who.get("advances", ()), *advances_from_names(who.get("id"), size, names)]


def _rekey_waivers_of_moves(data: Data) -> None:
    """Version 1 keyed the waiver of a move's unknown trait by the move's name, and not by its id."""
    for move, waiver in product(_groups_under(data, "moves"), _groups_under(data, "waivers")):
        old = f"unknown-trait for {str(move.get('name')).strip() or 'Unnamed move'}:"
        if isinstance(code := waiver.get("problem"), str) and code.startswith(old):
            waiver["problem"] = f"move-trait:{move.get('id')}:{code.rpartition(':')[2]}"
