import runpy
from pathlib import Path

import pytest

NO_WHEEL = "ERROR: No matching distribution found for PySide6_Essentials==6.12.1"
CONFLICT = "ERROR: ResolutionImpossible: for help visit the docs"
OFFLINE = f"WARNING: Retrying after connection broken by 'NewConnectionError(...)'\n{NO_WHEEL}"
FULL = "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"


def launched(*failures):
    """Whether each try was pinned, and the launcher's last words."""
    install_app = runpy.run_path(str(Path(__file__).parents[1] / "packaging" / "launch.py"))["install_app"]
    tries, answers = [], iter(failures)
    install_app.__globals__["install"] = lambda *wanted: tries.append("-c" in wanted) or next(answers)
    try:
        install_app(testing=False)
    except SystemExit as stop:
        return tries, str(stop)
    return tries, ""


@pytest.mark.parametrize("failure", [NO_WHEEL, CONFLICT])
def test_where_a_pinned_version_has_no_wheel_another_is_taken(failure):
    assert launched(failure, "") == ([True, False], "")


@pytest.mark.parametrize(
    ("failures", "network"), [((OFFLINE,), True), ((FULL,), False), ((NO_WHEEL,) * 2, False)]
)
def test_the_network_is_blamed_only_when_it_is_the_network(failures, network):
    tries, said = launched(*failures)
    assert (len(tries), "network" in said, failures[-1] in said) == (len(failures), network, not network)
