"""The ratings of things and realms, which a character can roll in place of a trait."""

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Place, Thing
from amber_sheet.rules.play.in_force import effects
from amber_sheet.rules.sheets.counts import counts_of, ratings
from amber_sheet.rules.sheets.holdings import holder_of, places_with
from amber_sheet.rules.sheets.realm_yield import tributes_of
from amber_sheet.text.grammar import suggestion


def ratings_of(c: Campaign, id: str) -> dict[str, int]:
    """Ratings by use or tribute. Empty for a stub, and for anything but a thing or a realm."""
    rated = c.records.get(id)
    if not isinstance(rated, Thing | Place) or rated.stub:
        return {}
    return ratings(tributes_of(c, rated) if isinstance(rated, Place) else counts_of(rated))


def why_not_rated_by(c: Campaign, character: str, id: str, word: str) -> str:
    if not isinstance(rated := c.records.get(str(id)), Thing | Place):
        return f"Only an object, shadow, location or realm has ratings, and none has the id “{id}”."
    holder = holder_of(c, rated)
    if rated.stub or holder is None or holder.id != character:
        return f"{rated.title} is not {c.name_of(character)}'s."
    if word not in (known := ratings_of(c, id)):
        return f"{rated.title} has no rating called “{word}”.{suggestion(str(word), known)}"
    return ""


def comes_untroubled(c: Campaign, id: str, tribute: str) -> bool:
    realms = [place] if (place := c.records.find(Place, id)) else places_with(c, id)
    return ratings_of(c, id).get(tribute, 0) > 0 and any("tribute" in effects(c, one.id) for one in realms)
