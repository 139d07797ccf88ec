"""Works out each record's card or landscape from its sheet, deriving whatever was not chosen.

Nothing secret is drawn on, so that a picture can go to the players as the MC sees it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from amber_sheet.presentation.emblems import emblem_named_in, emblems, noun_of, words_in
from amber_sheet.presentation.pictures.artwork import Artwork, OwnPicture
from amber_sheet.presentation.pictures.card import Card
from amber_sheet.presentation.pictures.chance import Chance
from amber_sheet.presentation.pictures.landscape.subject import Landscape, Motif
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Land, Location, Object, Place, Record, Shadow, WithCard
from amber_sheet.rules.model.vocabulary import (
    BACKDROPS,
    COLOURS,
    DERIVED_COLOURS,
    EMBLEMS,
    GROUNDS,
    METALS,
    SKIES,
)
from amber_sheet.rules.sheets.characters import colour_of, player_characters
from amber_sheet.rules.sheets.counts import counts_of
from amber_sheet.rules.sheets.features import detail, granting_locations, held_feature_ids
from amber_sheet.rules.sheets.holdings import holder_of, places_of
from amber_sheet.rules.sheets.realm_yield import centers, counting_members, members_of, tributes_of
from amber_sheet.rules.sheets.ties import is_unknown_person_stub
from amber_sheet.rules.sheets.visibility import hider_of

# The card of someone unknown. What nobody holds has its colours too, so they do not tell the two apart.
NOBODYS = Card("slate", "silver", "rings", "hood")
ANY_OBJECT = "diamond"
TRIBUTE_PARTS = {
    "commerce": Motif.TOWN,
    "defense": Motif.CASTLE,
    "exotica": Motif.BIRDS,
    "magic": Motif.AURORA,
    "manpower": Motif.CAMPS,
    "might": Motif.BANNERS,
    "transportation": Motif.TRANSPORT,
    "wealth": Motif.DOMES,
}
FEATURE_PARTS = {
    "real": Motif.GREAT_LIGHT,
    "place-of-power": Motif.PILLAR,
    "malleable": Motif.ROCKS,
    "inimical": Motif.THORNS,
    "ways": Motif.ROAD,
}
RINGS = {"golden": Motif.GOLD_RING, "black": Motif.BLACK_RING}
BANDS_BY_CHAOS = {"influence": 1, "vicinity": 2}
# What a word in a place's name suggests. One with a hyphen may also end a longer word, as in "Slackwater".
SKY_HINTS = {
    "amber": ("amber", "gold", "golden"),
    "chaos": ("chaos", "abyss"),
    "night": ("night", "midnight", "moon", "dark"),
    "dusk": ("dusk", "twilight", "vesper", "evening"),
    "dawn": ("dawn", "morning"),
}
GROUND_HINTS = {
    "sea": (
        "sea",
        "-water",
        "isle",
        "island",
        "-harbour",
        "-harbor",
        "port",
        "bay",
        "coast",
        "tide",
        "brine",
    ),
    "forest": ("forest", "-wood", "-grove", "arden"),
    "desert": ("desert", "sand", "dune", "waste"),
    "snow": ("snow", "-frost", "-winter", "glacier"),
    "mountains": ("mountain", "mount", "-peak", "-crag", "kolvir"),
    "plains": ("plain", "steppe", "-field", "-meadow"),
}


def artwork_of(c: Campaign, record: Record) -> Artwork | None:
    """None if the record has neither a painted picture nor one of its own."""
    if isinstance(record, WithCard):
        return Artwork(card_of(c, record), record.title, own_picture(record))
    if isinstance(record, Land):
        return Artwork(landscape_of(c, record), record.title, own_picture(record))
    if isinstance(record, Place) and ((chief := chief_land(c, record)) or not record.stub):
        own = own_picture(record) or (own_picture(chief) if chief else None)
        return Artwork(_realms_landscape(c, record, chief), record.title, own)
    return Artwork(None, record.title, own_picture(record)) if record.portrait else None


def own_picture(record: Record) -> OwnPicture | None:
    left, top = (max(0, min(100, share)) for share in (record.portrait_left, record.portrait_top))
    return OwnPicture(record.portrait, left, top) if record.portrait else None


def look_as_fields(c: Campaign, record: Record) -> dict[str, Any]:
    """The fields that keep a record's look in a file that lacks what the look derives from."""
    if isinstance(record, WithCard):
        return card_of(c, record)._asdict()
    if isinstance(record, Land):
        return {"sky": sky_of(c, record), "ground": ground_of(c, record), "scenery": record.scenery}
    return {}


def card_of(c: Campaign, record: WithCard) -> Card:
    derived = _derived_card(c, record)
    return Card(
        _if_among(record.colour, COLOURS) or derived.colour,
        _if_among(record.metal, METALS) or derived.metal,
        _if_among(record.backdrop, BACKDROPS) or derived.backdrop,
        _if_among(record.emblem, EMBLEMS) or derived.emblem,
    )


def random_card(seed: str) -> Card:
    chance = Chance(seed, "card")
    choices = (DERIVED_COLOURS, tuple(METALS), tuple(BACKDROPS), emblems().heraldic)
    return Card(*map(chance.one_of, choices))


def holders_card(c: Campaign, record: Record) -> Card:
    """The card of a record's owner, or else of its holder, passing over any who is hidden."""
    owner = c.records.find(Character, record.owner) if isinstance(record, Object) else None
    seen = (
        who
        for who in (owner, holder_of(c, record))
        if who and not (who.hidden or is_unknown_person_stub(who))
    )
    return next((card_of(c, who) for who in seen), NOBODYS)


def _derived_card(c: Campaign, record: WithCard) -> Card:
    if isinstance(record, Object):
        named = emblem_named_in(noun_of(record.name, record.form, record.function, record.purpose) or "")
        return holders_card(c, record)._replace(emblem=named or ANY_OBJECT)
    card = random_card(record.id)
    if isinstance(record, Character):
        return card._replace(colour=colour_of(record))
    return card._replace(emblem=emblem_named_in(record.name) or card.emblem)


def sky_of(c: Campaign, land: Land) -> str:
    if chosen := _if_among(land.sky, SKIES):
        return chosen
    if shadow := _shadow_round(c, land):
        return sky_of(c, shadow)
    chaos = land.chaos if isinstance(land, Shadow) else "none"
    skies = {"vicinity": ["chaos"], "influence": ["dusk", "night"]}.get(
        chaos, ["dawn", "day", "day", "amber", "dusk", "night"]
    )
    return _hinted(land.name, SKY_HINTS) or Chance(land.id, "sky").one_of(skies)


def ground_of(c: Campaign, land: Land) -> str:
    if chosen := _if_among(land.ground, GROUNDS) or _hinted(land.name, GROUND_HINTS):
        return chosen
    shadow = _shadow_round(c, land)
    return ground_of(c, shadow) if shadow else Chance(land.id, "ground").one_of(tuple(GROUNDS))


def landscape_of(c: Campaign, land: Land) -> Landscape:
    parts = _feature_parts(c, land) | _tribute_parts(counts_of(land))
    if shadow := _shadow_round(c, land):
        overhead = (Motif.GREAT_LIGHT, Motif.BANDS, *RINGS.values())
        parts |= {part: times for part, times in _feature_parts(c, shadow).items() if part in overhead}
    return _landscape(c, land, parts)


def chief_land(c: Campaign, place: Place) -> Land | None:
    """The member whose sky and ground a realm shows: its first shadow, or else its first location."""
    shadows, locations = counting_members(c, place)
    return next(iter([*shadows, *locations]), None)


def campaigns_realm(c: Campaign) -> Place | None:
    """The realm that stands for a campaign: the center of Order, or else a player's. Never a secret one."""
    orderly = (place for place in centers(c) if place.center == "order")
    ruled = (place for who in player_characters(c) for place in places_of(c, who.id))
    return next((place for some in (orderly, ruled) for place in some if not hider_of(c, place)), None)


def campaigns_landscape(c: Campaign) -> Landscape:
    if place := campaigns_realm(c):
        return _realms_landscape(c, place, chief_land(c, place))
    parts = (Motif.GREAT_LIGHT, Motif.PILLAR, Motif.ROAD, Motif.TOWN, Motif.CASTLE, Motif.BANNERS)
    return Landscape(c.id, "amber", "mountains", tuple((part, 1) for part in parts))


def ids_pictured_with(c: Campaign, record: Record | None) -> list[str]:
    """A record's id, and those of the lands that its picture may draw on."""
    if record is None:
        return []
    lands = members_of(c, record) if isinstance(record, Place) else [record]
    around = [id for land in lands for id in (land.id, *land.links())]
    return [record.id, *around, *(inner.id for id in around for inner in c.records.naming(id, Location))]


def _realms_landscape(c: Campaign, place: Place, chief: Land | None) -> Landscape:
    if chief is None:
        return Landscape(place.id, "day", "plains")
    shadows, locations = counting_members(c, place)
    members: list[Land] = [*locations, *reversed(shadows)]
    parts = {part: times for member in members for part, times in landscape_of(c, member).parts}
    return _landscape(c, chief, parts | _tribute_parts(tributes_of(c, place)))


def _landscape(c: Campaign, land: Land, parts: Mapping[Motif, int]) -> Landscape:
    return Landscape(
        f"{land.id} {land.scenery}",
        sky_of(c, land),
        ground_of(c, land),
        tuple((part, parts[part]) for part in Motif if parts.get(part)),
        close=isinstance(land, Location),
    )


def _feature_parts(c: Campaign, land: Land) -> dict[Motif, int]:
    secret = {id for id, giver in granting_locations(c, land).items() if _is_secret_from(c, giver, land)}
    held = held_feature_ids(c, land) - secret.difference(land.features)
    parts = {part: 1 for feature, part in FEATURE_PARTS.items() if feature in held}
    if "circle" in held and (ring := RINGS.get(detail(c, land, "circle"))):
        parts[ring] = 1
    if isinstance(land, Shadow) and land.chaos in BANDS_BY_CHAOS:
        parts[Motif.BANDS] = BANDS_BY_CHAOS[land.chaos]
    return parts


def _tribute_parts(tributes: Mapping[str, int]) -> dict[Motif, int]:
    return {part: tributes[name] for name, part in TRIBUTE_PARTS.items() if tributes.get(name)}


def _shadow_round(c: Campaign, land: Land) -> Shadow | None:
    """The shadow that a location lies in, unless the shadow is secret and the location is not."""
    shadow = c.records.find(Shadow, land.shadow) if isinstance(land, Location) else None
    # In a player's copy, a secret shadow is a stub with no sky.
    if shadow is None or (shadow.stub and shadow.sky is None):
        return None
    return None if _is_secret_from(c, shadow, land) else shadow


def _is_secret_from(c: Campaign, other: Land, land: Land) -> bool:
    return hider_of(c, other) is not None and hider_of(c, land) is None


def _hinted(name: str, hints: Mapping[str, Sequence[str]]) -> str | None:
    words = [word for whole in words_in(name[:200]) for word in (whole, whole.removesuffix("s"))]

    def fits(hint: str) -> bool:
        return any(word.endswith(hint[1:]) for word in words) if hint.startswith("-") else hint in words

    return next((hinted for hinted, its in hints.items() if any(map(fits, its))), None)


def _if_among(word: str | None, words: Mapping[str, str]) -> str | None:
    return word if word in words else None


def shares_picture(c: Campaign, record: Record, chief: Land) -> bool:
    """Whether a realm's own picture is kept on its chief land, so that the map shows it too.

    It is only if the same people see both, or the picture would reach the wrong ones.
    """
    seen_alike = record.known == chief.known and bool(hider_of(c, record)) == bool(hider_of(c, chief))
    return seen_alike and not record.portrait
