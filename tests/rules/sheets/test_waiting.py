import amber_sheet as amber
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.building import advances, editing
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.play.story import with_story_logged
from amber_sheet.rules.sheets import features
from amber_sheet.rules.sheets.creation import advances_wait
from amber_sheet.rules.sheets.holdings import awaited_events
from tests.making import FIXTURES, campaign, reloaded


def waits(c, id="a"):
    return advances_wait(c, c.records[id])


def test_starting_advances_wait_through_play_until_taken_or_dismissed():
    c = reloaded(amber.roll(campaign(characters={"a": {"experience": 20}}), "a", "psyche"))
    c = advances.take_advance(c, "a", Advance(id="bought", size="major"), paying=True)
    assert waits(c)
    assert not waits(editing.edit(c, "a", dismissed_advances=True))
    for n, size in enumerate(["major"] * 3 + ["minor"]):
        assert waits(c)
        c = advances.take_advance(c, "a", Advance(id=f"start-{n}", size=size), paying=False)
    assert not waits(c)


def test_a_character_who_rolled_in_an_older_release_has_none_waiting():
    c = editing.edit(amber.load(FIXTURES / "version-2.amber"), "corvin", advances=())
    assert not waits(c, "corvin")
    assert not waits(amber.roll(c, "corvin", "psyche"), "corvin")


def test_an_event_waits_until_it_has_happened_and_then_is_told(example):
    before = amber.begin_session(example)
    assert [location.id for location in awaited_events(before, "ysolde")] == ["market"]
    after = with_story_logged(before, editing.edit(before, "market", happened=True))
    assert awaited_events(reloaded(after), "ysolde") == []
    assert sentence(after, list(after.log)[-1]) == (
        "The fortuitous event at The Lantern Market happens: an auction of the king's saddle."
    )
    assert list(with_story_logged(after, editing.edit(after, "market", happened=False)).log) == list(
        before.log
    )


def test_a_starting_advance_that_is_removed_after_a_roll_waits_again():
    majors = [{"id": f"start-{n}", "size": "major"} for n in range(4)]
    c = editing.edit(campaign(characters={"a": {}}), "a", advances=tuple(Advance(**one) for one in majors))
    c = amber.roll(c, "a", "psyche")
    assert (waits(c), waits(advances.remove_advance(c, "a", "start-0"))) == (False, True)


def test_an_event_that_is_picked_again_waits_and_the_last_is_told_as_it_was(example):
    before = amber.begin_session(example)
    told = with_story_logged(before, editing.edit(before, "market", happened=True))
    c = with_story_logged(told, features.drop(told, "market", "event"))
    c = features.set_detail(features.take(c, "market", "event"), "market", "event", "a wedding")
    assert [location.id for location in awaited_events(c, "ysolde")] == ["market"]
    assert sentence(c, list(c.log)[-1]).endswith("an auction of the king's saddle.")
