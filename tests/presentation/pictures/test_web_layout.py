from itertools import combinations
from random import Random

import pytest

from amber_sheet.presentation.pictures.diagrams.web import LABELS, web_of_ties
from amber_sheet.presentation.pictures.svg import Box
from tests.making import campaign


def tied(pairs, kinds=("debt",)):
    people = {id: {"name": f"{id}, Warden of the Marches"} for pair in pairs for id in pair}
    ties = {
        f"t{n}": {"kind": kinds[n % len(kinds)], "from": start, "to": to}
        for n, (start, to) in enumerate(pairs)
    }
    return campaign(version=3, characters=people, ties=ties)


def test_a_chain_stands_in_one_row_in_its_order():
    figures = web_of_ties(tied(["bc", "ab", "dc", "cd"], ("debt", "rival"))).figures
    assert "".join(one.key for one in sorted(figures, key=lambda one: one.x)) in ("abcd", "dcba")
    assert len({one.y for one in figures}) == 1


@pytest.mark.parametrize("seed", range(40))
def test_no_card_or_name_covers_another_or_leaves_the_page(seed):
    chance = Random(seed)
    people = [f"p{n}" for n in range(chance.randint(2, 20))]
    pairs = [chance.sample(people, 2) for _ in range(chance.randint(1, 22))]
    web = web_of_ties(tied(pairs, tuple(LABELS)))
    assert {one.key for one in web.figures} == {id for pair in pairs for id in pair}
    assert len(web.connections) == len(pairs)
    boxes = [box for one in web.figures for box in (one.card, one.words)]
    assert [(one, other) for one, other in combinations(boxes, 2) if one.overlaps(other)] == []
    assert all(0 <= x <= web.width - wide and 0 <= y <= web.height - tall for x, y, wide, tall in boxes)
    assert all(Box(0, 0, web.width, web.height).overlaps(Box(*one.label_at, 0, 0)) for one in web.connections)


def test_a_line_bows_round_whoever_stands_between_its_ends():
    ring = [(f"p{n}", f"p{(n + 1) % 12}") for n in range(12)]
    web = web_of_ties(tied([*ring, *((f"p{n}", f"p{n + 2}") for n in range(0, 10, 3))]))
    dots = [Box(x, y, 0, 0) for line in web.connections for x, y in line.points[1:-1]]
    assert [one.key for one in web.figures for dot in dots if dot.overlaps(one.words)] == []


@pytest.mark.parametrize("others", [0, 3, 120])
def test_ties_between_the_same_two_have_their_labels_apart(others):
    pairs = ["ab", "ba", "ab", *(("a", f"p{n}") for n in range(others))]
    web = web_of_ties(tied(pairs, ("debt", "debt", "power")))
    boxes = [line.label_box(web.lettering) for line in web.connections[:3]]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
