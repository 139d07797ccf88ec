"""Short ways to make campaigns and to play them at random."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest

import amber_sheet as amber
from amber_sheet.rules.building import advances, editing, realms, schemes
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import RECORD_KINDS, Character, Object, Place, Scheme, Thing
from amber_sheet.rules.model.vocabulary import HARM, TRAITS
from amber_sheet.rules.play import acting, choices, clock, in_force
from amber_sheet.rules.play.hold import spend_hold
from amber_sheet.rules.play.opening import openings
from amber_sheet.rules.play.ratings import ratings_of
from amber_sheet.rules.play.respect import correct_respect
from amber_sheet.rules.play.rolling import traits_for
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.rules.sheets import characters, counts, features
from amber_sheet.rules.sheets.holdings import held_by, things_of
from amber_sheet.storage.format.reading import read_campaign
from amber_sheet.storage.format.writing import write_campaign

FIXTURES = Path(__file__).parent / "fixtures"


def file_data(**parts):
    """Records are given as {id: fields}; each is named after its id."""
    for kind in (f"{name}s" for name in RECORD_KINDS):
        if kind in parts:
            parts[kind] = [
                {"id": id, "name": "" if kind == "ties" else id.title(), **fields}
                for id, fields in parts[kind].items()
            ]
    return {"format": "amber-sheet", "version": 1, "name": "Test", **parts}


def campaign(**parts):
    return read_campaign(json.dumps(file_data(**parts)).encode())


def reloaded(c):
    again = read_campaign(write_campaign(c))
    assert (again.copy, again.states) == (c.copy, c.states)
    return again


def sheet_of(c, id):
    return next(group[id] for group in amber.report(c).values() if isinstance(group, dict) and id in group)


def respect(c, id):
    return tuple(sheet_of(c, id)["respect"].values())


def problems(c):
    return [problem["message"] for problem in amber.report(c)["problems"]]


def seeds(usual, long):
    """For `parametrize`: the first few always, and the rest with --long."""
    return [pytest.param(n, marks=[pytest.mark.long] if n >= usual else []) for n in range(long)]


def dice_for(total):
    return total // 2, total - total // 2


def random_edit(c, random):
    record = random.choice(c.records.sheets())
    who = random.choice(c.records.every(Character) or [None])
    new = f"new-{random.getrandbits(40)}"
    edits = [
        lambda: editing.edit(c, record.id, notes=f"note {random.getrandbits(30)}"),
        lambda: editing.create(c, random.choice(["object", "shadow", "location"]), new, who and who.id),
    ]
    if isinstance(record, Thing):
        offer = random.choice(list(features.offers(c, record).values()))
        word = random.choice(counts.use_or_tribute_names(record))
        edits += [
            lambda: (features.drop if offer.held else features.take)(c, record.id, offer.feature.id),
            lambda: counts.set_count(c, record.id, word, random.randrange(3)),
        ] * 2
    if isinstance(record, Scheme):
        edits.append(lambda: schemes.add_caveat(c, record.id, new, "time"))
    if isinstance(record, Object | Place):
        edits.append(lambda: editing.edit(c, record.id, secure=random.random() < 0.7))
    if isinstance(record, Character):
        things = things_of(c, record.id)
        gifts = [Gift(random.choice(things).id, 1)] if things else []
        edits += [
            lambda: advances.take_advance(c, record.id, Advance(id=new, name=new), gifts, paying=False),
            lambda: advances.remove_advance(c, record.id, record.advances[-1].id) if record.advances else c,
            lambda: characters.set_trait(c, record.id, random.choice(TRAITS), random.randint(-2, 3)),
            lambda: editing.edit(c, record.id, harm=tuple(random.sample(HARM, 2))),
            lambda: c.put(characters.with_experience(record, random.choice([-1, 1]))),
        ]
    elif random.random() < 0.3:
        place = random.choice(c.records.every(Place) or [record])
        edits += [lambda: editing.delete(c, record.id), lambda: realms.move_member(c, record.id, place.id)]
        if not c.copy:
            edits += [
                lambda: editing.give(c, record.id, who and who.id),
                lambda: editing.edit(c, record.id, hidden=not record.hidden),
            ]
    return _unless_refused(c, random.choice(edits))


def random_play(c, random, timekeeper=True):
    who = random.choice(c.records.every(Character))
    dice = random.randint(1, 6), random.randint(1, 6)
    if waiting := choices.pending(c, who.id):
        options = [option.id for option in waiting.options if not option.reason]
        return amber.choose(c, who.id, random.sample(options, waiting.needed))

    def opening_roll():
        opening = random.choice([o for o in openings(c) if o.character == who.id] or [None])
        move = opening.move if opening else random.choice([None, *(move.id for move in c.moves)])
        trait = random.choice(traits_for(c, move))
        spent = in_force.forwards(c, who.id)[: random.randrange(2)]
        return amber.roll(
            c, who.id, trait, move=move, target=opening and opening.target, dice=dice, forwards=spent
        )

    def act():
        thing = random.choice([o for o in c.records.every(Object) if acting.moves_of(o)] or [None])
        if thing is None:
            return c
        use = random.choice(acting.moves_of(thing))
        offered = list(acting.options_of(thing, use))
        options = random.sample(offered, min(len(offered), random.randint(1, 2)))
        return amber.object_move(c, thing.id, use, against=who.id, options=options)

    def answer():
        asked = in_force.unanswered_acts(c, who)
        return acting.answer(c, who.id, asked[0].id, gives_way=random.random() < 0.5) if asked else c

    def spend():
        moves = [move for move in c.moves if who.hold.get(move.title) and move.boons]
        return spend_hold(c, who.id, moves[0].title, random.choice([*moves[0].boons])) if moves else c

    def roll_a_rating():
        rated = random.choice(held_by(c, who.id) or [who])
        word = random.choice([*ratings_of(c, rated.id)] or TRAITS)
        return amber.roll(c, who.id, word, dice=dice, rated_by=rated.id)

    plays = [
        spend,
        roll_a_rating,
        *[opening_roll] * 5,
        act,
        act,
        answer,
        lambda: amber.roll(c, who.id, random.choice(TRAITS), dice=dice),
        lambda: amber.gain_respect(c, who.id, 1, reason="r", kind=random.choice(["real", "ephemeral"])),
        lambda: amber.spend_respect(c, who.id, random.randint(1, 3), reason="r"),
        lambda: strike(c, random.choice(list(c.log)[-8:])) if len(c.log) else c,
    ]
    if timekeeper:
        verbs = [amber.begin_session] * 3 + [amber.end_session, amber.downtime, amber.new_scene]
        verbs += [amber.begin_conflict, amber.end_conflict, clock.short_respite]
        plays += [lambda: random.choice(verbs)(c)] * 4
        plays.append(lambda: correct_respect(c, who.id, random.choice([-1, 2]), reason="r"))
    return _unless_refused(c, random.choice(plays))


def _unless_refused(c, verb):
    with suppress(amber.RuleError):
        return verb()
    return c


def as_released(report, released):
    """`report`, less whatever it says that `released` did not."""
    if not (isinstance(report, dict) and isinstance(released, dict)):
        return report
    return {key: as_released(value, released[key]) for key, value in report.items() if key in released}


EXAMPLE = Path(__file__).parent / "fixtures" / "after-one-session.amber"


def house(*ties, people=(), **more):
    """Each tie is "parent>child" or "one=other", with "!" after it if it is hidden."""
    found = {}
    for n, text in enumerate(ties):
        start, sign, to = re.split("([>=])", text.rstrip("!"))
        marks = {"hidden": True} if text.endswith("!") else {"known": True}
        found[f"t{n}"] = {"kind": "parent" if sign == ">" else "spouse", "from": start, "to": to, **marks}
    ids = dict.fromkeys([*(tie[end] for tie in found.values() for end in ("from", "to")), *people])
    characters = {id: {"npc": id != "me", **more.get(id, {})} for id in ids}
    return campaign(version=3, characters=characters, ties=found)
