"""Broken rules and invalid data. Problems only warn: they are never stored, and stop no edit."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from amber_sheet.rules.building.grants import is_unpaid, source_of
from amber_sheet.rules.building.schemes import MOST_CAVEATS, caveats_are_met
from amber_sheet.rules.model.campaign import Campaign, Move, Waiver
from amber_sheet.rules.model.catalog import move_key
from amber_sheet.rules.model.parts import Part
from amber_sheet.rules.model.records import (
    RECORD_KINDS,
    Character,
    Location,
    Member,
    Object,
    Place,
    Record,
    Scheme,
    Shadow,
    Thing,
    Threat,
    Tie,
)
from amber_sheet.rules.model.values import Value, declarations
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, BOONS, CENTERS, FAMILY_TIES, HARM, TRAITS
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.plot.threats import MOST_STAGES
from amber_sheet.rules.sheets import counts, features
from amber_sheet.rules.sheets.characters import BOXES, HIGHLIGHTS, trait_range
from amber_sheet.rules.sheets.family import closes_a_loop
from amber_sheet.rules.sheets.holdings import places_with
from amber_sheet.rules.sheets.realm_yield import centers, is_empty, members_of
from amber_sheet.text.grammar import capital, counted, listed, signed, suggestion, uncapital

CAMPAIGN_KEYS = (
    *(
        "name",
        "notes",
        "mc_notes",
        "mc_moves",
        "house_rules",
        "moves",
        "features",
        "session",
        "ledger",
        "log",
    ),
    *(f"{kind}s" for kind in RECORD_KINDS),
)

# The codes of the problems that `delete_leftover` mends.
LEFTOVERS = ("unpaid", "no-members")

# A code and a message. The code holds the numbers, so that a waiver does not cover a worse case later.
Fault = tuple[str, str]


class Problem(NamedTuple):
    """`record` is None for a problem of the campaign as a whole."""

    record: str | None
    code: str
    message: str
    waiver: Waiver | None = None


def problems_of(c: Campaign, record: Record) -> list[Problem]:
    """Waived problems are included."""
    if record.stub:
        fault = ("stub", "It is marked as a stub, which only a player's copy has, so it is left out of play.")
        return [] if c.copy else _with_waivers(c, record.id, [fault])
    faults = [*_declaration_faults(c, record), *_repeated_parts(c, record)]
    match record:
        case Character():
            faults += _character_faults(c, record)
        case Place():
            faults += _place_faults(c, record)
        case Object():
            faults += [*_feature_faults(c, record), *_count_faults(c, record)]
        case Shadow() | Location():
            faults += [*_feature_faults(c, record), *_count_faults(c, record), *_member_faults(c, record)]
        case Scheme():
            faults += _scheme_faults(record)
        case Threat() if len(record.stages) > MOST_STAGES:
            faults.append(
                ("stages", f"It has {len(record.stages)} “stages”; a threat has {MOST_STAGES} at most.")
            )
        case Tie():
            faults += _tie_faults(c, record)
    return _with_waivers(c, record.id, faults)


def campaign_problems(c: Campaign) -> list[Problem]:
    faults = [
        *_unknown_words("key", c.unknown, CAMPAIGN_KEYS),
        *(fault for move in c.moves for fault in _move_faults(move)),
        *_own_feature_faults(c),
    ]
    if c.house_rules.base_uses < 0:
        faults.append(("base-uses", "The house rule for base uses is below zero."))
    if c.house_rules.term < 1:
        faults.append(("term", "The house rule for a term is below one session."))
    if c.copy and not c.records.find(Character, c.copy.character):
        faults.append(("copy", f"This is a copy for “{c.copy.character}”, who is not in it."))
    for filling in c.copy.fillings if c.copy else ():
        faults += [(f"unread:{box}", f"{text}.") for box, text in filling.complaints().items()]
    faults += [fault for value in c.settings_and_bookkeeping() for fault in _declaration_faults(c, value)]
    # A line may name a record that is gone, so only its keys are checked.
    for line in (*c.ledger.with_unknown_keys(), *c.log.with_unknown_keys()):
        faults += _unknown_keys(line)
    faults += _repeated_ids(c)
    advances = Counter(id for who in c.records.every(Character) for id in {one.id for one in who.advances})
    faults += [
        (f"repeated-id:{id}", f"Two characters' advances have the “id” “{id}”.")
        for id, n in advances.items()
        if n > 1
    ]
    for id in sorted(set[str]().union(*(chunk.real_respect for chunk in c.ledger.runs))):
        if id not in c.names and not c.records.find(Character, id):
            faults.append((f"ledger:{id}", f"The ledger names “{id}”, but no character has that id."))
    return _with_waivers(c, None, faults)


def _repeated_ids(c: Campaign) -> Iterator[Fault]:
    others = [*c.records.ids(), *(move.id for move in c.moves)]
    log, ledger = c.log.ids, c.ledger.ids
    distinct = len(log) == len(c.log) and len(ledger) == len(c.ledger)
    if distinct and log.isdisjoint(ledger) and log.isdisjoint(others) and ledger.isdisjoint(others):
        return
    ids = Counter([*others, *(line.id for lines in (c.log, c.ledger) for line in lines)])
    for id, times in ids.items():
        if times > 1:
            yield (
                f"repeated-id:{id}",
                f"A line's id, “{id}”, is used more than once. Every line still counts.",
            )


def all_problems(c: Campaign) -> list[Problem]:
    return [*campaign_problems(c), *(problem for record in c.records for problem in problems_of(c, record))]


def unwaived(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.waiver is None]


def waive(c: Campaign, problem: Problem, note: str | None) -> Campaign:
    """A `note` of None withdraws the waiver."""
    require(c, McOnly.WAIVE)
    others = tuple(w for w in c.waivers if (w.record, w.problem) != (problem.record, problem.code))
    new = () if note is None else (Waiver.of(record=problem.record, problem=problem.code, note=note),)
    return c.but(waivers=others + new)


def _with_waivers(c: Campaign, record: str | None, faults: list[Fault]) -> list[Problem]:
    waivers = {waiver.problem: waiver for waiver in c.waivers if waiver.record == record} if faults else {}
    return [Problem(record, code, message, waivers.get(code)) for code, message in dict(faults).items()]


def _unknown_words(what: str, words: Iterable[str], known: Collection[str]) -> Iterator[Fault]:
    for word in words:
        if word not in known:
            yield f"unknown-{what}:{word}", f"“{word}” is not a known {what}.{suggestion(word, known)}"


def _unknown_keys(value: Value) -> Iterator[Fault]:
    for part in value.parts():
        if part.model_extra:
            yield from _unknown_words("key", part.model_extra, type(part).model_fields)


def _declaration_faults(c: Campaign, value: Value) -> Iterator[Fault]:
    yield from _unknown_keys(value)
    for part in value.parts():
        for field, said in declarations(type(part)).items():
            if said.words:
                optional = type(part).model_fields[field].default is None
                given = (word for word in part.items_of(field) if word or not optional)
                where = f"In “{part.id}”, “{field}”: " if isinstance(part, Part) else ""
                unknown = _unknown_words(uncapital(said.label), given, said.words)
                yield from ((code, where + message) for code, message in unknown)
            for id in part.items_of(field) if said.refers_to else ():
                if (named := c.records.get(id)) is None or named.kind not in said.refers_to:
                    wanted = listed(said.refers_to, "or")
                    key = type(part).model_fields[field].alias or field
                    yield (
                        f"missing-{field}:{id}",
                        f"“{key}” names “{id}”, but no {wanted} has that id.",
                    )


def _move_faults(move: Move) -> Iterator[Fault]:
    """The codes use the move's id, so that a waiver outlasts a rename."""
    for code, message in _unknown_words(f"trait for {move.title}", move.traits, TRAITS):
        yield f"move-trait:{move.id}:{code.rpartition(':')[2]}", message
    for field, known in (("brings", ["", *BOONS]), ("forward_on", list(TRAITS))):
        for code, message in _unknown_words("word", getattr(move, field), known):
            yield f"move-{field}:{move.id}:{code}", f"In the move “{move.title}”, “{field}”: {message}"


def _own_feature_faults(c: Campaign) -> Iterator[Fault]:
    for feature, field in c.catalog.broken:
        why = {
            "kind": f"is “{feature.kind}”, not object, location or shadow",
            "id": "is empty, or is that of another feature",
            "needs": f"is “{feature.needs}”, which is missing, is not offered, or leads back to this one",
        }[field]
        yield (
            f"feature-{field}:{feature.id}",
            f"The feature “{feature.title}” is not offered: its “{field}” {why}.",
        )
    for feature in c.features:
        rivals = c.catalog.features(feature.kind).keys() - {feature.id}
        said = f"In the feature “{feature.title}”,"
        if feature.excludes and feature.excludes not in rivals:
            yield (
                f"feature-excludes:{feature.id}",
                f"{said} “excludes” names no other feature: “{feature.excludes}”.",
            )
        if feature.capacity < 0:
            yield f"feature-capacity:{feature.id}", f"{said} “capacity” is below zero."
        yield from ((code, f"{said} {message}") for code, message in _unknown_keys(feature))


def _repeated_parts(c: Campaign, record: Record) -> Iterator[Fault]:
    ids = [part.id for part in record.parts() if isinstance(part, Part)]
    for id in ids:
        if ids.count(id) > 1 or id in c.records:
            yield f"repeated-id:{id}", f"The “id” “{id}” is used more than once."


def _grant_faults(c: Campaign, thing: Thing) -> Iterator[Fault]:
    for grant in thing.grants:
        for field in ("picks", "extra"):
            if getattr(grant, field) < 0:
                yield f"grant-{field}:{grant.id}", f"In the grant “{grant.id}”, “{field}” is below zero."
        # A player's copy has no one else's advances.
        if grant.source and not (c.copy or grant.source in c.names or source_of(c, thing, grant)):
            message = (
                f"In the grant “{grant.id}”, “source” names “{grant.source}”, which is no advance or scheme."
            )
            yield f"missing-source:{grant.id}", message


def _character_faults(c: Campaign, who: Character) -> Iterator[Fault]:
    for advance in who.advances:
        missing = (id for id in advance.moves if all(move.id != id for move in c.moves))
        for id in (id for id in missing if move_key(id) not in c.names):
            yield f"missing-move:{id}", f"In the advance “{advance.title}”, “moves” names no move: “{id}”."
    yield from _unknown_words("trait", who.traits, TRAITS)
    yield from _unknown_words("level of harm", who.harm, HARM)
    yield from _unknown_words("group to highlight", who.highlighted, BASIC_TRAITS)
    for trait, value in who.traits.items():
        low, high = trait_range(trait)
        if trait in TRAITS and not low <= value <= high:
            limits = f"{signed(low)} to {signed(high)}"
            yield f"{trait}:{value}", f"{capital(trait)} is {signed(value)}, outside {limits}."
    if not 0 <= who.experience <= BOXES:
        yield f"experience:{who.experience}", f"Experience is {who.experience}, outside 0 to {BOXES}."
    if len(who.highlighted) > HIGHLIGHTS:
        yield "highlights", "More than two groups are highlighted: the player and the MC have one each."
    for kind, count in who.hold.items():
        if count < 0:
            yield f"hold:{kind}", f"Hold for {kind} is below zero."
    if min(respect := balance(c, who.id)) < 0:
        yield f"respect:{respect.real},{respect.ephemeral}", f"Respect is below zero: {respect}."


def _feature_faults(c: Campaign, thing: Thing) -> Iterator[Fault]:
    catalog = c.catalog.features(thing.kind)
    for id in (*thing.features, *thing.details):
        for code, message in _unknown_words(f"{thing.kind} feature", [id], catalog):
            name = features.removed_feature_name(c, id)
            yield code, message if name == id else f"“{name}” is no longer one of this table's features."
    yield from _grant_faults(c, thing)
    picked, allowance = features.picked(c, thing), features.allowance_of(thing)
    for feature in picked:
        name = f"“{capital(feature.label)}”"
        if feature.needs and feature.needs not in features.held_feature_ids(c, thing):
            yield f"needs:{feature.id}", f"{name} needs “{catalog[feature.needs].label}”."
        if reason := features.unmet_condition(c, thing, feature):
            yield f"condition:{feature.id}", f"{name} is not allowed here. {reason}."
        if rival := features.rival_held(c, thing, feature):
            first, second = sorted((feature, rival), key=lambda one: one.id)
            # The code is the same whether the rival is on a location or on its shadow.
            code = min(feature.id, *feature.excludes) if feature.grants and feature.excludes else first.id
            yield f"excludes:{code}", f"It cannot be both “{first.label}” and “{second.label}”."
        if feature.answers and (answer := thing.details.get(feature.id, "")) not in feature.answers:
            given = f", not “{answer}”" if answer else ""
            message = f"Say which Circle: {listed(feature.answers, 'or')}{given}."
            yield f"detail:{feature.id}", message + suggestion(answer, feature.answers)
    if is_unpaid(thing):
        yield "unpaid", "Nothing pays for it: the advance or scheme that did is gone."
    elif allowance is not None and len(picked) > allowance:
        message = f"It has {counted(len(picked), 'feature')}, and is allowed {allowance}."
        yield f"allowance:{len(picked)}/{allowance}", message


def _count_faults(c: Campaign, thing: Thing) -> Iterator[Fault]:
    known = counts.use_or_tribute_names(thing)
    yield from _unknown_words(thing.counted[:-1], thing.counts, known)
    for word, count in thing.counts.items():
        if word in known and not 0 <= count <= counts.TWICE:
            yield f"{word}:{count}", f"{capital(word)} is held {count} times; it can be 0, 1 or 2."
    filled, capacity = counts.capacity_used(thing), counts.capacity(c, thing)
    if filled > capacity:
        yield f"capacity:{filled}/{capacity}", f"It has {filled} {thing.counted}, and room for {capacity}."
    if thing.extra < 0:
        yield "extra", f"Its extra {thing.counted} are below zero."


def _scheme_faults(scheme: Scheme) -> Iterator[Fault]:
    if len(scheme.caveats) > MOST_CAVEATS:
        yield "caveats", f"It has {len(scheme.caveats)} “caveats”; a scheme has one to four."
    if scheme.state == "done" and scheme.caveats and not caveats_are_met(scheme):
        yield "unmet", "It is brought off, with a caveat that is not met."


def _tie_faults(c: Campaign, tie: Tie) -> Iterator[Fault]:
    if len(tie.links()) + bool(tie.name.strip()) < 2:
        yield "ends", f"The tie “{tie.id}” needs two ends, out of “from”, “to” and “name”."
    elif tie.start == tie.to:
        yield "ends", f"The tie “{tie.id}” has the same “from” and “to”."
    elif tie.bond == "parent" and c.has_a_loop_of_descent and closes_a_loop(c, tie):
        yield "ancestor", f"It makes {c.name_of(tie.start)} their own ancestor."
    elif tie.bond in FAMILY_TIES and any(
        id in c.records and not c.records.find(Character, id) for id in tie.links()
    ):
        yield "ends", f"The tie “{tie.id}” is of the kind “{tie.bond}”, which only joins characters."


def _member_faults(c: Campaign, member: Member) -> Iterator[Fault]:
    if len(places := places_with(c, member.id)) > 1:
        yield "places", f"It is in more than one place: {listed(place.title for place in places)}."


def _place_faults(c: Campaign, place: Place) -> Iterator[Fault]:
    if is_empty(place):
        yield "no-members", "It has no shadow or location, so it cannot be ruled."
    if place.center in CENTERS:
        first = next(other for other in centers(c) if other.center == place.center)
        if first.id != place.id:
            yield (
                f"center:{place.center}",
                f"{first.title} is already the {CENTERS[place.center]}, and there is only one.",
            )
    if not place.connected and len(members_of(c, place)) > 1:
        yield (
            "connected",
            "The MC has not confirmed that its inhabitants can get from each member to the others.",
        )
