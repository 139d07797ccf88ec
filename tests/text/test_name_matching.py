from random import Random

from amber_sheet.text.name_matching import NameIndex, names_within


def test_an_index_of_names_finds_what_a_plain_search_finds():
    chance = Random(1)
    pieces = ["Brand", "bra", "nd", " ", " ", "**", "King’s", "king's", "東の門", "は", "ß", "SS", "x"]

    def phrase(most):
        return "".join(chance.choices(pieces, k=chance.randint(0, most)))

    cases = [(phrase(7), [phrase(2) for _ in range(3)]) for _ in range(1500)]
    expected = [bool(names_within(words, names)) for words, names in cases]
    assert [NameIndex(names).has_one_in(words) for words, names in cases] == expected
    assert 100 < sum(expected) < 1400


def test_an_index_of_names_reads_a_mark_both_inside_a_word_and_between_two():
    index = NameIndex(["Grey Hand"])
    assert index.has_one_in("Gr**ey Hand") and index.has_one_in("Grey**Hand")
    assert not index.has_one_in("Grey Handle")
