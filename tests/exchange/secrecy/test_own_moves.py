"""A move of the table's that names a secret, as it is rolled in the MC's file and in a copy."""

import pytest

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.basic_moves import basic_moves
from amber_sheet.rules.model.campaign import Move
from amber_sheet.rules.play import in_force
from amber_sheet.rules.play.hold import move_behind, spend_hold
from amber_sheet.rules.sheets.rules_as_read import names_a_secret
from amber_sheet.storage.format.writing import write_campaign
from tests.exchange.secrecy.test_secrets import lair
from tests.making import problems

VEILED = "Drink from something unknown's wells"


def rolled(dice=(6, 6), **more):
    move = {
        "id": "wells",
        "name": "Drink from Brand's wells",
        "trigger": "When [[Brand]] lets you %%since he poisoned them%%",
        "options": ["Learn where Brand sleeps", "Rest"],
        "brings": ["forward", ""],
        "strong": {"text": "Brand sees you.", "hold": 3},
        "weak": {"choices": 1},
    }
    return amber.roll(
        amber.begin_session(lair(moves=[move | more])), "ann", "psyche", dice=dice, move=move["name"]
    )


def spent(c):
    who = c.records["ann"]
    [kind] = who.hold
    return spend_hold(c, "ann", kind, move_behind(c, who, kind).options[0])


def what_players_get(c):
    return write_campaign(amber.hand_out(c, "ann")) + write_campaign(for_the_table(c))


@pytest.mark.parametrize("hidden", [False, True])
def test_neither_the_move_nor_its_roll_tells_the_name(hidden):
    read = what_players_get(spent(rolled(hidden=hidden)))
    assert [word in read for word in (b"Brand", b"poisoned", VEILED.encode())] == [False, False, True]


def test_a_veiled_option_still_brings_its_boon():
    c = amber.choose(rolled(dice=(4, 4)), "ann", ["Learn where something unknown sleeps"])
    assert (len(in_force.forwards(c, "ann")), b"Brand" in what_players_get(c)) == (1, False)


def test_hold_that_is_spent_in_both_files_is_counted_once_each():
    c = rolled()
    c = amber.merge(spent(c), spent(amber.hand_out(c, "ann")))
    assert (dict(c.records["ann"].hold), problems(c)) == ({VEILED: 1}, problems(rolled()))


def test_hold_can_still_be_spent_once_the_name_is_known():
    c = spent(editing.edit(rolled(), "x1", hidden=False))
    assert list(c.records["ann"].hold.values()) == [2]


def test_the_basic_moves_read_the_same_whatever_the_secrets_are_called():
    c = lair("Maneuver").but(moves=basic_moves())
    assert for_the_table(c).moves == basic_moves()


def test_only_a_secret_name_counts_as_naming_one():
    moves = [Move(id="m", name=name) for name in ("Ask [[Brand]]", "Ask [[Ann]]", "Defy %%Brand%%")]
    assert [names_a_secret(lair(), move) for move in moves] == [True, False, False]
