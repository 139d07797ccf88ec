"""What tables do every month, through the public verbs, real files and a text editor."""

import json
import time

import pytest

import amber_sheet as amber
from amber_sheet.exchange.history.recording import Lineage
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.editing import edit
from amber_sheet.rules.model.lines import Struck
from amber_sheet.rules.model.records import RECORD_KINDS
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.rules.sheets.holdings import objects_of
from tests.making import problems, reloaded, respect


@pytest.fixture
def typed(tmp_path):
    """Saves a campaign, changes one record in the text, and opens it again."""

    def retype(c, id="", **fields):
        amber.save(c, path := tmp_path / "typed.amber")
        data = json.loads(path.read_bytes())
        for record in (r for kind in RECORD_KINDS for r in data.get(f"{kind}s", ()) if r["id"] == id):
            record |= fields
        for key in fields if not id else ():
            data[key] = data.get(key, []) + fields[key]
        path.write_text(json.dumps(data), "utf-8")
        return amber.load(path)

    return retype


def fresh(mc):
    return amber.hand_out(mc, "corvin")


def clashes(mine, theirs):
    return [change.clash for change in amber.compare(mine, theirs)]


def corvin(c):
    who = c.records["corvin"]
    return who.experience, respect(c, "corvin")[0], who.notes, [o.name for o in objects_of(c, "corvin")][2:]


SWORD = {"id": "sword", "name": "Sword", "holder": "corvin"}


@pytest.fixture
def worked(copy, typed):
    c = typed(typed(copy, "corvin", notes="Mine", experience=11), objects=[SWORD])
    return amber.gain_respect(c, "corvin", 5, reason="A feast")


@pytest.mark.parametrize("keeps_own_file", [True, False])
def test_a_restored_campaign_is_offered_the_work_again_and_never_erases_it(mc, worked, keeps_own_file):
    newer = fresh(amber.merge(mc, worked))
    file = amber.merge(worked, newer) if keeps_own_file else newer
    assert "restored" in amber.compare(mc, file)[0].text
    assert not any(clashes(mc, file))
    for after in (amber.merge(mc, file), amber.merge(file, fresh(mc), prefer="theirs")):
        assert corvin(after) == (11, 7, "Mine", ["Sword"])
    mc = amber.merge(mc, file)
    assert (amber.compare(mc, worked), amber.compare(file, fresh(mc))) == ([], [])


def test_what_the_mc_awarded_after_the_backup_comes_back_too(mc, worked):
    later = amber.gain_respect(amber.end_session(amber.merge(mc, worked)), "corvin", 2, reason="Thanks")
    assert respect(amber.merge(mc, fresh(later)), "corvin") == (9, 0)


def test_boxes_ticked_in_an_earlier_file_count_once(mc, copy, typed):
    mc = amber.merge(mc, typed(typed(copy, "corvin", notes="one"), "corvin", notes="two"))
    earlier = typed(copy, "corvin", experience=11)
    for _ in range(2):
        mc = amber.merge(mc, earlier, prefer="theirs")
        earlier = amber.merge(earlier, fresh(mc), prefer="theirs")
    assert corvin(mc) == corvin(earlier) == (11, 2, "two", [])


def test_a_copy_from_the_mail_takes_nothing_back(mc, copy, worked):
    mc = amber.merge(mc, worked)
    for n in range(20):
        copy = edit(copy, "ember", notes="x" * n)
    assert [change.text[:12] for change in amber.compare(mc, copy)] == ["Ember: notes"]


def test_either_of_a_players_files_takes_the_other_in(mc, copy, typed):
    old = typed(copy, "corvin", notes="Unsent")
    new = typed(typed(fresh(mc := typed(mc, "ember", form="Grey")), "corvin", experience=10), objects=[SWORD])
    mc = amber.merge(mc, new)
    for joined in (amber.merge(old, new), amber.merge(new, old)):
        assert corvin(joined) == corvin(amber.merge(mc, joined)) == (10, 2, "Unsent", ["Sword"])
        assert joined.records["ember"].form == "Grey"


def test_hold_and_an_objects_harm_add_up(mc, typed):
    copy = fresh(mc := typed(mc, "corvin", hold={"luck": 2}))
    mc = typed(typed(mc, "corvin", hold={"luck": 5}), "ember", harm=1)
    copy = typed(typed(copy, "corvin", hold={"luck": 1}), "ember", harm=2)
    assert clashes(mc, copy) == [False, False]
    for c in (amber.merge(mc, copy), amber.merge(copy, fresh(mc))):
        assert (c.records["corvin"].hold, c.records["ember"].harm) == ({"luck": 4}, 3)


@pytest.mark.parametrize(("prefer", "boxes"), [("mine", 11), ("theirs", 13)])
def test_two_numbers_typed_over_one_state_are_a_clash(mc, copy, typed, prefer, boxes):
    mc, again = amber.merge(mc, typed(copy, "corvin", experience=11)), typed(copy, "corvin", experience=13)
    assert clashes(mc, again) == [True]
    mc = amber.merge(mc, again, prefer=prefer)
    assert corvin(mc)[0] == corvin(amber.merge(again, fresh(mc)))[0] == boxes


def test_a_roll_in_a_downtime_of_ones_own_is_a_clash(mc, copy):
    def mastered(c):
        return amber.roll(c, "corvin", "psyche", move="master", target="ember", dice=(1, 1))

    assert (clashes(mc, mastered(copy)), clashes(mc, mastered(amber.downtime(copy)))) == ([False], [True])


def test_two_typed_lines_with_one_id_are_both_kept_as_a_problem(mc, copy, typed):
    mc, copy = (
        typed(c, ledger=[{"id": "l1", "character": "corvin", "real": n}]) for c, n in ((mc, 1), (copy, 4))
    )
    for c in (amber.merge(mc, copy), amber.merge(copy, fresh(mc))):
        assert (respect(reloaded(c), "corvin"), len(problems(c))) == ((7, 0), 1)


@pytest.mark.parametrize("how", ["typed", "played"])
def test_hand_outs_are_ordered_by_what_they_have_seen(mc, copy, typed, monkeypatch, how):
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    newer = fresh(typed(mc, "ember", form="Grey") if how == "typed" else amber.end_session(mc))
    assert (clashes(copy, newer), clashes(newer, copy)) == ([False], [])
    assert amber.merge(newer, copy, prefer="theirs") is newer


def test_a_roll_says_what_it_relied_on(mc, copy, typed):
    copy = amber.roll(typed(copy, "corvin", traits={"psyche": 3}), "corvin", "psyche", dice=(3, 3))
    texts = [change.text for change in amber.compare(mc, copy)]
    assert "Corvin: psyche +3 (here: psyche 0)" in texts
    assert texts[-1].endswith("It relies on psyche +3, which is 0 here.")


def test_a_players_edits_to_what_was_given_away_are_a_clash_for_them(mc, copy, typed):
    copy, mc = typed(copy, "ember", notes="Mine"), editing.give(mc, "ember", "maren")
    assert clashes(copy, fresh(amber.merge(mc, copy))) == [True]


def test_undo_is_one_more_edit_and_typing_is_one(mc, copy):
    lineage, ticked = Lineage(copy), edit(copy, "corvin", experience=11)
    for n in range(50):
        ticked = edit(ticked, "corvin", notes="x" * n)
    assert len(lineage.recorded(ticked).copy.history) == 2
    merged = amber.merge(mc, lineage.recorded(ticked))
    assert (corvin(merged)[0], corvin(amber.merge(merged, lineage.recorded(copy)))) == (11, corvin(mc))


def test_saving_an_unchanged_campaign_changes_no_byte(mc, tmp_path):
    amber.save(mc, first := tmp_path / "first.amber")
    amber.save(amber.load(first), second := tmp_path / "second.amber")
    assert first.read_bytes() == second.read_bytes()


def test_a_program_that_saves_twice_has_restored_nothing(mc, tmp_path, typed):
    amber.save(mc, path := tmp_path / "mc.amber")
    copy = fresh(amber.load(path))
    amber.save(amber.downtime(mc), path)
    assert amber.compare(typed(amber.load(path), "ember", form="Grey"), copy) == []


def test_a_line_that_is_retyped_after_it_was_sent_is_a_clash(mc, copy, typed):
    first, again = (
        typed(copy, ledger=[{"id": "l1", "character": "corvin", "real": 5, "reason": why}])
        for why in ("Fest", "Feast")
    )
    mc = amber.merge(mc, first)
    assert (clashes(mc, again), respect(amber.merge(mc, again, prefer="theirs"), "corvin")) == (
        [True],
        (7, 0),
    )


def test_a_copy_whose_ancestry_is_spoiled_doubles_nothing(mc, worked):
    spoiled = worked.but(copy=worked.copy.but(facts={}, history=()))
    assert corvin(amber.merge(mc, spoiled, prefer="theirs")) == (11, 7, "Mine", ["Sword"])


def test_the_log_says_struck_once_and_only_of_what_is_gone(example):
    mc = amber.object_move(
        amber.roll(example, "corvin", "warfare", dice=(1, 2)), "bailiff", "power", against="corvin"
    )
    copy = amber.hand_out(mc, "corvin")
    for line in list(copy.log)[-2:]:
        copy = strike(copy, line)
    merged = amber.merge(strike(mc, list(mc.log)[-2]), copy)
    assert [line.what for line in merged.log if isinstance(line, Struck)] == ["roll"]
