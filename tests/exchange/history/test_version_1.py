"""Files that release 1.0.0 saved at one table, and its reports of them and of their merges.

The MC handed out `untouched`, took in `sent` less one change, played on to `mid-fight`, and handed out
`newer`. Meanwhile the player went on from `sent` to `edited`.
"""

import json

import pytest

import amber_sheet as amber
from amber_sheet.exchange.history.facts import slot
from amber_sheet.exchange.history.recording import Lineage, recorded
from amber_sheet.rules.building import editing
from amber_sheet.storage.format.reading import read_campaign
from amber_sheet.storage.format.writing import write_campaign
from tests.exchange.releases import as_version_2, base_of_version_1
from tests.making import FIXTURES, as_released, campaign, problems, reloaded, sheet_of

TABLE = FIXTURES / "version-1-table"
REPORTS = json.loads((TABLE / "reports.json").read_bytes())


def assert_as_released(c, name):
    assert as_released(amber.report(c), REPORTS[name]) == REPORTS[name]


def old(name):
    return amber.load(TABLE / f"{name}.amber")


@pytest.mark.parametrize("name", ["mid-fight.amber", "edited.amber", "corvin.pdf"])
def test_each_opens_whole(name):
    assert_as_released(reloaded(amber.load(TABLE / name)), name)


def test_what_is_untouched_or_was_taken_in_proposes_nothing():
    for copy in (*map(old, ("untouched", "sent", "newer")), amber.load(TABLE / "corvin.pdf")):
        assert amber.compare(old("mid-fight"), reloaded(recorded(copy))) == []


@pytest.mark.parametrize("prefer", ["mine", "theirs"])
def test_an_edited_copy_merges_as_it_did_in_both_directions(prefer):
    mc, edited = old("mid-fight"), old("edited")
    assert_as_released(amber.merge(mc, edited, prefer=prefer), f"the MC takes in, preferring {prefer}")
    for newer in (old("newer"), amber.hand_out(mc, "corvin")):
        merged = amber.merge(edited, newer, prefer=prefer)
        assert_as_released(merged, f"the player takes in, preferring {prefer}")
        assert sheet_of(amber.merge(mc, merged), "corvin")["experience"] == 13


def test_an_old_copy_goes_on_in_this_version_and_counts_once():
    mc = reloaded(amber.merge(old("mid-fight"), copy := old("edited")))
    copy = Lineage(copy).recorded(editing.edit(copy, "corvin", experience=15, notes="On"))
    mc = amber.merge(mc, copy)
    copy = amber.merge(copy, amber.hand_out(mc, "corvin"))
    assert (mc.records["corvin"].experience, copy.records["corvin"].experience) == (15, 15)
    assert [amber.compare(mc, file) for file in (copy, old("edited"), old("sent"))] == [[], [], []]


def test_a_player_who_has_not_updated_can_go_on_sending():
    mc = old("mid-fight").but(receipts=())
    mc = editing.edit(editing.edit(mc, "corvin", experience=9), "ember", notes="")
    mc = amber.merge(mc, old("sent"))
    assert [change.text[:11] for change in amber.compare(mc, old("edited")) if change.clash] == [
        "Ember: form"
    ]
    assert amber.merge(mc, old("edited")).records["corvin"].experience == 13


@pytest.mark.parametrize("shape", [7, "odd", [{"a": None}], {"b": [1]}])
def test_a_key_that_only_now_means_something_is_kept(shape):
    inside = {"portrait_top": shape, "advances": shape}
    c = campaign(
        states=shape,
        features=shape,
        characters={"a": inside},
        moves=[{"id": "m", "name": "", "weak": {"favored": shape}}],
    )
    saved = json.loads(write_campaign(c))
    assert [saved["states (version 1)"], saved["characters"][0]["portrait_top (version 1)"]] == [shape, shape]
    assert len(problems(c)) == 5


@pytest.mark.parametrize("by_mc", [[], ["The MC's"]])
@pytest.mark.parametrize("by_player", [lambda names: [*names, "New"], lambda names: names[1:]])
def test_advances_that_were_changed_in_version_1_arrive(by_mc, by_player):
    mc, copy = (json.loads((TABLE / f"{name}.amber").read_bytes()) for name in ("mid-fight", "newer"))
    mine, theirs = (next(who for who in data["characters"] if who["id"] == "corvin") for data in (mc, copy))
    mine["major_advances"] = mine["major_advances"] + by_mc
    theirs["major_advances"], copy["player_copy"]["edits"] = by_player(theirs["major_advances"]), 99
    merged = amber.merge(*(read_campaign(json.dumps(data).encode()) for data in (mc, copy)))
    majors = [one.name for one in merged.records["corvin"].advances if one.size == "major"]
    assert sorted(majors) == sorted(theirs["major_advances"] + by_mc)


def test_advances_that_both_sides_retyped_in_version_1_are_a_clash():
    files = [json.loads((TABLE / f"{name}.amber").read_bytes()) for name in ("mid-fight", "newer")]
    for data, name in zip(files, ("The MC's", "Mine"), strict=True):
        next(who for who in data["characters"] if who["id"] == "corvin")["major_advances"][0] = name
    files[1]["player_copy"]["edits"] = 99
    changes = amber.compare(*(read_campaign(json.dumps(data).encode()) for data in files))
    assert [change.clash for change in changes] == [True, True]


def test_the_tests_write_version_1_as_that_release_did():
    copy = old("untouched")
    who = copy.records["corvin"]
    ours, real = base_of_version_1(copy.put(who.but(advances=()))), dict(copy.copy.base)
    for size in ("major", "minor"):
        real.pop(slot("corvin", (f"{size}_advances",)), None)
    assert ours == real


@pytest.mark.parametrize("prefer", ["mine", "theirs"])
@pytest.mark.parametrize("late", ["untouched", "sent", "edited"])
@pytest.mark.parametrize("saved_by", [bytes, as_version_2])
def test_an_older_file_that_comes_late_takes_nothing_back(prefer, late, saved_by):
    mc, copy = old("mid-fight"), old("edited")
    copy = editing.edit(copy, "corvin", experience=copy.records["corvin"].experience + 2, notes="Rewritten")
    copy = amber.merge(copy, amber.hand_out(mc, "corvin"))
    mc = reloaded(amber.merge(mc, read_campaign(saved_by(write_campaign(recorded(copy)))), prefer="theirs"))
    assert (mc.records["corvin"].experience, mc.records["corvin"].notes) == (15, "Rewritten")
    assert amber.merge(mc, old(late), prefer=prefer).records == mc.records
