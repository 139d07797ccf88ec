"""Nothing comes to light as a side effect, and nothing that a player meets depends on a hidden name."""

import json
import re
from random import Random

import pytest

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.building.indiscretions import indiscretion_in
from amber_sheet.rules.building.revealing import secrets_about, set_audience
from amber_sheet.rules.building.slips import unanswered_slips
from amber_sheet.rules.problems import all_problems, waive
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.ties import Role, add_tie
from amber_sheet.rules.sheets.visibility import Audience, concealed, hider_of
from amber_sheet.storage.format.writing import write_campaign
from tests.making import campaign, reloaded, seeds


def lair(name="Brand", notes="", **more):
    return campaign(
        version=3,
        characters={"ann": {"notes": notes}, "bo": {}, "x1": {"name": name, "npc": True, "hidden": True}},
        objects={"sword": {"holder": "ann"}, "x2": {"name": f"{name}'s ring", "holder": "x1"}},
        shadows={"mist": {}, "fen": {}},
        locations={"tower": {"shadow": "mist", "new_shadow": True}},
        places={"keep": {"ruler": "x1", "members": ["tower"]}, "home": {"ruler": "ann", "members": ["fen"]}},
        schemes={"plot": {"schemer": "x1"}},
        ties={"old": {"kind": "rival", "from": "ann", "to": "x1"}, "bos": {"from": "bo", "name": "Old Tom"}},
        **more,
    )


SECRETS = {"x1", "x2", "keep", "tower", "mist", "plot", "old"}


def test_what_is_secret_because_of_something_else_says_so():
    c = lair()
    assert concealed(c) == SECRETS
    assert {secrecy_phrase(c, c.records[id]) for id in SECRETS - {"x1"}} == {"hidden with Brand"}
    assert "mist" not in for_the_table(c).records


@pytest.mark.parametrize(
    "shown",
    [lambda c: set_audience(c, "mist", Audience.SHARED), lambda c: realms.move_member(c, "mist", "home")],
)
def test_an_introduced_shadow_is_open_once_it_is_known_or_in_an_open_realm(shown):
    assert concealed(shown(lair())) == SECRETS - {"mist"}


def test_a_tie_to_a_secret_is_hidden_in_its_own_right():
    assert add_tie(lair(), "new", "ann", Role("kin", True), "x1").records["new"].hidden
    assert not add_tie(lair(), "new", "ann", Role("kin", True), "bo").records["new"].hidden


@pytest.mark.parametrize("audience", [Audience.NAMED, Audience.SHARED])
def test_revealing_brings_to_light_only_what_is_ticked(audience):
    c = lair()
    assert {one.id for one in secrets_about(c, "x1", audience)} == {"x2", "keep", "old"}
    for ticked, also in (([], []), (["x2"], []), (["keep"], ["tower"]), (["old"], [])):
        after = set_audience(c, "x1", audience, ticked)
        assert concealed(after) == SECRETS - {"x1", *ticked, *also}
    assert concealed(set_audience(c, "x1", audience, SECRETS)) == set()


@pytest.mark.parametrize("seed", seeds(20, 200))
def test_no_verb_brings_to_light_more_than_it_is_about(seed):
    random, c = Random(seed), lair()
    for _ in range(12):
        id, other = (random.choice(c.records.ids()) for _ in range(2))
        verb = random.choice(
            [
                lambda c, id, other: set_audience(c, id, random.choice(list(Audience))),
                lambda c, id, other: editing.give(c, id, random.choice(["ann", None])),
                lambda c, id, other: editing.delete(c, id),
                lambda c, id, other: realms.move_member(c, id, other),
                lambda c, id, other: realms.split_off(c, other, id),
                lambda c, id, other: realms.move_location(c, id, None),
                lambda c, id, other: editing.introduce_shadow(c, id, f"new{random.random()}"),
                lambda c, id, other: realms.add_location(c, id, f"new{random.random()}"),
            ]
        )
        try:
            after = verb(c, id, other)
        except amber.RuleError:
            continue
        about = {
            id,
            *c.records[id].links(),
            *(one.id for one in c.records.referrers(id) if one.kind == "place"),
        }
        assert {id for id in concealed(c) - concealed(after) if id in after.records} <= about
        assert concealed(after) == {record.id for record in after.records if hider_of(after, record)}
        c = after


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("[[The Grey Hand|Some friends]]", "Some friends"),
        ("[[The Grey Hand\\|Some friends]]", "Some friends"),
        ("[[The Grey Hand|the grey  hand's men]]", "something unknown"),
        ("[[The Grey Hand#Past]]", "something unknown"),
        ("[[Foes/The Grey Hand#Past|them]]", "them"),
        ("[[Foes/the **grey** hand]]", "something unknown"),
        ("[[The Grey Hand/Sword]]", "Sword"),
        ("[[Sword|my blade]] and [[sword#Edge]]", "my blade and Sword"),
        ("[[bos]]", "something unknown"),
    ],
)
def test_every_form_of_mention_is_veiled_and_survives_a_players_edit(typed, read):
    c = lair("The Grey Hand", typed)
    copy = amber.hand_out(c, "ann")
    notes = copy.records["ann"].notes
    assert with_names(copy, notes) == read
    assert not re.search("grey|tom", write_campaign(copy).decode(), re.IGNORECASE)
    merged = amber.merge(c, editing.edit(copy, "ann", notes=f"See {notes}."))
    assert merged.records["ann"].notes == f"See {typed}."


@pytest.mark.parametrize("name", ["Al", "龍"])
def test_the_words_of_a_mention_never_give_its_own_name_however_short(name):
    copy = amber.hand_out(lair(name, f"[[{name}|{name} の men]]"), "ann")
    assert with_names(copy, copy.records["ann"].notes) == "something unknown"


@pytest.mark.parametrize(
    "typed",
    ["A friend came. Later [[Brand|A friend]] stole it.", "王は[[Brand|あの男]]に会った", "[[Brand|guard]]s"],
)
def test_a_mention_that_went_out_as_words_returns_to_its_own_place(typed):
    copy = amber.hand_out(c := lair(notes=typed), "ann")
    copy = editing.edit(copy, "ann", notes=copy.records["ann"].notes + " More.")
    assert amber.merge(c, copy).records["ann"].notes == f"{typed} More."


def test_a_player_can_unlink_an_open_mention():
    copy = amber.hand_out(c := lair(notes="[[Sword|my blade]]"), "ann")
    assert amber.merge(c, editing.edit(copy, "ann", notes="my blade")).records["ann"].notes == "my blade"


def test_a_member_that_was_hidden_by_itself_stays_so_when_its_realm_is_revealed():
    c = set_audience(realms.add_location(lair(), "fen", "vault"), "vault", Audience.HIDDEN)
    c = set_audience(c, "home", Audience.HIDDEN)
    assert concealed(c) - SECRETS == {"home", "fen", "vault"}
    assert concealed(set_audience(c, "home", Audience.NAMED)) - SECRETS == {"vault"}


def test_a_deleted_tie_keeps_its_name_from_others():
    c = editing.delete(lair(notes="[[bos]]"), "bos")
    assert b"Tom" not in write_campaign(amber.hand_out(c, "ann"))


def test_a_realm_wins_over_its_member_and_a_mention_outlasts_a_namesake():
    c = editing.rename(lair(notes="[[Marsh]] [[Sword]]"), "fen", "Marsh")
    c = editing.rename(editing.rename(c, "home", "Marsh"), "x2", "Sword")
    assert Mentions(c).in_note(c.records["ann"].notes)[1] == "sword"
    assert Mentions(c).meant("marsh") == "home"
    assert amber.hand_out(c, "ann").records["ann"].notes.endswith("[[Sword]]")


def test_a_mention_after_a_backslash_in_an_older_file_is_still_veiled():
    c = campaign(version=2, characters={"ann": {"notes": "a\\[[Brand]]"}, "brand": {"hidden": True}})
    assert b"Brand" not in write_campaign(amber.hand_out(c, "ann"))


@pytest.mark.parametrize(
    ("name", "note", "warned"),
    [
        ("The King's Bailiff", "ask the King’s\xa0**Bailiff** now", True),
        ("Zoë", "Zoe\u0308 came", True),
        ("黒王", "昨日黒王が来た", True),
        ("Brand", "王はBrandだ", True),
        ("Brand", "[[Sword|Brand's blade]]", True),
        ("Brand", "[[Brand of old]]", True),
        ("Brand", "Lord_Brand", True),
        ("Brand", "\\[[Brand]]", True),
        ("Brand", "Brandy, a brand, and [[Brand]] or [[Brand#Past]]", False),
        ("The Grey Hand", "Grey Hand men", True),
        ("Lord Quill", "Quill smiled", True),
        ("Lord Quill", "My Lord smiled", False),
        ("Ann Quill", "Ann smiled", False),
        ("Sword", "The Sword", False),
    ],
)
def test_a_hidden_name_in_plain_text_is_veiled_however_it_is_typed(name, note, warned):
    c = lair(name).but(notes=note)
    assert bool(unanswered_slips(c)) is warned
    assert ("something unknown" in for_the_table(c).notes) is warned


def test_a_waiver_does_not_quote_an_unknown_key_to_a_player():
    c = campaign(characters={"ann": {"is_the_traitor": True}})
    (problem,) = all_problems(c)
    assert b"traitor" not in write_campaign(amber.hand_out(waive(c, problem, "Fine"), "ann"))


def test_a_holder_is_not_told_what_their_object_did_to_someone_else():
    thing = {"holder": "ann", "independent": True, "uses": {"presence": 1}}
    c = campaign(characters={"ann": {}, "bo": {}}, objects={"imp": thing})
    c = amber.object_move(c, "imp", "presence", against="bo", options=["experience"], detail="Betray her")
    assert b"Betray" not in write_campaign(amber.hand_out(c, "ann"))


GUESSES = ["Brand", "Caine", "Sword", "Bo", "Blade", "x1", "Brand's ring"]
FORMS = ["[[{}]]", "[[{}|him]]", "[[{}#Past]]", "[[Foes/{}]]", "\\[[{}]]", "[[diary|{}]]", "{}"]


def all_that_a_player_meets(hidden_name, seed):
    """Plays the same evening, whatever the hidden character is called."""
    random, c, met = Random(seed), lair(hidden_name, "Fears [[x1]] and [[x1|a shade]]."), []
    copy = editing.create(amber.hand_out(c, "ann"), "page", "diary")
    for n in range(8):
        guess = random.choice(GUESSES)
        typed = random.choice(FORMS).format(random.choice([guess, guess.upper()]))
        match random.choice(["notes", "notes", "page", "rename", "tie", "proxy", "mc"]):
            case "notes":
                copy = editing.edit(copy, "ann", notes=f"{copy.records['ann'].notes} {typed}")
            case "page":
                copy = editing.edit(editing.create(copy, "page", f"p{n}"), f"p{n}", name=guess, notes=typed)
            case "rename":
                copy = editing.rename(copy, "sword", guess)
            case "tie":
                copy = add_tie(copy, f"t{n}", "ann", Role("captor", True), None, guess)
            case "proxy":
                copy = editing.edit(copy, "home", proxy=guess.title())
            case "mc":
                c = editing.rename(c, "x2", f"{hidden_name}{random.choice(['', ' II'])}")
        if random.random() < 0.6:
            c = reloaded(amber.merge(c, copy := reloaded(copy)))
            back = amber.hand_out(c, "ann")
            met += [amber.compare(copy, back), *map(readable, (back, for_the_table(c)))]
            copy = amber.merge(copy, back)
            met.append(readable(copy))
    return met


def readable(c):
    """All of a file but its ancestry, which is hashes."""
    data = json.loads(write_campaign(c))
    return {key: value for key, value in data.items() if key not in ("player_copy", "receipts", "states")}


@pytest.mark.parametrize("seed", seeds(15, 300))
def test_nothing_that_a_player_does_or_gets_depends_on_a_hidden_name(seed):
    met = [all_that_a_player_meets(name, seed) for name in ("Nobody Guessed", "Brand", "Sword", "Bo")]
    assert met[1:] == met[:1] * 3


def test_a_guess_stays_plain_in_both_files_and_comes_back_as_typed():
    typed, c = "I suspect [[Brand]] or [[Bo]] or [[Caine]].", lair()
    copy = editing.edit(amber.hand_out(c, "ann"), "ann", notes=typed)
    c = amber.merge(c, copy)
    back = amber.hand_out(c, "ann")
    assert with_names(c, c.records["ann"].notes) == with_names(back, back.records["ann"].notes) == typed
    assert (back.records["ann"].notes, amber.compare(copy, back)) == (typed, [])


def test_the_mcs_links_by_name_outlast_a_players_renaming_and_namesakes():
    c = campaign(
        characters={"ann": {}, "bo": {}}, objects={"sword": {"holder": "ann"}}, notes="[[Sword]] [[Bo]]"
    )
    copy = editing.create_named(editing.rename(amber.hand_out(c, "ann"), "sword", "Edge"), "page", "p", "Bo")
    merged = amber.merge(c, copy)
    assert Mentions(merged).in_note(merged.notes) == ["sword", "bo"]


@pytest.mark.parametrize("key", ["Brand", "x1", "brand", "x1|Brand"])
def test_a_mention_in_a_text_that_is_no_note_is_veiled(key):
    c = amber.gain_respect(lair(), "ann", 1, reason=f"Bested [[{key}]] with [[Bo]]")
    for told in (amber.hand_out(c, "ann"), for_the_table(c)):
        assert list(told.ledger)[-1].reason == "Bested something unknown with [[Bo]]"


@pytest.mark.parametrize(("field", "is_asked"), [("purpose", True), ("name", True), ("notes", False)])
def test_a_secret_name_in_brackets_on_a_players_thing_is_asked_about_or_veiled(field, is_asked):
    c = lair()
    typed = editing.edit(c, "sword", **{field: "To kill [[Brand]]"})
    found = indiscretion_in(c, typed)
    assert bool(found) == is_asked
    assert b"Brand" not in write_campaign(amber.hand_out(found.mended if found else typed, "ann"))


def test_a_secret_name_in_the_proxy_of_a_shared_realm_is_veiled():
    c = editing.edit(lair(), "keep", ruler=None, proxy="Brand's man", known=True)
    for told in (amber.hand_out(c, "ann"), for_the_table(c)):
        assert "keep" in told.records and b"Brand" not in write_campaign(told)
