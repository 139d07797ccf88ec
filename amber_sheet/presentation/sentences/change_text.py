"""A field, or an item of one, as a short phrase. The words mostly come from its declaration."""

from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.grant_text import caveat_phrase, grant_phrase
from amber_sheet.presentation.sentences.search import searched_text
from amber_sheet.presentation.sentences.thing_text import TIMES
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import AnyLine, Roll
from amber_sheet.rules.model.parts import Advance, Caveat, Grant
from amber_sheet.rules.model.records import Character, Object, Record, Thing
from amber_sheet.rules.model.values import Value, declarations, items_by_key
from amber_sheet.rules.model.vocabulary import TRAITS
from amber_sheet.rules.play.ratings import ratings_of
from amber_sheet.rules.sheets.characters import trait_of
from amber_sheet.rules.sheets.counts import times_held
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import listed, number, signed, uncapital


def field_phrase(c: Campaign, record: Record, field: str) -> str:
    said, value = declarations(type(record))[field], getattr(record, field)
    label = uncapital(said.label)
    given = value is not False and value not in (None, "", ())
    if said.says:
        names_one = given and (said.refers_to or (field == "proxy" and value in c.records))
        return said.says[given].format(c.name_of(value) if names_one else value)
    if isinstance(value, bool):
        return label if value else f"not {label}"
    if not given:
        return f"no {label}"
    if said.words:
        return said.words.get(value, str(value))
    if isinstance(value, int):
        return f"{label} {number(value)}"
    if field == "notes":
        value = with_names(c, value)
    text = c.name_of(value) if said.refers_to else listed(value) if isinstance(value, tuple) else value
    return f"{label} “{isolated(text)}”"


def item_phrase(c: Campaign, record: Record, field: str, item: str) -> str:
    """Such as "psyche +3". `item` is an element of a set, a key of a map, or an id in a list."""
    said, values = declarations(type(record))[field], items_by_key(record, field)
    label, has = uncapital(said.label), item in values
    if isinstance(record, Character) and field == "traits":
        return f"{item} {signed(trait_of(record, item))}" + ("" if item in TRAITS else " (unknown)")
    if isinstance(record, Thing) and field == record.counted:
        return f"{item} {TIMES.get(count := values.get(item, 0), count)}"
    if isinstance(record, Thing) and field in ("features", "details"):
        feature = c.catalog.features(record.kind).get(item)
        name = feature.label if feature else f"“{item}”"
        if field == "details":
            return f"{name}: “{values[item]}”" if has else f"{name}: no detail"
        return f"takes {name}" if has else f"drops {name}"
    if isinstance(getattr(record, field), dict):
        return f"{values[item] if has else 'no'} {label} for {item}"
    match values.get(item):
        case Advance() as advance:
            raises = f", which raises {advance.raises}" if advance.raises else ""
            text = f" ({isolated(advance.text)})" if advance.text else ""
            return f"the {advance.size} advance “{advance.title}”{text}{raises}"
        case Grant() as grant if isinstance(record, Thing):
            return grant_phrase(c, record, grant)
        case Caveat() as caveat:
            return f"the caveat “{caveat_phrase(caveat)}”, {'met' if caveat.met else 'not met'}"
    if isinstance(inner := values.get(item), Value):
        return f"{label}: “{getattr(inner, 'name', '') or searched_text(inner)}”"
    without, within = said.says or (f"one of its {label} is removed", f"{label}: “{{}}”")
    return (within if has else without).format(c.name_of(item) if said.refers_to else item)


def count_in(record: Record, key: tuple[str, ...]) -> int:
    """`key` is (field,), or (field, key) for a map."""
    value = getattr(record, key[0])
    count: int = value.get(key[1], 0) if isinstance(value, dict) else value
    return count


def count_label(record: Record, key: tuple[str, ...]) -> str:
    return " for ".join((uncapital(declarations(type(record))[key[0]].label), *key[1:]))


def roll_mismatch_phrase(here: Campaign, there: Campaign, line: AnyLine) -> str:
    """Warn that a roll made `there` relies on a trait, rating or use that differs `here`.

    "" if they all agree, or if the line is not a roll.
    """
    if not isinstance(line, Roll) or (who := here.records.find(Character, line.character)) is None:
        return ""
    rolled = sum(term.amount for term in line.terms if term.kind in ("trait", "rating"))
    # A thing that is new in the other file has no rating here to differ from.
    rating = None if line.rated_by is None else ratings_of(here, line.rated_by).get(line.trait, rolled)
    has = trait_of(who, line.trait) if rating is None else rating
    parts = [f"{line.trait} {signed(rolled)}, which is {signed(has)} here"] if rolled != has else []
    for id in line.using:
        mine, theirs = here.records.find(Object, id), there.records.find(Object, id)
        if theirs and times_held(theirs, line.trait) != (times_held(mine, line.trait) if mine else 0):
            over = TIMES[times_held(theirs, line.trait)]
            parts.append(f"{theirs.title} having {line.trait} {over}, which is not so here")
    return f"It relies on {listed(parts)}." if parts else ""
