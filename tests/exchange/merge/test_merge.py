from random import Random

import pytest

import amber_sheet as amber
from amber_sheet.exchange.history.facts import Facts
from amber_sheet.exchange.history.recording import recorded
from amber_sheet.exchange.merge.merging import comparison
from amber_sheet.rules.building import advances, editing, house_rules
from amber_sheet.rules.building.editing import edit
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Object
from amber_sheet.rules.model.values import referring_fields
from amber_sheet.rules.play import acting, in_force
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets import features
from tests.making import campaign, problems, random_edit, random_play, reloaded, respect, seeds, sheet_of


def told(mine, theirs):
    return [(change.text, change.clash) for change in comparison(mine, theirs).proposals]


def saved(c):
    """As the window does it."""
    return reloaded(recorded(c, in_window=True))


def rule(c, dice, *options):
    c = amber.roll(c, "corvin", "warfare", move="rule", target="march", dice=dice)
    return amber.choose(c, "corvin", options) if options else c


def test_three_edits_to_one_sword_all_survive(mc, copy):
    mc = edit(mc, "winterthorn", secure=False, mc_notes="Stolen")
    copy = features.take(copy, "winterthorn", "uses-7")
    assert told(mc, copy) == [("Winterthorn: takes 7 uses", False)]
    merged = amber.merge(mc, copy)
    sword = merged.records["winterthorn"]
    assert ("uses-7" in sword.features, sword.secure, sword.mc_notes) == (True, False, "Stolen")
    assert amber.merge(merged, copy, prefer="theirs") is merged


@pytest.mark.parametrize("prefer", ["mine", "theirs"])
def test_the_same_field_is_a_clash(mc, copy, prefer):
    mc, copy = edit(mc, "ember", name="mine"), edit(copy, "ember", name="theirs")
    assert told(mc, copy) == [("mine: name “theirs”", True)]
    assert amber.merge(mc, copy, prefer=prefer).records["ember"].name == prefer


def test_a_rejected_change_does_not_come_back(mc, copy):
    copy = features.take(copy, "winterthorn", "uses-7")
    mc = comparison(mc, copy).merged([])
    copy = edit(copy, "ember", notes="Lame")
    assert told(mc, copy) == [("Ember: notes “Lame”", False)]
    copy = amber.merge(copy, amber.hand_out(mc, "corvin"))
    assert ("uses-7" in copy.records["winterthorn"].features, copy.records["ember"].notes) == (False, "Lame")
    assert told(mc, copy) == [("Ember: notes “Lame”", False)]


def test_an_old_file_never_silently_undoes_newer_work(mc, copy):
    old = edit(copy, "ember", notes="one")
    mc = amber.merge(mc, edit(old, "ember", notes="two"))
    assert [clash for _, clash in told(mc, old)] == [True]
    assert amber.merge(mc, old).records["ember"].notes == "two"
    newer = amber.merge(copy, amber.hand_out(edit(mc, "ember", form="Black"), "corvin"))
    assert amber.merge(newer, copy, prefer="theirs") is newer


@pytest.mark.parametrize(
    ("prefer", "expected"), [("mine", ((3, 2), [], 9)), ("theirs", ((2, 0), ["march"], 9))]
)
def test_the_same_roll_in_both_files_counts_once(mc, copy, prefer, expected):
    mc, copy = rule(mc, (3, 3), "respect", "yours"), rule(copy, (3, 4), "forward", "tribute")
    assert [clash for _, clash in told(mc, copy)] == [True]
    mc = amber.merge(mc, copy, prefer=prefer)
    for file in (mc, amber.merge(copy, amber.hand_out(mc, "corvin"))):
        assert (
            respect(file, "corvin"),
            *map(sheet_of(file, "corvin").get, ("forwards", "experience")),
        ) == expected


def test_a_player_cannot_overrule_the_mcs_roll_by_keeping_their_own(mc, copy):
    mc = rule(mc, (1, 1))
    copy = amber.merge(rule(copy, (6, 6), "respect", "yours", "forward"), amber.hand_out(mc, "corvin"))
    assert respect(amber.merge(mc, copy), "corvin") == (2, 0)


def test_the_same_choice_or_answer_in_both_files_counts_once(mc):
    mc = amber.object_move(rule(mc, (3, 3)), "bailiff", "presence", against="corvin", options=["discomfited"])
    demand = in_force.unanswered_acts(mc, mc.records["corvin"])[0].id
    mine, theirs = (
        acting.answer(
            amber.choose(file, "corvin", ["respect", "yours"]), "corvin", demand, gives_way=file is mc
        )
        for file in (mc, amber.hand_out(mc, "corvin"))
    )
    assert [clash for _, clash in told(mine, theirs)] == [True, True]
    for prefer, harm in (("mine", []), ("theirs", ["discomfited"])):
        merged = amber.merge(mine, theirs, prefer=prefer)
        assert (respect(merged, "corvin"), sheet_of(merged, "corvin")["harm"]) == (
            (3, 2),
            ["bloodied", *harm],
        )


def test_other_experience_adds_up(mc, copy):
    mc = amber.roll(mc, "corvin", "warfare")
    copy = edit(amber.roll(copy, "corvin", "warfare"), "corvin", experience=11)
    assert amber.merge(mc, copy).records["corvin"].experience == 8 + 1 + 3


def test_late_spending_comes_out_of_its_own_session(mc):
    mc = rule(mc, (3, 3), "respect", "yours")
    copy = amber.spend_respect(amber.hand_out(mc, "corvin"), "corvin", 2, reason="An audience")
    assert respect(amber.merge(amber.begin_session(amber.end_session(mc)), copy), "corvin") == (3, 0)
    assert respect(amber.merge(amber.spend_respect(mc, "corvin", 1, reason=""), copy), "corvin") == (2, 0)


def test_the_clock_is_the_mcs_and_later_lines_wait(example):
    copy = rule(amber.begin_session(amber.hand_out(example, "corvin")), (3, 3), "respect", "yours")
    copy = copy.but(house_rules=copy.house_rules.but(base_uses=9))
    mc = amber.merge(example, copy)
    assert amber.report(mc) == amber.report(example)
    assert "will wait" in comparison(example, copy).summary
    mc = amber.merge(amber.begin_session(mc), copy)
    assert (respect(mc, "corvin"), mc.records["corvin"].experience) == ((3, 2), 9)


def test_a_copy_changes_only_what_is_its_players(mc, copy):
    mc = edit(editing.give(mc, "ember", "maren"), "gannet", hidden=True)
    copy = editing.delete(edit(copy, "ember", notes="Mine!"), "gannet")
    copy = copy.put(
        copy.records["march"].but(
            members=("thistledown", "amber-land"), ruler="maren", mc_notes="x", hidden=True
        )
    )
    copy = copy.put(Object(id="plant", name="Plant", holder="maren"), mc.records["maren"].but(experience=0))
    copy = amber.gain_respect(copy, "maren", 5, reason="")
    assert told(mc, copy) == []
    assert amber.merge(mc, copy, prefer="theirs").records == mc.records


def test_deleting_what_the_other_side_cares_about_is_a_clash(mc, copy):
    without = editing.delete(copy, "gannet")
    assert told(mc, without) == [("Gannet Keep: this location is deleted", False)]
    noted = edit(mc, "gannet", mc_notes="Haunted")
    assert amber.merge(noted, without).records == noted.records
    back = amber.merge(editing.delete(mc, "gannet"), edit(copy, "gannet", notes="Rebuilt"), prefer="theirs")
    assert back.records["march"].members == ("thistledown", "gannet")


def test_a_new_id_that_collides_is_renamed_on_both_sides(mc, copy):
    copy = saved(editing.create(copy, "object", "bailiff", "corvin"))
    merged = amber.merge(mc, copy)
    copy = edit(copy, "bailiff", name="Dagger")
    merged = amber.merge(merged, copy)
    assert merged.records["bailiff"] == mc.records["bailiff"]
    for file in (merged, amber.merge(copy, amber.hand_out(merged, "corvin"))):
        assert [thing.name for thing in file.records.naming("corvin", Object)] == [
            "Winterthorn",
            "Ember",
            "Dagger",
        ]


def test_a_character_made_alone_joins_and_then_swaps_like_anyone(mc):
    alone = editing.lone_character()
    me = alone.copy.character
    alone = editing.create(
        editing.create(edit(alone, me, name="Wren", experience=3), "object", "ember", me), "shadow", "s", me
    )
    alone = amber.gain_respect(edit(alone, "ember", name="Needle"), me, 2, reason="Walked the Pattern")
    assert told(mc, alone) == [("Wren, made alone, joins with Needle", False)]
    mc = amber.merge(mc, alone)
    assert (respect(mc, me), mc.records[me].experience, problems(mc), told(mc, alone)) == ((2, 0), 3, [], [])
    copy = amber.merge(edit(alone, me, notes="Unsent"), amber.hand_out(mc, me))
    assert (copy.id, respect(copy, me), len(copy.records.own())) == (mc.id, (2, 0), 4)
    assert told(mc, copy) == [("Wren: notes “Unsent”", False)]


def test_a_copy_from_another_campaign_is_named_and_joins_as_new(mc, copy):
    other = campaign(characters={"corvin": {}}).but(moves=mc.moves)
    assert "from another campaign, “The Empty Chair”" in told(other, copy)[0][0]
    joined = amber.merge(other, copy)
    assert (len(amber.report(joined)["characters"]), respect(joined, "corvin"), problems(joined)) == (
        2,
        (0, 0),
        [],
    )


def test_files_that_cannot_be_taken_in(mc, copy):
    elsewhere = amber.hand_out(campaign(characters={"corvin": {}}), "corvin")
    for mine, theirs in [(mc, amber.downtime(mc)), (copy, amber.hand_out(mc, "maren")), (copy, elsewhere)]:
        with pytest.raises(amber.RuleError):
            amber.merge(mine, theirs)


def wander(c, random, steps):
    for _ in range(steps):
        c = random_edit(c, random) if random.random() < 0.5 else random_play(c, random, timekeeper=not c.copy)
    return c


def others_part(c, before):
    theirs = Facts(amber.hand_out(before, "corvin"), "corvin").records
    # A clash that is accepted can be the endurance of an object that has changed hands.
    records = [
        r.but(
            **{
                f: getattr(before.records[r.id], f)
                for f in (*referring_fields(type(r)), *["harm"] * (r.kind == "object"))
            }
        )
        for r in c.records
        if r.id in before.records and r.id not in theirs
    ]
    return records, [balance(c, id) for id in ("maren", "ysolde", "tavish")], c.clock, c.house_rules


def sheets(copy):
    """Sets may come in any order."""
    return {
        id: {field: set(value) if isinstance(value, tuple) else value for field, value in record}
        for id, record in Facts(copy, "corvin").records.items()
    }


@pytest.mark.parametrize("seed", seeds(8, 40))
def test_the_promises_hold_over_rounds_of_random_exchange(mc, copy, seed):
    random, sent, handed = Random(seed), [], [copy]
    for _ in range(4):
        mc, copy = wander(mc, random, 14), wander(copy, random, 8)
        if random.random() < 0.3:
            handed.append(amber.hand_out(mc, "corvin"))
            copy = edit(copy, "corvin", epithet=(unsent := f"Unsent {random.random()}"))
            copy = amber.merge(copy, handed[-1])
            assert copy.records["corvin"].epithet == unsent
        found, before = comparison(mc, reloaded(copy)), mc
        mc = reloaded(found.merged([n for n in range(len(found.proposals)) if random.random() < 0.7]))
        sent.append(copy)
        assert others_part(mc, before) == others_part(before, before)
        assert all(mc.records[r.id].mc_notes == r.mc_notes for r in before.records if r.id in mc.records)
        assert not [message for message in problems(mc) if "has that id" in message]
        for old in sent:
            assert amber.compare(mc, old) == []
            assert amber.merge(mc, old, prefer="theirs") == mc
        if random.random() < 0.7:
            handed.append(amber.hand_out(mc, "corvin"))
            copy = reloaded(amber.merge(copy, handed[-1], prefer="theirs"))
            assert sheets(copy) == sheets(handed[-1])
            assert sheet_of(copy, "corvin") == sheet_of(handed[-1], "corvin")
            assert respect(copy, "corvin") == respect(mc, "corvin")
            assert amber.compare(mc, copy) == []
            assert all(amber.merge(copy, old, prefer="theirs") == copy for old in handed)


def by_hand(copy, id, **changes):
    """An edit made in a text editor, which does not count as one."""
    return edit(copy, id, **changes).but(copy=copy.copy)


def test_an_older_file_edited_by_hand_does_not_double_anything(mc, copy):
    newer = by_hand(by_hand(copy, "corvin", experience=12), "ember", notes="Lame")
    mc = amber.merge(amber.merge(mc, newer), copy)
    newer = amber.merge(newer, amber.hand_out(edit(mc, "ember", notes=""), "corvin"))
    assert (newer.records["corvin"].experience, newer.records["ember"].notes) == (12, "")


def test_two_typed_characters_with_one_id_both_join(mc):
    for name in ("Alice", "Bob", "Alice"):
        mc = amber.merge(mc, campaign(characters={"me": {"name": name}}))
    assert [record.name for record in mc.records if record.id.startswith("me")] == ["Alice", "Bob"]


def test_a_new_record_makes_way_for_the_mcs_move(mc, copy):
    copy = editing.create(copy, "object", "ward", "corvin")
    copy = amber.merge(copy, amber.hand_out(house_rules.add_move(mc, "ward"), "corvin"))
    assert reloaded(copy) == copy


def test_a_shadow_that_a_player_introduced_stays_theirs_while_it_is_in_no_place(mc, copy):
    copy = editing.introduce_shadow(copy, "gannet", "mist")
    mc = amber.merge(mc, copy)
    assert told(mc, edit(copy, "mist", notes="Cold")) == [("Unnamed shadow: notes “Cold”", False)]
    assert not amber.hand_out(mc, "corvin").records["mist"].stub


def test_a_newer_copy_sets_the_players_clock(mc, copy):
    assert amber.merge(amber.end_session(copy), amber.hand_out(mc, "corvin")).clock == mc.clock


def test_an_advance_is_one_change_with_its_cost_its_raise_and_its_new_thing(example):
    mc = editing.edit(example, "corvin", experience=20)
    knack = Advance(id="knack", name="A knack", size="minor", raises="strength")
    gifts = [Gift("hut", picks=1, new="location", name="Hut"), Gift("gannet", picks=1)]
    copy = advances.take_advance(amber.hand_out(mc, "corvin"), "corvin", knack, gifts, paying=True)
    mc = advances.take_advance(mc, "corvin", knack.but(id="own", name="Drill"), paying=True)
    found = comparison(mc, copy)
    assert ([p.clash for p in found.proposals], found.merged([]).records) == ([False], mc.records)
    merged = found.merged([0])
    assert (merged.records["corvin"].experience, merged.records["corvin"].traits["strength"]) == (0, 3)
    assert [sheet_of(merged, id)["allowance"] for id in ("hut", "gannet")] == [1, 2]
