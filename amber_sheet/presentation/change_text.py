"""Changes to records, in the game's words."""

from amber_sheet.grammar import listed, signed
from amber_sheet.rules.building.characters import trait_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import features_of
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.vocabulary import CENTERS, CHAOS, TRAITS

FLAGS = {
    "secure": ("not secure", "secure"),
    "unchallenged": ("challenged", "unchallenged"),
    "connected": ("not confirmed as connected", "confirmed as connected"),
    "independent": ("does not act on its own by nature", "acts on its own by nature"),
    "yours": ("not indefinitely yours", "indefinitely yours"),
    "additive": ("does not add to its shadow", "adds to its shadow"),
    "new_shadow": ("its shadow was not introduced with it", "its shadow was introduced with it"),
    "npc": ("a player's character", "one of the MC's characters"),
}
LABELS = {
    "form": "form and materials",
    "why": "why it is one place",
    "allowance_note": "source of its allowance",
    "extra": "extra capacity",
    "extra_note": "source of its extra capacity",
}
TIMES = {0: "none", 1: "once over", 2: "twice over"}


def fact_phrase(c: Campaign, record: Record, key: tuple[str, ...]) -> str:
    """How one fact stands on a record, such as "takes 7 uses (1 pick)"."""
    field, value = key[0], getattr(record, key[0])
    if len(key) == 2:
        return _element_phrase(c, record, field, key[1])
    label = LABELS.get(field, field.replace("_", " "))
    if field in FLAGS:
        return FLAGS[field][value]
    if field == "portrait":
        return "has this side's portrait" if value else "has no portrait"
    if field == "chaos":
        return CHAOS.get(value, str(value))
    if value is None or value in ("", ()):
        return "held in person" if field == "proxy" else f"no {label}"
    if field in record.references:
        return (
            f"{ {'holder': 'held by', 'ruler': 'ruled by', 'shadow': 'lies in'}[field] } {c.name_of(value)}"
        )
    if field == "center":
        return CENTERS.get(value, str(value))
    if isinstance(value, int):
        return f"{label} {value}"
    return f"{label} “{listed(value) if isinstance(value, tuple) else value}”"


def _element_phrase(c: Campaign, record: Record, field: str, element: str) -> str:
    values = getattr(record, field)
    has = element in values
    if field in ("features", "details"):
        feature = features_of(record.kind).get(element)
        label = feature.label if feature else f"“{element}”"
        if field == "details":
            return f"{label}: “{values[element]}”" if has else f"{label}: no detail"
        return f"takes {label} (1 pick)" if has else f"drops {label}"
    if isinstance(record, Character) and field == "traits":
        return f"{element} {signed(trait_of(record, element))}" + ("" if element in TRAITS else " (unknown)")
    if isinstance(values, dict):
        count = values.get(element, 0)
        return f"{count} hold for {element}" if field == "hold" else f"{element} {TIMES.get(count, count)}"
    name = c.name_of(element)
    return {
        "members": (f"no longer includes {name}", f"includes {name}"),
        "ways_to": (f"has no way to {name}", f"has a way to {name}"),
        "highlighted": (f"no longer highlights {element}", f"highlights {element}"),
        "harm": (f"is no longer {element}", f"is {element}"),
    }[field][has]
