"""The data for each kind of printed sheet, so that the templates need no game rules."""

from typing import Any

from amber_sheet.presentation.description import describe
from amber_sheet.presentation.sentences.character_text import box_label
from amber_sheet.presentation.sentences.place_text import (
    contribution,
    yield_breakdown_lines,
    yield_causes_phrase,
)
from amber_sheet.presentation.sentences.realm_history_text import (
    HISTORY_HEADINGS,
    history_rows,
    history_totals,
)
from amber_sheet.presentation.sentences.rules_text import (
    AFTER_A_MISS,
    outcome_phrases,
    traits_phrase,
    trigger_sentence,
)
from amber_sheet.presentation.sentences.thing_text import (
    extra_sources,
    picks_summary,
    what_it_is,
)
from amber_sheet.printing.notes import note_data
from amber_sheet.printing.pictures import BANNER, STRIP, illustration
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
from amber_sheet.rules.model.vocabulary import BANDS, CAVEATS, HARM_TRACKS
from amber_sheet.rules.play import acting, in_force
from amber_sheet.rules.play.built_in_moves import acting_moves, opening_moves
from amber_sheet.rules.play.opening import opening_move_for
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.play.rolling import best_trait, moves_open_to
from amber_sheet.rules.problems import problems_of, unwaived
from amber_sheet.rules.sheets import characters, counts, features, realm_yield
from amber_sheet.rules.sheets.characters import trait_of
from amber_sheet.rules.sheets.harm import Clearing, boxes_of, clearing_of, is_filled
from amber_sheet.rules.sheets.holdings import held_by, objects_of, places_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, listed, number, signed

Data = dict[str, Any]


def sheet(c: Campaign, record: Record) -> Data:
    """For a record on a page of its own, which has room for its picture and for more."""
    data = compact_sheet(c, record) | {"picture": illustration(c, record, BANNER)}
    if record.stub:
        return data
    match record:
        case Thing():
            return data | _ladders(c, record)
        case Place():
            return data | history_data(c, record)
        case Character():
            return data | _playbook(c, record, data)
        case _:
            return data


def history_data(c: Campaign, place: Place) -> Data:
    rows, totals = (list(map(list, some(c, place))) for some in (history_rows, history_totals))
    return {"history": {"headings": HISTORY_HEADINGS, "rows": rows, "totals": totals}}


def _playbook(c: Campaign, who: Character, data: Data) -> Data:
    realms = zip(data["places"], places_of(c, who.id), strict=True)
    return {
        "moves": [_move(c, who, move) for move in moves_open_to(c, who) if not who.npc],
        "places": [told | {"picture": illustration(c, place, STRIP, small=True)} for told, place in realms],
    }


def compact_sheet(c: Campaign, record: Record) -> Data:
    """A record's description, with what only paper needs, such as boxes to tick."""
    data = _described(c, record)
    if record.stub:
        return data if isinstance(record, NotePage | Threat) else data | {"kind": "known"}
    match record:
        case Character():
            return data | _character(c, record)
        case Object() | Shadow() | Location():
            return data | _thing(c, record)
        case Place():
            return data | _place(c, record)
        case _:
            return data | {"caveat_kinds": list(CAVEATS.values())} if isinstance(record, Scheme) else data


def harm_table(who: Character) -> list[Data]:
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
    empty = Campaign(
        id=c.id,
        house_rules=c.house_rules,
        features=c.features,
        moves=tuple(one for one in c.moves if not one.hidden),
    ).put(record)
    data = sheet(empty, record) | {"blank": True, "picture": None, "thumbnail": None}
    if kind == "character":
        data["places"] = [blank_sheet(c, "place")]
        data["objects"] = [blank_sheet(c, "object")] * 2
    return data


def move_reminder(move: str) -> str:
    rules = opening_moves()[move]
    choices = (f"{BANDS[band]} choose {count}" for band, count in rules.choices.items() if count)
    return " · ".join([f"roll {listed((f'+{capital(trait)}' for trait in rules.traits), 'or')}", *choices])


def _described(c: Campaign, record: Record) -> Data:
    told = describe(c, record)
    # A problem's words can quote an unknown key or id, so only their number is printed.
    # A grant's source may be missing only because it was kept out of this PDF.
    problems = [] if record.stub else unwaived(problems_of(c, record))
    return vars(told) | {
        "kind": record.kind,
        "blank": False,
        "subtitle": told.subtitle,
        "sentence": what_it_is(c, record) if isinstance(record, Thing) and not record.stub else "",
        "thumbnail": illustration(c, record, small=True),
        "facts": list(map(list, told.facts)),
        "features": capital(" · ".join(told.features)),
        "ratings": [one._asdict() | {"value": signed(one.value)} for one in told.ratings],
        "lists": {
            heading: [{"title": one.title, "text": one.text, "done": one.done} for one in items]
            for heading, items in told.lists.items()
        },
        "notes": note_data(c, told.notes),
        "mc_notes": note_data(c, told.mc_notes),
        "problems": sum(not one.code.startswith("missing-source:") for one in problems),
    }


def _character(c: Campaign, who: Character) -> Data:
    respect = balance(c, who.id)
    others = (one for one in held_by(c, who.id) if one.declared.home is Home.OWN_SHEET)
    return {
        "npc": who.npc,
        "real": number(respect.real),
        "ephemeral": number(respect.ephemeral) if respect.ephemeral else "",
        "experience": [[n < who.experience, EXPERIENCE.format(n + 1)] for n in range(characters.BOXES)],
        "harm": harm_table(who),
        "rule": f"to rule it, {move_reminder('rule')}",
        "master": f"to master one, {move_reminder('master')}",
        "places": [compact_sheet(c, place) for place in places_of(c, who.id)],
        "objects": [compact_sheet(c, thing) for thing in objects_of(c, who.id)],
        "schemes": [compact_sheet(c, one) for one in others if not isinstance(one, Place | Object)],
    }


def _move(c: Campaign, who: Character, move: Move) -> Data:
    trait = best_trait(c, who, move.id)
    return {
        "best": f"{capital(trait)} {signed(trait_of(who, trait))}",
        "choice": traits_phrase(move) if len(move.traits) != 1 else "",
        "name": move.title,
        "trigger": trigger_sentence(move),
        "traits": traits_phrase(move),
        "outcomes": [[band, text] for band, text in outcome_phrases(move).items() if text != AFTER_A_MISS],
        "options": [isolated(option) for option in move.boons],
    }


def _session_boxes(c: Campaign, source: Holding) -> list[list[str | bool]]:
    won = in_force.options_won_from(c, source.id)
    move = opening_moves()[opening_move_for(source)]
    return [[move.brief.get(id, label), id in won] for id, label in move.options.items()]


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
    if not isinstance(thing, Object):
        return {"session": [], "limits": []}
    limits = [
        [n < acting.times_made(c, thing, use) for n in range(acting_moves()[use].limit)]
        for use in acting.moves_of(thing)
    ]
    return {"session": _session_boxes(c, thing), "limits": limits}


def _place(c: Campaign, place: Place) -> Data:
    result = realm_yield.respect_yield(c, place)
    return {
        "yield": str(result.respect),
        "because": yield_causes_phrase(result),
        "working": yield_breakdown_lines(result),
        "members": [
            compact_sheet(c, member) | {"gives": contribution(c, place, member)}
            for member in realm_yield.members_of(c, place)
        ],
        "session": _session_boxes(c, place),
    }
