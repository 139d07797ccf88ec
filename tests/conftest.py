import os

import pytest
from hypothesis import HealthCheck, settings

import amber_sheet as amber
from tests.making import EXAMPLE

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":
    # The offscreen platform does not ask Windows for its fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "/Fonts")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Keeps settings, backups and recovery files out of the real user's folders."""
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / "home" / kind.lower()))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "home"))


@pytest.fixture
def example():
    """The example as it stood after its first session, so that the shipped one is free to grow."""
    return amber.load(EXAMPLE)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the long monkey, merge and stress tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "long: runs only with --long")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        items[:] = [item for item in items if not item.get_closest_marker("long")]
