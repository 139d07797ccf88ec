import json
from functools import partial
from typing import get_args

import pytest

import amber_sheet as amber
from amber_sheet.exchange.history.recording import recorded
from amber_sheet.exchange.merge.merging import comparison
from amber_sheet.exchange.secrecy.gate import as_if_shared, for_the_table
from amber_sheet.presentation.chronicle import recap
from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.printing.order import printable
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Clock, HouseRules, Move, Name, Outcome, Waiver
from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.lines import AnyLine, Roll, Term
from amber_sheet.rules.model.records import RECORD_KINDS, SECRECY_BOOKKEEPING
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.play import clock
from amber_sheet.rules.play.story import with_story_logged
from amber_sheet.rules.problems import all_problems, waive
from amber_sheet.rules.sheets.ties import Role, add_tie
from amber_sheet.storage.format.writing import write_campaign
from tests.making import campaign, sheet_of

SECRET = "zqsecret"
OTHERS = "zqother"


def marked(kind, marker, **fields):
    """Every text field of a record holds the marker."""
    texts = [name for name, field in RECORD_KINDS[kind].model_fields.items() if field.default == ""]
    return {"name": marker, **dict.fromkeys(texts, marker), **fields}


def campaign_of_secrets():
    keys = [*(f"{SECRET}{n}" for n in range(1, 16)), SECRET, f" {SECRET.upper()}", "abroad", "private"]
    keys += [
        f"{SECRET}|friends",
        f"{SECRET}1|old {SECRET}",
        f"{SECRET}#Past",
        f"Foes/{SECRET}",
        f"{SECRET}/Abroad",
    ]
    mentions = " ".join(f"[[{key}]]" for key in keys)
    private = {"mc_notes": f"{SECRET} [[me]] [[sword]]", "mc_note": SECRET, "notes": mentions}
    beast = marked("object", SECRET, hidden=True, holder="me", independent=True, features=["real"])
    c = campaign(
        version=2,
        **private,
        house_rules={"plot": SECRET},
        characters={
            "me": private,
            "rival": marked("character", OTHERS, name="Rival"),
            SECRET + "1": marked("character", SECRET, hidden=True),
        },
        objects={
            "sword": {**private, "holder": "me", "uses": {"power": 2, "psyche": 2}},
            SECRET + "2": beast | {"uses": {"power": 2, "fortune": 1}},
            SECRET + "3": beast,
            "theirs": marked("object", OTHERS, holder="rival"),
            "loan": {**private, "holder": SECRET + "1", "owner": "me"},
            "crown": {**private, "holder": SECRET + "1", "known": True},
            SECRET + "7": marked("object", SECRET, holder=SECRET + "1"),
        },
        shadows={
            "home": {**private, "ways_to": [SECRET + "4", "abroad"], "features": ["ways"]},
            "abroad": marked("shadow", OTHERS, name="Abroad"),
            SECRET + "4": marked("shadow", SECRET, hidden=True, chaos="influence"),
        },
        locations={
            "inn": {**private, "shadow": SECRET + "4", "new_shadow": True},
            "hut": {"shadow": SECRET + "4"},
            "gift": marked(
                "location", OTHERS, name="Gift", shadow="home", new_shadow=True, features=["shadow-real"]
            ),
            SECRET + "5": marked("location", SECRET, hidden=True, shadow="home", features=["place-of-power"]),
        },
        places={
            "realm": {
                **private,
                "ruler": "me",
                "members": ["home", "inn", "hut", SECRET + "5"],
                "proxy": SECRET + "1",
            },
            SECRET + "6": marked("place", SECRET, hidden=True, ruler="me", center="order"),
        },
        factions={
            "guild": {**private, "known": True},
            SECRET + "8": marked("faction", SECRET, hidden=True, known=True),
        },
        pages={
            "recap": {**private, "session": 1, "known": True},
            "diary": {**private, "author": "me"},
            SECRET + "11": marked("page", SECRET, notes="[[me]] [[sword]]"),
            SECRET + "12": marked("page", SECRET, author="rival"),
            SECRET + "13": marked("page", SECRET),
        },
        schemes={SECRET + n: marked("scheme", SECRET, schemer="rival") for n in ("14", "15")},
        ties={
            "mine": {**private, "kind": "member", "from": "me", "to": "guild"},
            SECRET + "9": {"kind": "power", "from": "me", "to": SECRET + "8", "notes": SECRET},
            SECRET + "10": {"kind": "patron", "from": "me", "to": "rival", "hidden": True, "notes": SECRET},
            "private": {"kind": "power", "from": "rival", "name": SECRET, "notes": SECRET},
        },
    )
    for problem in all_problems(c):
        c = waive(c, problem, SECRET)
    c = clock.add_note(amber.begin_session(c), SECRET)
    for step in (
        partial(editing.edit, id=SECRET + "1", harm=("taxed",)),
        partial(editing.edit, id=SECRET + "6", secure=False),
        partial(editing.edit, id=SECRET + "6", secure=True),
        partial(editing.edit, id=SECRET + "2", secure=False),
        partial(editing.edit, id=SECRET + "14", state="dropped"),
        partial(add_tie, id="late", own="me", role=Role("ally", True), other=SECRET + "8"),
        partial(add_tie, id="later", own="rival", role=Role("ally", True), other=None, name=SECRET),
        partial(editing.removed, ids=[SECRET + "13", SECRET + "15"]),
    ):
        c = with_story_logged(c, step(c))
    c = amber.roll(c, "me", "warfare", move="rule", target=SECRET + "6", dice=(4, 4))
    c = amber.choose(c, "me", ["respect", "forward"])
    c = amber.choose(
        amber.roll(c, "me", "psyche", move="master", target=SECRET + "3", dice=(4, 4)), "me", ["respect"]
    )
    c = amber.object_move(c, SECRET + "2", "fortune", options=["object"], detail=SECRET)
    c = amber.object_move(c, SECRET + "2", "power", against="me")
    c = amber.roll(c, "me", "power", using=[SECRET + "2"], dice=(1, 2))
    c = amber.object_move(editing.delete(c, SECRET + "3"), SECRET + "2", "power", against="me")
    c = amber.settle_dues(amber.gain_respect(c, SECRET + "1", 1, reason=SECRET))
    return amber.gain_respect(amber.roll(c, "rival", "power"), "rival", 1, reason=OTHERS)


def test_no_secret_is_anywhere_in_a_hand_out():
    copy = amber.hand_out(campaign_of_secrets(), "me")
    everything = write_campaign(copy).decode() + json.dumps(amber.report(copy))
    everything += " ".join(sentence(copy, line) for line in copy.log)
    assert SECRET not in everything.lower()
    assert OTHERS not in everything
    assert "rival" not in everything.lower()


def test_no_secret_is_in_what_the_table_may_see():
    public = for_the_table(campaign_of_secrets())
    assert SECRET not in " ".join(
        [*map(repr, public.records), *(sentence(public, line) for line in public.log)]
    )


def test_no_secret_is_in_a_recap():
    c = campaign_of_secrets()
    page = c.records["recap"].but(known=False)
    public = for_the_table(as_if_shared(c, page))
    text = recap(public, 1, public.records["recap"])
    assert (SECRET in text.lower(), "something unknown" in text, "Abroad" in text) == (False, True, True)


def test_a_veiled_mention_survives_a_players_edit_as_it_was_spelled():
    c = editing.edit(campaign_of_secrets(), "sword", notes=f"[[{SECRET}2]] and [[{SECRET.upper()}]].")
    copy = amber.hand_out(c, "me")
    veiled = copy.records["sword"].notes
    assert with_names(copy, veiled) == "something unknown and something unknown."
    copy = editing.edit(copy, "sword", notes=f"Beware {veiled}")
    (change,) = amber.compare(c, copy)
    merged = amber.merge(c, copy)
    assert (change.clash, "[[?" in change.text) == (False, False)
    assert merged.records["sword"].notes == f"Beware {c.records['sword'].notes}"
    assert list(amber.compare(copy, amber.hand_out(merged, "me"))) == []


def test_every_number_on_a_copy_is_the_mcs():
    c = campaign_of_secrets()
    copy = amber.hand_out(c, "me")
    assert amber.report(copy)["problems"] == []
    assert list(amber.report(copy)["shadows"]) == ["home"]
    for id in ("sword", "home", "inn", "hut", "realm"):
        assert sheet_of(copy, id) == sheet_of(c, id)
    mine, mcs = (sheet_of(amber.roll(file, "me", "power", dice=(3, 3)), "me") for file in (copy, c))
    assert len(mine.pop("forwards")) == len(mcs.pop("forwards")) == 1
    assert mine == mcs
    assert mine["last_roll"]["total"] == 4


def test_a_forward_from_a_hidden_place_can_be_spent_at_home():
    c = campaign_of_secrets()
    copy = amber.hand_out(c, "me")
    copy = amber.roll(copy, "me", "power", forwards=sheet_of(copy, "me")["forwards"])
    assert sheet_of(amber.merge(c, copy), "me")["forwards"] == []


def test_the_private_fields_are_the_ones_that_we_mean():
    kinds = [*RECORD_KINDS.values(), *get_args(AnyLine), Term, HouseRules, Clock, Move, Outcome, Waiver, Name]
    private = {
        field for kind in kinds for field, said in declarations(kind).items() if not isinstance(said, Open)
    }
    of_pages = {"folder", "came_from", "came_as", "file_place", "file_text", "to"}
    private -= {*SECRECY_BOOKKEEPING, "veiled", "by_player", "off_stage", "driven_by", "aimed_at"}
    assert private - of_pages == {"mc_notes", "hidden", "stub", "note", "keeper", "type", "impulse", "stage"}
    assert of_pages < private


def test_what_a_former_holder_won_stays_in_force(example):
    c = amber.roll(
        amber.begin_session(example), "corvin", "warfare", move="rule", target="march", dice=(3, 3)
    )
    c = editing.give(amber.choose(c, "corvin", ["respect", "tribute"]), "march", "maren")
    copy = amber.hand_out(c, "maren")
    assert sheet_of(copy, "march")["effects"] == ["tribute"]
    with pytest.raises(amber.RuleError, match="has had its roll"):
        amber.roll(copy, "maren", "warfare", move="rule", target="march")


def test_only_the_mc_hands_out(example):
    with pytest.raises(amber.RuleError):
        amber.hand_out(amber.hand_out(example, "corvin"), "corvin")


def realm_of_a_hidden_ruler():
    return campaign(
        characters={"me": {}, "ghost": {"hidden": True}},
        objects={SECRET + "1": {"holder": "ghost", "independent": True, "uses": {"power": 1}}},
        shadows={"home": {}, SECRET + "2": {}},
        locations={
            SECRET + "3": {"shadow": "home", "new_shadow": True, "features": ["shadow-real"]},
            "inn": {"shadow": SECRET + "2"},
        },
        places={
            "mine": {"ruler": "me", "members": ["home", "inn"]},
            SECRET + "4": {"ruler": "ghost", "members": [SECRET + "2", SECRET + "3"]},
        },
    )


def test_what_a_hidden_character_holds_stays_hidden_and_changes_no_number():
    c = amber.object_move(realm_of_a_hidden_ruler(), SECRET + "1", "power", against="me")
    for shown in (amber.hand_out(c, "me"), for_the_table(c)):
        assert SECRET not in write_campaign(shown).decode().lower()
        assert sheet_of(shown, "mine")["yield"] == sheet_of(c, "mine")["yield"] == {"real": 1, "ephemeral": 0}
    assert [record.id for record in printable(c, mc=False)] == ["me", "home", "inn", "mine"]


@pytest.mark.parametrize("gone", ["ghost", SECRET + "1", SECRET + "4"])
def test_deleting_brings_none_of_it_to_light(gone):
    c = amber.object_move(realm_of_a_hidden_ruler(), SECRET + "1", "power", against="me")
    assert SECRET not in write_campaign(for_the_table(editing.delete(c, gone))).decode().lower()


def test_a_private_field_of_a_line_passes_no_gate(example):
    class Whispered(Roll):
        aside: str = ""

    line = Whispered(id="r", kind="roll", character="corvin", trait="power", dice=(1, 1), aside=SECRET)
    for gate in (for_the_table, partial(amber.hand_out, character="corvin")):
        assert next(reversed(gate(example.logged(line)).log)).aside == ""


def test_a_mention_by_name_stays_veiled_and_whole_through_a_rename(example):
    c = editing.edit(example, "ember", notes="Fears [[the iron bailiff]]")
    copy = amber.hand_out(c, "corvin")
    copy = editing.edit(copy, "ember", notes=copy.records["ember"].notes + "!")
    c = editing.edit(c, "bailiff", name="The Collector")
    assert "bailiff" not in amber.hand_out(c, "corvin").records["ember"].notes
    assert amber.merge(c, copy, prefer="theirs").records["ember"].notes == "Fears [[bailiff]]!"


def test_a_page_that_is_refused_keeps_its_title_from_the_table(example):
    copy = editing.edit(editing.create(amber.hand_out(example, "corvin"), "page", "new"), "new", name=SECRET)
    found = comparison(example, editing.edit(copy, "corvin", notes="See [[new]]"))
    merged = found.merged([n for n, change in enumerate(found.proposals) if "a new page" not in change.text])
    assert with_names(merged, merged.records["corvin"].notes) == f"See {SECRET}"
    assert SECRET.encode() not in write_campaign(for_the_table(merged))


def test_the_players_book_has_the_known_pages_alone(example):
    assert [page.id for page in printable(example, False) if page.kind == "page"] == [
        "session-1",
        "succession",
    ]


@pytest.mark.parametrize("key", ["bailiff", "The Iron Bailiff"])
@pytest.mark.parametrize("hidden", [False, True])
def test_hiding_or_revealing_what_a_note_mentions_is_no_clash(example, key, hidden):
    c = editing.edit(editing.edit(example, "bailiff", hidden=hidden), "ember", notes=f"Fears [[{key}]]")
    copy = amber.hand_out(c, "corvin")
    copy = editing.edit(copy, "ember", notes=copy.records["ember"].notes + "!")
    c = editing.edit(c, "bailiff", hidden=not hidden)
    assert list(amber.compare(copy, amber.hand_out(c, "corvin"))) == []
    c = amber.merge(c, copy)
    assert c.records["ember"].notes == f"Fears [[{key}]]!"
    back = amber.merge(copy, amber.hand_out(c, "corvin"))
    assert ("Bailiff" in with_names(back, back.records["ember"].notes)) is hidden


def test_a_player_who_guesses_a_hidden_name_can_go_on_editing(example):
    copy = editing.edit(amber.hand_out(example, "corvin"), "ember", notes="[[The Iron Bailiff]]")
    copy = recorded(copy)
    c = amber.merge(example, copy)
    c = amber.merge(c, editing.edit(copy, "ember", notes="[[The Iron Bailiff]]?"))
    assert with_names(c, c.records["ember"].notes) == "[[The Iron Bailiff]]?"


def test_the_mcs_own_change_of_a_mention_is_still_a_clash(example):
    c = editing.edit(example, "ember", notes="Fears [[bailiff]]")
    copy = amber.hand_out(c, "corvin")
    copy = editing.edit(copy, "ember", notes=copy.records["ember"].notes + "!")
    (change,) = amber.compare(editing.edit(c, "ember", notes="Fears [[king]]"), copy)
    assert change.clash


def test_a_players_own_mention_never_unveils_the_mcs(example):
    c = editing.edit(example, "ember", notes="I trust [[quill]].")
    copy = editing.edit(amber.hand_out(c, "corvin"), "ember", notes="I trust [[quill]]. Mine.")
    c = editing.edit(editing.edit(c, "quill", hidden=True), "ember", notes="A masked one, [[quill]].")
    (change,) = (one for one in amber.compare(copy, amber.hand_out(c, "corvin")) if "masked" in one.text)
    assert "A masked one, something unknown" in change.text
