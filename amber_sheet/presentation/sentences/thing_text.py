"""A thing's features, uses, tributes and moves, in words."""

from collections.abc import Mapping, Sequence

from amber_sheet.presentation.emblems import noun_of
from amber_sheet.presentation.sentences.grant_text import source_name
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature
from amber_sheet.rules.model.parts import Grant
from amber_sheet.rules.model.records import Location, Member, Object, Shadow, Thing
from amber_sheet.rules.model.vocabulary import CHAOS
from amber_sheet.rules.play.acting import Manner, options_of
from amber_sheet.rules.play.built_in_moves import acting_moves
from amber_sheet.rules.sheets.counts import (
    capacity,
    capacity_used,
    player_chooses_tributes,
    times_held,
)
from amber_sheet.rules.sheets.features import (
    allowance_of,
    detail,
    granting_locations,
    offers,
    picked,
    picks_left,
)
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import article, capital, counted, listed, one_line, signed

TIMES = {0: "no pips", 1: "one pip", 2: "two pips"}
BENEFITS = ("", "an advantage", "an advantage and a superiority")


def picks_summary(c: Campaign, thing: Thing, unlimited: str = "") -> str:
    picks, allowance = len(picked(c, thing)), allowance_of(thing)
    text = (
        counted(picks, "feature") + unlimited
        if allowance is None
        else f"{picks} of {counted(allowance, 'feature')}"
    )
    sources = picks_sources(c, thing)
    return f"{text} · from {sources}" if sources else text


def extra_sources(c: Campaign, thing: Thing) -> str:
    return _sources(c, thing, thing.extra_note, [grant for grant in thing.grants if grant.extra])


def _sources(c: Campaign, thing: Thing, note: str, grants: Sequence[Grant]) -> str:
    return listed(dict.fromkeys(filter(None, (isolated(note), *(source_name(c, thing, g) for g in grants)))))


def listed_feature_phrases(c: Campaign, thing: Thing) -> list[str]:
    return list(phrases_by_feature(c, thing).values())


def phrases_by_feature(c: Campaign, thing: Thing) -> dict[str, str]:
    """Each held feature with its detail, by id. Of a ladder, only the highest rung is listed."""
    phrases = {}
    for id, offer in offers(c, thing).items():
        feature = offer.feature
        if offer.held and not offer.passed:
            text = detail(c, thing, id if feature.asks else feature.needs).strip()
            text = capital(text) if feature.answers else text
            phrase = (
                feature.with_detail.format(isolated(text)) if text and feature.with_detail else feature.label
            )
            if isinstance(thing, Location) and thing.happened and id in ("event", "event-future"):
                phrase += " (it has happened)"
            phrase += " (this table's)" if feature.own else ""
            giver = None if id in thing.features else granting_locations(c, thing)[id]
            phrases[id] = f"{phrase} (from {giver.title})" if giver else phrase
    return phrases


def what_it_is(c: Campaign, thing: Thing) -> str:
    """One sentence, such as "A Real, supernal sword, attuned to the Pattern."."""
    held = [offer.feature for offer in offers(c, thing).values() if offer.held and not offer.passed]

    def clause(feature: Feature) -> str:
        if isinstance(thing, Location) and thing.happened and feature.id in ("event", "event-future"):
            return "where a lucky event has happened"
        text = one_line(detail(c, thing, feature.id if feature.asks else feature.needs)).strip()
        return feature.clause.format(isolated(capital(text) if feature.answers else text) or feature.unnamed)

    own = isinstance(thing, Object) and noun_of(thing.name, thing.form, thing.function, thing.purpose)
    noun = own or thing.noun
    named = f"{', '.join(one.adjective for one in held if one.adjective)} {noun}".strip()
    clauses = listed(clause(one) for one in held if one.clause and not one.capacity)
    return capital(f"{article(named)} {named}") + (f", {clauses}." if clauses else ".")


def picks_left_phrase(c: Campaign, thing: Thing) -> str:
    left = picks_left(c, thing)
    if left is None:
        return f"{counted(len(picked(c, thing)), 'feature')}, and no limit"
    if left < 0:
        return f"{counted(-left, 'feature')} too many"
    return f"{counted(left, 'feature')} left" if left else "No features left"


def room_phrase(c: Campaign, thing: Thing) -> str:
    room, used = capacity(c, thing), capacity_used(thing)
    return f"{used} of {room} pips used" + (f", {used - room} too many" if used > room else "")


def picks_sources(c: Campaign, thing: Thing) -> str:
    return _sources(c, thing, thing.allowance_note, [grant for grant in thing.grants if grant.picks])


def who_chooses(c: Campaign, shadow: Shadow) -> str:
    if player_chooses_tributes(shadow):
        return "Its nature is as desired, so the player chooses its tributes."
    if c.copy:
        return "These tributes are your suggestion. The MC chooses them, unless its nature is as desired."
    return "The MC chooses its tributes, unless its nature is as desired."


def awaited_event_phrase(location: Location) -> str:
    when = "Begins later" if "event-future" in location.features else "About to begin"
    what = isolated(one_line(location.details.get("event", "")).strip())
    return f"{when} at {location.title}: {what or 'a fortuitous event'}"


def counts_phrase(counts: Mapping[str, int]) -> str:
    """Such as "might ×2, defense": the highest first, and no zeros."""
    ranked = sorted((item for item in counts.items() if item[1]), key=lambda item: -item[1])
    return ", ".join(word if count == 1 else f"{word} ×{count}" for word, count in ranked)


def move_label(thing: Object, use: str) -> str:
    move, level = acting_moves()[use], times_held(thing, use) - 1
    if move.penalty[level]:
        return f"{move.name}, {signed(move.penalty[level])}"
    return f"{move.name}, up to {move.most[level]}" if move.most[level] > 1 else move.name


def move_help(thing: Object, use: str) -> str:
    return acting_moves()[use].help[times_held(thing, use) - 1]


def way_phrase(thing: Object, use: str, way: Manner) -> str:
    labels = options_of(thing, use) | {"cancel-hold": f"cancels hold for {isolated(way.detail)}"}
    return capital(listed(labels[option] for option in way.options))


def object_description(thing: Object) -> str:
    texts = (one_line(text).strip().rstrip(".") for text in (thing.form, thing.function, thing.purpose))
    return " ".join(f"{isolated(capital(text))}." for text in texts if text)


def whereabouts(c: Campaign, member: Member) -> str:
    if isinstance(member, Shadow):
        return f"a shadow {CHAOS.get(member.chaos, '')}".strip()
    return "a location" + ("" if member.shadow is None else f" in {c.name_of(member.shadow)}")
