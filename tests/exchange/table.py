"""An MC and three players who do all that tables do with their files, beside a model of what should result.

The model knows nothing of the merge. Each piece of work has a name, and gets a new dot each time that it is
put into a file. A file holds some dots and has seen others. Two files merge to the dots that both hold, and
those that one holds and the other has never seen.
"""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import count
from random import Random

import amber_sheet as amber
from amber_sheet.exchange.merging import comparison
from amber_sheet.exchange.recording import Lineage
from amber_sheet.rules.building import advances, characters, editing, features, house_rules
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.lines import Roll
from amber_sheet.rules.model.parts import Advance, Caveat
from amber_sheet.rules.model.records import Object, Scheme
from amber_sheet.rules.play.striking_lines import strike, why_not_strike
from amber_sheet.storage.reading import read_campaign
from amber_sheet.storage.writing import write_campaign
from tests.making import campaign

PLAYERS = ("ann", "bo", "cy")
# Amounts of a count are powers of three, so that its digits show which are in it, and whether twice.
POWERS = 12
# Leaves room for every raise.
LOW_FORTUNE = -100
FEATURE = "{} of ours"
WORK = (
    *("object", "respect", "roll", "notes", "form", "hold", "harm", "delete", "strike"),
    *("advance", "unadvance", "scheme", "caveat", "feature", "rules"),
)
COUNTS, TEXTS = ("hold", "harm"), ("notes", "form")


@dataclass(frozen=True)
class Known:
    held: frozenset = frozenset()
    seen: frozenset = frozenset()

    def work(self):
        return {work for work, _ in self.held}

    def having(self, wanted, among, dots):
        """With exactly `wanted`, of the work that `among` picks out."""
        new = {(work, next(dots)) for work in wanted if among(work) and work not in self.work()}
        kept = {dot for dot in self.held if dot[0] in wanted or not among(dot[0])}
        return Known(frozenset(kept | new), self.seen | new)

    def merged(self, other):
        held = (self.held & other.held) | (self.held - other.seen) | (other.held - self.seen)
        return Known(held, self.seen | other.seen)


@dataclass(frozen=True)
class File:
    content: bytes
    # For each player whose work it has.
    known: dict
    typed: frozenset = frozenset()


class Window:
    def __init__(self, file):
        self.c, self.known = read_campaign(file.content), dict(file.known)
        self.lineage, self.undo = Lineage(self.c), []

    def shared(self):
        """A count that is undone after the other side has turned it down is rightly taken off twice."""
        while any(
            work[0] in COUNTS for c, who in self.undo for work in work_in(c, who) ^ work_in(self.c, who)
        ):
            self.undo.pop(0)
        return self.lineage.recorded(self.c)

    def saved(self):
        return File(write_campaign(self.shared()), dict(self.known))


def work_in(c, who):
    """As (sort, name). Nothing may be there twice."""
    sheet = c.records[who]
    found = [("object", thing.name) for thing in c.records.naming(who, Object) if thing.id != f"{who}-pack"]
    found += [("respect", entry.reason) for entry in c.ledger if entry.character == who]
    found += [("notes", sheet.notes), ("form", c.records[f"{who}-pack"].form)]
    found += [("advance", advance.name) for advance in sheet.advances]
    found += [("scheme", one.name) for one in c.records.naming(who, Scheme) if one.id != f"{who}-plan"]
    found += [("caveat", caveat.text) for caveat in c.records[f"{who}-plan"].caveats]
    found += [("feature", FEATURE.format(id)) for id in c.records[f"{who}-pack"].features]
    # An advance comes and goes whole, with its raise and its grant.
    assert sheet.traits.get("fortune", 0) == LOW_FORTUNE + len(sheet.advances)
    assert Counter(g.source for g in c.records[f"{who}-pack"].grants) == Counter(a.id for a in sheet.advances)
    rolls = [line for line in c.log if isinstance(line, Roll) and line.character == who]
    found += [("roll", f"+{roll.terms[-1].amount} modifier") for roll in rolls]
    for sort, total in {"hold": sheet.hold.get("luck", 0), "harm": c.records[f"{who}-pack"].harm}.items():
        assert 0 <= total < 3**POWERS
        found += [(sort, 3**n) for n in range(POWERS) for _ in range(total // 3**n % 3)]
    assert len(set(found)) == len(found)
    return set(found)


class Table:
    def __init__(self, seed):
        self.random, self.dots, self.names = Random(seed), count(), count(100)
        self.powers = {(who, sort): iter(range(POWERS)) for who in PLAYERS for sort in COUNTS}
        c = campaign(
            version=2,
            characters={
                who: {"notes": "first", "highlighted": ["warfare"], "traits": {"fortune": LOW_FORTUNE}}
                for who in PLAYERS
            },
            schemes={f"{who}-plan": {"schemer": who} for who in PLAYERS},
            features=[{"id": f"f{n}", "label": FEATURE.format(f"f{n}")} for n in range(10, 50)],
            objects={f"{who}-pack": {"holder": who, "form": "first"} for who in PLAYERS},
        )
        self.features = (feature.id for feature in c.features)
        known = {who: Known().having(work_in(c, who), bool, self.dots) for who in PLAYERS}
        self.mc = Window(File(write_campaign(c), known))
        self.backups = [self.mc.saved()]
        self.files = {who: [self.hand_out(who)] for who in PLAYERS}
        self.windows = {who: Window(self.files[who][0]) for who in PLAYERS}
        # Until then, the order of all that happened can be known, and only true conflicts may clash.
        self.muddled = self.restored = False
        # Dots of work that was put back or kept. That changes no value, so it may yield to a later change.
        self.put_back = set()
        self.moves = Counter()

    def play(self, steps):
        moves = [
            *[self.player_works] * 6,
            *[self.mc_works] * 3,
            *[self.player_sends] * 3,
            *[self.mc_hands_out] * 3,
            self.player_sends_again,
            self.player_opens_an_old_file,
            self.player_joins_two_files,
            self.player_types,
            self.player_undoes,
            self.mc_undoes,
            self.mc_saves,
        ]
        if self.random.random() < 0.6:
            moves += [self.mc_restores, self.mc_types]
        players = self.random.choices(PLAYERS, k=4)
        for _ in range(steps):
            move = self.random.choice(moves)
            self.moves[move.__name__] += 1
            move(self.random.choice(players))
        for who in PLAYERS:
            self.settle(who)

    def settle(self, who):
        """Once they have swapped, both have the same, and nothing is left to offer."""
        for _ in range(2):
            self.player_sends(who, declining=0)
            self.take_in(self.windows[who], self.hand_out(who), who, declining=0, prefer_theirs=1)
        mine = self.windows[who]
        assert work_in(mine.c, who) == work_in(self.mc.c, who)
        assert (mine.c.features, mine.c.moves) == (self.mc.c.features, self.mc.c.moves)
        assert amber.compare(self.mc.lineage.recorded(self.mc.c), read_campaign(mine.saved().content)) == []

    def hand_out(self, who):
        copy = amber.hand_out(self.mc.shared(), who)
        return File(write_campaign(copy), {who: self.mc.known[who]})

    def work(self, window, who):
        c, name, random = window.c, f"w{next(self.names)}", self.random
        things = [thing for thing in c.records.naming(who, Object) if thing.id != f"{who}-pack"]
        lines = [line for line in c.log if line.whose == who and not why_not_strike(line)]
        taken, plan = c.records[who].advances, c.records[f"{who}-plan"]
        match random.choice(WORK):
            case "advance":
                advance = Advance(id=name, name=name, raises="fortune")
                c = advances.take_advance(c, who, advance, [Gift(f"{who}-pack", extra=1)], paying=False)
            case "unadvance" if taken:
                c = advances.remove_advance(c, who, random.choice(taken).id)
            case "scheme":
                c = editing.edit(editing.create(c, "scheme", name, who), name, name=name)
            case "caveat":
                kept = [caveat for caveat in plan.caveats if random.random() < 0.8]
                c = editing.edit(c, plan.id, caveats=(*kept, Caveat(id=name, text=name)))
            case "feature" if feature := next(self.features, None):
                c = features.take(c, f"{who}-pack", feature)
            case "rules" if not c.copy:
                c = house_rules.add_move(house_rules.add_feature(c, "shadow"), name)
            case "object":
                c = editing.edit(editing.create(c, "object", name, who), name, name=name)
            case "respect":
                c = amber.gain_respect(c, who, 1, reason=name)
            case "roll":
                c = amber.roll(c, who, "warfare", modifier=int(name[1:]))
            case "notes":
                c = editing.edit(c, who, notes=name)
            case "form":
                c = editing.edit(c, f"{who}-pack", form=name)
            case "hold":
                c = characters.set_hold(
                    c, who, "luck", c.records[who].hold.get("luck", 0) + self.amount(who, "hold")
                )
            case "harm":
                c = editing.edit(
                    c, f"{who}-pack", harm=c.records[f"{who}-pack"].harm + self.amount(who, "harm")
                )
            case "delete" if things:
                c = editing.delete(c, random.choice(things).id)
            case "strike" if lines:
                c = strike(c, random.choice(lines))
        window.undo.append((window.c, who))
        self.become(window, c, who)

    def amount(self, who, sort):
        return next((3**n for n in self.powers[who, sort]), 0)

    def become(self, window, c, who):
        window.c, window.known[who] = c, window.known[who].having(work_in(c, who), bool, self.dots)

    def player_works(self, who):
        self.work(self.windows[who], who)

    def mc_works(self, who):
        self.work(self.mc, who)

    def player_undoes(self, who):
        self.undo(self.windows[who])

    def mc_undoes(self, who):
        self.undo(self.mc)

    def undo(self, window):
        if window.undo:
            c, who = window.undo.pop()
            held = window.known[who].held
            self.become(window, c, who)
            self.put_back |= window.known[who].held - held

    def player_sends(self, who, declining=0.25):
        self.files[who].append(self.windows[who].saved())
        self.take_in(self.mc, self.files[who][-1], who, declining)

    def player_sends_again(self, who):
        self.take_in(self.mc, self.random.choice(self.files[who]), who, 0.25)

    def mc_hands_out(self, who):
        self.files[who].append(self.hand_out(who))
        if self.random.random() < 0.7:
            self.take_in(self.windows[who], self.files[who][-1], who, 0)

    def player_opens_an_old_file(self, who):
        self.files[who].append(self.windows[who].saved())
        self.windows[who] = Window(self.random.choice(self.files[who]))

    def player_joins_two_files(self, who):
        self.take_in(self.windows[who], self.random.choice(self.files[who]), who, 0.1)

    def retyped(self, file, who):
        data, name = json.loads(file.content), f"w{next(self.names)}"
        sheet = next(sheet for sheet in data["characters"] if sheet["id"] == who)
        match self.random.choice(["notes", "hold", "respect", "object"]):
            case "notes":
                sheet["notes"] = name
            case "hold":
                sheet["hold"] = {"luck": sheet.get("hold", {}).get("luck", 0) + self.amount(who, "hold")}
            case "respect":
                data["ledger"] = [
                    *data.get("ledger", []),
                    {"id": "typed", "character": who, "real": 1, "reason": name},
                ]
            case "object":
                data["objects"].append({"id": name, "name": name, "holder": who})
        content = json.dumps(data).encode()
        known = file.known[who].having(work_in(read_campaign(content), who), bool, self.dots)
        # What was typed, and typed over before the app saved it, has left no trace in this file.
        typed = (file.typed | (known.held - file.known[who].held)) & known.held
        known = Known(known.held, known.seen - (file.typed - typed))
        return File(content, file.known | {who: known}, typed)

    def player_types(self, who):
        self.muddled = True
        self.files[who].append(self.windows[who].saved())
        self.files[who].append(self.retyped(self.random.choice(self.files[who][-3:]), who))
        self.windows[who] = Window(self.files[who][-1])

    def mc_types(self, who):
        self.mc = Window(self.retyped(self.mc.saved(), who))

    def mc_saves(self, who):
        self.backups.append(self.mc.saved())

    def mc_restores(self, who):
        self.muddled = self.restored = True
        self.mc = Window(self.random.choice(self.backups))

    def take_in(self, window, file, who, declining, prefer_theirs=0.5):
        before, theirs = window.lineage.recorded(window.c), read_campaign(file.content)
        found = comparison(before, theirs)
        chances = [prefer_theirs if p.clash else 1 - declining for p in found.proposals]
        accepted = [n for n, chance in enumerate(chances) if self.random.random() < chance]
        after = found.merged(accepted)
        chosen = [p for n, p in enumerate(found.proposals) if p.clash or n not in accepted]
        said = " ".join(f"{p.text} {p.mine}" for p in chosen)

        def was_chosen(work):
            sort, name = work
            return f": {sort}" in said if sort in COUNTS + TEXTS else name in said

        expected, got = window.known[who].merged(file.known[who]), work_in(after, who)
        lost = {dot[0] for dot in expected.held - self.put_back} - got
        # A restore forgets the MC's own deletions, and keeping something is no loss.
        extra = {work for work in got - expected.work() if not self.restored or work[0] in COUNTS + TEXTS}
        extra -= {dot[0] for dot in self.put_back}
        assert [work for work in lost | extra if not was_chosen(work)] == [], [
            p.text for p in found.proposals
        ]
        assert after.records[who].experience == sum(sort == "roll" for sort, _ in got)
        if not self.muddled:
            contested = [sort for sort in TEXTS if sum(work[0] == sort for work in expected.work()) > 1]
            assert all(
                any(f": {sort}" in p.text for sort in contested) for p in found.proposals if p.clash
            ), said
        if not window.c.copy:
            assert all(work_in(after, other) == work_in(before, other) for other in PLAYERS if other != who)
        assert amber.compare(after, theirs) == []
        self.moves["clashes"] += sum(p.clash for p in found.proposals)
        # To choose a text is to say it again.
        again = {(work, next(self.dots)) for work in got if was_chosen(work) and work[0] in TEXTS}
        known = expected.having(got, bool, self.dots)
        known = Known(known.held | again, known.seen | again)
        self.put_back |= known.held - expected.held
        window.c, window.known[who], window.undo = after, known, []
