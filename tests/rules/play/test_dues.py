import pytest

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.rules.play.striking_lines import strike
from tests.making import campaign, reloaded, respect


def table(*ties, term=3, **parts):
    everyone = {"a": {}, "b": {}, "c": {}, "npc": {"npc": True}} | parts.pop("characters", {})
    listed = {f"tie{n}": tie for n, tie in enumerate(ties)}
    return campaign(
        version=2,
        house_rules={"term": term},
        characters=everyone,
        factions={"court": {}},
        ties=listed,
        **parts,
    )


def tie(kind, to, **more):
    return {"kind": kind, "from": "a", "to": to, **more}


def dues(c):
    return [(due["character"], due["amount"]) for due in amber.report(c)["dues"]]


def by_session(c, sessions):
    found = []
    for _ in range(sessions):
        found.append(dues(c := amber.begin_session(c)))
        c = amber.end_session(c)
    return found


def test_a_patron_of_two_pays_once_for_both_at_the_end_of_each_term():
    due = [("a", 1), ("a", 1), ("a", -1), ("b", 1), ("c", 1)]
    assert by_session(table(tie("patron", "b"), tie("patron", "c")), 6) == [[], [], due] * 2


def test_clients_are_kept_on_the_terms_of_the_oldest_tie():
    c = table(tie("patron", "npc", since=2), tie("patron", None, name="A clerk"))
    assert by_session(c, 4) == [[], [], [("a", 1), ("a", -1)], [("a", 1)]]


def test_a_power_earns_each_session_and_costs_each_term():
    assert by_session(table(tie("power", "court", since=2), term=2), 3) == [
        [],
        [("a", 1)],
        [("a", 1), ("a", -1)],
    ]


def test_a_captor_and_a_great_trait_earn():
    c = table(tie("captor", "b"), term=2, characters={"c": {"traits": {"warfare": 4, "psyche": 4}}})
    assert by_session(c, 2) == [[("c", 1)], [("a", 1), ("c", 1)]]


@pytest.mark.parametrize(
    "quiet",
    [
        tie("patron", "b", hidden=True),
        tie("patron", "b", dues=False),
        tie("patron", "spy"),
        tie("debt", "b"),
        {"kind": "captor", "from": "npc", "to": "a"},
    ],
)
def test_these_ties_have_no_dues(quiet):
    assert by_session(table(quiet, term=1, characters={"spy": {"hidden": True}}), 1) == [[]]


def test_nothing_is_due_between_sessions():
    c = table(tie("power", "court"))
    assert (dues(c), amber.settle_dues(c)) == ([], c)


def test_ephemeral_respect_pays_first_and_what_cannot_be_paid_stays_unpaid():
    poor = amber.begin_session(table(tie("standing", "court"), term=1))
    rich = amber.gain_respect(
        amber.gain_respect(poor, "a", 1, reason=""), "a", 1, reason="", kind="ephemeral"
    )
    rich, poor = map(amber.settle_dues, (rich, poor))
    assert (respect(rich, "a"), dues(rich)) == ((1, 0), [])
    assert (respect(poor, "a"), dues(poor), "tie0" in poor.records) == ((0, 0), [("a", -1)], True)


def test_gains_come_before_costs():
    c = amber.settle_dues(amber.begin_session(table(tie("standing", "court"), tie("captor", "b"), term=1)))
    assert (respect(c, "a"), dues(c)) == ((0, 0), [])


def test_dues_count_once_however_often_and_wherever_they_are_settled():
    c = amber.begin_session(table(tie("patron", "b"), tie("power", "court"), tie("captor", "npc"), term=1))
    mc, copy = amber.settle_dues(c), amber.settle_dues(amber.hand_out(c, "a"))
    files = [mc, copy, amber.settle_dues(reloaded(mc)), amber.merge(mc, copy), amber.merge(c, copy)]
    files += [amber.settle_dues(amber.merge(c, copy)), amber.merge(copy, amber.hand_out(mc, "a"))]
    assert {respect(file, "a") for file in files} == {(1, 0)}
    assert not any(change.clash for change in amber.compare(mc, copy))


def test_a_due_that_is_struck_is_taken_back():
    c = amber.settle_dues(amber.begin_session(table(tie("power", "court"))))
    assert (respect(c, "a"), respect(strike(c, list(c.log)[-1]), "a")) == ((1, 0), (0, 0))


def test_a_tie_keeps_the_name_of_one_who_is_deleted_and_goes_with_its_last_end():
    c = editing.delete(table(tie("patron", "b")), "b")
    assert (c.records["tie0"].to, c.records["tie0"].name) == (None, "B")
    assert "tie0" not in editing.delete(c, "a").records
