from random import Random

import pytest
from PySide6.QtCore import QEvent, QRegularExpression, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play import in_force
from amber_sheet.rules.play.respect import balance, statements
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.controls.tick import Tick
from tests.making import random_edit, random_play, reloaded, respect, seeds, sheet_of


def begin(ui):
    ui.keys("Ctrl+B", "Return")


def roll(ui, digits, *choices):
    ui.type(digits)
    ui.keys("Return", *choices)


def test_the_opening_goes_round_the_table_by_keys_alone(ui):
    begin(ui)
    for _ in range(10):
        roll(ui, "55", "1", "2", "3")
    assert [respect(ui.c, who) for who in ("maren", "corvin", "ysolde", "tavish")] == [
        (6, 4),
        (4, 3),
        (1, 4),
        (3, 2),
    ]
    assert ui.find("move", ui.session).text() == "a plain roll ▾"


def test_a_roll_with_its_choices_is_five_clicks_and_one_undo(ui):
    begin(ui)
    before = ui.c
    ui.document.random = Random(5)
    ui.click_cell("Opening rolls", "Corvin rules")
    ui.click("roll", "result:0:option0", "result:0:option2", "result:0:option3")
    assert (respect(ui.c, "corvin"), sheet_of(ui.c, "march")["effects"]) == ((3, 2), ["yours"])
    ui.keys("Ctrl+Z")
    assert ui.c is before


def test_a_closed_roll_is_disabled_and_says_why(ui):
    ui.go(Page.REALMS)
    ui.click_cell("Realms", "The Shallows", column=3)
    begin(ui)
    ui.click_cell("Opening rolls", "Tavish rules")
    assert (ui.find("roll").isEnabled(), ui.find("why").text()) == (
        False,
        "The rule of The Shallows is challenged.",
    )


def test_beginning_asks_for_highlights_and_ending_shows_what_fades(ui):
    start = ui.c
    ui.click(
        "Session and dice", "begin", "group:who:maren:psyche", "group:who:maren:warfare", "Begin session 2"
    )
    assert (ui.c.records["maren"].highlighted, ui.document.history.count()) == (("fortune", "warfare"), 1)
    roll(ui, "35", "1", "2", "3")
    ui.click("end")
    said = [label.text() for label in ui.dialog.findChildren(QLabel)]
    assert "Fades: ◇4 Respect; +1 forward from Amber; Amber: untroubled tribute" in said
    ui.click("End session 2")
    assert respect(ui.c, "maren") == (6, 0)
    ui.keys(*["Ctrl+Z"] * 3)
    assert ui.c is start


def test_a_fight_survives_closing_the_app(ui, tmp_path, test_models):
    ui.tab("Now")
    test_models(ui.window)
    ui.click("conflict")
    ui.pick("bring-in", "The Iron Bailiff")
    ui.pick("actor:bailiff:against", "Corvin")
    ui.click("actor:bailiff:power", "actor:bailiff:power", "actor:bailiff:strength")
    ui.pick("actor:bailiff:presence", "Discomfited")
    amber.save(ui.c, path := tmp_path / "fight.amber")
    ui.window.work.commands.open(path)
    ui = ui.newest()
    assert ui.find("actor:bailiff:power").accessibleDescription().startswith("Used twice in this conflict.")
    ui.click("Refuse", "Roll", "using:winterthorn")
    ui.session.findChildren(Tick, QRegularExpression("^penalty:"))[1].click()
    assert (
        ui.find("terms").accessibleName() == "+1 Strength −2 from The Iron Bailiff −1 from The Iron Bailiff"
    )
    assert ui.said("terms") == "1 advantage: the MC weighs it"
    assert ui.find("odds").accessibleName() == "miss 72% · 7–9 25% · 10+ 3%"
    ui.keys("Ctrl+R")
    roll(ui, "66")
    sheet = sheet_of(ui.c, "corvin")
    assert (sheet["last_roll"]["total"], sheet["harm"], ui.has("Concede")) == (
        10,
        ["bloodied", "discomfited"],
        False,
    )


def test_respect_with_ready_reasons_and_free_text(ui):
    ui.go("maren")
    ui.click("gain", "why")
    ui.type("Walked")
    ui.keys("Return")
    ui.click("balance", "reason")
    ui.type("A bribe")
    ui.click("spend", "balance")
    ui.pick("correct", "Take away 1")
    reasons = [line.reason for line in statements(ui.c, "maren")]
    assert reasons[-3:] == ["Walked the Pattern", "A bribe", "Correction"]
    ui.click("balance")
    ui.click(*["Raise Amount of Respect"] * 2)
    assert not ui.find("spend").isEnabled()
    assert ui.said("refusal") == "Maren has 2 Respect, and cannot spend 3."


def test_the_log_strikes_takes_notes_and_copies_for_the_table(ui):
    ui.document.apply("", lambda c: amber.object_move(c, "bailiff", "power", against="corvin"))
    ui.go(Page.LOG)
    ui.click_cell("Log", "Maren rules Amber")
    ui.click("Strike the chosen line")
    assert (respect(ui.c, "maren"), respect(ui.c, "corvin")) == ((0, 0), (2, 0))
    ui.find("note").setFocus()
    ui.type("A plot")
    ui.keys("Return")
    ui.click("Copy as Markdown")
    text = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert next(reversed(ui.c.log)).text == "A plot"
    assert text.partition("## Before session 2\n\n")[2].splitlines() == [
        "- Something unknown opposes Corvin with its power: −2.",
        "- A roll by Maren was struck from the log.",
    ]
    assert "left the council" not in text


@pytest.mark.parametrize("seed", seeds(2, 6))
def test_random_play_keeps_its_invariants_and_undoes_to_the_start(qapp, example, seed):
    random, document = Random(seed), Document(example, qapp)
    for _ in range(150):
        before = document.campaign
        document.apply("", lambda c: (random_edit if random.random() < 0.15 else random_play)(c, random))
        c = document.campaign
        assert reloaded(c) == c
        for who in c.records.every(Character):
            changes = [line.change for line in statements(c, who.id)]
            assert balance(c, who.id) == Respect(*map(sum, zip(Respect(), *changes, strict=True)))
        if before.clock.running and not c.clock.running:
            report = amber.report(c)
            assert not any(
                sheet["effects"] for kind in ("objects", "places") for sheet in report[kind].values()
            )
            for who in c.records.every(Character):
                assert not (
                    balance(c, who.id).ephemeral
                    or in_force.forwards(c, who.id)
                    or in_force.waiting_acts(c, who)
                )
                assert not (
                    in_force.unanswered_acts(c, who)
                    or in_force.unanswered_rolls(c, who.id)
                    or c.clock.conflict
                )
    assert amber.report(reloaded(c)) == amber.report(c)
    while document.history.canUndo():
        document.undo()
    assert document.campaign is example


@pytest.mark.parametrize("typed", ["9", "5", "78", "oops"])
def test_what_is_not_two_dice_rolls_nothing_and_says_so(ui, typed):
    begin(ui)
    before = ui.c
    roll(ui, typed)
    assert (ui.c is before, ui.said("terms")) == (True, "Type each die, 1 to 6, in its own box.")


@pytest.mark.parametrize("take_back", [lambda ui: ui.keys("Ctrl+Z"), lambda ui: ui.click("Take back")])
def test_a_roll_that_is_taken_back_is_ready_to_be_made_again(ui, take_back):
    begin(ui)
    roll(ui, "11")
    roll(ui, "12")
    take_back(ui)
    assert (ui.find("move", ui.session).text(), ui.has("Take back")) == ("masters The Lesser Signet ▾", False)


def test_strike_takes_the_chosen_line_though_others_have_come_since(ui):
    ui.go(Page.LOG)
    ui.click_cell("Log", "Maren rules Amber")
    ui.document.apply("", lambda c: amber.gain_respect(c, "corvin", 5, reason="A feast"))
    ui.click("Strike the chosen line")
    assert (respect(ui.c, "maren"), respect(ui.c, "corvin")) == ((0, 0), (7, 0))


def test_what_was_half_typed_stays_with_its_file(ui, example):
    ui.go("corvin")
    ui.click("balance", "reason")
    ui.type("A secret pact")
    ui.keys("Escape")
    ui.go(Page.LOG)
    ui.find("note").setFocus()
    ui.type("A plot")
    ui.document.replace(amber.hand_out(example, "corvin"))
    ui.go(Page.LOG)
    assert ui.said("note") == ""
    ui.go("corvin")
    ui.click("balance")
    assert ui.said("reason") == ""


def test_a_character_who_becomes_a_stub_leaves_the_dice(ui):
    ui.go("corvin")
    ui.session.roll.prepare_roll("corvin")
    ui.document.replace(ui.c.put(ui.c.records["corvin"].but(stub=True)))
    assert ui.session.roll.attempt.character == "maren"


@pytest.mark.parametrize(("dice", "choices"), [('"(', '&é"'), ("\uff13\uff15", "\uff11\uff12\uff13")])
def test_other_keyboards_roll_and_choose(ui, dice, choices):
    begin(ui)
    roll(ui, dice)
    for letter in choices:
        QApplication.sendEvent(
            QApplication.focusWidget(),
            QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter),
        )
    assert (in_force.last_roll(ui.c, "maren").dice, respect(ui.c, "maren")) == ((3, 5), (5, 4))


def test_the_dice_follow_the_sheet_unless_a_roll_is_half_made_or_the_opening_goes_round(ui):
    def after_opening(view):
        ui.go(view)
        return ui.session.roll.attempt.character

    ui.keys("Ctrl+R")
    assert [after_opening("corvin"), after_opening("astrolabe")] == ["corvin", "tavish"]
    ui.click("Raise Modifier")
    assert after_opening("corvin") == "tavish"
    begin(ui)
    assert after_opening("corvin") == "maren"


def test_a_click_on_a_trait_loads_the_dice_and_changes_nothing(ui):
    start = ui.c
    ui.go("corvin")
    ui.click("roll:fortune")
    assert (ui.c is start, ui.said("roll")) == (True, "Roll Fortune −1")
    ui.type("11")
    assert (ui.find("dice").first.text(), ui.find("dice").second.text()) == ("1", "1")


def test_a_roll_to_rule_stays_its_rollers_when_the_place_is_given_away(ui):
    begin(ui)
    roll(ui, "66", "1", "2", "3")
    ui.document.apply("", lambda c: editing.give(c, "amber", "corvin"))
    ui.tab("Opening")
    model = ui.find("Opening rolls").model()
    rows = [model.index(n, 0).data() for n in range(model.rowCount())]
    assert [row.split("\n")[0] for row in rows if "rules Amber" in row] == ["Maren rules Amber"]


def test_between_sessions_no_closed_opening_roll_is_listed(ui):
    ui.tab("Opening")
    assert ui.find("Opening rolls").model().rowCount() == 0


def test_the_roll_button_takes_the_dice_that_were_typed_and_only_once(ui):
    ui.go("corvin")
    ui.click("roll:warfare")
    ui.type("66")
    ui.click("roll")
    assert (in_force.last_roll(ui.c, "corvin").dice, ui.find("dice").typed) == ((6, 6), "")


def test_enter_gains_respect_for_a_typed_reason_and_copying_it_asks_about_a_hidden_name(ui):
    ui.go("corvin")
    ui.click("gain", "why")
    ui.type("Bribed by The Grey Hand")
    ui.keys("Return")
    assert respect(ui.c, "corvin") == (3, 0)
    ui.go(Page.LOG)
    ui.click("Copy as Markdown")
    ui.click("Copy")
    assert "Bribed by something unknown" in QApplication.clipboard().text()
    QApplication.clipboard().clear()


def test_enter_keeps_a_typed_reason_when_it_could_mean_gain_or_spend(ui):
    ui.go(Page.TABLE)
    ui.go("corvin")
    ui.click("balance", "reason")
    ui.type("A duel")
    ui.keys("Return")
    assert ui.dialog and ui.said("reason") == "A duel"


def test_enter_after_a_roll_or_its_choices_rolls_nothing_until_the_dice_are_offered(ui):
    begin(ui)
    for dice in (("55", "1", "2", "3"), ("11",)):
        roll(ui, *dice)
        rolled = ui.c
        ui.keys("Return")
        assert (ui.c, ui.said("terms")) == (rolled, "Press Enter again to roll.")
    ui.keys("Return")
    assert ui.c is not rolled


def test_a_move_that_is_clicked_again_is_rolled_again(ui):
    ui.go("corvin")
    for _ in range(2):
        ui.click("move:0")
        roll(ui, "11")
    first, second = list(ui.c.log)[-2:]
    assert first.move == second.move is not None


def test_the_mc_mends_a_forgotten_tick_from_the_roll_card(ui):
    ui.go("march")
    ui.click("secure")
    begin(ui)
    ui.click_cell("Opening rolls", "Corvin rules")
    assert ui.said("why") == "The hold on The Thistle March is not secure."
    ui.click("vouch", within=ui.session)
    assert ui.find("roll").isEnabled()
