"""No step changes what players have read, or hands them the MC's words."""

import re
from functools import partial

import pytest

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.keeping_secrets import are_notes_left_behind, with_notes_going_along
from amber_sheet.rules.building.revealing import secrets_about, set_audience
from amber_sheet.rules.model.lines import Roll
from amber_sheet.rules.model.records import NotePage, Object
from amber_sheet.rules.model.secret_passages import sections_in
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.play.story import chronicled
from amber_sheet.rules.sheets.visibility import Audience
from amber_sheet.storage.format.writing import write_campaign


def after(c, *verbs):
    for verb in verbs:
        c = chronicled(c, verb(c))
    return c


def all_that_goes_out(c):
    files = for_the_table(c), amber.hand_out(c, "corvin"), amber.hand_out(c, "maren")
    return " ".join(write_campaign(file).decode() for file in files)


@pytest.fixture
def plot(example):
    ring = Object(id="ring", name="Ring", holder="quill", known=True, notes="Forged by Mordaunt. %%Cursed%%")
    return editing.create_npc(amber.begin_session(example), "m", "Mordaunt").put(ring)


@pytest.mark.parametrize(
    "verb", [lambda c: editing.delete(c, "quill"), lambda c: editing.edit(c, "quill", npc=False)]
)
def test_an_npcs_lines_stay_the_mcs(plot, verb):
    c = after(amber.roll(amber.gain_respect(plot, "quill", 2, reason="A bribe"), "quill", "psyche"), verb)
    assert "bribe" not in all_that_goes_out(c)
    assert not [line for line in for_the_table(c).log if isinstance(line, Roll) and line.character == "quill"]


@pytest.mark.parametrize("verb", [handing_over.give, handing_over.lend])
def test_what_comes_to_a_player_names_no_secret(plot, verb):
    c = editing.edit(plot, "ring", name="Mordaunt's ring", purpose="To spy %%on Corvin%%")
    c = after(c, lambda c: verb(c, "ring", "corvin"))
    assert not re.search("Mordaunt|Cursed|on Corvin", all_that_goes_out(c))
    assert all(words in str(c.records["ring"]) for words in ("Mordaunt's ring", "Cursed", "on Corvin"))


@pytest.mark.parametrize("typed", ["Worth 100%% more", "Mine %%all mine%% now", "Is it Mordaunt?"])
def test_a_borrower_keeps_their_own_words_and_gets_none_of_the_mcs(plot, typed):
    c = after(plot, lambda c: handing_over.lend(c, "ring", "corvin"))
    c = amber.merge(c, editing.edit(amber.hand_out(c, "corvin"), "ring", notes=typed))
    assert amber.hand_out(c, "corvin").records["ring"].notes == typed
    assert "Cursed" in c.records["ring"].notes


def test_a_gift_does_not_tell_its_purpose_unless_that_is_ticked(plot):
    c = editing.edit(plot, "ring", purpose="To poison the king", notes="")
    assert are_notes_left_behind(c, "ring", "corvin")
    for file, is_told in ((c, False), (with_notes_going_along(c, "ring"), True)):
        given = after(file, lambda c: handing_over.give(c, "ring", "corvin"))
        assert ("poison" in all_that_goes_out(given), "poison" in str(given.records["ring"])) == (
            is_told,
            True,
        )


def test_a_reveal_does_not_say_who_took_a_realm_unless_that_is_ticked(plot):
    c = after(plot, lambda c: handing_over.take_by_force(c, "march", "m", troubled=True))
    assert [one.id for one in secrets_about(c, "m", Audience.NAMED)] == ["march"]
    for also, ruler in (([], "someone unknown"), (["march"], "Mordaunt")):
        table = for_the_table(after(c, partial(set_audience, id="m", audience=Audience.NAMED, also=also)))
        assert table.name_of(table.records["march"].ruler) == ruler


@pytest.mark.parametrize(
    "verb",
    [lambda c: editing.delete(c, "m"), lambda c: editing.edit(c, "ring", notes="Once forged by Mordaunt.")],
)
def test_an_old_sentence_stays_veiled_after_a_reveal(plot, verb):
    c = after(plot, lambda c: set_audience(c, "m", Audience.NAMED), verb)
    assert "by something unknown" in for_the_table(c).records["ring"].notes


@pytest.mark.parametrize(
    "typed",
    [
        "[[Mordaunt's plan]]",
        "[[ring#Mordaunt|it]]",
        "[it](Mordaunt%20(spy).md)",
        "![[mordaunt.png]]",
        "[1]: mordaunt.md",
    ],
)
def test_no_link_carries_a_secret_name(plot, typed):
    c = plot.put(NotePage(id="p", name="Mordaunt's plan", known=True)).but(notes=typed)
    assert "mordaunt" not in all_that_goes_out(c).lower()


def test_a_secret_does_not_mangle_a_longer_open_name(plot):
    assert (
        for_the_table(editing.create_named(plot, "location", "r", "Regency")).name_of("council")
        == "The Regency Council"
    )


def test_an_underlined_heading_begins_a_section():
    assert [
        (one.heading, one.is_for_the_mc) for one in sections_in("Inn\n===\nWarm\n\nGM Notes\n---\nSpies")
    ] == [("Inn", False), ("GM Notes", True)]
