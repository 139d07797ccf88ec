"""An evening at the table: a fight from the panel, Respect, promises, and a page that fits."""

import pytest

import amber_sheet as amber
from amber_sheet.presentation.chronicle import recap
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.house_rules import remove_move
from amber_sheet.rules.building.library import moves_on_offer
from amber_sheet.rules.building.revealing import set_audience
from amber_sheet.rules.model.lines import Choice
from amber_sheet.rules.model.records import Object, Threat
from amber_sheet.rules.play.choices import pending
from amber_sheet.rules.play.clock import add_note
from amber_sheet.rules.play.opening import next_opening
from amber_sheet.rules.play.rolling import best_trait
from amber_sheet.rules.sheets.ties import debts_of
from amber_sheet.rules.sheets.visibility import Audience
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.secrets.reveal import change_audience
from tests.making import campaign, reloaded, respect, sheet_of


def is_in_view(widget):
    return widget.visibleRegion().boundingRect().height() >= widget.height()


@pytest.fixture
def fight(ui):
    ui.window.resize(1366, 720)
    ui.keys("Ctrl+B", "Return")
    ui.click("conflict")
    ui.pick("bring-in", "The Iron Bailiff")
    ui.pick("actor:bailiff:against", "Corvin")
    return ui


def test_reading_a_foes_page_in_a_conflict_leaves_the_dice_with_the_players(ui):
    ui.document.replace(
        campaign(characters={"ann": {}, "bo": {}, "vex": {"npc": True}}, objects={"wyrm": {"holder": "vex"}})
    )
    ui.keys("Ctrl+B", "Return")
    ui.click("conflict")
    rollers = []
    for id in ("bo", "wyrm", "vex", "ann"):
        ui.go(id)
        rollers.append(ui.session.roll.attempt.character)
    assert rollers == ["bo", "bo", "bo", "ann"]


def test_an_exchange_of_blows_is_four_clicks_on_one_page(fight):
    ui, page = fight, fight.window.work.pages.view
    ui.click("actor:bailiff:strength")
    assert (ui.session.roll.attempt.move, ui.said("roll")) == ("physical-struggle", "Roll Strength +0")
    ui.type("66")
    ui.click("roll", "Take the first 3", "1 harm to The Iron Bailiff")
    assert (ui.c.records["bailiff"].harm, ui.window.work.pages.view) == (1, page)


def test_harm_that_was_not_avoided_is_offered(fight):
    fight.click("actor:bailiff:strength")
    fight.type("44")
    fight.click("roll", "result:0:option3", "Mark Corvin taxed")
    assert "taxed" in fight.c.records["corvin"].harm and not fight.has("Mark Corvin taxed")
    fight.keys("Ctrl+Z")
    assert fight.has("Mark Corvin taxed")


def test_harm_that_was_marked_is_not_offered_again_after_much_typing(fight):
    fight.click("actor:bailiff:strength")
    fight.type("44")
    fight.click("roll", "result:0:option3", "Mark Corvin taxed")
    fight.keys("Ctrl+Z", "Ctrl+Y")
    c = fight.c
    for n in range(1100):
        c = editing.edit(c, "maren", epithet=str(n))
    fight.document.apply("", lambda _: editing.create_npc(c, "zed", "Zed"))
    fight.settle()
    assert "taxed" in fight.c.records["corvin"].harm and not fight.has("Mark Corvin taxed")


def test_a_struggle_whose_move_was_deleted_loads_a_plain_roll_and_can_be_conceded(fight):
    fight.document.apply("", lambda c: remove_move(c, "physical-struggle"))
    fight.click("actor:bailiff:strength")
    attempt = fight.session.roll.attempt
    fight.go("bailiff")
    assert (attempt.move, attempt.trait, fight.session.roll.attempt) == (None, "strength", attempt)
    fight.click("concede")
    assert sentence(fight.c, list(fight.c.log)[-1]) == "Corvin concedes to The Iron Bailiff."


def test_an_older_campaign_is_offered_our_moves_once(ui):
    for answer, count in (("take-moves", 5), ("decline-moves", 0)):
        ui.document.replace(campaign(characters={"ann": {}}))
        ui.session.unfold()
        ui.settle()
        ui.click(answer)
        assert (len(ui.c.moves), ui.has(answer), moves_on_offer(reloaded(ui.c))) == (count, False, [])


def test_plus_and_minus_make_one_line_and_a_reason_can_follow(ui):
    ui.go("corvin")
    (real, _), lines = respect(ui.c, "corvin"), len(ui.c.ledger)
    ui.click("gain", "gain", "gain", "spend", "why")
    ui.type("worthy")
    ui.keys("Return")
    assert (respect(ui.c, "corvin")[0], len(ui.c.ledger)) == (real + 2, lines + 1)
    assert (list(ui.c.ledger)[-1].reason, ui.has("why")) == ("Plainly bested a worthy foe", False)


def test_a_jotted_promise_shows_on_the_table_and_on_the_sheet_that_it_mentions(ui):
    ui.document.apply("", lambda c: add_note(c, "Promised [[Corvin]] a duel"))
    ui.go(Page.TABLE)
    assert ui.find("promise:0").accessibleName() == "Promised Corvin a duel"
    ui.click("promise:0:kept")
    assert not ui.has("promise:0:kept")
    ui.go("corvin")
    assert "Kept: Promised Corvin a duel" in ui.find("history:0").accessibleName()
    assert "duel" not in str(list(amber.hand_out(ui.c, "corvin").log))


def test_a_villain_is_offered_a_threat_which_only_the_mc_sees_him_drive(ui):
    ui.go("quill")
    ui.click("first-threat")
    ui.type("The Coup")
    ui.pick("aimed_at", "The Thistle March")
    coup = ui.c.records.every(Threat)[-1]
    for id in ("quill", "march"):
        ui.go(id)
        assert ui.said(f"threat:{coup.id}:about") == "Lord Quill's, at The Thistle March"
    copy = amber.hand_out(set_audience(ui.c, coup.id, Audience.SHARED), "corvin")
    assert copy.records[coup.id].links() == ()


def test_revealing_a_true_parent_can_make_a_supposed_one_a_foster_parent(ui):
    change_audience(ui.document, "parent-quill-tavish", Audience.SHARED)
    ui.settle()
    ui.click("foster:0", "Share it")
    told = sheet_of(ui.c, "tavish")
    assert (sorted(told["parents"]), told["siblings"]) == (["quill", "sable"], ["ysolde"])


def test_a_web_with_no_shared_ties_is_not_shown(ui):
    ui.document.replace(campaign(characters={"ann": {}}))
    ui.session.unfold()
    ui.settle()
    ui.pick("screen", "The web")
    assert ui.window.work.players_screen is None and "No such tie is shared" in ui.window.work.status.said


def test_five_players_three_threats_and_the_prep_fit_a_laptop_after_a_full_opening(ui):
    c = editing.edit(editing.duplicate(ui.c, "maren", "fifth"), "fifth", name="Fifth")
    c = amber.begin_session(editing.give(editing.duplicate(c, "march", "other"), "other", "fifth"))
    while one := next_opening(c, None):
        trait = best_trait(c, c.records[one.character], one.move)
        c = amber.roll(c, one.character, trait, move=one.move, target=one.target, dice=(6, 6))
        c = amber.choose(
            c, one.character, [o.id for o in pending(c, one.character).options if not o.reason][-3:]
        )
    ui.window.resize(1366, 720)
    ui.document.replace(c)
    ui.settle()
    assert not ui.session.folded and ui.session.tabs.bar.isHidden()
    assert is_in_view(ui.find("threat:changeling:next")) and not ui.find("prep").visibleRegion().isEmpty()


def test_a_new_foe_is_named_and_ready_without_leaving_the_panel(fight):
    fight.click("new-foe")
    fight.type("Wyrm")
    fight.keys("Return")
    wyrm = fight.c.records.every(Object)[-1]
    assert (wyrm.name, wyrm.hidden, fight.has(f"actor:{wyrm.id}:strength")) == ("Wyrm", True, True)


def test_all_that_applies_to_a_roll_is_in_view_and_a_choice_is_told_once(fight):
    fight.session.roll.prepare_roll("corvin", "rule", "march")
    fight.type("66")
    fight.click("roll", "Take the first 3")
    feed = fight.find("The latest lines of the log").source
    assert fight.has("result:0:taken") and not any(isinstance(line, Choice) for line in feed.items[:3])
    fight.click("actor:bailiff:strength")
    ticks = [tick for tick in fight.find("helps").findChildren(Tick) if tick.isVisible()]
    assert len(ticks) == 3 and all(map(is_in_view, ticks))


def test_your_move_leaves_the_log_in_view(fight):
    fight.click("your-move")
    feed = fight.find("The latest lines of the log")
    assert all(is_in_view(fight.find(key)) for key in ("idea:0", "idea:2", "three-more"))
    assert feed.visibleRegion().boundingRect().height() >= feed.rowHeight(0)
    fight.click("close-ideas")
    assert is_in_view(fight.find("actor:bailiff:against"))


def test_a_miss_comes_into_view_after_your_move_was_asked_for(fight):
    fight.click("your-move")
    fight.keys("Ctrl+R")
    fight.type("11")
    fight.keys("Return")
    assert fight.has("idea:0") and is_in_view(fight.find("actor:bailiff:against"))


def test_a_new_debt_asks_what_is_owed(ui):
    ui.go("maren")
    ui.pick("add-tie", "Owes")
    ui.type("Tavish")
    ui.keys("Return")
    ui.type("a horse")
    assert debts_of(ui.c)[-1].notes == "a horse"


def test_the_recap_has_the_respect_that_was_spent(example):
    c = amber.spend_respect(amber.begin_session(example), "corvin", 2, reason="A feast")
    assert "Respect spent: Corvin 2" in recap(c, 2, None)
