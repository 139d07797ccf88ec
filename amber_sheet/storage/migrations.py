"""The steps from each released version of the format to the next."""

from itertools import product
from typing import Any

from amber_sheet.rules.model.parts import advances_named
from amber_sheet.rules.model.vocabulary import SIZES
from amber_sheet.storage.layout import keys_under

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


def from_1_to_2(data: Data) -> Data:
    """A key that meant nothing then and means something now is kept under another name."""
    for path, known in KEYS_OF_1.items():
        new = keys_under(path) - set(known.split())
        for group in _groups_under(data, path):
            for name in group.keys() & new:
                spare = f"{name} (version 1)"
                while spare in group:
                    spare += "+"
                group[spare] = group.pop(name)
    _rekey_waivers_of_moves(data)
    _name_advances(data)
    return data


def _groups_under(data: Data, path: str) -> list[Data]:
    groups = [data]
    for key in filter(None, path.split(".")):
        held = (value if isinstance(value := group.get(key), list) else [value] for group in groups)
        groups = [item for items in held for item in items if isinstance(item, dict)]
    return groups


def _name_advances(data: Data) -> None:
    """Two lists of names become one of advances. What is no list of names stays, as an unknown key."""
    for who in _groups_under(data, "characters"):
        for size in SIZES:
            names = who.get(key := f"{size}_advances") or []
            if isinstance(names, list) and all(isinstance(name, str) for name in names):
                who.pop(key, None)
                who["advances"] = [*who.get("advances", ()), *advances_named(who.get("id"), size, names)]


def _rekey_waivers_of_moves(data: Data) -> None:
    """They named a move by its name, and now do by its id."""
    for move, waiver in product(_groups_under(data, "moves"), _groups_under(data, "waivers")):
        old = f"unknown-trait for {str(move.get('name')).strip() or 'Unnamed move'}:"
        if isinstance(code := waiver.get("problem"), str) and code.startswith(old):
            waiver["problem"] = f"move-trait:{move.get('id')}:{code.rpartition(':')[2]}"
