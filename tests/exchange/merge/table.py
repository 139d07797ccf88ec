"""An MC and three players who do all that tables do with their files, beside a model of what should result.

The model knows nothing of the merge. Each piece of work has a name, and gets a new dot each time that it is
put into a file. A file holds some dots and has seen others. Two files merge to the dots that both hold, and
those that one holds and the other has never seen.
"""

import json
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count
from random import Random

import amber_sheet as amber
from amber_sheet.exchange.filled_pdf.filled_sheet import with_filling
from amber_sheet.exchange.history.recording import Lineage
from amber_sheet.exchange.merge.at_the_mc import RESTORED
from amber_sheet.exchange.merge.merging import comparison
from amber_sheet.rules.building import advances, editing, house_rules, schemes
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.filling import Filling
from amber_sheet.rules.model.lines import Roll
from amber_sheet.rules.model.parts import Advance, Caveat
from amber_sheet.rules.model.records import NotePage
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.play.striking_lines import strike, why_not_strike
from amber_sheet.rules.sheets import characters, features
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.rules.sheets.ties import Role, add_tie
from amber_sheet.storage.format.reading import read_campaign
from amber_sheet.storage.format.writing import write_campaign
from tests.exchange.releases import as_version_1, as_version_2
from tests.making import campaign

PLAYERS = ("ann", "bo", "cy")
# Amounts of a count are powers of three, so that its digits show which are in it, and whether twice.
POWERS = 12
# Leaves room for every raise.
LOW_FORTUNE = -100
FEATURE = "{} of ours"
WORK = (
    *("object", "respect", "roll", "notes", "form", "hold", "harm", "delete", "strike"),
    *("advance", "unadvance", "scheme", "caveat", "feature", "rules", "tie", "twin", "page", "feat"),
)
WORK_OF_VERSION_1 = ("object", "respect", "roll", "notes", "form", "hold", "harm", "delete", "strike")
# These are checked by their own rules, not by dots: the one prize of a scheme, a tie that both sides may add,
# and what filled sheets bring.
PRIZE, TWIN, BY_SHEET = "prize", "Old Tom", "by sheet"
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


def made_for(c, who):
    """The objects, schemes, ties and pages that were made as the table played."""
    return [record for record in c.records.referrers(who) if record.id.startswith("w")]


def by_sheets(c, who):
    """The Respect and the experience that filled sheets have brought."""
    rolls = sum(isinstance(line, Roll) and line.character == who and line.experience for line in c.log)
    real = sum(entry.real for entry in c.ledger if (entry.character, entry.reason) == (who, BY_SHEET))
    return real, c.records[who].experience - rolls


def work_in(c, who):
    """As (sort, name). Nothing may be there twice."""
    sheet = c.records[who]
    found = [(record.kind, record.name) for record in made_for(c, who)]
    entries = (entry for entry in c.ledger if entry.character == who and entry.reason != BY_SHEET)
    found += [("respect", entry.reason) for entry in entries]
    found += [("notes", sheet.notes), ("form", c.records[f"{who}-pack"].form)]
    found += [("advance", advance.name) for advance in sheet.advances]
    if plan := c.records.get(f"{who}-plan"):
        found += [("caveat", caveat.text) for caveat in plan.caveats]
    found += [("feature", FEATURE.format(id)) for id in c.records[f"{who}-pack"].features]
    # An advance comes and goes whole, with its raise and its grant.
    assert sheet.traits.get("fortune", 0) == LOW_FORTUNE + len(sheet.advances)
    things = [c.records[f"{who}-{name}"] for name in ("pack", "horse")]
    sources = Counter(grant.source for thing in things for grant in thing.grants)
    assert things[1].stub or sources == Counter(advance.id for advance in sheet.advances)
    names = Counter(record.name for record in c.records.referrers(who))
    assert names[TWIN] <= 1
    if feat := c.records.get(f"{who}-feat"):
        assert names[PRIZE] == (feat.state == "done")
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
            version=3,
            characters={
                who: {"notes": "first", "highlighted": ["warfare"], "traits": {"fortune": LOW_FORTUNE}}
                for who in PLAYERS
            }
            | {"groom": {"npc": True}},
            schemes={f"{who}-plan": {"schemer": who} for who in PLAYERS}
            | {f"{who}-feat": {"schemer": who, "caveats": [{"met": True}]} for who in PLAYERS},
            features=[{"id": f"f{n}", "label": FEATURE.format(f"f{n}")} for n in range(10, 50)],
            objects={
                f"{who}-{id}": {"holder": who, "form": "first"} for who in PLAYERS for id in ("pack", "horse")
            },
        )
        self.features = (feature.id for feature in c.features)
        known = {who: Known().having(work_in(c, who), bool, self.dots) for who in PLAYERS}
        self.mc = Window(File(write_campaign(c), known))
        self.backups = [self.mc.saved()]
        self.files = {who: [self.hand_out(who)] for who in PLAYERS}
        self.windows = {who: Window(self.files[who][0]) for who in PLAYERS}
        # Until then, the order of all that happened can be known, and only true conflicts may clash.
        self.muddled = self.forgetful = False
        # Dots of work that was put back or kept. That changes no value, so it may yield to a later change.
        self.put_back = set()
        self.moves = Counter()
        # For each player, each fillable sheet's hand-out and all its sendings.
        self.sheets = {who: [] for who in PLAYERS}
        if self.random.random() < 0.4:
            self.begin_in_version_1(PLAYERS[0])

    def begin_in_version_1(self, who):
        """The player saves several files with the first release, and then goes on with this one."""
        copy = amber.hand_out(self.mc.c, who)
        copy = copy.but(records=copy.records.without(f"{who}-plan", f"{who}-feat"), features=())
        window = Window(File(write_campaign(copy), self.files[who][0].known))
        for edits in range(self.random.randrange(1, 9)):
            self.files[who].append(File(as_version_1(window.c, copy, edits), dict(window.known)))
            self.work(window, who, WORK_OF_VERSION_1)
        self.windows[who], self.muddled = Window(self.files[who][-1]), True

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
            *[self.player_fills_a_sheet, self.sheet_arrives] * 2,
        ]
        if self.random.random() < 0.4:
            moves += [self.mc_lends_or_returns] * 2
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
        if self.mc.c.records[f"{who}-horse"].owner:
            self.mc_lends_or_returns(who)
        for _, sendings in self.sheets[who]:
            self.take_in(self.mc, sendings[-1][1], who, declining=0)
        for _ in range(2):
            self.player_sends(who, declining=0)
            self.take_in(self.windows[who], self.hand_out(who), who, declining=0, prefer_theirs=1)
        mine = self.windows[who]
        assert work_in(mine.c, who) == work_in(self.mc.c, who)
        assert by_sheets(mine.c, who) == by_sheets(self.mc.c, who) == self.written_on_sheets(who)
        assert (mine.c.features, mine.c.moves) == (self.mc.c.features, self.mc.c.moves)
        assert amber.compare(self.mc.lineage.recorded(self.mc.c), read_campaign(mine.saved().content)) == []

    def hand_out(self, who):
        copy = amber.hand_out(self.mc.shared(), who)
        return File(write_campaign(copy), {who: self.mc.known[who]})

    def work(self, window, who, sorts=WORK):
        c, name, random = window.c, f"w{next(self.names)}", self.random
        things, taken, plan = made_for(c, who), c.records[who].advances, c.records.get(f"{who}-plan")
        lines = [line for line in c.log if line.character_id == who and not why_not_strike(line)]
        lines = [one for one in lines if one.kind != "scheme" and getattr(one, "reason", "") != BY_SHEET]
        match sort := random.choice(sorts):
            case "advance":
                advance = Advance(id=name, name=name, raises="fortune")
                thing = random.choice(
                    [id for id in (f"{who}-pack", f"{who}-horse") if not c.records[id].stub]
                )
                c = advances.take_advance(c, who, advance, [Gift(thing, extra=1)], paying=False)
            case "tie":
                c = add_tie(c, name, who, Role("debt", True), None, name)
            case "twin" if all(tie.name != TWIN for tie in ties_of(c, who)):
                c = add_tie(c, f"twin-{name}", who, Role("captor", True), None, TWIN)
            case "page":
                c = c.put(NotePage(id=name, name=name, author=who))
            case "feat" if plan and c.records[f"{who}-feat"].state == "open":
                c = schemes.bring_off(c, f"{who}-feat", [Gift(f"prize-{name}", new="object", name=PRIZE)])
            case "unadvance" if taken:
                c = advances.remove_advance(c, who, random.choice(taken).id)
            case "scheme" | "object":
                c = editing.edit(editing.create(c, sort, name, who), name, name=name)
            case "caveat" if plan:
                kept = [caveat for caveat in plan.caveats if random.random() < 0.8]
                c = editing.edit(c, plan.id, caveats=(*kept, Caveat(id=name, text=name)))
            case "feature" if c.features and (feature := next(self.features, None)):
                c = features.take(c, f"{who}-pack", feature)
            case "rules" if not c.copy:
                c = house_rules.add_move(house_rules.add_feature(c, "shadow"), name)
            case "respect":
                c = amber.gain_respect(c, who, 1, reason=name)
            case "roll":
                # The MC's rolls check no box, since a filled sheet would share theirs.
                c = amber.roll(c, who, "warfare" if c.copy else "psyche", modifier=int(name[1:]))
                if who == PLAYERS[0]:
                    # This player may be using version 2, whose rolls never had the mark.
                    roll = next(reversed(c.log))
                    c = c.but(log=c.log.without([roll]).add(roll.but(advances_tracked=False)))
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
        file = self.windows[who].saved()
        if who == PLAYERS[0] and self.random.random() < 0.3:
            self.forgetful |= b"early_count" in file.content
            file = replace(file, content=as_version_2(file.content))
            self.windows[who] = Window(file)
        self.files[who].append(file)
        self.take_in(self.mc, file, who, declining)

    def mc_lends_or_returns(self, who):
        self.muddled, c = True, self.mc.c
        self.mc.undo.append((c, who))
        self.mc.c = handing_over.lend(c, f"{who}-horse", who if c.records[f"{who}-horse"].owner else "groom")

    def player_fills_a_sheet(self, who):
        """Further, or a fresh one."""
        sheets = self.sheets[who]
        if (n := self.random.randint(0, len(sheets))) == len(sheets):
            sheets.append((self.hand_out(who), []))
        handed_out, sendings = sheets[n]
        last = sendings[-1][0] if sendings else Filling(id="blank", sheet=f"{who}{n}", reason=BY_SHEET)
        filling = last.but(
            id=f"f{next(self.names)}",
            gained=last.gained + self.random.randrange(3),
            experience=last.experience + (self.random.random() < 0.4),
        )
        content = write_campaign(with_filling(read_campaign(handed_out.content), filling))
        sendings.append((filling, replace(handed_out, content=content)))

    def sheet_arrives(self, who):
        if self.sheets[who]:
            self.take_in(self.mc, self.random.choice(self.random.choice(self.sheets[who])[1])[1], who, 0.25)

    def written_on_sheets(self, who):
        lasts = [sendings[-1][0] for _, sendings in self.sheets[who]]
        return sum(one.gained for one in lasts), sum(one.experience for one in lasts)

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
        # Version 1's files are ordered by their count of edits, which a text editor does not raise.
        files = [file for file in self.files[who][-3:] if b'"version": 1' not in file.content]
        self.files[who].append(self.retyped(self.random.choice(files), who))
        self.windows[who] = Window(self.files[who][-1])

    def mc_types(self, who):
        self.mc = Window(self.retyped(self.mc.saved(), who))

    def mc_saves(self, who):
        self.backups.append(self.mc.saved())

    def mc_restores(self, who):
        self.muddled = self.forgetful = True
        self.mc = Window(self.random.choice(self.backups))

    def take_in(self, window, file, who, declining, prefer_theirs=0.5):
        before, theirs = window.lineage.recorded(window.c), read_campaign(file.content)
        found = comparison(before, theirs)
        chances = [prefer_theirs if p.clash else 1 - declining for p in found.proposals]
        # What sheets bring is always taken, and never taken back, so that its total is known.
        for n, p in enumerate(found.proposals):
            if BY_SHEET in p.text or ": experience" in p.text or "on this sheet" in p.text:
                chances[n] = not p.clash
        accepted = [n for n, chance in enumerate(chances) if self.random.random() < chance]
        after = found.merged(accepted)
        chosen = [p for n, p in enumerate(found.proposals) if p.clash or n not in accepted]
        said = " ".join(f"{p.text} {p.mine}" for p in chosen)

        def was_chosen(work):
            sort, name = work
            return f": {sort}" in said if sort in COUNTS + TEXTS else name in said

        expected, got = window.known[who].merged(file.known[who]), work_in(after, who)
        lost = {dot[0] for dot in expected.held - self.put_back} - got
        # A restore forgets the MC's own deletions, and version 2 forgot those of version 1.
        extra = {work for work in got - expected.work() if not self.forgetful or work[0] in COUNTS + TEXTS}
        extra -= {dot[0] for dot in self.put_back}
        assert [work for work in lost | extra if not was_chosen(work)] == [], (lost, extra)
        assert all(
            0 <= has <= most
            for has, most in zip(by_sheets(after, who), self.written_on_sheets(who), strict=True)
        )
        if not self.muddled:
            contested = [sort for sort in TEXTS if sum(work[0] == sort for work in expected.work()) > 1]
            assert all(
                any(f": {sort}" in p.text for sort in contested)
                or "-Feat" in p.text
                or "sending" in p.mine
                # LOW_FORTUNE is out of range, so each value that neither file has is a new problem.
                or "Fortune is" in p.mine
                for p in found.proposals
                if p.clash
            ), said
        if not window.c.copy:
            assert all(work_in(after, other) == work_in(before, other) for other in PLAYERS if other != who)
        # Who holds what is for the MC to settle, so a player who keeps a thing is asked each time.
        again = [one for one in amber.compare(after, theirs) if "no longer yours" not in one.text]
        # Version 1 gave its work no ids, so a refusal to remove some of that may not be remembered.
        forgetful = self.forgetful or (before.copy and before.copy.is_early)
        # Until a lent thing is back, a restored campaign lists all its lost work again.
        is_waiting = found.warning == RESTORED and before.records[f"{who}-horse"].owner
        assert is_waiting or [one for one in again if not (forgetful and one.clash)] == []
        self.moves["clashes"] += sum(p.clash for p in found.proposals)
        # To choose a text, or one side of a count's clash, is to say it again.
        clashes = " ".join(p.text for p in found.proposals if p.clash)
        restated = (*TEXTS, *(sort for sort in COUNTS if f": {sort}" in clashes))
        said_again = {(work, next(self.dots)) for work in got if was_chosen(work) and work[0] in restated}
        known = expected.having(got, bool, self.dots)
        known = Known(known.held | said_again, known.seen | said_again)
        self.put_back |= known.held - expected.held
        window.c, window.known[who], window.undo = after, known, []
