"""Generated campaigns: years of play, with eight players among many of the MC's characters."""

from random import Random

import amber_sheet as amber
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance, Grant, Stage
from amber_sheet.rules.model.records import (
    Character,
    Faction,
    Location,
    NotePage,
    Object,
    Place,
    Shadow,
    Threat,
    Tie,
)
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS, TRIBUTES, USES
from amber_sheet.rules.play.choices import pending

PLAYERS = 8
LINES_A_SESSION = 250


def _story(characters):
    """Each character has a tie and a parent, and every fifth a spouse, a page, a faction and a threat."""
    for n in range(1, characters):
        yield Tie(id=f"kin{n}", bond="parent", start=f"c{(n - 1) // 3}", to=f"c{n}", known=True)
    for n in range(1, characters - 1, 5):
        yield Tie(id=f"wed{n}", bond="spouse", start=f"c{n}", to=f"c{n + 1}", known=True)
        stages = tuple(
            Stage(id=f"x{n}.{k}", text=f"It reaches [[s{n + k % 2}.{k // 2}]]", done=k < 2) for k in range(4)
        )
        yield Threat(id=f"x{n}", name=f"Threat {n}", stages=stages, known=n % 2 == 0)
    for n in range(characters):
        yield Tie(
            id=f"t{n}", bond=("debt", "patron", "rival")[n % 3], start=f"c{n}", to=f"c{(n + 7) % characters}"
        )
    for n in range(0, characters, 5):
        yield NotePage(
            id=f"n{n}", name=f"Page {n}", known=n % 2 == 0, notes=f"**[[c{n}]]** keeps [[o{n}.0]]. " * 5
        )
        yield Faction(id=f"f{n}", name=f"Faction {n}", ambition="More of everything")


def generated(records, lines):
    random, made = Random(records), []
    for n in range(records // 10):
        who, notes = f"c{n}", "A few words of notes, as most sheets have. " * random.randrange(4)
        notes += f"Owes [[c{n // 2}]] for [[p{n // 2}.0]]."
        advance = Advance(id=f"a{n}", name="Heirloom")
        traits = {trait: random.randint(-1, 2) for trait in BASIC_TRAITS}
        made.append(
            Character(
                id=who,
                name=f"Character {n}",
                npc=n >= PLAYERS,
                traits=traits,
                notes=notes,
                advances=(advance,),
            )
        )
        for k in range(3):
            uses = dict.fromkeys(random.sample(USES, 2), 2)
            made.append(
                Object(
                    id=f"o{n}.{k}",
                    name=f"Object {n}.{k}",
                    holder=who,
                    features=("real", "uses-5"),
                    uses=uses,
                    allowance=0,
                    grants=(Grant(id=f"g{n}.{k}", source=advance.id, picks=3),),
                )
            )
        for k in range(2):
            name, tributes = f"{n}.{k}", dict.fromkeys(random.sample(TRIBUTES, 3), 1)
            chaos, members = random.choice(["none", "influence", "vicinity"]), (f"s{name}", f"l{name}")
            made += [
                Shadow(
                    id=members[0], name=f"Shadow {name}", chaos=chaos, features=("real",), tributes=tributes
                ),
                Location(id=members[1], name=f"Location {name}", shadow=members[0], tributes=tributes),
                Place(id=f"p{name}", name=f"Place {name}", members=members, ruler=who, proxy="A steward"),
            ]
    made = [*made, *_story(records // 10)]
    c = amber.begin_session(Campaign(id="generated", name="Generated").put(*made))
    while (written := len(c.log) + len(c.ledger)) < lines:
        if written > c.clock.number * LINES_A_SESSION:
            c = amber.begin_session(amber.end_session(c))
        n, dice = random.randrange(PLAYERS), (random.randint(4, 6), random.randint(4, 6))
        if random.random() < 0.5:
            c = amber.roll(c, f"c{n}", random.choice(USES), dice=dice)
            continue
        c = amber.roll(c, f"c{n}", "psyche", move="master", target=f"o{n}.{random.randrange(3)}", dice=dice)
        waiting = pending(c, f"c{n}")
        c = amber.choose(
            c, f"c{n}", [option.id for option in waiting.options if not option.reason][: waiting.needed]
        )
    return c
