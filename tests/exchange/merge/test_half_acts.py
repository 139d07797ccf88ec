"""Take In leaves no half of an act, and loses nothing that waits or joins."""

import re
from contextlib import suppress
from random import Random

import pytest

import amber_sheet as amber
from amber_sheet.exchange.history.recording import waiting_edits
from amber_sheet.exchange.merge.mcs_word import waiting_phrase
from amber_sheet.exchange.merge.merging import comparison
from amber_sheet.rules.building import advances, editing, schemes
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.building.ideas import ideas, take_idea
from amber_sheet.rules.model.campaign import Move
from amber_sheet.rules.model.parts import Advance, Caveat
from amber_sheet.rules.model.records import NotePage, Scheme
from amber_sheet.rules.play import clock
from amber_sheet.rules.problems import all_problems
from amber_sheet.rules.sheets import counts
from amber_sheet.rules.sheets.holdings import things_of
from amber_sheet.rules.sheets.ties import Role, add_tie
from tests.making import random_edit, random_play, reloaded, seeds


def codes(c):
    return {(problem.record, problem.code) for problem in all_problems(c)}


def took(c, idea, id, who="corvin", **more):
    return take_idea(c, who, ideas()[idea], Advance(id=id, **more))


def any_verb(c, random):
    """One of all that a player can do to their own part of a file."""
    new, scheme = f"new-{random.getrandbits(40)}", random.choice(c.records.every(Scheme) or [None])
    things = things_of(c, "corvin")
    verbs = [
        *[lambda: random_edit(c, random)] * 6,
        *[lambda: random_play(c, random, timekeeper=False)] * 2,
        lambda: took(c, random.choice(list(ideas())), new),
        lambda: editing.duplicate(c, random.choice(things).id, new) if things else c,
        lambda: add_tie(c, new, "corvin", Role("parent", random.random() < 0.5), "maren"),
    ]
    if scheme and scheme.caveats:
        gift = Gift(new, 2, new=random.choice(["object", "shadow"]))
        met = c.put(scheme.but(caveats=tuple(caveat.but(met=True) for caveat in scheme.caveats)))
        verbs += [lambda: schemes.bring_off(met, scheme.id, [gift])]
    with suppress(amber.RuleError):
        return random.choice(verbs)()
    return c


@pytest.mark.parametrize("seed", seeds(25, 300))
def test_no_choice_of_ticks_leaves_a_new_problem_without_a_clash(example, seed):
    random = Random(seed)
    mc = amber.begin_session(editing.edit(example, "corvin", experience=20))
    copy = amber.hand_out(mc, "corvin")
    for _ in range(10):
        copy, mc = any_verb(copy, random), any_verb(mc, random) if random.random() < 0.6 else mc
    found, known = comparison(mc, copy), codes(mc) | codes(copy)
    assert codes(amber.merge(mc, copy)) <= known
    for _ in range(4):
        ticked = [n for n in range(len(found.proposals)) if random.random() < 0.7]
        clashes = found.half_acts.culprits(ticked)
        assert clashes or codes(found.merged(ticked)) <= known
        assert codes(found.merged([n for n in ticked if n not in clashes], later=clashes)) <= known


def test_an_advance_and_the_realm_that_it_made_are_one_change(mc):
    mc = editing.edit(mc, "corvin", experience=20)
    found = comparison(mc, took(amber.hand_out(mc, "corvin"), "realm", "land"))
    (change,) = (one for one in found.proposals if not one.needs_word)
    assert "a new place" in change.text
    refused = found.merged([], later=[n for n, one in enumerate(found.proposals) if one.needs_word])
    assert (list(refused.records), waiting_edits(refused)) == (list(mc.records), [])


def test_a_scheme_that_is_brought_off_clashes_with_a_caveat_that_is_not_met(mc):
    mc = editing.edit(mc, "second-bloom", caveats=(Caveat(id="wait"),), any=False)
    met = editing.edit(amber.hand_out(mc, "corvin"), "second-bloom", caveats=(Caveat(id="wait", met=True),))
    copy = schemes.bring_off(met, "second-bloom")
    found = comparison(mc, copy)
    (done,) = (n for n, one in enumerate(found.proposals) if one.cause)
    assert list(found.half_acts.culprits([done])) == [done]
    mc = schemes.add_caveat(mc, "second-bloom", "more", "cost")
    assert [change.clash for change in amber.compare(mc, copy)] == [False, True]
    for sent in (copy, amber.merge(copy, amber.hand_out(mc, "corvin"))):
        assert amber.merge(mc, sent).records["second-bloom"].state == "open"


def test_training_is_had_twice_and_a_power_once(mc):
    mc = editing.edit(mc, "corvin", experience=20, advances=(Advance(id="first", name="Training"),))
    copy = amber.hand_out(mc, "corvin")
    trained = amber.merge(mc, took(copy, "training", "again", raises="fortune"))
    assert [one.name for one in trained.records["corvin"].advances] == ["Training"] * 2
    mc, copy = took(mc, "shapeshifter", "mcs"), took(copy, "shapeshifter", "players")
    assert not any(change.clash for change in amber.compare(mc, copy))
    described = advances.set_advance(
        copy, "corvin", Advance(id="players", name="Shapeshifter", text="A wolf")
    )
    assert [change.clash for change in amber.compare(mc, described)] == [True]
    merged = amber.merge(mc, copy)
    for file in (merged, *(amber.merge(copy, amber.hand_out(c, "corvin")) for c in (mc, merged))):
        who = file.records["corvin"]
        assert ([one.id for one in who.advances], who.experience) == (["first", "mcs"], 0)


def newcomer():
    c = editing.lone_character()
    who = c.copy.character
    c = editing.create(editing.rename(c, who, "Wren"), "shadow", "isle", who)
    return who, counts.set_count(counts.set_count(c, "isle", "might", 1), "isle", "magic", 1)


def with_defaults(mc, file):
    found = comparison(mc, file)
    later = [n for n, one in enumerate(found.proposals) if one.needs_word]
    return reloaded(found.merged([n for n in range(len(found.proposals)) if n not in later], later=later))


@pytest.mark.parametrize("is_a_copy", [True, False])
def test_what_is_left_for_later_waits_in_the_players_file_and_is_asked_again(mc, is_a_copy):
    who, file = newcomer()
    file = file if is_a_copy else file.but(copy=None)
    mc = with_defaults(mc, file)
    file = reloaded(amber.merge(file, amber.hand_out(mc, who)))
    assert (mc.records["isle"].tributes, file.records["isle"].tributes) == ({}, {"might": 1, "magic": 1})
    assert (
        waiting_phrase(file, file.records["isle"])
        == "Waiting for the MC's word: magic, might for Unnamed shadow."
    )
    assert [bool(one.needs_word) for one in comparison(mc, file).proposals] == [True]
    assert with_defaults(mc, file) == mc
    allowed, refused = amber.merge(mc, file), comparison(mc, file).merged([])
    chosen = counts.set_count(mc, "isle", "wealth", 2)
    for answer, tributes in ((allowed, {"might": 1, "magic": 1}), (refused, {}), (chosen, {"wealth": 2})):
        back = amber.merge(file, amber.hand_out(answer, who))
        assert (back.records["isle"].tributes, waiting_phrase(back, back.records["isle"])) == (tributes, "")


def test_joining_loses_nothing_that_the_player_typed(mc):
    who, file = newcomer()
    file = clock.add_note(editing.edit_campaign(file, "notes", "zqplans"), "zqfirst")
    file = file.but(moves=(*file.moves, Move(id="own", name="zqmove", trigger="zqtrigger")))
    mc = with_defaults(mc, file)
    assert "zqfirst" in " ".join(page.notes for page in mc.records.every(NotePage) if page.author == who)
    file, copy = clock.add_note(file, "zqsecond"), amber.hand_out(mc, who)
    assert not any(change.clash for change in amber.compare(file, copy))
    file = amber.merge(file, copy)
    mc = with_defaults(mc, file)
    for c in (mc, amber.merge(file, amber.hand_out(mc, who))):
        journal = " ".join(page.notes for page in c.records.every(NotePage) if page.author == who)
        assert re.findall(r"zq(\w+)", journal.lower()) == ["first", "second", "plans", "move", "trigger"]
