"""Builds the template data for each kind of printed sheet, so that the templates contain no game rules."""

from typing import Any

from amber_sheet.presentation.chronicle import page_phrase
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.sentences.character_text import box_label
from amber_sheet.presentation.sentences.grant_text import (
    advance_effects_phrase,
    caveat_phrase,
    gifts_phrase,
    progress_phrase,
)
from amber_sheet.presentation.sentences.place_text import (
    contribution,
    holder_phrase,
    proxy_name,
    security_phrase,
    yield_breakdown_lines,
    yield_causes_phrase,
)
from amber_sheet.presentation.sentences.rules_text import (
    AFTER_A_MISS,
    outcome_phrases,
    traits_phrase,
    trigger_sentence,
)
from amber_sheet.presentation.sentences.thing_text import (
    extra_sources,
    listed_feature_phrases,
    move_help,
    move_label,
    picks_summary,
)
from amber_sheet.presentation.sentences.threat_text import trail_phrase, type_phrase
from amber_sheet.presentation.sentences.tie_text import tie_aside, tie_phrase
from amber_sheet.printing.notes import note_data
from amber_sheet.printing.pictures import BANNER, illustration
from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.filling import EXPERIENCE, HARM
from amber_sheet.rules.model.kinds import Home
from amber_sheet.rules.model.records import (
    SHEET_KINDS,
    Character,
    Holding,
    Location,
    NotePage,
    Object,
    Place,
    Record,
    Scheme,
    Shadow,
    Thing,
    Threat,
)
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.model.vocabulary import BANDS, CAVEATS, CHAOS, DERIVED_FROM, HARM_TRACKS
from amber_sheet.rules.play import acting, in_force
from amber_sheet.rules.play.hold import hold_title
from amber_sheet.rules.play.moves import acting_moves, opening_moves
from amber_sheet.rules.play.opening import opening_move_for
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.play.rolling import moves_open_to
from amber_sheet.rules.plot.threats import moves_of_threat
from amber_sheet.rules.problems import problems_of, unwaived
from amber_sheet.rules.sheets import characters, counts, features, places
from amber_sheet.rules.sheets.harm import Clearing, boxes_of, clearing_of, is_filled
from amber_sheet.rules.sheets.holdings import held_by, objects_of, places_of, schemes_of, ties_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, listed, number, signed

Data = dict[str, Any]


def sheet(c: Campaign, record: Record) -> Data:
    """Return the template data for a record that is printed on a page of its own.

    An object, shadow or location also gets its ladders: the chains of features in which each needs the one
    before.
    """
    data = compact_sheet(c, record) | {"picture": illustration(c, record, BANNER)}
    return data | _ladders(c, record) if isinstance(record, Thing) and not record.stub else data


def compact_sheet(c: Campaign, record: Record) -> Data:
    """Return the template data for a record that shares a page with other records.

    Unlike `sheet`, this leaves out the chart of features available to an object, shadow or location.
    """
    if record.stub and not isinstance(record, NotePage | Threat):
        styled = (record.epithet, record.fate) if isinstance(record, Character) else ()
        about = " · ".join(map(isolated, filter(None, styled))) or record.noun
        return _common_data(c, record) | {"kind": "known", "about": about, "problems": 0}
    match record:
        case Character():
            return _character(c, record)
        case Object() | Shadow() | Location():
            return _thing(c, record)
        case Place():
            return _place(c, record)
        case Scheme():
            return _scheme(c, record)
        case Threat():
            return _threat(c, record)
        case _:
            return _common_data(c, record)


def harm_table(who: Character) -> list[Data]:
    """Return the template data for the table of tick boxes that record a character's injuries.

    There is a row for each type of harm, and a column for each way in which harm can heal.
    """
    rows = []
    for track, levels in HARM_TRACKS.items():
        boxes = [box for box in boxes_of(who) if box[0] in levels]
        columns = [
            [
                [box_label(box), is_filled(who, box), HARM.format(box[0])]
                for box in boxes
                if clearing_of(box[0]) is way
            ]
            for way in Clearing
        ]
        rows += (
            [{"track": capital(track) if len(boxes[0]) == 1 else "Any", "columns": columns}] if boxes else []
        )
    return rows


def blank_sheet(c: Campaign, kind: str) -> Data:
    record = SHEET_KINDS[kind](id="blank", name=f"Blank {SHEET_KINDS[kind].noun} sheet")
    empty = Campaign(id=c.id, house_rules=c.house_rules, features=c.features).put(record)
    data = sheet(empty, record) | {"blank": True, "picture": None, "thumbnail": None}
    if kind == "character":
        data["places"] = [blank_sheet(c, "place")]
        data["objects"] = [blank_sheet(c, "object")] * 2
    return data


def move_reminder(move: str) -> str:
    """Return a one-line reminder of the move "rule" or "master", which players roll as a session begins.

    The line says which traits may be added to the roll, and how many options each result lets the player
    choose.
    """
    rules = opening_moves()[move]
    choices = (f"{BANDS[band]} choose {count}" for band, count in rules.choices.items() if count)
    return " · ".join([f"roll {listed((f'+{capital(trait)}' for trait in rules.traits), 'or')}", *choices])


def _common_data(c: Campaign, record: Record) -> Data:
    """Return the template data that every kind of record has."""
    return {
        "kind": record.kind,
        "blank": False,
        "name": record.title,
        "held": holder_phrase(c, record),
        "thumbnail": illustration(c, record, small=True),
        "about": page_phrase(record) if isinstance(record, NotePage) else "",
        "ties": [
            " · ".join(filter(None, (tie_phrase(c, tie, record.id), tie_aside(c, tie, record.id))))
            for tie in ties_of(c, record.id)
        ],
        # So that a template can print a plain field with no more said here.
        "fields": {
            name: _field_data(c, name, getattr(record, name))
            for name in declarations(type(record))
            if not name.startswith("portrait") and isinstance(getattr(record, name), str | int)
        },
        # A problem's words can quote an unknown key or id, so only their number is printed.
        # A grant's source may be missing only because it was kept out of this PDF.
        "problems": sum(
            not one.code.startswith("missing-source:") for one in unwaived(problems_of(c, record))
        ),
    }


def _field_data(c: Campaign, field: str, value: str | int) -> object:
    if isinstance(value, int):
        return value
    return note_data(c, value) if field.endswith("notes") else isolated(value)


def _character(c: Campaign, who: Character) -> Data:
    respect = balance(c, who.id)
    return _common_data(c, who) | {
        "traits": [
            {
                "name": capital(trait),
                "value": signed(value),
                "derived": trait in DERIVED_FROM,
                "by_hand": trait in DERIVED_FROM and trait in who.traits,
                "highlighted": not who.npc and characters.is_highlighted(who, trait),
            }
            for trait, value in characters.traits_of(who).items()
        ],
        "real": number(respect.real),
        "ephemeral": number(respect.ephemeral) if respect.ephemeral else "",
        "experience": [[n < who.experience, EXPERIENCE.format(n + 1)] for n in range(characters.BOXES)],
        "advances": [
            [
                one.title,
                one.size,
                " · ".join(filter(None, (advance_effects_phrase(c, one), isolated(one.text)))),
            ]
            for one in who.advances
        ],
        "schemes": [_scheme(c, scheme) for scheme in schemes_of(c, who.id)],
        "others": [compact_sheet(c, one) for one in held_by(c, who.id) if _has_no_section(one)],
        "hold": [f"{isolated(hold_title(c, who, kind))}: {count}" for kind, count in who.hold.items()],
        "harm": harm_table(who),
        "moves": [_move(move) for move in moves_open_to(c, who) if not who.npc],
        "rule": f"each session: {move_reminder('rule')}",
        "master": f"each session and downtime, until a miss: {move_reminder('master')}",
        "places": [_place(c, place) for place in places_of(c, who.id)],
        "objects": [_thing(c, thing) for thing in objects_of(c, who.id)],
    }


def _move(move: Move) -> Data:
    return {
        "name": move.title,
        "trigger": trigger_sentence(move),
        "traits": traits_phrase(move),
        "outcomes": [[band, text] for band, text in outcome_phrases(move).items() if text != AFTER_A_MISS],
        "options": [isolated(option) for option in move.boons],
    }


def _has_no_section(record: Record) -> bool:
    """Say whether a record that a character holds fits none of the named sections of the character's sheet.

    This is true of a record that has a sheet of its own but is not a place, an object or a scheme. Such
    records are printed after the named sections.
    """
    return record.declared.home is Home.OWN_SHEET and not isinstance(record, Place | Object | Scheme)


def _counts(times: dict[str, int]) -> list[Data]:
    ratings = counts.ratings(times)
    return [{"name": word, "times": count, "rating": signed(ratings[word])} for word, count in times.items()]


def _session_boxes(c: Campaign, source: Holding) -> list[list[str | bool]]:
    """Return a [label, ticked] pair for each benefit that a roll at the start of a session can win.

    `source` is the place or object that is rolled for. A box is ticked if that benefit has been won.
    """
    won = in_force.options_won_from(c, source.id)
    move = opening_moves()[opening_move_for(source)]
    return [[move.brief.get(id, label), id in won] for id, label in move.options.items()]


def _whereabouts(c: Campaign, thing: Thing) -> str:
    if isinstance(thing, Object):
        return " · ".join(isolated(text) for text in (thing.function, thing.form, thing.purpose) if text)
    if isinstance(thing, Shadow):
        ways = f", with ways to {listed(map(c.name_of, thing.ways_to))}" if thing.ways_to else ""
        return f"a shadow {CHAOS.get(thing.chaos, '')}".strip() + ways
    shadow = thing.shadow if isinstance(thing, Location) else None
    return f"a {thing.noun}" + ("" if shadow is None else f" in {c.name_of(shadow)}")


def _ladders(c: Campaign, thing: Thing) -> Data:
    offers = {
        id: offer for id, offer in features.offers(c, thing).items() if offer.held or not offer.feature.hidden
    }
    ladders = {
        name: [one for one in rungs if one.id in offers]
        for name, rungs in c.catalog.ladders(thing.kind).items()
    }
    return {
        "picks": picks_summary(c, thing),
        "ladders": [
            {
                "name": name,
                "rungs": [
                    {
                        "label": (feature.rung or capital(feature.label))
                        + (" (this table's)" if feature.own else ""),
                        "held": offers[feature.id].held,
                        # A branch hangs from the ladder's first rung, not from the one printed before it.
                        "joined": n > 0 and feature.needs == rungs[n - 1].id,
                    }
                    for n, feature in enumerate(rungs)
                ],
            }
            for name, rungs in ladders.items()
            if rungs
        ],
        "asks": [offer.feature.asks for offer in offers.values() if offer.feature.asks],
        "counted": capital(thing.counted),
        "capacity": f"{counts.capacity_used(thing)} of {counts.capacity(c, thing)}"
        + (f" · extra from {sources}" if (sources := extra_sources(c, thing)) else ""),
    }


def _thing(c: Campaign, thing: Thing) -> Data:
    phrases = listed_feature_phrases(c, thing)
    data = _common_data(c, thing) | {
        "about": _whereabouts(c, thing),
        "counts": _counts(counts.counts_of(thing)),
        "moves": [],
        "session": [],
    }
    if isinstance(thing, Object):
        states = {
            "acts on its own": thing.independent,
            "indefinitely yours": thing.yours,
            "not secure": not thing.secure,
            "challenged": not thing.unchallenged,
            f"{thing.harm} harm taken": thing.harm,
        }
        phrases += [state for state, true in states.items() if true]
        data["session"] = _session_boxes(c, thing)
        data["moves"] = [
            {
                "name": move_label(thing, use),
                "help": move_help(thing, use),
                "counts": [n < acting.times_made(c, thing, use) for n in range(acting_moves()[use].limit)],
            }
            for use in acting.moves_of(thing)
        ]
    return data | {"features": capital(" · ".join(phrases))}


def _place(c: Campaign, place: Place) -> Data:
    result = places.respect_yield(c, place)
    how = "held in person" if place.in_person else f"through {proxy_name(c, place)}"
    return _common_data(c, place) | {
        "about": f"{how if place.ruler else 'unclaimed'}, {security_phrase(place)}",
        "yield": str(result.respect),
        "because": yield_causes_phrase(result),
        "working": yield_breakdown_lines(result),
        "counts": _counts(places.tributes_of(c, place)),
        "members": [
            _thing(c, member) | {"gives": contribution(c, place, member)}
            for member in places.members_of(c, place)
        ],
        "session": _session_boxes(c, place),
    }


def _scheme(c: Campaign, scheme: Scheme) -> Data:
    return _common_data(c, scheme) | {
        "about": progress_phrase(scheme),
        "caveats": [[capital(caveat_phrase(caveat)), caveat.met] for caveat in scheme.caveats],
        "kinds": list(CAVEATS.values()),
        "gave": gifts_phrase(c, scheme.id),
    }


def _threat(c: Campaign, threat: Threat) -> Data:
    stages = ([plain_words(c, one.text), one.done] for one in threat.stages)
    return _common_data(c, threat) | {
        "about": type_phrase(threat),
        "stages": list(stages),
        "moves": list(moves_of_threat(threat)),
        "trail": trail_phrase(c, threat),
    }
