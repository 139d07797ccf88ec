import pytest
from PySide6.QtWidgets import QApplication

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.notes.links import with_names
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.starters import starters
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import NotePage, Object, Tie
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.visibility import Audience, concealed
from amber_sheet.storage.format.writing import write_campaign
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.exchange.hand_out import HandOutDialog
from amber_sheet.ui.secrets.reveal import change_audience
from tests.exchange.secrecy.test_secrets import SECRETS, lair
from tests.ui.overview.test_table import words_in


@pytest.fixture
def mc(ui):
    ui.document.replace(lair())
    ui.go("x1")
    return ui


def table_reads(ui, id):
    table = for_the_table(ui.c)
    return with_names(table, table.records[id].notes)


def share_page(ui, notes):
    ui.document.apply("", lambda c: c.put(NotePage(id="tale", name="Tale", notes=notes, known=True)))


def test_revealing_changes_only_what_is_ticked_and_is_one_step(mc):
    share_page(mc, "[[x1]] poisons the wells. [[x1|A masked man]] met the king. Brand laughed. [[x1]] left.")
    before = mc.c
    mc.click("introduce")
    assert mc.c is before
    mc.click("slip:2", "Brand holds Brand's ring", "Make it known")
    assert concealed(mc.c) == SECRETS - {"x1", "x2"}
    assert table_reads(mc, "tale").split(". ") == [
        "something unknown poisons the wells",
        "A masked man met the king",
        "something unknown laughed",
        "Brand left.",
    ]
    assert Mentions(mc.c).in_note(mc.c.records["tale"].notes) == ["x1"] * 3
    mc.keys("Ctrl+Z")
    assert mc.c is before


def test_a_new_npc_is_secret_is_described_for_the_mc_and_is_introduced_by_one_click(mc):
    mc.keys("Ctrl+K")
    mc.type("Mordaunt")
    mc.keys("Return")
    mc.type("An assassin")
    assert b"Mordaunt" not in write_campaign(for_the_table(mc.c))
    mc.click("introduce")
    table = write_campaign(for_the_table(mc.c))
    assert (mc.dialog, b"Mordaunt" in table, b"assassin" in table) == (None, True, False)


def test_several_are_introduced_at_once(ui):
    ui.command("Introduce Several…")
    ui.click("grey-hand", "reckoning", "Make them known")
    ui.click("Make it known")
    assert concealed(ui.c) & {"grey-hand", "reckoning", "bailiff"} == {"bailiff"}


@pytest.mark.parametrize(
    ("verdict", "read", "is_secret"),
    [("Keep", "something unknown", True), ("Send", "Brand", True), ("Make", "Brand", False)],
)
def test_the_check_asks_once_and_remembers(mc, verdict, read, is_secret):
    share_page(mc, "Brand took the ford.")
    mc.command("Hand Out…")
    assert mc.said("slip:0") == "They will read: “something unknown took the ford.”"
    mc.pick("slip:0:verdict", verdict)
    mc.click("Hand out", "Close")
    assert (table_reads(mc, "tale"), "x1" in concealed(mc.c)) == (f"{read} took the ford.", is_secret)
    mc.command("Hand Out…")
    assert isinstance(mc.dialog, HandOutDialog)


def test_sharing_a_page_keeps_back_the_sections_that_look_like_the_mcs(mc):
    notes = "# Inn\nWarm.\n## GM Notes\nThe cook spies.\n## Rooms\nThree."
    mc.document.apply("", lambda c: c.put(NotePage(id="inn", name="Inn", notes=notes)))
    mc.go("inn")
    mc.pick("audience", "Shared")
    mc.click("Share it")
    assert table_reads(mc, "inn").split() == ["#", "Inn", "Warm.", "##", "Rooms", "Three."]


def test_a_page_is_addressed_to_one_player(mc):
    mc.document.apply("", lambda c: c.put(NotePage(id="letter", name="Letter", notes="Come alone")))
    mc.go("letter")
    mc.pick("audience", "You and Bo")
    files = [amber.hand_out(mc.c, "bo"), amber.hand_out(mc.c, "ann"), for_the_table(mc.c)]
    assert [b"Come alone" in write_campaign(file) for file in files] == [True, False, False]


@pytest.mark.parametrize(
    ("id", "notes", "mc_notes"), [("x1", "Tall. %%A spy.%%", ""), ("ann", "Tall. ", "A spy.")]
)
def test_one_key_makes_the_words_secret_from_whoever_reads_them(mc, id, notes, mc_notes):
    mc.go(id)
    mc.click("Play")
    mc.note("notes").setFocus()
    mc.type("Tall. A spy.")
    mc.keys("Ctrl+/")
    assert (mc.c.records[id].notes, mc.c.records[id].mc_notes) == (notes, mc_notes)


@pytest.mark.parametrize(("answer", "is_read"), [([], False), (["Let them read it"], True)])
def test_a_secret_name_on_a_players_sheet_is_asked_about_first(mc, answer, is_read):
    mc.go("ann")
    mc.click("Play")
    mc.note("notes").setFocus()
    mc.prompts.answers += answer
    mc.type("Fears Brand a lot")
    assert (len(mc.prompts.asked), b"Brand" in write_campaign(amber.hand_out(mc.c, "ann"))) == (1, is_read)
    assert with_names(mc.c, mc.c.records["ann"].notes) == "Fears Brand a lot"


@pytest.mark.parametrize(
    ("adding", "field"),
    [
        *((["Add a move"], field) for field in ("name", "trigger", "weak:text")),
        (["Add a move", "add-option"], "option:0"),
        *((["Features", "Add a feature"], field) for field in ("label", "help", "ladder")),
    ],
)
def test_a_secret_name_in_the_tables_rules_is_veiled_and_checked(mc, adding, field):
    mc.go(Page.HOUSE_RULES)
    mc.click(*adding)
    mc.find(field).setFocus()
    mc.keys("Ctrl+A")
    mc.type("Defy Brand now")
    assert [is_handed_out(mc, words) for words in ("Brand", "Defy something unknown now")] == [False, True]
    mc.command("Hand Out…")
    assert mc.said("slip:0:where") == "A rule of this table. You wrote “Brand”."
    mc.pick("slip:0:verdict", "Send it as typed")
    mc.click("Hand out", "Close")
    assert is_handed_out(mc, "Defy Brand now")


def is_handed_out(ui, words):
    return words.encode() in write_campaign(amber.hand_out(ui.c, "ann"))


def paste(ui, text):
    QApplication.clipboard().setText(text)
    ui.keys("Ctrl+A", "Ctrl+V")


def test_a_reveal_shows_the_other_secrets_of_a_sentence_still_veiled(mc):
    mc.document.apply("", lambda c: editing.create_npc(c, "x3", "Fiona"))
    share_page(mc, "Brand met Fiona.")
    mc.click("Introduce to the players")
    assert mc.said("slip:0:then") == "→ Brand met something unknown."


def test_the_editor_says_when_a_move_is_veiled(mc):
    mc.go(Page.HOUSE_RULES)
    mc.click("Add a move")
    mc.type("Defy Bran")
    assert mc.said("draft") == ""
    mc.type("d")
    assert "something unknown" in mc.said("draft")


def test_typing_goes_on_where_a_secret_name_was_taken_out(mc):
    mc.document.apply("", lambda c: editing.edit(c, "ann", epithet=" the Bold"))
    mc.edit("ann")
    mc.click("step:1")
    mc.find("epithet").setFocus()
    mc.keys("Home")
    mc.type("Foe of Brandkings,")
    assert mc.c.records["ann"].epithet == "Foe of kings, the Bold"


def test_each_secret_name_that_is_pasted_on_a_players_sheet_is_veiled(mc):
    mc.document.apply("", lambda c: editing.create_npc(c, "x3", "Fiona"))
    mc.go("ann")
    mc.click("Play")
    mc.note("notes").setFocus()
    paste(mc, "Fears Brand and Fiona")
    assert [is_handed_out(mc, word) for word in ("Fears", "Brand", "Fiona")] == [True, False, False]


@pytest.mark.parametrize("in_view", ["ann", "sword", "home"])
@pytest.mark.parametrize(
    "command",
    [
        "Add an object",
        "Add a shadow",
        "Add a location",
        "Add a scheme",
        "A realm at random",
        *(one.label for one in starters().values()),
    ],
)
def test_what_the_mc_makes_is_secret_even_with_a_players_sheet_in_view(mc, in_view, command):
    before = mc.c
    mc.go(in_view)
    mc.command(command)
    made = set(mc.c.records.ids()) - set(before.records.ids())
    assert made
    assert not made & {*amber.hand_out(mc.c, "ann").records.ids(), *for_the_table(mc.c).records.ids()}


@pytest.mark.parametrize("ticks", [[], ["notes"]])
def test_the_mcs_notes_go_with_a_gift_only_if_ticked(mc, ticks):
    mc.document.apply("", lambda c: editing.edit(c, "x2", name="Ring", notes="Gold. %%Cursed.%%"))
    mc.go("x2")
    mc.command("Give to…")
    mc.type("Ann")
    mc.keys("Return")
    mc.click(*ticks, "Give it")
    assert amber.hand_out(mc.c, "ann").records["x2"].notes == "Gold." * len(ticks)
    assert "Cursed." in mc.c.records["x2"].mc_notes


def test_showing_a_secret_offers_to_make_it_known(mc):
    mc.command("Show to the Players")
    assert mc.window.work.players_screen is None
    mc.click("Make it known, and show it")
    assert "Brand" in words_in(mc.window.work.players_screen)


def test_cancel_reveals_nothing(mc):
    before = mc.c
    mc.pick("audience", "Known")
    mc.click("Cancel")
    assert mc.c is before


def test_a_row_that_is_secret_because_of_another_says_so_at_once(mc):
    outline = mc.window.work.outline.source

    def spoken(id):
        return outline.cell(outline.node(outline.index_of(id))).spoken

    assert "hidden with Brand" in mc.said("holdings:x2:about")
    assert ("hidden" in spoken("sword"), "hidden with Brand" in spoken("mist")) == (False, True)
    mc.go("ann")
    mc.click("Play")
    assert mc.said("tie:0:aside") == "hidden with Brand"
    mc.pick("audience", "Only you")
    assert "hidden with Ann" in spoken("sword")
    mc.go("x2")
    assert "Only you, with Brand" in mc.said("audience")


def test_a_sessions_page_is_shared_by_the_same_control(mc):
    mc.go(Page.CHRONICLE)
    mc.pick("audience", "Shared")
    assert [page.session for page in amber.hand_out(mc.c, "ann").records if page.kind == "page"] == [1]


def test_a_player_has_no_such_control_and_no_box_that_takes_no_text(mc):
    mc.document.replace(amber.hand_out(mc.c, "ann"))
    assert not mc.has("audience")
    mc.go(Page.CHRONICLE)
    assert (mc.find("notes").isReadOnly(), mc.has("audience")) == (False, False)


@pytest.mark.parametrize("typed", ["%%a spy", "<!--a spy", "> [!secret]a spy"])
def test_a_passage_begun_on_a_players_sheet_goes_on_under_for_the_mc(mc, typed):
    mc.go("ann")
    mc.click("Play")
    mc.note("notes").setFocus()
    mc.type(typed)
    assert (mc.c.records["ann"].notes, "a spy" in mc.c.records["ann"].mc_notes) == ("", True)


def test_each_pasted_name_is_asked_about_though_one_is_allowed(mc):
    mc.document.apply("", lambda c: editing.create_npc(c, "x3", "Fiona"))
    mc.go("ann")
    mc.click("Play")
    mc.note("notes").setFocus()
    mc.prompts.answers += ["Let them read it", "Veil the name"]
    paste(mc, "Fears Brand and Fiona")
    assert [is_handed_out(mc, name) for name in ("Brand", "Fiona")] == [False, True]


@pytest.mark.parametrize(
    "verb",
    [
        lambda c: editing.edit(c, "ann", advances=(Advance(id="gift", name="Gift of Brand", size="minor"),)),
        lambda c: editing.edit(c, "ann", hold={"Over Brand": 2}),
        lambda c: editing.edit(c, "home", proxy="Brand's man"),
        lambda c: c.put(Object(id="gift", name="Gift of Brand", holder="ann")),
    ],
)
def test_a_secret_name_that_a_dialog_puts_on_a_players_sheet_is_asked_about(mc, verb):
    mc.prompts.answers.append("Take the name out")
    assert mc.document.apply("", verb) and not mc.prompts.answers and not is_handed_out(mc, "Brand")


def test_duplicating_a_players_thing_does_not_confirm_their_guess(mc):
    mc.document.replace(editing.edit(mc.c, "sword", notes="Was it Brand?"))
    mc.document.apply("", lambda c: editing.duplicate(c, "sword", "twin"))
    assert (mc.prompts.asked, mc.c.records["twin"].notes) == ([], "Was it Brand?")


def test_sharing_a_hidden_tie_keeps_its_notes_back(mc):
    tie = Tie(id="blood", name="", bond="parent", start="bo", to="ann", hidden=True, notes="He hates her.")
    mc.document.replace(mc.c.put(tie))
    change_audience(mc.document, "blood", Audience.SHARED)
    mc.settle()
    mc.click("Share it")
    assert for_the_table(mc.c).records["blood"].notes == ""


def test_a_players_page_that_is_hidden_is_listed_as_the_mcs_alone(mc):
    mc.document.replace(mc.c.put(NotePage(id="diary", name="Diary", author="ann", hidden=True)))
    mc.go("diary")
    assert "yours alone" in mc.find("pages:0").accessibleName()
