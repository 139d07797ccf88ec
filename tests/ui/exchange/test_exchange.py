import re
from functools import partial

import pytest
from PySide6.QtWidgets import QLabel

import amber_sheet as amber
from amber_sheet.presentation.differences import old_to_new
from amber_sheet.rules.building import editing
from amber_sheet.rules.sheets import characters, features
from amber_sheet.ui.forms.controls.tick import Tick
from tests.making import problems, respect
from tests.ui.driving import Driver


def test_a_full_round_between_two_windows(ui, app, qtbot, tmp_path):
    ui.command("Hand Out…")
    ui.prompts.answers.append(tmp_path)
    ui.click("Save everyone's into a folder…", "Close")
    assert len(list(tmp_path.glob("*.amber"))) == 4
    player = Driver(app.start(path := tmp_path / "Corvin - The Empty Chair, after session 1.amber"), qtbot)
    player.go("winterthorn")
    assert not (
        player.has("mc_notes")
        or player.has("add:mc_notes")
        or player.has("hidden")
        or player.window.work.menus.actions["Hand Out…"].isVisible()
    )
    player.click("Edit", "uses-7", "traverse", "Change the limit…", *["Raise Features allowed"] * 2, "Close")
    player.keys("Ctrl+S")
    player.click("reshape-self")

    ui.go("winterthorn")
    ui.click("secure", "Edit", "Change the limit…", "Raise Features allowed", "Close")
    before = ui.c
    ui.drop(path)
    assert ui.find("Later: Winterthorn: features allowed 1").isChecked()
    ui.click(
        "Allow: Features allowed 1",
        "Winterthorn: takes traverses shadow",
        "Take in",
    )
    ui.keys("Ctrl+Z")
    assert ui.c is before
    ui.keys("Ctrl+Y")

    ui.command("Hand Out…")
    ui.prompts.answers.append(newer := tmp_path / "newer.amber")
    ui.click("Corvin: Save their copy…", "Close")
    player.prompts.answers.append(newer)
    player.command("Take In a File That Was Sent…")
    player.click("Take in")
    sword = player.c.records["winterthorn"]
    assert (sword.secure, sword.allowance, sword.features[-2:]) == (False, 1, ("uses-7", "reshape-self"))
    assert [change.text for change in amber.compare(ui.document.for_saving(), player.c)] == [
        "Winterthorn: takes reshapes itself"
    ]


def test_the_mc_can_see_what_a_player_will(ui, app):
    ui.command("Hand Out…")
    ui.click("Tavish: See what they will see")
    assert app.windows[-1].work.document.campaign.records["astrolabe"].mc_notes == ""


def test_a_preview_that_opens_something_else_is_a_preview_no_more(app, qtbot, example):
    app.preview(amber.hand_out(example, "tavish"))
    ui = Driver(app.windows[-1], qtbot)
    assert ui.has("Close the preview")
    ui.command("Open the Example")
    assert not ui.has("Close the preview")


def sent(c, who, path, change):
    amber.save(change(amber.hand_out(c, who)), path)
    return path


def texts(dialog):
    return [w.text() for w in dialog.findChildren(QLabel) if w.isVisible()]


def test_several_files_are_taken_in_turn(ui, tmp_path):
    players = ("maren", "corvin", "tavish")
    paths = [
        sent(ui.c, who, tmp_path / f"{who}.amber", partial(editing.edit, id=who, notes="Sent"))
        for who in players
    ]
    (bad := tmp_path / "bad.amber").write_text("{")
    ui.drop(paths[0], bad, *paths[1:])
    ui.click("Take in", "Skip this file", "Take in")
    assert ([ui.c.records[who].notes == "Sent" for who in players], ui.dialog) == ([True, False, True], None)
    assert "bad.amber" in ui.prompts.asked[1]


def test_take_in_shows_old_values_removals_and_whole_names(ui, tmp_path):
    def changed(c):
        c = characters.set_trait(editing.delete(c, "gannet"), "corvin", "psyche", 2)
        return editing.edit(c, "ember", form="Theirs")

    ui.document.apply("", lambda c: editing.edit(c, "ember", name="Ember: the Red"))
    path = sent(ui.document.for_saving(), "corvin", tmp_path / "c.amber", changed)
    ui.document.apply("", lambda c: editing.edit(c, "ember", form="Mine"))
    ui.drop(path)
    assert {
        "Ember: the Red · Form and materials",
        "Would be removed",
        "1 clash · 2 changes accepted · 1 removal",
    } <= set(texts(ui.dialog))
    assert ui.has("Corvin: psyche 0 → +2")


def test_the_mc_is_told_of_closing_without_saving(ui, example, tmp_path):
    ui.document.apply("", lambda c: amber.gain_respect(c, "corvin", 3, reason="Thanks"))
    path = sent(ui.document.for_saving(), "corvin", tmp_path / "c.amber", lambda c: c)
    ui.document.replace(example)
    ui.drop(path)
    assert any("restored, or closed without saving" in text for text in texts(ui.dialog))
    ui.click("Take in")
    assert respect(ui.c, "corvin") == (5, 0)


@pytest.mark.parametrize("name", ["new.amber", "old.amber"])
def test_a_player_who_opens_a_newer_copy_is_offered_their_unsent_edits(app, qtbot, example, tmp_path, name):
    ui = Driver(app.start(sent(example, "corvin", tmp_path / "old.amber", lambda c: c)), qtbot)
    ui.document.apply("", lambda c: editing.edit(c, "ember", notes="Unsent"))
    ui.keys("Ctrl+S")
    ui.window.close()
    sent(amber.begin_session(example), "corvin", tmp_path / name, lambda c: c)
    window = app.start(tmp_path / name)
    window.work.prompts.answers.append("Bring them in…")
    ui = Driver(window, qtbot)
    ui.click("Take in")
    assert (ui.c.records["ember"].notes, ui.c.clock.running) == ("Unsent", True)
    ui.prompts.answers += [tmp_path / name]
    ui.keys("Ctrl+S", "Ctrl+O")
    assert ui.prompts.asked[-1] == "Open"


def test_a_picture_dropped_beside_the_frame_is_told_where_to_go(ui, tmp_path):
    ui.window.grab().save(str(path := tmp_path / "face.png"))
    ui.drop(path)
    assert ["on the frame" in text for text in ui.prompts.asked] == [True]


@pytest.mark.parametrize("at_mc", [True, False])
def test_by_default_both_sides_notes_survive_a_clash(ui, example, tmp_path, at_mc):
    mc = editing.edit(example, "ember", notes="Fast. Old.")
    copy = editing.edit(amber.hand_out(mc, "corvin"), "ember", notes="Fast. Old. Mine.", form="Mine")
    mc = editing.edit(mc, "ember", notes="Fast. Old. Lame.", form="The MC's")
    ui.document.replace(mc if at_mc else amber.hand_out(mc, "corvin"))
    amber.save(copy, path := tmp_path / "c.amber")
    ui.drop(path)
    ui.click("Take in")
    ember = (ui.c if at_mc else amber.merge(mc, ui.document.for_saving())).records["ember"]
    assert (ember.notes, ember.form) == ("Fast. Old. Lame.\n\nMine.", "The MC's" if at_mc else "Mine")


def test_a_player_who_reopens_an_old_copy_is_offered_their_newer_file(app, qtbot, example, tmp_path):
    mail = sent(example, "corvin", tmp_path / "mail.amber", lambda c: c)
    (own := tmp_path / "own.amber").write_bytes(mail.read_bytes())
    ui = Driver(app.start(own), qtbot)
    ui.document.apply("", lambda c: editing.edit(c, "ember", notes="Unsent"))
    ui.keys("Ctrl+S")
    ui.window.close()
    app.start(mail).work.prompts.answers.append("Open the newer file")
    qtbot.waitUntil(lambda: [window.work.document.path for window in app.windows] == [own])


def test_hand_out_says_who_needs_a_new_copy_and_remembers_the_folder(ui, tmp_path):
    (folder := tmp_path / "copies").mkdir()
    ui.command("Hand Out…")
    assert ui.find("status:corvin").text() == "Has had no copy from this computer"
    ui.prompts.answers.append(folder)
    ui.click("Save everyone's into a folder…")
    assert ui.find("status:corvin").text().startswith("✓ Saved as Corvin")
    ui.click("Close")
    ui.document.apply("", lambda c: editing.edit(c, "ember", notes="Lame"))
    ui.document.apply("", lambda c: editing.edit(c, "astrolabe", mc_notes="Tavish never sees this"))
    ui.prompts.folder = tmp_path
    ui.command("Hand Out…")
    assert "Needs a new copy" in ui.find("status:corvin").text()
    assert "up to date" in ui.find("status:tavish").text()
    ui.click("Corvin: Save their copy…")
    assert ui.prompts.suggested[-1].parent == folder


def test_a_clash_marks_the_words_that_differ_and_shows_both_together(ui, tmp_path):
    ui.document.apply("", lambda c: editing.edit(c, "ember", notes="Fast. Old."))
    theirs = partial(editing.edit, id="ember", notes="Fast. Old. <i>Shy.")
    path = sent(ui.document.for_saving(), "corvin", tmp_path / "c.amber", theirs)
    ui.document.apply("", lambda c: editing.edit(c, "ember", notes="Fast. Old. Lame."))
    ui.drop(path)
    assert re.findall("<b .*?>(.*?)</b>", ui.find("THEIRS:0:value").text()) == [" &lt;i&gt;Shy."]
    assert ui.find("BOTH:0:value").accessibleName() == "Fast. Old. Lame.\n\n<i>Shy."


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ("psyche 0", "psyche +3", "psyche 0 → +3"),
        ("purpose “To cut rope”", "purpose “To cut men”", "purpose “To cut rope” → “To cut men”"),
        ("no purpose", "purpose “To cut”", "no purpose → purpose “To cut”"),
        ("held by Ash", "held by Ash Grey", "held by Ash → Ash Grey"),
    ],
)
def test_a_change_reads_from_old_to_new(old, new, text):
    assert old_to_new(old, new) == text


def test_of_several_older_files_the_one_with_the_latest_edits_is_offered(app, qtbot, example, tmp_path):
    old = editing.edit(amber.hand_out(example, "corvin"), "ember", notes="Unsent")
    amber.save(old, tmp_path / "old.amber")
    amber.save(mail := amber.hand_out(amber.begin_session(example), "corvin"), tmp_path / "mail.amber")
    joined = amber.merge(mail, amber.load(tmp_path / "old.amber"))
    amber.save(editing.edit(joined, "corvin", notes="A key"), tmp_path / "current.amber")
    for name in ("current", "old"):
        app.services.settings.remember(tmp_path / f"{name}.amber")
    (asked,) = Driver(app.start(tmp_path / "mail.amber"), qtbot).prompts.asked
    assert asked.startswith("You have a newer file, with your latest edits: “current.amber”")


def test_what_needs_the_mcs_word_starts_as_later(ui, tmp_path):
    claim = partial(editing.edit, id="ember", yours=True, form="Theirs")
    ui.drop(sent(ui.document.for_saving(), "corvin", tmp_path / "c.amber", claim))
    assert {"Needs your word", "1 change accepted · 1 left for later"} <= set(texts(ui.dialog))


def test_unticking_half_of_an_act_shows_a_clash_and_the_rest_waits(ui, tmp_path):
    def stronger(c):
        return editing.edit(features.take(c, "ember", "uses-5"), "ember", uses={"strength": 2, "stamina": 2})

    ui.document.apply("", lambda c: editing.edit(c, "ember", allowance=5, uses={"strength": 2, "stamina": 1}))
    ui.drop(path := sent(ui.document.for_saving(), "corvin", tmp_path / "c.amber", stronger))
    assert not ui.has("half-act")
    ui.click("change:0")
    assert "Ember: It has 4 uses, and room for 3." in ui.said("half-act")
    ui.click("Take in")
    assert problems(ui.c) == []
    assert [change.clash for change in amber.compare(ui.c, amber.load(path))] == [True]


def test_news_from_the_mc_is_told_and_is_no_tick(ui, tmp_path):
    mc = ui.document.for_saving()
    ui.document.replace(amber.hand_out(mc, "corvin"))
    ui.drop(sent(amber.begin_conflict(mc).but(name="Renamed"), "corvin", tmp_path / "c.amber", lambda c: c))
    assert (
        [one for one in ui.dialog.findChildren(Tick) if one.isVisible()],
        "Renamed" in " ".join(texts(ui.dialog)),
    ) == ([], True)
