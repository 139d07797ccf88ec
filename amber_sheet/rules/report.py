"""A campaign's derived numbers and problems, as plain data."""

from typing import Any

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import (
    SHEET_KINDS,
    Character,
    Location,
    Object,
    Place,
    Record,
    Scheme,
    Shadow,
    Thing,
    Threat,
)
from amber_sheet.rules.play import in_force
from amber_sheet.rules.play.dice import band
from amber_sheet.rules.play.dues import due_now, full_reason
from amber_sheet.rules.play.realm_history import paid_by
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.plot.threats import reached, stages_done
from amber_sheet.rules.problems import all_problems, unwaived
from amber_sheet.rules.sheets import counts, features
from amber_sheet.rules.sheets.characters import traits_of
from amber_sheet.rules.sheets.family import parents_of, siblings_of
from amber_sheet.rules.sheets.realm_yield import respect_yield, tributes_of

# In the order in which they were released.
FIRST_GROUPS = ("character", "object", "location", "shadow", "place")


def report(campaign: Campaign) -> dict[str, Any]:
    """Return a campaign's derived numbers and problems, as `amber-sheet report --json` prints them.

    The numbers are grouped by kind of record, and then by id.
    """
    groups: dict[str, dict[str, Any]] = {f"{kind}s": {} for kind in (*FIRST_GROUPS, *SHEET_KINDS)}
    for record in campaign.records.sheets():
        groups[f"{record.kind}s"][record.id] = _record_report(campaign, record)
    # A player's copy has what is known of a threat.
    groups["threats"] |= {
        one.id: _record_report(campaign, one)
        for one in campaign.records.of_kind(Threat)
        if one.stub and one.known
    }
    problems = [{"record": p.record, "message": p.message} for p in unwaived(all_problems(campaign))]
    dues = [
        {"character": due.character, "amount": due.amount, "reason": full_reason(campaign, due)}
        for due in due_now(campaign)
    ]
    return {**groups, "dues": dues, "problems": problems}


def _record_report(c: Campaign, record: Record) -> dict[str, Any]:
    match record:
        case Character():
            return _character_report(c, record)
        case Object():
            return _thing_report(c, record) | {"effects": in_force.effects(c, record.id)}
        case Shadow() | Location():
            return _thing_report(c, record)
        case Place():
            return _place_report(c, record)
        case Scheme():
            return {"state": record.state}
        case Threat():
            return {"done": stages_done(record), "reached": reached(c, record)}
        case _:
            return {}


def _character_report(c: Campaign, who: Character) -> dict[str, Any]:
    roll = in_force.last_roll(c, who.id)
    return {
        "traits": traits_of(who),
        "respect": balance(c, who.id)._asdict(),
        "forwards": in_force.forwards(c, who.id),
        "experience": who.experience,
        "harm": sorted(who.harm),
        "parents": parents_of(c, who.id),
        "siblings": siblings_of(c, who.id),
        "last_roll": roll
        and {
            "total": roll.total,
            "band": band(roll.total),
            "choices": roll.choices,
            "advantages": roll.advantages,
            "superiorities": roll.superiorities,
        },
    }


def _thing_report(c: Campaign, thing: Thing) -> dict[str, Any]:
    return {
        "picks": len(features.picked(c, thing)),
        "allowance": features.allowance_of(thing),
        "capacity": counts.capacity(c, thing),
        "open": [id for id, offer in features.offers(c, thing).items() if offer.open],
        "ratings": counts.ratings(counts.counts_of(thing)),
    }


def _place_report(c: Campaign, place: Place) -> dict[str, Any]:
    tributes = tributes_of(c, place)
    return {
        "yield": respect_yield(c, place).respect._asdict(),
        "paid": paid_by(c, place.id)._asdict(),
        "tributes": {tribute: count for tribute, count in tributes.items() if count},
        "ratings": counts.ratings(tributes),
        "effects": in_force.effects(c, place.id),
    }
