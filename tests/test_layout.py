"""The package's folders stay small enough to take in at a glance, and the tests' folders mirror them."""

from pathlib import Path

TESTS = Path(__file__).parent
PACKAGE = TESTS.parent / "amber_sheet"


def folders_under(root):
    return {path.parent.relative_to(root) for path in root.rglob("*.py")}


def test_no_folder_has_over_twenty_files():
    assert [one for one in folders_under(PACKAGE) if len(list((PACKAGE / one).glob("*.py"))) > 20] == []


def test_every_folder_of_tests_is_named_after_one_of_the_package():
    assert folders_under(TESTS) - folders_under(PACKAGE) == {Path("benchmarks")}
