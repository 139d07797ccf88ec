"""Relations, what players get of them, and the layout of the tree."""

from itertools import combinations
from random import Random

import pytest

import amber_sheet as amber
from amber_sheet.presentation.pictures.diagrams.diagram import CELL_WIDE
from amber_sheet.presentation.pictures.diagrams.tree import family_tree
from amber_sheet.presentation.sentences.tie_text import relations_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.relatives import NewRelative, add_relative, candidates_for, retie_kin
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.records import Character, Tie
from amber_sheet.rules.sheets.family import Relation, parents_of
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.rules.sheets.ties import Role, add_tie
from tests.making import campaign, house, problems

ROYALS = (
    "old>king",
    "old>duke",
    "duke>kit",
    "king=ada",
    "king>me",
    "ada>me",
    "king>bo",
    "ada>bo",
    "king>cy",
    "eve>cy",
)


def test_relations_reach_first_cousins_and_read_from_each_end():
    c = house(*ROYALS, "king>di", "spy>me!")
    assert relations_phrase(c, "me") == (
        "Child of King and Ada; sibling of Bo and Di; half-sibling of Cy; grandchild of Old; "
        "a sibling's child to Duke; cousin of Kit"
    )
    report = amber.report(c)["characters"]["me"]
    assert (report["parents"], report["siblings"]) == (["king", "ada"], ["bo", "cy", "di"])


def test_a_player_gets_the_known_family_and_no_trace_of_a_secret():
    plain = amber.hand_out(house(*ROYALS, king={"fate": "missing"}), "me")
    secret = amber.hand_out(
        house(*ROYALS, "spy>me!", "king>ghost", ghost={"hidden": True}, king={"fate": "missing"}), "me"
    )
    assert relations_phrase(plain, "me") == relations_phrase(house(*ROYALS), "me")
    assert (list(secret.records), family_tree(secret)) == (list(plain.records), family_tree(plain))
    assert (plain.records["king"].fate, problems(plain)) == ("missing", [])


def test_a_players_proposed_tie_is_taken_in_once_with_both_notes():
    mc = house(*ROYALS)
    copy = add_tie(amber.hand_out(mc, "me"), "theirs", "me", Role("spouse", True), "kit")
    assert not amber.merge(mc, copy).records["theirs"].known
    copy = editing.edit(copy, "theirs", notes="In secret.")
    mc = editing.edit(add_tie(mc, "ours", "kit", Role("spouse", True), "me"), "ours", notes="At midsummer.")
    (tie,) = [tie for tie in ties_of(amber.merge(mc, copy), "me") if tie.bond == "spouse"]
    assert "In secret." in tie.notes and "At midsummer." in tie.notes


def test_a_sibling_of_someone_with_no_parent_makes_an_unknown_one():
    c = add_relative(house(people=("me", "bo")), "me", NewRelative(Relation.SIBLING), "bo")
    assert relations_phrase(c, "bo") == "Child of Unknown parent; sibling of Me"


def test_old_kin_turns_into_family_and_keeps_its_notes():
    c = add_tie(house(people=("me", "ada")), "k", "me", Role("kin", True), "ada")
    c = retie_kin(editing.edit(c, "k", notes="my mother"), "k", Relation.CHILD)
    assert (parents_of(c, "me"), c.records["k"].notes, c.records["k"].known) == (["ada"], "my mother", False)


def test_a_loop_is_a_problem_and_is_never_offered():
    looped = house("a>b", "b>me", "me>a")
    assert len(problems(looped)) == 3 and len(family_tree(looped).figures) == 3
    c = house("a>b", "b>me", people=("x",))
    assert [one.id for one in candidates_for(c, c.records["a"], NewRelative(Relation.PARENT))] == ["x"]
    with pytest.raises(amber.RuleError, match="own ancestor"):
        add_tie(c, "t", "me", Role("parent", True), "a")


def random_house(random, size):
    pairs = ((random.randrange(n), n) for n in range(1, size) for _ in range(random.choice((0, 1, 2, 2))))
    return house(
        *(f"p{a}{random.choice('>>>=')}p{b}{random.choice(['', '', '', '!'])}" for a, b in pairs),
        people=("me",),
    )


@pytest.mark.parametrize("seed", range(25))
def test_no_cards_overlap_and_children_stand_below_their_parents(seed):
    c = random_house(Random(seed), 30)
    at = {figure.key: figure for figure in family_tree(c).figures}
    assert all(a.y != b.y or abs(a.x - b.x) >= CELL_WIDE - 1 for a, b in combinations(at.values(), 2))
    assert all(at[tie.start].y < at[tie.to].y for tie in c.records.every(Tie) if tie.bond == "parent")


def test_one_more_child_keeps_everyones_order():
    def order(c):
        return [
            one.key
            for one in sorted(family_tree(c).figures, key=lambda one: (one.y, one.x))
            if one.key != "new"
        ]

    assert order(house(*ROYALS, "king>new", "ada>new")) == order(house(*ROYALS))


def test_nine_wives_each_stand_over_their_children():
    ties = [f"king=w{n}" for n in range(9)] + [
        f"{who}>c{n}" for n in range(20) for who in ("king", f"w{n % 9}")
    ]
    at = {figure.key: figure for figure in family_tree(house(*ties)).figures}
    assert all(abs(at[f"w{n % 9}"].x - at[f"c{n}"].x) <= CELL_WIDE + 1 for n in range(20))


def test_a_new_true_parent_is_hidden_like_the_tie():
    before = house(people=("me",))
    after = add_relative(before, "me", NewRelative(Relation.PARENT, secret=True), None, "Zorblax")
    assert [who.hidden for who in after.records.of_kind(Character) if who.name == "Zorblax"] == [True]


def test_a_hidden_sibling_changes_nothing_that_players_get():
    before = house(people=("me", "ghost"), ghost={"hidden": True})
    after = add_relative(before, "me", NewRelative(Relation.SIBLING), "ghost")
    assert [one.id for one in amber.hand_out(after, "me").records] == ["me"]


def test_two_who_each_have_parents_are_not_given_a_third():
    with pytest.raises(RuleError, match="has parents already"):
        add_relative(house("king>me", "duke>kit"), "me", NewRelative(Relation.SIBLING), "kit")


def test_an_unsent_tie_keeps_the_name_of_someone_who_is_no_longer_known():
    mc = house("king>me", "ada>kit")
    copy = add_tie(amber.hand_out(mc, "me"), "mine", "me", Role("spouse", True), "kit")
    copy = amber.merge(copy, amber.hand_out(editing.edit(mc, "t1", known=False), "me"))
    assert (copy.records["mine"].to, copy.records["mine"].name) == (None, "Kit")


def test_a_deleted_mother_leaves_half_siblings_as_they_were():
    c = editing.delete(house("king>me", "ada>me", "king>bo", "eve>bo"), "eve")
    assert "half-sibling of Bo" in relations_phrase(c, "me")


def test_giving_a_wife_a_parent_keeps_the_household_together():
    ties = [f"king={wife}" for wife in ("w0", "w1", "w2", "w3")]

    def row(c):
        return [one.key for one in sorted(family_tree(c).figures, key=lambda one: one.x) if one.key != "duke"]

    assert row(house(*ties, "duke>w0")) == row(house(*ties))


def test_kin_with_private_notes_do_not_become_siblings_in_everyones_copy():
    c = add_tie(house("king>bo", people=("me", "ada")), "k", "ada", Role("kin", True), "bo")
    for notes, parents in (("", ["king"]), ("Nobody must know.", [])):
        after = retie_kin(editing.edit(c, "k", notes=notes), "k", Relation.SIBLING)
        assert (parents_of(after, "ada"), parents_of(amber.hand_out(after, "me"), "ada")) == (
            ["king"],
            parents,
        )


def test_nobody_is_offered_as_a_sibling_of_their_own_ancestor():
    parents = {
        "t1": {"kind": "parent", "from": "a", "to": "b"},
        "t2": {"kind": "parent", "from": "b", "to": "c"},
    }
    c = campaign(version=3, characters={id: {} for id in "abcd"}, ties=parents)
    assert [one.id for one in candidates_for(c, c.records["b"], NewRelative(Relation.SIBLING))] == ["d"]
