"""Plays a campaign from a lone character to the printed book, through the real window."""

import amber_sheet as amber
from amber_sheet.rules.model.records import Character, NotePage, Shadow, Threat, Tie
from amber_sheet.rules.sheets.characters import players_with_copies
from amber_sheet.rules.sheets.family import parents_of
from amber_sheet.rules.sheets.holdings import is_readable_stub
from amber_sheet.storage.format.writing import write_campaign
from amber_sheet.ui.document.navigator import Page
from tests.making import respect
from tests.printing.test_pdf import pages_of
from tests.ui.driving import Driver
from tests.ui.overview.test_family_page import select


class Evening:
    """The MC's window and a player's, which are both looked over after each step."""

    def __init__(self, app, qtbot, folder):
        self.app, self.qtbot, self.folder = app, qtbot, folder
        self.player = Driver(app.start(), qtbot)
        self.onlooker = Driver(app.start(example=True), qtbot)
        self.mc = None

    def id_of(self, name, kind):
        return next(one.id for one in (self.mc or self.player).c.records.every(kind) if one.name == name)

    def look_over(self):
        """Saves and reopens each file, and paints every page of those and of a fresh copy for each player."""
        files = []
        for ui in filter(None, (self.mc, self.player)):
            ui.prompts.answers += (
                [] if ui.document.path else [self.folder / f"{len(files)}{ui.c.title}.amber"]
            )
            ui.command("Save")
            files.append(amber.load(ui.document.path))
            assert files[-1] == ui.c
        if self.mc:
            files += [amber.hand_out(self.mc.c, who.id) for who in players_with_copies(self.mc.c)]
        for file in files:
            self.onlooker.document.replace(file)
            sheets = (
                one.id
                for one in file.records
                if not isinstance(one, Tie) and (not one.stub or is_readable_stub(one))
            )
            for view in (*(page for page in Page if page is not Page.START), *sheets):
                self.onlooker.go(view)
                self.onlooker.paint()
        for ui in filter(None, (self.mc, self.player)):
            assert not [text for text in ui.prompts.asked if "went wrong" in text]

    def exchange(self):
        self.player.command("Save")
        self.mc.drop(self.player.document.path)
        self.mc.click("Take in")
        assert not self.mc.document.dirty
        self.mc.command("Hand Out…")
        self.mc.prompts.answers.append(copy := self.folder / f"copy {len(self.mc.c.log)}.amber")
        self.mc.click("Wren: Save their copy…", "Close")
        self.player.drop(copy)
        self.player.click("Take in")
        self.look_over()

    def jot(self, ui, text):
        ui.tab("Now")
        ui.click("note")
        ui.type(text)
        ui.keys("Return")


def build_alone(evening):
    ui = evening.player
    ui.click("New character")
    ui.type("Wren")
    ui.click("next-step", "Raise Warfare", "Raise Warfare", "Raise Psyche", "next-step", "idea:heirloom")
    ui.type("Needle")
    ui.click("Choose 4 features", "real", "back-to-build", "idea:realm")
    ui.type("Highfell")
    evening.jot(ui, "I mean to be queen")


def prepare(evening):
    ui = evening.mc
    ui.command("Add an NPC")
    ui.type("Malachar")
    ui.command("Add a shadow")
    ui.type("Ashland")
    ui.go(Page.TABLE)
    ui.command("Add a threat")
    ui.type("The Rot")
    ui.click("add-stage")
    ui.type("The wells fail")
    ui.go(Page.FAMILY)
    select(ui, evening.id_of("Wren", Character))
    ui.pick("add-relative", "A true parent")
    ui.type("Malachar")
    ui.keys("Return")


def play_the_opening(ui, number):
    ui.command("Begin Session…")
    ui.click(f"Begin session {number}")
    while ui.session.roll.attempt.target:
        ui.type("55")
        ui.keys("Return", "1", "2", "3")


def end(ui, number):
    ui.command("End Session…")
    ui.click(f"End session {number}")
    assert not ui.document.dirty


def test_a_whole_campaign(app, qtbot, tmp_path):
    evening = Evening(app, qtbot, tmp_path)
    player = evening.player
    build_alone(evening)
    evening.look_over()

    player.command("New Campaign")
    evening.mc = mc = player.newest()
    evening.look_over()
    evening.exchange()
    wren = evening.id_of("Wren", Character)
    assert "I mean to be queen" in player.c.records.every(NotePage)[0].notes
    prepare(evening)
    evening.look_over()

    play_the_opening(mc, 1)
    mc.go(Page.TABLE)
    mc.click(f"threat:{evening.id_of('The Rot', Threat)}:happens")
    mc.go(evening.id_of("Ashland", Shadow))
    mc.pick("conquer", "Ashland")
    mc.pick("to", "Wren")
    mc.click("Take it")
    mc.go(wren)
    mc.click("conflict", "gain", "spend", "move:4")
    mc.type("34")
    mc.click("roll", "result:0:option1", "Mark Wren pressed")
    evening.look_over()
    end(mc, 1)
    evening.jot(player, "Ashland is mine")
    evening.exchange()
    assert b"Malachar" not in write_campaign(player.c)

    play_the_opening(mc, 2)
    mc.go(Page.FAMILY)
    select(mc, wren)
    mc.pick("reveal", "Child of Malachar")
    evening.look_over()
    end(mc, 2)
    evening.jot(player, "So he is my father")
    evening.exchange()
    assert [player.c.name_of(id) for id in parents_of(player.c, wren)] == ["Malachar"]
    assert respect(player.c, wren) == respect(mc.c, wren) == (2, 0)

    mc.command("Export PDF or Print…")
    mc.click("book")
    mc.prompts.answers.append(pdf := tmp_path / "book.pdf")
    mc.click("Export…")
    qtbot.waitUntil(lambda: "✓ Exported" in mc.dialog.status.text(), timeout=60_000)
    book = " ".join(text for text, _ in pages_of(pdf.read_bytes()))
    assert [words in book for words in ("Wren", "Ashland", "Malachar", "The Rot")] == [
        True,
        True,
        True,
        False,
    ]
