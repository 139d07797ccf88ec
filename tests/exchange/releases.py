"""Players' files as the earlier releases wrote them. `test_version_1.py` checks this against real ones."""

import json

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import Facts, is_count, is_line, slot
from amber_sheet.storage.format.migrations import KEYS_OF_1, KEYS_OF_2
from amber_sheet.storage.format.writing import write_campaign


def cut_down(value, keys, path=""):
    """Only the keys that an older format had."""
    if isinstance(value, list):
        return [cut_down(item, keys, path) for item in value]
    if not isinstance(value, dict) or path not in keys:
        return value
    known = keys[path].split()
    return {key: cut_down(value[key], keys, f"{path}.{key}".lstrip(".")) for key in value if key in known}


def as_version_2(content):
    data = json.loads(content)
    if data["version"] < 3:
        return content
    return json.dumps(cut_down(data, KEYS_OF_2) | {"format": "amber-sheet", "version": 2}).encode()


def base_of_version_1(copy):
    """Its facts as version 1 hashed them, for a sheet with no advances and no counts in its log."""
    facts, who = Facts(copy, copy.copy.character), copy.records[copy.copy.character]
    base = {fact: value for fact, value in facts.values.items() if not (is_line(fact) or is_count(fact))}
    base |= {slot(line.id): "line" for line in facts.lines.values()}
    for fact, (id, key) in facts.places.items():
        if is_count(fact) and fact in facts.values and key != ("experience",):
            base[slot(id, key)] = token(int(facts.values[fact]))
    return base | {"experience": facts.values.get(f"{slot(who.id, ('experience',))}#", "0")}


def as_version_1(copy, handed_out, edits):
    """`copy` is what has become of `handed_out` after so many edits."""
    data = cut_down(json.loads(write_campaign(copy)), KEYS_OF_1) | {"format": "amber-sheet", "version": 1}
    data["log"] = [line for line in data.get("log", ()) if line["kind"] != "struck"]
    data["player_copy"] |= {"issued": 1, "edits": edits, "base": base_of_version_1(handed_out)}
    return json.dumps(data).encode()
