"""The family tree never lets two families share a line, on a screen or in the branches that are printed."""

from itertools import combinations, pairwise, product
from random import Random

import pytest

from amber_sheet.presentation.pictures.diagrams.branches import branches_of
from amber_sheet.presentation.pictures.diagrams.diagram import CELL_WIDE, Stroke
from amber_sheet.presentation.pictures.diagrams.tree import family_tree
from amber_sheet.presentation.pictures.drawing import bounds_of
from amber_sheet.presentation.pictures.svg import Box
from amber_sheet.rules.model.records import Tie
from tests.making import campaign, house, seeds


def dynasty(random, size):
    """A family with remarriage, half-siblings, children out of wedlock, foster parents and secrets."""
    people, couples, ties = ["p0"], [], []

    def tie(kind, start, to, **more):
        ties.append({"id": f"t{len(ties)}", "kind": kind, "from": start, "to": to, **more})

    while len(people) < size:
        new, luck = f"p{len(people)}", random.random()
        if luck < 0.3 or not couples:
            couples.append((random.choice(people), new))
            tie("spouse", *couples[-1])
        elif luck < 0.36 and len(people) > 3:
            couples.append(tuple(random.sample(people, 2)))
            tie("spouse", *couples[-1])
            continue
        else:
            for parent in random.choice(couples)[: random.choice((1, 2, 2, 2))]:
                tie("parent", parent, new)
            if luck > 0.85:
                tie("parent", random.choice(people), new, **{random.choice(("foster", "hidden")): True})
        people.append(new)
    return campaign(characters={id: {} for id in people}).put(*map(Tie.model_validate, ties))


def stretches(diagram):
    for line in diagram.connections:
        for start, end in pairwise(line.points):
            yield line.family, bounds_of((start, end))


def assert_tells_the_truth(diagram):
    for (family, one), (others, other) in combinations(stretches(diagram), 2):
        across = min(one.right, other.right) - max(one.left, other.left)
        down = min(one.bottom, other.bottom) - max(one.top, other.top)
        assert family == others or max(across, down) <= 0 or min(across, down) < -2, (one, other)
    for (_, stretch), figure in product(stretches(diagram), diagram.figures):
        left, top, width, height = figure.card
        assert not stretch.overlaps(Box(left + 1, top + 1, width - 2, height - 2)), figure


@pytest.mark.parametrize("seed", seeds(25, 400))
def test_no_two_families_share_a_stretch_and_no_line_crosses_a_card(seed):
    assert_tells_the_truth(family_tree(dynasty(Random(seed), 26)))


@pytest.mark.parametrize("seed", seeds(6, 60))
def test_branches_fit_a_page_and_leave_nobody_out(seed):
    c = dynasty(Random(seed), 48)
    branches = [branch.diagram for branch in branches_of(c, 7)]
    drawn = [{figure.key for figure in branch.figures} for branch in branches]
    assert all(any({tie.start, tie.to} <= people for people in drawn) for tie in c.records.every(Tie))
    for branch in branches:
        assert branch.width < 7.6 * CELL_WIDE
        assert_tells_the_truth(branch)


def test_spouses_stand_together_along_a_chain_of_remarriages():
    at = {one.key: one.x for one in family_tree(house("a=b", "b=c", "c=d", "d=e")).figures}
    assert [abs(at[one] - at[other]) for one, other in pairwise("abcde")] == [CELL_WIDE] * 4


def test_a_child_hangs_from_the_marriage_and_a_stepchild_from_the_mothers_card():
    tree = family_tree(house("king=w0", "king=w1", "king=w2", "king>kid", "w2>kid", "w2>step"))
    mother = next(one for one in tree.figures if one.key == "w2")
    tops = sorted(line.points[0][1] for line in tree.connections if line.stroke is Stroke.DESCENT)
    assert tops[0] < mother.card.bottom < tops[1] == mother.words.bottom


def test_spouses_of_two_generations_stand_together_unless_one_descends_from_the_other():
    at = {one.key: one for one in family_tree(house("a>b", "b>c", "a>d", "c=d", "c>e", "a=e")).figures}
    assert (abs(at["c"].x - at["d"].x), at["c"].y) == (CELL_WIDE, at["d"].y)
    assert at["a"].y < at["b"].y < at["c"].y < at["e"].y


def test_a_child_of_two_couples_hangs_from_both_marriages():
    tree = family_tree(house("a=b", "c=d", "a>kid", "b>kid", "c>kid", "d>kid"))
    assert len({line.family for line in tree.connections if line.stroke is Stroke.DESCENT}) == 2
